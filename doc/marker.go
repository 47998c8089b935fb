package doc

import (
	"encoding/json"
	"slices"
)

// MarkerKind specifies what a marker does in playback. The empty kind only names its frame.
type MarkerKind string

// The kinds of marker that playback acts on.
const (
	// MarkerSkip is where a skip lands.
	MarkerSkip MarkerKind = "Skip"
	// MarkerWait holds playback, or loops a range, until the game releases it.
	MarkerWait MarkerKind = "Wait"
)

// MarkerKinds lists them both.
func MarkerKinds() []MarkerKind { return []MarkerKind{MarkerSkip, MarkerWait} }

// Marker names a frame.
type Marker struct {
	ID    string
	Name  string
	Frame int
	Kind  MarkerKind
	// LoopFrames is how many frames before it a Wait repeats. With 0 it holds.
	LoopFrames int
	Unknown    []Member
}

// LoopStart returns the first frame that a Wait repeats. For any other marker, that is its own.
func (m Marker) LoopStart() int {
	if m.Kind != MarkerWait {
		return m.Frame
	}
	return m.Frame - max(min(m.LoopFrames, m.Frame), 0)
}

// Flow returns the markers, and the ids of the cosmetic Event tracks. An export has both in its manifest.
func (d *Document) Flow() (markers []Marker, cosmetic map[string]bool) {
	var manifest struct {
		Markers        []Marker
		CosmeticTracks []string
	}
	if i := slices.IndexFunc(d.FileUnknown, Member.IsManifest); i >= 0 {
		_ = json.Unmarshal([]byte(d.FileUnknown[i].JSON), &manifest) // a member of another form is somebody's own
	}
	cosmetic = map[string]bool{}
	for _, id := range manifest.CosmeticTracks {
		cosmetic[id] = true
	}
	for _, t := range d.Tracks {
		if t.Cosmetic && t.Type == TrackEvent {
			cosmetic[t.ID] = true
		}
	}
	return slices.Concat(d.Markers, manifest.Markers), cosmetic
}

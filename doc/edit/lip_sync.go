package edit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/model/naming"
)

// MouthTrack is the keys that a line gives to one property of its speaker.
type MouthTrack struct {
	Template
	// Keys start and end at rest. There are at least two, and their ids are ignored.
	Keys []doc.Keyframe
}

// LipSync is the keys that one line gives to its speaker's mouth.
type LipSync struct {
	Line   Line
	Tracks []MouthTrack
}

// A lip sync key's id names its line's text key, so that it can follow the line: LipSync.<text key>.<number>.
const lipSyncPrefix = "LipSync."

// LipSyncKeys returns, for each of some lines, the keys that SetLipSync wrote for it, wherever they are now. It is nil for one with none.
func LipSyncKeys(d *doc.Document, lines ...Line) []doc.KeySet {
	bySpeaker := map[string]map[string][]int{}
	for i, l := range lines {
		if bySpeaker[l.BindingID] == nil {
			bySpeaker[l.BindingID] = map[string][]int{}
		}
		bySpeaker[l.BindingID][l.TextKey.Key] = append(bySpeaker[l.BindingID][l.TextKey.Key], i)
	}
	keys := make([]doc.KeySet, len(lines))
	for _, t := range d.Tracks {
		byTextKey := bySpeaker[t.BindingID]
		if byTextKey == nil || t.Type != doc.TrackProperty {
			continue
		}
		for _, k := range t.Keys.All() {
			name, found := strings.CutPrefix(k.ID, lipSyncPrefix)
			dot := strings.LastIndexByte(name, '.')
			if !found || dot < 0 {
				continue
			}
			for _, i := range byTextKey[name[:dot]] {
				if keys[i] == nil {
					keys[i] = doc.KeySet{}
				}
				keys[i].Add(doc.KeyRef{Track: t.ID, Key: k.ID})
			}
		}
	}
	return keys
}

// SetLipSync replaces the lip sync of lines: the keys written for them before, and any others on the same tracks in the new keys' frames.
// It adds the tracks that it needs, and deletes those that it empties. Each track is rebuilt once, however many lines there are.
func SetLipSync(d *doc.Document, syncs ...LipSync) (*doc.Document, error) {
	lines := make([]Line, len(syncs))
	for i, s := range syncs {
		lines[i] = s.Line
	}
	old := mouthKeys(d, lines)
	out, err := withoutKeys(d, old)
	if err != nil {
		return nil, err
	}
	splicers := map[int]*splicer{}
	for _, s := range syncs {
		if len(s.Tracks) == 0 {
			continue
		}
		text, err := findTrack(d, s.Line.TextKey.Track)
		if err != nil {
			return nil, err
		}
		for _, mouth := range s.Tracks {
			var index int
			out, index, err = withMouthTrack(out, s.Line.BindingID, mouth, d.Tracks[text].OnEdit)
			if err != nil {
				return nil, err
			} else if index < 0 {
				continue
			}
			if splicers[index] == nil {
				splicers[index] = &splicer{track: out.Tracks[index], behind: out.Tracks[index].Keys.Slice()}
				old.Add(doc.KeyRef{Track: out.Tracks[index].ID})
			}
			splicers[index].splice(mouth.Keys, lipSyncPrefix+s.Line.TextKey.Key+".")
		}
	}
	positions := slices.Sorted(maps.Keys(splicers))
	out, err = changeWindows(out, positions, wholeTrack, func(n int, _ *doc.Track) ([]doc.Keyframe, error) {
		return splicers[positions[n]].keys(), nil
	})
	if err != nil {
		return nil, err
	}
	out, err = DeleteEmptyTracks(out, old)
	return finished(d, out, err)
}

// mouthKeys returns the lip sync of some lines as one set.
func mouthKeys(d *doc.Document, lines []Line) doc.KeySet {
	all := doc.KeySet{}
	for _, keys := range LipSyncKeys(d, lines...) {
		for track, ids := range keys {
			for id := range ids {
				all.Add(doc.KeyRef{Track: track, Key: id})
			}
		}
	}
	return all
}

// withoutKeys leaves a track that it empties in its place.
func withoutKeys(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	return changeKeys(d, keys, func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		return slices.DeleteFunc(t.Keys.Slice(), func(k doc.Keyframe) bool { return selected[k.ID] }), nil
	})
}

// withMouthTrack returns the position of the track for some keys, which it adds if they move. Otherwise the position is -1.
func withMouthTrack(d *doc.Document, bindingID string, mouth MouthTrack, onEdit bool) (*doc.Document, int, error) {
	var unusable error
	for i, t := range d.Tracks {
		if t.BindingID != bindingID || t.Path != mouth.Path {
			continue
		}
		problem := mouthTrackProblem(t, mouth.ValueType, onEdit)
		if problem == "" {
			return d, i, nil
		}
		unusable = fmt.Errorf("the track %q %s", t.Label(), problem)
	}
	moves := slices.ContainsFunc(mouth.Keys, func(k doc.Keyframe) bool { return k.Value != mouth.Keys[0].Value })
	if !moves {
		return d, -1, nil
	} else if unusable != nil {
		return nil, -1, unusable
	}
	id := naming.FreeTrackID(d, "Track."+naming.LastPart(bindingID)+"."+naming.IDPart(mouth.Name))
	t := doc.NewTrack(id, mouth.Name, mouth.Type, bindingID, mouth.Path)
	t.OnEdit = onEdit
	d = d.Clone()
	d.Tracks = plus(d.Tracks, t)
	return d, len(d.Tracks) - 1, nil
}

// mouthTrackProblem says why keys on a track would not play with their line, if they would not.
func mouthTrackProblem(t *doc.Track, valueType doc.ValueType, onEdit bool) string {
	switch {
	case t.Muted:
		return "is muted; unmute it first"
	case t.Channel != "":
		return "is one channel of a rotation; join the channels first"
	case t.Cycles():
		return "loops; end its loop first"
	case t.OnEdit != onEdit:
		return "and the line do not both count the frames of the scene, or both those of the edit"
	case t.Keys.Len() > 0 && t.ValueType() != valueType:
		return fmt.Sprintf("holds %s values, not %s", t.ValueType(), valueType)
	}
	return ""
}

// splice puts keys in place of those on the same frames. It leaves out an end that would change nothing.
func (s *splicer) splice(keys []doc.Keyframe, idPrefix string) {
	s.cut(keys[0].Frame, keys[len(keys)-1].Frame)
	rest := keys[0].Value
	rests := func(side []doc.Keyframe) bool { return len(side) == 0 || side[len(side)-1].Value == rest }
	switch {
	case len(keys) > 2:
		if rests(s.behind) && keys[1].Value == rest {
			keys = keys[1:]
		}
		if rests(s.ahead) && keys[len(keys)-2].Value == rest {
			keys = keys[:len(keys)-1]
		}
	case rests(s.behind) && rests(s.ahead):
		return
	}
	typed := s.track.WithKeys(doc.NewKeys(keys[0])) // a track takes its type from its keys
	for i, k := range keys {
		k.ID, k.Tangents = idPrefix+strconv.Itoa(i), nil
		s.behind = append(s.behind, clamped(typed, k, [doc.MaxChannels]bool{}))
	}
}

package edit

import (
	"fmt"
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

// A lip sync key's id names its line's text key, so that it can follow the line: LipSync.<text key>.<number>.
func lipSyncPrefix(l Line) string { return "LipSync." + l.TextKey.Key + "." }

// LipSyncKeys returns the keys that SetLipSync wrote for a line, wherever they are now.
func LipSyncKeys(d *doc.Document, l Line) doc.KeySet {
	keys, prefix := doc.KeySet{}, lipSyncPrefix(l)
	for _, t := range d.Tracks {
		if t.BindingID != l.BindingID || t.Type != doc.TrackProperty {
			continue
		}
		for _, k := range t.Keys.All() {
			if number, found := strings.CutPrefix(k.ID, prefix); found && !strings.Contains(number, ".") {
				keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
			}
		}
	}
	return keys
}

// SetLipSync replaces a line's lip sync: the keys written for it before, and any others on the same tracks within the new keys' frames.
// It adds the tracks that it needs, and deletes those that it empties.
func SetLipSync(d *doc.Document, l Line, tracks []MouthTrack) (*doc.Document, error) {
	text, err := findTrack(d, l.TextKey.Track)
	if err != nil {
		return nil, err
	}
	old := LipSyncKeys(d, l)
	out, err := withoutKeys(d, old)
	if err != nil {
		return nil, err
	}
	for _, mouth := range tracks {
		var index int
		out, index, err = withMouthTrack(out, l.BindingID, mouth, d.Tracks[text].OnEdit)
		if err != nil {
			return nil, err
		} else if index < 0 {
			continue
		}
		old.Add(doc.KeyRef{Track: out.Tracks[index].ID})
		out, err = changeTracks(out, []int{index}, func(t *doc.Track) ([]doc.Keyframe, error) {
			return spliceMouthKeys(t, mouth.Keys, lipSyncPrefix(l)), nil
		})
		if err != nil {
			return nil, err
		}
	}
	out, err = DeleteEmptyTracks(out, old)
	return finished(d, out, err)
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

// spliceMouthKeys returns a track's keys with others in place of those on the same frames. It leaves out an end that would change nothing.
func spliceMouthKeys(t *doc.Track, keys []doc.Keyframe, idPrefix string) []doc.Keyframe {
	list := t.Keys.Slice()
	first, _ := t.Keys.Search(keys[0].Frame)
	end, _ := t.Keys.Search(keys[len(keys)-1].Frame + 1)
	rest := keys[0].Value
	restsBefore := first == 0 || list[first-1].Value == rest
	restsAfter := end == len(list) || list[end].Value == rest
	switch {
	case len(keys) > 2:
		if restsBefore && keys[1].Value == rest {
			keys = keys[1:]
		}
		if restsAfter && keys[len(keys)-2].Value == rest {
			keys = keys[:len(keys)-1]
		}
	case restsBefore && restsAfter:
		keys = nil
	}
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i].ID = idPrefix + strconv.Itoa(i)
		keys[i].Tangents = nil
		keys[i] = clamped(t.WithKeys(doc.NewKeys(keys[i])), keys[i], [doc.MaxChannels]bool{})
	}
	return slices.Replace(list, first, end, keys...)
}

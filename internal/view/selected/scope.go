// Package selected says what a command acts on, the selected keys or the selected rows, and makes the edits of rows.
package selected

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// ErrNoCurve is the answer of a tool that has nothing to work on.
var ErrNoCurve = errors.New("select keys of a curve, or a track of numbers, first")

// Scope is the curves that a tool works on.
type Scope struct {
	// Tracks holds those that have a curve.
	Tracks []*doc.Track
	// keys is the selection, or nil for whole tracks.
	keys doc.KeySet
	// picked holds the same keys by channel.
	picked edit.Selection
	spared map[string][doc.MaxChannels]bool
}

// Curves returns the selected keys on their selected channels, or else the shown channels of the selected rows.
// Of a selected binding it leaves out the locked tracks.
func Curves(editor *view.EditorContext) Scope {
	d, hidden := editor.Session.Document(), editor.Rows.Channels.Hidden
	s, c := Scope{spared: map[string][doc.MaxChannels]bool{}}, rows.Selection{}
	if keys := editor.Session.Selection().Keys; len(keys) > 0 {
		s.keys, s.picked = keys, editor.Session.Keys().Selected()
	} else {
		c = editor.Rows.Selected()
	}
	bindings, channels := idsOf(d, c.Bindings), map[int][]int{}
	for _, joined := range c.Channels {
		channels[joined.Track] = append(channels[joined.Track], joined.Channel)
	}
	positions := slices.AppendSeq(c.Tracks, maps.Keys(channels))
	for i := 0; i < len(d.Tracks) && len(s.keys)+len(bindings) > 0; i++ {
		if t := d.Tracks[i]; s.keys[t.ID] != nil || bindings[t.BindingID] && !t.Locked {
			positions = append(positions, i)
		}
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		t := d.Tracks[i]
		if !HasCurve(t) || editor.Rows.Channels.Hides(t) {
			continue
		}
		s.Tracks = append(s.Tracks, t)
		if t.ValueType().ChannelCount() > 1 {
			spared := hidden
			for channel := range spared {
				spared[channel] = spared[channel] || channels[i] != nil && !slices.Contains(channels[i], channel)
			}
			s.spared[t.ID] = spared
		}
	}
	return s
}

// HasCurve reports whether a track's keys are joined by a curve.
func HasCurve(t *doc.Track) bool {
	return t.ValueType().ChannelCount() > 0 && t.ValueType() != doc.TypeBool && t.Type != doc.TrackEvent && t.Type != doc.TrackAudio
}

func idsOf(d *doc.Document, bindings []int) map[string]bool {
	ids := map[string]bool{}
	for _, i := range bindings {
		ids[d.Bindings[i].ID] = true
	}
	return ids
}

// Only returns the scope with just the tracks that pass.
func (s Scope) Only(passes func(t *doc.Track) bool) Scope {
	s.Tracks = slices.DeleteFunc(slices.Clone(s.Tracks), func(t *doc.Track) bool { return !passes(t) })
	return s
}

// Edit returns a change of the scope's keys as an edit that leaves hidden channels alone.
func (s Scope) Edit(change func(d *doc.Document, keys doc.KeySet) (*doc.Document, error)) session.Edit {
	return func(d *doc.Document, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		if len(s.Tracks) == 0 {
			return nil, nil, ErrNoCurve
		}
		out, now, err := edit.OnChannels(d, s.selection(), change)
		if s.keys == nil || err != nil || len(out.Tracks) == len(d.Tracks) {
			return out, nil, err
		}
		return out, now.Keys(), nil // a track was split
	}
}

func (s Scope) selection() (selected edit.Selection) {
	for c := range selected {
		selected[c] = doc.KeySet{}
	}
	for _, t := range s.Tracks {
		if s.keys != nil {
			for c, picked := range s.picked {
				if ids := picked[t.ID]; ids != nil {
					selected[c][t.ID] = ids
				}
			}
			continue
		}
		ids := make(map[string]bool, t.Keys.Len())
		for i := range t.Keys.Len() {
			ids[t.Keys.At(i).ID] = true
		}
		for c, spared := range s.spared[t.ID] {
			if !spared {
				selected[c][t.ID] = ids
			}
		}
	}
	return selected
}

// Name names the tracks, with their binding.
func (s Scope) Name() string { return Names(s.Tracks) }

// String names the keys and their tracks.
func (s Scope) String() string {
	count := 0
	for _, t := range s.Tracks {
		count += len(s.keys[t.ID])
	}
	if s.keys == nil {
		return "all keys of " + s.Name()
	}
	return words.Count(count, "key") + " of " + s.Name()
}

// Names names one track or property in full, and counts several.
func Names(tracks []*doc.Track) string {
	if len(tracks) == 0 {
		return "no track"
	}
	switch first := tracks[0]; {
	case len(tracks) == 1:
		return words.Track(first)
	case slices.ContainsFunc(tracks, func(t *doc.Track) bool { return t.BindingID != first.BindingID }):
		return words.Count(len(tracks), "track")
	case slices.ContainsFunc(tracks, func(t *doc.Track) bool { return t.Path != first.Path || t.Channel == "" }):
		return fmt.Sprintf("%d tracks of %s", len(tracks), kinds.BindingName(first.BindingID))
	default:
		return words.Within(first.BindingID, words.Property(first))
	}
}

package selected

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/place"
	"cueline/internal/model/kinds"
	"cueline/internal/view"
)

// Value is one value of a binding at the playhead, whether or not it has a track: its location, a morph target, a rig's weight.
type Value struct {
	Editor  *view.EditorContext
	Binding int
	Path    string
}

// KeyState is what a value's key button shows.
type KeyState uint8

// The states.
const (
	NotAnimated KeyState = iota
	Animated
	KeyedHere
)

func (v Value) document() *doc.Document { return v.Editor.Session.Document() }

func (v Value) binding() *doc.Binding { return &v.document().Bindings[v.Binding] }

// Tracks returns the positions of its tracks, muted ones included.
func (v Value) Tracks() (tracks []int) {
	for _, i := range v.Editor.Rows.TracksOf(v.Binding) {
		if t := v.document().Tracks[i]; t.Path == v.Path && !kinds.Of(t).Has(kinds.Fires) {
			tracks = append(tracks, i)
		}
	}
	return tracks
}

// live returns its tracks that are not muted, and that have keys.
func (v Value) live() []int {
	return slices.DeleteFunc(v.Tracks(), func(i int) bool { return v.document().Tracks[i].Muted || v.document().Tracks[i].Keys.Len() == 0 })
}

// Type returns that of its whole values.
func (v Value) Type() doc.ValueType {
	kind := kinds.OfPath(v.Path)
	if tracks := append(v.live(), v.Tracks()...); len(tracks) > 0 && isCustom(kind) {
		t := v.document().Tracks[tracks[0]]
		whole, _ := t.Channel.Place()
		return cmp.Or(whole, t.ValueType())
	}
	return kind.ValueType()
}

func isCustom(kind *kinds.Track) bool { return kind == kinds.Other || kind == kinds.OtherColour }

// Get returns it as the stage shows it, before any rig.
func (v Value) Get() doc.Value {
	kind := kinds.OfPath(v.Path)
	switch live := v.live(); {
	case kind == kinds.Morph:
		return doc.FloatValue(v.morphWeight())
	case !isCustom(kind):
		return v.Editor.Poser().Value(v.Binding, v.Path, v.Editor.Time())
	case len(live) > 0:
		return Property{v.Editor.Session, live, v.Type()}.Value()
	}
	return doc.ZeroValue(v.Type())
}

// morphWeight returns the weight of a morph target, whether a track, a clip or the model gives it.
func (v Value) morphWeight() float64 {
	target, _ := kinds.Morph.NameIn(v.Path)
	if model := v.Editor.Scene().Model(v.Binding); model != nil {
		posed, _ := v.Editor.Poser().Nodes(v.Binding, v.Editor.Time())
		for _, i := range model.MorphWeights(target) {
			return posed.Weights[i]
		}
	}
	return v.Editor.Poser().Value(v.Binding, v.Path, v.Editor.Time()).Float()
}

// State tells whether it is animated, and whether any of its channels has a key at the playhead.
func (v Value) State() KeyState {
	switch live := v.live(); {
	case len(live) == 0 || place.HoldsRestKey(v.document().Tracks[live[0]]):
		return NotAnimated
	case len(v.keysHere()) > 0:
		return KeyedHere
	}
	return Animated
}

func (v Value) keysHere() doc.KeySet {
	d, keys := v.document(), doc.KeySet{}
	for _, i := range v.live() {
		t := d.Tracks[i]
		if at, found := t.Keys.Search(edit.KeyedFrame(d, t, v.Editor.Session.Transport().FrameOf(t))); found {
			keys.Add(doc.KeyRef{Track: t.ID, Key: t.Keys.At(at).ID})
		}
	}
	return keys
}

// frame returns the playhead's frame on the clock of its tracks.
func (v Value) frame() int {
	for _, i := range v.live() {
		return v.Editor.Session.Transport().FrameOf(v.document().Tracks[i])
	}
	return v.Editor.Session.Frame()
}

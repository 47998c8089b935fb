package selected

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view"
)

// Morph is a morph target of a binding's model, at the playhead.
type Morph struct {
	Editor            *view.EditorContext
	BindingID, Target string
}

// Weight returns the weight that the stage shows, whether a track, a clip or the model gives it.
func (m Morph) Weight() float64 {
	binding := m.Editor.Scene().Find(m.BindingID)
	if binding == pose.None || m.Editor.Scene().Model(binding) == nil {
		return 0
	}
	posed, _ := m.Editor.Poser().Nodes(binding, m.Editor.Time())
	for _, i := range m.Editor.Scene().Model(binding).MorphWeights(m.Target) {
		return posed.Weights[i]
	}
	return 0
}

// track returns the target's track, a live one if it has several, or nil.
func (m Morph) track(d *doc.Document) (found *doc.Track) {
	path := edit.MorphTemplate(m.Target).Path
	for _, t := range slices.Backward(d.Tracks) {
		if t.BindingID == m.BindingID && t.Path == path && (found == nil || !t.Muted) {
			found = t
		}
	}
	return found
}

// Keyed reports whether the target has a track, and whether that has a key at the playhead.
func (m Morph) Keyed() (animated, here bool) { return m.keyedIn(m.Editor.Session.Document()) }

func (m Morph) keyedIn(d *doc.Document) (animated, here bool) {
	t := m.track(d)
	if t == nil {
		return false, false
	}
	_, here = t.Keys.Search(edit.KeyedFrame(d, t, m.Editor.Session.Transport().FrameOf(t)))
	return true, here
}

// Set returns the edit that gives the target a weight at the playhead. Without mayAddKey it only changes a key that is there.
func (m Morph) Set(weight float64, mayAddKey bool) session.Edit {
	s := m.Editor.Session
	return session.Plain(func(d *doc.Document) (_ *doc.Document, err error) {
		if _, here := m.keyedIn(d); !here && !mayAddKey {
			return nil, errors.New("this frame has no key; press the key button beside the slider, or turn auto-key on")
		}
		if m.track(d) == nil {
			d, err = edit.AddTrack(d, m.BindingID, edit.MorphTemplate(m.Target), s.Frame())
			if err != nil {
				return nil, err
			}
		}
		t := m.track(d)
		if t.Muted {
			return nil, fmt.Errorf("the track %q is muted; unmute it first", t.Label())
		}
		d, _, err = edit.KeyTrack(d, t.ID, edit.Keying{Frame: s.Transport().FrameOf(t), Value: doc.FloatValue(weight), Smooth: s.SmoothKeys})
		return d, err
	})
}

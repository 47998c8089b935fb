package cast

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/humanoid"
	"cueline/internal/editor/place"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// FocusOf returns what a camera keeps in focus.
func FocusOf(b *doc.Binding) Target { return Target{b.FocusBindingID, b.FocusNode} }

// FocusTargets lists what a camera can keep in focus: all else on the stage, since focus makes no loop.
func (s Stage) FocusTargets(camera int) []Target {
	return slices.DeleteFunc(s.Targets(camera), func(t Target) bool {
		return s.document().Bindings[s.Poser.Scene().Find(t.BindingID)].Kind == doc.BindingCamera
	})
}

// SetDepthOfField turns a camera's depth of field on or off. It starts at a wide aperture, on the head of the camera's subject.
// Turning it off mutes the lens's tracks, so that their keys come back with it.
func (s Stage) SetDepthOfField(camera int, on bool) (*doc.Document, error) {
	d, err := muteLens(s.document(), camera, !on)
	if err != nil {
		return nil, err
	}
	if !on {
		return withFocus(d, camera, Target{})
	}
	if s = s.showing(d); s.Poser.Scene().HasFocus(camera) {
		return d, nil
	}
	return s.SetFocus(camera, s.subjectOf(camera))
}

// subjectOf returns the head of what a camera watches, or the whole of one that has no head.
func (s Stage) subjectOf(camera int) Target {
	scene, target := s.Poser.Scene(), s.Obvious(camera)
	for _, r := range s.document().Bindings[camera].Rigs {
		if len(r.Subjects) > 0 {
			target = Target{BindingID: r.Subjects[0]}
		}
	}
	if i := scene.Find(target.BindingID); i == pose.None {
		return Target{}
	} else if _, found := s.Poser.Node(i, humanoid.Head.Ref(), s.time()); found && target.Node == "" {
		target.Node = humanoid.Head.Ref()
	}
	return target
}

// SetFocus has a camera keep a target in focus. With the zero Target, it stays at the distance that it has now, or follows its keys.
func (s Stage) SetFocus(camera int, target Target) (*doc.Document, error) {
	d, err := withFocus(s.document(), camera, target)
	if err != nil || target != (Target{}) || s.Poser.Scene().PropertyTracks(camera, doc.PathFocusDistance).Whole != pose.None {
		return d, err
	}
	distance := kinds.FocusDistance.Default.Float()
	if now := s.Poser.CameraOf(camera, s.time()).FocusDistance; now > 0 {
		distance = tidyVector(vec{now}).X
	}
	return s.showing(d).SetLensNumber(camera, kinds.FocusDistance, distance)
}

// SetLensNumber sets a camera's focus distance or aperture: with a key on this frame if it is animated, and else for all time.
func (s Stage) SetLensNumber(camera int, kind *kinds.Track, value float64) (*doc.Document, error) {
	if !(value > 0) {
		return nil, errors.New("the focus distance and the aperture must be above 0")
	}
	d := s.document()
	i := s.Poser.Scene().PropertyTracks(camera, kind.Path).Whole
	if i == pose.None || place.HoldsRestKey(d.Tracks[i]) {
		return place.SetRest(d, camera, kind.Path, doc.FloatValue(value), s.Smooth)
	}
	k := edit.Keying{Frame: int(s.time().On(d.Tracks[i])), Value: doc.FloatValue(value), Smooth: s.Smooth}
	return place.Key(d, d.Bindings[camera].ID, kind.Path, k)
}

func withFocus(d *doc.Document, camera int, target Target) (*doc.Document, error) {
	b := d.Bindings[camera]
	b.FocusBindingID, b.FocusNode = target.BindingID, target.Node
	return edit.UpdateBinding(d, camera, b)
}

func muteLens(d *doc.Document, camera int, muted bool) (_ *doc.Document, err error) {
	for i, t := range d.Tracks {
		if kind := kinds.Of(t); t.BindingID == d.Bindings[camera].ID && (kind == kinds.FocusDistance || kind == kinds.Aperture) {
			changed := *t
			changed.Muted = muted
			if d, err = edit.UpdateTrack(d, i, changed); err != nil {
				return nil, err
			}
		}
	}
	return d, nil
}

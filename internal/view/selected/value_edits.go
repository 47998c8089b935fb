package selected

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/place"
	"cueline/internal/editor/posing"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

func (v Value) time() pose.Time {
	t := v.Editor.Time()
	t.Scene, t.Edit = math.Round(t.Scene), math.Round(t.Edit)
	return t
}

// Set returns the edit that changes it: its rest value if it is not animated, and else a key at the playhead on the
// channels that differ. Without autoKey it adds no key.
func (v Value) Set(to doc.Value, autoKey bool) session.Edit {
	return session.Plain(func(*doc.Document) (*doc.Document, error) { return v.set(to, autoKey) })
}

func (v Value) set(to doc.Value, autoKey bool) (*doc.Document, error) {
	d, kind, smooth := v.document(), kinds.OfPath(v.Path), v.Editor.Session.SmoothKeys
	stage := cast.Stage{Poser: v.Editor.Poser(), Frame: v.frame(), Smooth: smooth}
	rig, number := kinds.RigNumberOf(v.binding(), v.Path)
	joint, _ := kinds.JointOf(v.Path)
	switch state := v.State(); {
	case state == Animated && !autoKey:
		return nil, errors.New("this frame has no key; press the key button, or turn auto-key on")
	case number != nil:
		position := slices.IndexFunc(v.binding().Rigs, func(r doc.Rig) bool { return r.ID == rig.ID })
		return stage.SetNumber(v.Binding, position, number, to.Float())
	case place.InPose(kind) && state == NotAnimated:
		return place.SetRest(d, v.Binding, v.Path, to, smooth)
	case v.checkUnmuted() != nil:
		return nil, v.checkUnmuted()
	case joint != nil:
		return v.keyJoint(to, autoKey)
	case place.InPose(kind):
		subject := place.Take(v.Editor.Poser(), v.Binding, v.time())
		subject.AutoKey, subject.Smooth = autoKey, smooth
		out, _, err := subject.Edit(d, func(c *place.Change) { c.Set(kind, to) })
		return out, err
	case kind == kinds.FocusDistance || kind == kinds.Aperture:
		return stage.SetLensNumber(v.Binding, kind, to.Float())
	case kind == kinds.LightIntensity && to.Float() < 0:
		return nil, errors.New("a light's intensity is 0 or more")
	case kind == kinds.Fade && (to.Float() < 0 || to.Float() > 1):
		return nil, errors.New("a fade goes from 0, which is clear, to 1, which is black")
	case state != NotAnimated:
		return place.Key(d, v.binding().ID, v.Path, edit.Keying{Frame: v.frame(), Value: to, Smooth: smooth})
	case to == kind.Default && (kind == kinds.Visibility || kind == kinds.Fade):
		return edit.DeleteTracks(d, v.Tracks())
	}
	return place.SetRest(d, v.Binding, v.Path, to, smooth)
}

func (v Value) checkUnmuted() error {
	for _, i := range v.Tracks() {
		if t := v.document().Tracks[i]; t.Muted && len(v.live()) == 0 {
			return fmt.Errorf("the track %q is muted; unmute it first", t.Label())
		}
	}
	return nil
}

func (v Value) keyJoint(to doc.Value, autoKey bool) (*doc.Document, error) {
	kind, name := kinds.JointOf(v.Path)
	if model := v.Editor.Scene().Model(v.Binding); model != nil {
		if node, found := model.Node(name); found {
			c := posing.Take(v.Editor.Poser(), v.Binding, v.time())
			c.AutoKey, c.Smooth = autoKey, v.Editor.Session.SmoothKeys
			out, _, err := c.Edit(v.document(), func(ch *posing.Change) { ch.Set(kind, node, to) })
			return out, err
		}
	}
	return nil, fmt.Errorf("the model has no joint %q", name)
}

// ToggleKey keys it as it is, with a track if it has none, or removes the key that is at the playhead.
func (v Value) ToggleKey() error {
	v.Editor.Session.Transport().Pause()
	if v.State() == KeyedHere {
		return v.Editor.Session.Change("Delete key", v.withoutKey)
	}
	return v.Key([doc.MaxChannels]bool{})
}

// Key keys it as it is, but for the spared channels. A joint is keyed whole.
func (v Value) Key(spared [doc.MaxChannels]bool) error {
	v.Editor.Session.Transport().Pause()
	return v.Apply("Set key", session.Plain(func(d *doc.Document) (*doc.Document, error) {
		if err := v.checkUnmuted(); err != nil {
			return nil, err
		}
		if joint, _ := kinds.JointOf(v.Path); joint != nil {
			return v.keyJoint(v.Get(), true)
		}
		keying := edit.Keying{Frame: v.frame(), Value: v.Get(), Spared: spared, Smooth: v.Editor.Session.SmoothKeys}
		return place.Key(d, v.binding().ID, v.Path, keying)
	}))
}

// Apply makes an edit of it as one step, and shows the curves that the edit adds.
func (v Value) Apply(label string, change session.Edit) error {
	err := v.Editor.Session.Apply(label, change)
	if err == nil {
		v.Editor.Session.ShowTracks(v.Tracks())
	}
	return err
}

// withoutKey deletes the keys at the playhead. The value of a last key stays as the rest value, so nothing jumps. A joint has none.
func (v Value) withoutKey(d *doc.Document) (*doc.Document, error) {
	kind, keys, live, now := kinds.OfPath(v.Path), v.keysHere(), v.live(), v.Get()
	smooth := v.Editor.Session.SmoothKeys
	joint, _ := kinds.JointOf(v.Path)
	hasMember := place.InPose(kind) || kind == kinds.RigNumber
	isLast := func(i int) bool { return d.Tracks[i].Keys.Len() == 1 && keys[d.Tracks[i].ID] != nil }
	allLast := !slices.ContainsFunc(live, func(i int) bool { return !isLast(i) })
	isDefault := now == kind.Default && (kind == kinds.Visibility || kind == kinds.Fade || kind == kinds.Morph)
	needsRestKey := allLast && !hasMember && joint == nil && !isDefault
	if needsRestKey && d.Tracks[live[0]].Channel == "" {
		return place.SetRest(d, v.Binding, v.Path, now, smooth)
	}
	out, err := edit.DeleteKeys(d, keys)
	if err == nil {
		out, err = edit.DeleteEmptyTracks(out, keys)
	}
	if err == nil && (needsRestKey || hasMember && slices.ContainsFunc(live, isLast)) {
		return place.SetRest(out, v.Binding, v.Path, now, smooth)
	}
	return out, err
}

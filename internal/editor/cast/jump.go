package cast

import (
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
)

// jump gives d the keys that Attach tells of.
func (s Stage) jump(d *doc.Document, binding int, rigID string, holder Target) (_ *doc.Document, err error) {
	b, own := &d.Bindings[binding], s.Poser.Pose(binding, s.time()).Keyed
	goal := b.RestPose()
	if holder != (Target{}) {
		place, err := s.targetTransform(holder)
		if err != nil {
			return nil, err
		}
		// Some skeletons are made a hundred times too small, and scaled up.
		was := s.Poser.Space(binding, s.Poser.Scene().Frame(float64(s.Frame-1)))
		size := math.Cbrt(math.Abs(was.Axes.Det() / place.Axes.Det()))
		goal = (doc.Pose{Scale: own.Scale})
		if math.Abs(size-1) > 0.01 && size > 0 && !math.IsInf(size, 0) {
			goal.Scale = vectorOf(exact(doc.Channels(vectors.FromDoc(own.Scale).Mul(size))))
		}
	}
	var from, to [3]doc.Value
	from[0], from[1], from[2] = own.Values()
	to[0], to[1], to[2] = goal.Values()
	for i, kind := range [...]*kinds.Track{kinds.Location, kinds.Rotation, kinds.Scale} {
		if from[i] != to[i] {
			if d, err = s.step(d, binding, rigID, kind.Path, from[i], to[i]); err != nil {
				return nil, err
			}
		}
	}
	return d, nil
}

// step makes a property jump on this frame. Earlier frames keep their values, and later keys move by as much.
func (s Stage) step(d *doc.Document, binding int, rigID, path string, from, to doc.Value) (_ *doc.Document, err error) {
	for i := range s.Poser.Scene().PropertyTracks(binding, path).Tracks() {
		if d, err = edit.Unroll(d, s.document().Tracks[i].ID); err != nil { // a loop cannot jump on one cycle alone
			return nil, err
		}
		if t, _ := d.FindTrack(s.document().Tracks[i].ID); t.Keys.At(t.Keys.Len()-1).Frame >= s.Frame {
			for _, frame := range []int{max(s.Frame-1, 0), s.Frame} {
				if d, _, err = edit.InsertKey(d, t.ID, frame); err != nil {
					return nil, err
				}
			}
			t, _ = d.FindTrack(t.ID)
			if d, err = changeValues(d, t, s.Frame, adding(vec(to.Channels()).Sub(vec(from.Channels())))); err != nil {
				return nil, err
			}
		}
	}
	before := d
	d, _, err = edit.KeyProperty(d, d.Bindings[binding].ID, path, edit.Keying{Frame: s.Frame, Value: to})
	if err != nil {
		return nil, err
	}
	for _, t := range d.Tracks {
		at, keyed := t.Keys.Search(s.Frame)
		if t.BindingID != d.Bindings[binding].ID || t.Path != path || !keyed {
			continue
		}
		if old, had := before.FindTrack(t.ID); !had || old.Keys.Len() < t.Keys.Len() {
			if d, err = edit.RenameKey(d, doc.KeyRef{Track: t.ID, Key: t.Keys.At(at).ID}, jumpID(t, rigID)); err != nil {
				return nil, err
			}
		}
		if d, err = holdUntil(d, t.ID, s.Frame, from); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// jumpID marks a key that was made for an Attach alone, so that it moves and goes with it.
func jumpID(t *doc.Track, rigID string) string { return "Key." + t.ID + "." + rigID }

// holdUntil has a track step to its key on a frame. With no key before that, it starts with a value.
func holdUntil(d *doc.Document, trackID string, frame int, start doc.Value) (_ *doc.Document, err error) {
	t, _ := d.FindTrack(trackID)
	var earlier doc.KeyRef
	switch at, _ := t.Keys.Search(frame); {
	case frame <= 0:
		return d, nil
	case at > 0:
		earlier = doc.KeyRef{Track: t.ID, Key: t.Keys.At(at - 1).ID}
	default:
		if d, earlier, err = edit.SetKey(d, t.ID, 0, valueFor(t, start)); err != nil {
			return nil, err
		}
	}
	return edit.ApplyEase(d, doc.NewKeySet(earlier), doc.Spec{ID: doc.SpecStep, Mode: doc.ModeStep})
}

// valueFor returns the part of a whole value that a track holds.
func valueFor(t *doc.Track, whole doc.Value) doc.Value {
	if _, channel := t.Channel.Place(); t.Channel != "" {
		return doc.FloatValue(whole.Channels()[channel])
	}
	return whole
}

func jumpKeys(d *doc.Document, b *doc.Binding, rigID string) doc.KeySet {
	keys := doc.KeySet{}
	for _, t := range d.Tracks {
		if t.BindingID == b.ID && kinds.Of(t).Has(kinds.Places) && t.Keys.Index(jumpID(t, rigID)) >= 0 {
			keys.Add(doc.KeyRef{Track: t.ID, Key: jumpID(t, rigID)})
		}
	}
	return keys
}

// withoutJump deletes the keys made for an Attach, and the tracks that then say no more than the rest pose.
func withoutJump(d *doc.Document, b *doc.Binding, rigID string) (*doc.Document, error) {
	keys := jumpKeys(d, b, rigID)
	var idle []int
	for i, t := range d.Tracks {
		if keys[t.ID] != nil && (t.Keys.Len() == 1 || t.Keys.Len() == 2 &&
			t.Keys.At(0).Value == valueFor(t, kinds.Rest(b, t.Path)) && keys[t.ID][t.Keys.At(1).ID]) {
			idle = append(idle, i)
			delete(keys, t.ID)
		}
	}
	d, err := edit.DeleteTracks(d, idle)
	if err != nil {
		return nil, err
	}
	return edit.DeleteKeys(d, keys)
}

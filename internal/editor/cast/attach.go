package cast

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
)

// Attaches returns the positions of a binding's Attach rigs, in the order in which they take hold.
func Attaches(b *doc.Binding) (positions []int) {
	for i := range b.Rigs {
		if b.Rigs[i].Kind == doc.RigAttach {
			positions = append(positions, i)
		}
	}
	slices.SortStableFunc(positions, func(i, j int) int { return cmp.Compare(b.Rigs[i].StartFrame, b.Rigs[j].StartFrame) })
	return positions
}

// Holder returns what holds a binding on a frame.
func Holder(b *doc.Binding, frame int) (holder Target) {
	for _, i := range Attaches(b) {
		if b.Rigs[i].StartFrame <= frame {
			holder = TargetOf(&b.Rigs[i])
		}
	}
	return holder
}

// KeepsPose is the usual choice for an Attach on this frame: a thing jumps into a first hand, and passes from it smoothly.
func (s Stage) KeepsPose(binding int) bool {
	return Holder(&s.document().Bindings[binding], s.Frame-1) != Target{}
}

// Attach has a holder carry a binding from this frame on, in place of any Attach that starts on it. With no holder it lets go.
//
// A binding's own pose counts from its holder, and would put it beside the hand. So one that jumps also gets keys
// that take it to the holder's own location at its present size, or back to its rest pose as it is let go.
func (s Stage) Attach(binding int, holder Target, keepPose bool) (d *doc.Document, err error) {
	b := &s.document().Bindings[binding]
	rig := doc.NewRig(freeRigID(b, doc.RigAttach), doc.RigAttach)
	at := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigAttach && r.StartFrame == s.Frame })
	switch {
	case holder == Target{} && Holder(b, s.Frame-1) == holder && at >= 0:
		return RemoveRig(s.document(), binding, at)
	case holder == Target{} && Holder(b, s.Frame-1) == holder:
		return nil, fmt.Errorf("nothing holds %s on frame %d", kinds.BindingName(b.ID), s.Frame)
	case at >= 0:
		rig = b.Rigs[at]
		if d, err = withoutJump(s.document(), b, rig.ID); err != nil {
			return nil, err
		}
		s = s.showing(d)
	}
	if TargetOf(&rig) != holder {
		rig.HolderRotation = doc.Rotator{}
	}
	rig.TargetBindingID, rig.TargetNode, rig.StartFrame, rig.KeepPose = holder.BindingID, holder.Node, s.Frame, keepPose
	d, err = change(s.document(), binding, func(b *doc.Binding) {
		b.Rigs = slices.Clone(b.Rigs)
		if at >= 0 {
			b.Rigs[at] = rig
		} else {
			b.Rigs = append(b.Rigs, rig)
		}
	})
	if err != nil || keepPose {
		return d, err
	}
	return s.jump(d, binding, rig.ID, holder)
}

// MoveAttach has an Attach start on another frame, with the keys that were made for it.
func MoveAttach(d *doc.Document, binding, rig, frame int) (*doc.Document, error) {
	b := &d.Bindings[binding]
	old := b.Rigs[rig]
	switch {
	case frame == old.StartFrame:
		return d, nil
	case frame < 0 || frame > d.Duration:
		return nil, fmt.Errorf("the frame must be from 0 to %d", d.Duration)
	case slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigAttach && r.StartFrame == frame }):
		return nil, fmt.Errorf("another attach of %s starts on frame %d", kinds.BindingName(b.ID), frame)
	}
	for trackID := range jumpKeys(d, b, old.ID) {
		t, _ := d.FindTrack(trackID)
		ref, policy := doc.KeyRef{Track: t.ID, Key: jumpID(t, old.ID)}, edit.Refuse
		if frame == 0 && t.Keys.At(0).Value == valueFor(t, kinds.Rest(b, t.Path)) {
			policy = edit.Replace // that key only held the rest pose until the jump
		}
		out, err := edit.MoveKeys(d, doc.NewKeySet(ref), edit.Offset{Frames: frame - t.Keys.At(t.Keys.Index(ref.Key)).Frame}, policy)
		if err != nil {
			return nil, err
		}
		if d, err = holdUntil(out, t.ID, frame, kinds.Rest(b, t.Path)); err != nil {
			return nil, err
		}
	}
	return ChangeRig(d, binding, rig, func(r *doc.Rig) { r.StartFrame = frame })
}

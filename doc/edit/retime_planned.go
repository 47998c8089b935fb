package edit

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/query"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// replanned lists what looks both ways in time, and so may differ about a change of pace: Frame rigs, final turns and foot locks.
func (r *retiming) replanned() (deviations []Deviation) {
	if !r.keepMotion || r.scalesAll() || r.changesNothing() || !r.old.Rate.Valid() {
		return nil
	}
	between := func(d Deviation, first, last int) {
		d.Frame, d.Until = float64(max(r.place(first), 0)), float64(min(r.end(last), r.end(r.old.Duration)))
		deviations = append(deviations, d)
	}
	reach := pose.FramingReach(r.old.Rate)
	for i := range r.old.Bindings {
		b := &r.old.Bindings[i]
		for _, rig := range b.Rigs {
			first, last := r.from-reach, r.to+reach
			if r.removes() && r.mayLag(b, &rig) { // the lag of the removed time dies away, and never ends
				last = r.old.Duration
			}
			if rigs.Of(rig.Kind).HasSubjects && r.mayShow(b, first, last) &&
				(r.mayMove(rig.TargetBindingID) || slices.ContainsFunc(rig.Subjects, r.mayMove)) {
				between(Deviation{BindingID: b.ID, RigID: rig.ID}, first, last)
			}
			// Whom it faces is then read on another frame.
			if rig.FaceBindingID != "" && r.mayMove(rig.FaceBindingID) && r.removesEndOfPath(b, &rig) {
				between(Deviation{BindingID: b.ID, RigID: rig.ID}, first, r.old.Duration)
			}
		}
		for _, lock := range pose.FootLocks(r.old, b) {
			if first, last := int(lock.Min), int(lock.Max); first <= r.to && last >= r.from {
				walks := func(c doc.Clip) bool { return c.MatchStride && c.StartFrame == first }
				// Time that is deleted from its end leaves the feet to settle after the seam.
				last = max(last, r.to+reach)
				between(Deviation{BindingID: b.ID, ClipID: b.Clips[slices.IndexFunc(b.Clips, walks)].ID}, first, last)
			}
		}
	}
	return deviations
}

// mayShow reports whether the edit has any of the old frames first..last through a camera. With no edit, any camera may be cut to.
func (r *retiming) mayShow(b *doc.Binding, first, last int) bool {
	camera := b.ID
	if !r.old.HasEdit() || b.Kind != doc.BindingCamera || camera == r.old.GameplayCameraID ||
		slices.ContainsFunc(r.old.Bindings, func(other doc.Binding) bool { return follows(&other, camera) }) {
		return true
	}
	previous := ""
	for _, s := range r.old.Shots {
		through := s.CameraBindingID == camera || s.BlendFrames > 0 && previous == camera
		if through && s.InFrame <= last && s.OutFrame >= first {
			return true
		}
		if !s.Disabled {
			previous = s.CameraBindingID
		}
	}
	return false
}

func (r *retiming) removesEndOfPath(b *doc.Binding, rig *doc.Rig) bool {
	path := doc.RigPropertyPath(rig.ID, rigs.Progress.Member)
	return r.removes() && slices.ContainsFunc(r.old.Tracks, func(t *doc.Track) bool {
		return t.BindingID == b.ID && t.Path == path && query.LastFrame(t) >= r.from && query.LastFrame(t) < r.to
	})
}

func (r *retiming) mayLag(b *doc.Binding, rig *doc.Rig) bool {
	path := doc.RigPropertyPath(rig.ID, rigs.Damping.Member)
	return rig.DampingSeconds > 0 ||
		slices.ContainsFunc(r.old.Tracks, func(t *doc.Track) bool { return t.BindingID == b.ID && t.Path == path })
}

func follows(b *doc.Binding, id string) bool {
	return b.Parent == id ||
		slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.TargetBindingID == id || slices.Contains(r.Subjects, id) })
}

// mayMove reports whether anything animates a binding.
func (r *retiming) mayMove(id string) bool {
	b, found := r.old.FindBinding(id)
	return found && (b.Parent != "" || len(b.Clips)+len(b.Rigs) > 0 ||
		slices.ContainsFunc(r.old.Tracks, func(t *doc.Track) bool { return t.BindingID == id && !t.Muted && t.Keys.Len() > 1 }))
}

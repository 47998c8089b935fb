package cast

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/internal/rigs"
)

// CanFrame reports whether a binding is something that a shot can be of.
func CanFrame(b *doc.Binding) bool { return isSubject(b) }

// Frameable returns the ids of the bindings that a camera can frame.
func (s Stage) Frameable(camera int) (ids []string) {
	for _, i := range s.leaders(camera) {
		if b := &s.document().Bindings[i]; isSubject(b) {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// FramedBy returns the subjects of a camera's last Frame, and after a lone one its partner.
func FramedBy(d *doc.Document, camera int) (bindings []int) {
	var ids []string
	for _, r := range d.Bindings[camera].Rigs {
		if rigs.Of(r.Kind).HasSubjects {
			if ids = r.Subjects; len(ids) == 1 {
				ids = []string{ids[0], r.TargetBindingID}
			}
		}
	}
	for _, id := range ids {
		if i := d.BindingIndex(id); i >= 0 && id != "" {
			bindings = append(bindings, i)
		}
	}
	return bindings
}

// SetSubject replaces a Frame's subject i, adds one after the last, or with no id removes one.
// Picking the partner for a subject swaps the two, which gives the reverse shot.
func SetSubject(r *doc.Rig, i int, id string) {
	subjects := append(slices.Clone(r.Subjects), "")
	i = min(i, len(r.Subjects))
	if other := slices.Index(subjects, id); other >= 0 && id != "" {
		subjects[other] = subjects[i]
	}
	if id != "" && id == r.TargetBindingID {
		r.TargetBindingID = subjects[i]
		r.OverShoulder = r.OverShoulder && r.TargetBindingID != ""
		if r.TargetBindingID != "" { // the camera stays on its side of the line
			r.ScreenX = 0 - r.ScreenX
			rigs.Azimuth.Set(r, 0-rigs.Azimuth.Get(r))
		}
	}
	subjects[i] = id
	r.Subjects = slices.DeleteFunc(subjects, func(id string) bool { return id == "" })
}

// SetPartner gives a Frame another partner, or with no id none.
func SetPartner(r *doc.Rig, id string) {
	if i := slices.Index(r.Subjects, id); i >= 0 && r.TargetBindingID != "" {
		SetSubject(r, i, r.TargetBindingID)
		return
	}
	r.Subjects = slices.DeleteFunc(slices.Clone(r.Subjects), func(subject string) bool { return subject == id })
	r.TargetBindingID, r.OverShoulder = id, r.OverShoulder && id != ""
}

// checkSubjects refuses a change that leaves a Frame without what it needs.
func checkSubjects(old, r *doc.Rig) error {
	switch {
	case len(r.Subjects) == 0 && len(old.Subjects) > 0:
		return errors.New("a Frame rig needs a subject; pick another, or remove the rig")
	case r.OverShoulder && !old.OverShoulder && r.TargetBindingID == "":
		return errors.New("pick the partner whose shoulder it looks over first")
	}
	return nil
}

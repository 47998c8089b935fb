package cast

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// Moving returns the positions of a binding's rigs that are no Attach, in the order in which they act.
func Moving(b *doc.Binding) (positions []int) {
	for i := range b.Rigs {
		if b.Rigs[i].Kind != doc.RigAttach {
			positions = append(positions, i)
		}
	}
	return positions
}

func freeRigID(b *doc.Binding, kind doc.RigKind) string {
	return doc.UniqueID(string(kind), func(id string) bool {
		return slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == id })
	})
}

// ChangeRig changes the members of one of a binding's rigs.
func ChangeRig(d *doc.Document, binding, rig int, with func(r *doc.Rig)) (*doc.Document, error) {
	old := d.Bindings[binding].Rigs[rig]
	r := old
	r.Points = slices.Clone(r.Points)
	with(&r)
	kind := rigs.Of(r.Kind)
	for _, number := range kind.Numbers {
		if err := checkNumber(number, number.Get(&r)); err != nil && number.Get(&r) != number.Get(&old) {
			return nil, err
		}
	}
	if r.FaceBindingID != old.FaceBindingID && r.FaceBindingID == d.Bindings[binding].ID {
		return nil, errors.New("a binding cannot face itself")
	}
	if err := checkSubjects(&old, &r); err != nil {
		return nil, err
	}
	if r.BlendFrames < min(old.BlendFrames, 0) || r.BlendFrames > max(old.BlendFrames, doc.MaxFrame) {
		return nil, fmt.Errorf("the blend must be from 0 to %d frames", doc.MaxFrame)
	}
	if len(r.Points) < min(kind.MinPoints, len(old.Points)) {
		return nil, fmt.Errorf("a path needs %d points or more", kind.MinPoints)
	}
	return change(d, binding, func(b *doc.Binding) {
		b.Rigs = slices.Clone(b.Rigs)
		b.Rigs[rig] = r
	})
}

func checkNumber(n *rigs.Number, value float64) error {
	switch {
	case math.IsNaN(0 * value):
		return errors.New("a rig needs finite numbers")
	case value >= n.Min && value <= n.Max:
		return nil
	case math.IsInf(n.Max, 1):
		return fmt.Errorf("%s must be %g or more", n.Label, n.Min)
	}
	return fmt.Errorf("%s must be from %g to %g", n.Label, n.Min, n.Max)
}

// MoveRig has a rig change places with the one that acts before it (-1) or after it (1).
func MoveRig(d *doc.Document, binding, rig, step int) (*doc.Document, error) {
	order := Moving(&d.Bindings[binding])
	to := slices.Index(order, rig) + step
	if to < 0 || to >= len(order) {
		return nil, errors.New("the rig is at that end of the list already")
	}
	return change(d, binding, func(b *doc.Binding) {
		b.Rigs = slices.Clone(b.Rigs)
		b.Rigs[rig], b.Rigs[order[to]] = b.Rigs[order[to]], b.Rigs[rig]
	})
}

// RemoveRig removes a rig, with its tracks and the keys that were made for it.
func RemoveRig(d *doc.Document, binding, rig int) (*doc.Document, error) {
	d, err := withoutJump(d, &d.Bindings[binding], d.Bindings[binding].Rigs[rig].ID)
	if err != nil {
		return nil, err
	}
	return edit.DeleteRig(d, binding, rig)
}

// NumberTrack returns the position of the track of a rig's number, or -1.
func NumberTrack(d *doc.Document, binding, rig int, n *rigs.Number) int {
	b := &d.Bindings[binding]
	path := doc.RigPropertyPath(b.Rigs[rig].ID, n.Member)
	return slices.IndexFunc(d.Tracks, func(t *doc.Track) bool { return t.Path == path && t.BindingID == b.ID })
}

// Number returns a rig's number on this frame.
func (s Stage) Number(binding, rig int, n *rigs.Number) float64 {
	return s.Poser.Value(binding, doc.RigPropertyPath(s.document().Bindings[binding].Rigs[rig].ID, n.Member), s.time()).Channels()[0]
}

// SetNumber changes a rig's number: by a key on this frame, if it has a track.
func (s Stage) SetNumber(binding, rig int, n *rigs.Number, value float64) (*doc.Document, error) {
	if i := NumberTrack(s.document(), binding, rig, n); i >= 0 && !s.document().Tracks[i].Muted {
		return s.KeyNumber(binding, rig, n, value)
	}
	return ChangeRig(s.document(), binding, rig, func(r *doc.Rig) { n.Set(r, value) })
}

// KeyNumber keys a rig's number on this frame, and gives it a track if it has none.
func (s Stage) KeyNumber(binding, rig int, n *rigs.Number, value float64) (*doc.Document, error) {
	if err := checkNumber(n, value); err != nil {
		return nil, err
	}
	b := &s.document().Bindings[binding]
	d, _, err := edit.KeyProperty(s.document(), b.ID, doc.RigPropertyPath(b.Rigs[rig].ID, n.Member),
		edit.Keying{Frame: s.Frame, Value: doc.FloatValue(value), Smooth: s.Smooth})
	return d, err
}

// AddPoint lengthens a path by one more step like its last.
func AddPoint(r *doc.Rig) {
	next := vec{100, 0, 0}
	if n := len(r.Points); n >= 2 {
		next = vectors.FromDoc(r.Points[n-1]).Mul(2).Sub(vectors.FromDoc(r.Points[n-2]))
	}
	r.Points = append(r.Points, tidyVector(next))
}

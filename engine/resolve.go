package engine

import (
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine/curve"
)

// Resolver finds the spec that shapes each key's segment. It is safe for concurrent use.
type Resolver struct {
	specs  []doc.Spec
	curves []doc.Curve
	byID   map[string]*resolvedSpec
	byPath map[string]*resolvedSpec
}

type resolvedSpec struct {
	spec     doc.Spec
	authored *doc.Curve

	once  sync.Once
	shape shape
}

var linearDefault = &resolvedSpec{spec: doc.Spec{Mode: doc.ModeLinear}}

// NewResolver indexes the specs and authored curves of d.
func NewResolver(d *doc.Document) *Resolver {
	r := &Resolver{
		specs: d.Specs, curves: d.Curves,
		byID: make(map[string]*resolvedSpec, len(d.Specs)), byPath: map[string]*resolvedSpec{},
	}
	entries := make([]resolvedSpec, len(d.Specs))
	for i, spec := range slices.Backward(d.Specs) { // so that the first in the list wins
		entry := &entries[i]
		entry.spec = spec
		if spec.Mode == doc.ModeCustomCurve {
			if c := d.CurveIndex(spec.CurveID); c >= 0 && d.Curves[c].Valid() {
				entry.authored = &d.Curves[c]
			}
		}
		r.byID[spec.ID], r.byPath[spec.Path] = entry, entry
	}
	delete(r.byID, "")
	delete(r.byPath, "")
	return r
}

// Spec returns the spec with that id; else the first made for the path; else a
// Linear one with no id.
func (r *Resolver) Spec(interpolationID, path string) doc.Spec {
	return r.resolve(interpolationID, path).spec
}

// Named returns the first spec with that id.
func (r *Resolver) Named(interpolationID string) (doc.Spec, bool) {
	if entry := r.byID[interpolationID]; entry != nil {
		return entry.spec, true
	}
	return doc.Spec{}, false
}

func (r *Resolver) resolve(id, path string) *resolvedSpec {
	if entry := r.byID[id]; entry != nil {
		return entry
	}
	if entry := r.byPath[path]; entry != nil {
		return entry
	}
	return linearDefault
}

// prepared returns the spec in the form that sampling runs on.
func (s *resolvedSpec) prepared() *shape {
	s.once.Do(func() {
		switch p1, p2 := s.spec.P1, s.spec.P2; s.spec.Mode {
		case doc.ModeStep:
			s.shape = shape{kind: shapeHold}
		case doc.ModeCubicBezier:
			s.shape = shape{kind: shapeEase, ease: curve.NewEase(p1.X, p1.Y, p2.X, p2.Y)}
		case doc.ModeCustomCurve:
			s.shape = shape{kind: shapeCustom}
			if s.authored != nil {
				s.shape.spline = Spline(*s.authored)
			}
		default:
			s.shape = shape{kind: shapeLinear}
		}
	})
	return &s.shape
}

// Spline returns the evaluator of an authored curve, which must be valid.
func Spline(c doc.Curve) *curve.Spline {
	s := &curve.Spline{Knots: []float64{0}}
	for i, to := range c.Points[1:] {
		from := c.Points[i]
		s.Knots = append(s.Knots, to.X)
		s.Segments = append(s.Segments, bezierBetween(from.Y, from.Out, to.In, to.Y))
	}
	return s
}

// specChanges lists the ids and paths that resolve differently after an edit.
type specChanges struct{ ids, paths map[string]bool }

func (r *Resolver) update(d *doc.Document) (*Resolver, specChanges) {
	if sameList(r.specs, d.Specs) && sameList(r.curves, d.Curves) {
		return r, specChanges{}
	}
	next := NewResolver(d)
	return next, specChanges{differing(r.byID, next.byID), differing(r.byPath, next.byPath)}
}

func differing(before, after map[string]*resolvedSpec) map[string]bool {
	names := map[string]bool{}
	for name, a := range before {
		b := after[name]
		if b == nil || !a.spec.Equal(b.spec) || (a.authored == nil) != (b.authored == nil) ||
			a.authored != nil && !a.authored.Equal(*b.authored) {
			names[name] = true
		}
	}
	for name := range after {
		if before[name] == nil {
			names[name] = true
		}
	}
	return names
}

// sameList reports whether a and b are one list, which being immutable has one content.
func sameList[T any](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

package edit

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/eases"
	"cueline/internal/model/refs"
)

func withBuiltinCurve(d *doc.Document, id string) *doc.Document {
	for _, c := range eases.BuiltinCurves() {
		if c.ID == id && d.CurveIndex(id) < 0 {
			d = d.Clone()
			d.Curves = plus(d.Curves, c)
		}
	}
	return d
}

// SetCurve replaces the authored curve with c's id, or adds c.
func SetCurve(d *doc.Document, c doc.Curve) (*doc.Document, error) {
	finite := !slices.ContainsFunc(c.Points, func(p doc.CurvePoint) bool {
		return math.IsNaN(0 * (p.X + p.Y + p.In.Time + p.In.Value + p.Out.Time + p.Out.Value))
	})
	if c.ID == "" || !c.Valid() || !finite {
		return nil, errors.New("a curve needs an id, and finite points that run in order from (0,0) to (1,1)")
	}
	d = d.Clone()
	if i := d.CurveIndex(c.ID); i >= 0 {
		d.Curves = withItem(d.Curves, i, c)
	} else {
		d.Curves = plus(d.Curves, c)
	}
	return d, nil
}

// RenameCurve gives curve i another id, which its specs follow.
func RenameCurve(d *doc.Document, i int, id string) (*doc.Document, error) {
	old := d.Curves[i]
	if err := checkNewID("curve", id, old.ID, d.CurveIndex(id) >= 0); err != nil {
		return nil, err
	}
	d = refs.Rename(d, refs.Curve, old.ID, id)
	d.Curves = withItem(d.Curves, i, doc.Curve{ID: id, Points: old.Points, Unknown: old.Unknown})
	return d, nil
}

// DeleteCurve removes curve i. Specs that name it play the runtime's own ease instead.
func DeleteCurve(d *doc.Document, i int) *doc.Document {
	d = d.Clone()
	d.Curves = withoutItem(d.Curves, i)
	return d
}

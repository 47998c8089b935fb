package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/eases"
	"cueline/internal/view/ease"
	"cueline/ui/internal/form"
)

var specSection = section{Shape: specShape, Build: buildSpec}

func specShape(in *Context) string {
	spec, _ := selectedSpec(in)
	hasPoints := spec.Mode == doc.ModeLinear || spec.Mode == doc.ModeCubicBezier
	return fmt.Sprint(hasPoints, spec.Mode == doc.ModeCustomCurve, in.Session.Document().CurveIndex(spec.CurveID) >= 0)
}

func specChanger(in *Context) func(change func(spec *doc.Spec)) error {
	return func(change func(spec *doc.Spec)) error { return in.Session.Apply("Change spec", specEdit(in, change)) }
}

func specEdit(in *Context, change func(spec *doc.Spec)) session.Edit {
	i := in.Session.Selection().Spec
	return session.Plain(func(d *doc.Document) (*doc.Document, error) {
		spec := d.Specs[i]
		change(&spec)
		return edit.UpdateSpec(d, i, spec)
	})
}

func buildSpec(in *Context, f *form.Form) {
	read := func() doc.Spec {
		spec, _ := selectedSpec(in)
		return spec
	}
	f.Row("Id", f.Text(form.Member(read, specChanger(in), func(s *doc.Spec) *string { return &s.ID })))
	path := f.Text(form.Member(read, specChanger(in), func(s *doc.Spec) *string { return &s.Path }))
	path.PlaceHolder = "any"
	f.Row("Property", path)
	f.Row("Mode", form.Enum(f, doc.Modes(), func() doc.Mode { return read().Mode }, func(mode doc.Mode) error {
		return specChanger(in)(func(spec *doc.Spec) {
			if mode == doc.ModeCubicBezier && spec.P1 == spec.P2 {
				spec.P1, spec.P2 = engine.ControlPoints(doc.Spec{})
			} else if mode == doc.ModeCustomCurve {
				spec.CurveID = cmp.Or(spec.CurveID, eases.BuiltinCurves()[0].ID)
			}
			spec.Mode = mode
		})
	}))
	if read().Mode == doc.ModeCustomCurve {
		curveRows(in, f, read)
	} else {
		f.Row("Preset", presetField(f, func() string { return easeName(read()) }, func(ease doc.Spec) error {
			return specChanger(in)(func(spec *doc.Spec) {
				spec.Mode, spec.P1, spec.P2, spec.CurveID = ease.Mode, ease.P1, ease.P2, ease.CurveID
			})
		}))
	}
	shape := func(p1, p2 doc.Point) session.Edit {
		return specEdit(in, func(spec *doc.Spec) { spec.Mode, spec.P1, spec.P2 = doc.ModeCubicBezier, p1, p2 })
	}
	pictureRow(in, f, &ease.View{Editor: in.Shell.Editor, Spec: read, Shape: shape})
	points := func() [2]doc.Point { return pointsOf(read()) }
	changePoints := func(change func(*[2]doc.Point)) error {
		changed := points()
		change(&changed)
		return in.Session.Apply("Set ease", shape(changed[0], changed[1]))
	}
	pointRows(f, read(), func(member pointMember) *form.Entry { return f.Number(form.Member(points, changePoints, member)) })
}

// curveRows offers the library of authored curves: the document's, and the built-in ones.
func curveRows(in *Context, f *form.Form, spec func() doc.Spec) {
	s := in.Session
	library := func() (ids []string) {
		for _, c := range slices.Concat(in.Session.Document().Curves, eases.BuiltinCurves()) {
			if !slices.Contains(ids, c.ID) {
				ids = append(ids, c.ID)
			}
		}
		return ids
	}
	getID, setID := form.Member(spec, specChanger(in), func(s *doc.Spec) *string { return &s.CurveID })
	f.Row("Curve", f.Choice(library, getID, setID))
	curve := func() int { return in.Session.Document().CurveIndex(getID()) }
	f.Row("Curve id", f.Text(getID, func(id string) error {
		if curve() < 0 {
			return setID(id)
		}
		return s.Change("Rename curve", func(d *doc.Document) (*doc.Document, error) { return edit.RenameCurve(d, curve(), id) })
	}))
	create := f.Button(map[bool]string{true: "Author This Curve", false: "New Curve"}[curve() < 0], func() error {
		return s.Apply("Add curve", func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			id := getID()
			if curve() >= 0 {
				id = doc.UniqueID("Curve.New", func(id string) bool { return d.CurveIndex(id) >= 0 })
			}
			d, err := edit.SetCurve(d, eases.NewCurve(id))
			if err != nil {
				return nil, nil, err
			}
			return specEdit(in, func(spec *doc.Spec) { spec.CurveID = id })(d, policy)
		})
	})
	if curve() < 0 {
		f.Row("", create)
		return
	}
	f.Row("", create, f.Button("Delete Curve", func() error {
		return s.Change("Delete curve", func(d *doc.Document) (*doc.Document, error) { return edit.DeleteCurve(d, curve()), nil })
	}))
}

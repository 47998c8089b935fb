package inspector

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/ui/internal/form"
)

var aspectSection = section{Build: buildAspect}

var originSection = section{Build: buildOrigin}

func changeDocument(in *Context, label string) func(func(*doc.Document)) error {
	return func(change func(*doc.Document)) error {
		return in.Session.Change(label, func(d *doc.Document) (*doc.Document, error) {
			d = d.Clone()
			change(d)
			return d, nil
		})
	}
}

func buildAspect(in *Context, f *form.Form) {
	names := []string{"16:9 Widescreen", "1.85:1 Cinema", "2.39:1 Scope", "21:9 Ultrawide",
		"16:10", "4:3 Standard", "1:1 Square", "9:16 Portrait"}
	ratios := []float64{doc.DefaultAspectRatio, 1.85, 2.39, 21.0 / 9, 1.6, 4.0 / 3, 1, 9.0 / 16}
	get := func() float64 { return in.Session.Document().Aspect() }
	set := func(ratio float64) error {
		if ratio < 0.1 || ratio > 10 {
			return errors.New("the width over the height must be from 0.1 to 10")
		}
		if ratio == doc.DefaultAspectRatio {
			ratio = 0
		}
		return changeDocument(in, "Change aspect ratio")(func(d *doc.Document) { d.AspectRatio = ratio })
	}
	named := func() string {
		if i := slices.IndexFunc(ratios, func(r float64) bool { return math.Abs(r-get()) < 0.002 }); i >= 0 {
			return names[i]
		}
		return "Other"
	}
	f.Row("Aspect ratio", f.Choice(form.Fixed(names), named, func(name string) error { return set(ratios[slices.Index(names, name)]) }))
	f.Row("Width/height", f.Number(get, set))
}

func buildOrigin(in *Context, f *form.Form) {
	read := func() doc.Document { return *in.Session.Document() }
	change := changeDocument(in, "Move origin")
	vectorRow(f, "Location", form.Centimetres, read, change, func(d *doc.Document) *doc.Vector { return &d.Origin.Location })
	rotatorRow(f, "Rotation", read, change, func(d *doc.Document) *doc.Rotator { return &d.Origin.Rotation })
}

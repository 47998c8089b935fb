package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/eases"
	"cueline/internal/view/ease"
	"cueline/ui/internal/form"
	"cueline/widgets"
)

var presets = eases.Presets()

func easeName(spec doc.Spec) string {
	if i := slices.IndexFunc(presets, func(p eases.Preset) bool { return p.Ease.SameEase(spec) }); i >= 0 {
		return presets[i].Name
	}
	return "Custom"
}

// presetField shows the name of an ease, and offers the presets.
func presetField(f *form.Form, current func() string, apply func(doc.Spec) error) fyne.CanvasObject {
	var names []string
	for _, preset := range presets {
		names = append(names, preset.Name)
	}
	return f.Choice(form.Fixed(names), current, func(name string) error { return apply(presets[slices.Index(names, name)].Ease) })
}

func pictureRow(in *Context, f *form.Form, picture *ease.View) {
	object, surface := widgets.NewSurface(in.Shell.Input, picture, fyne.NewSize(200, 136))
	f.Watch(surface.Redraw)
	f.Add(object)
}

// pointMember picks one coordinate of an ease's two control points.
type pointMember func(points *[2]doc.Point) *float64

func hasPoints(spec doc.Spec) bool {
	return spec.Mode == doc.ModeLinear || spec.Mode == doc.ModeCubicBezier
}

// pointsOf returns a spec's control points as written, even if they are out of range.
func pointsOf(spec doc.Spec) [2]doc.Point {
	if spec.Mode == doc.ModeCubicBezier {
		return [2]doc.Point{spec.P1, spec.P2}
	}
	p1, p2 := engine.ControlPoints(spec)
	return [2]doc.Point{p1, p2}
}

// pointRows adds the control points of a spec that has them.
func pointRows(f *form.Form, spec doc.Spec, field func(pointMember) *form.Entry) {
	for n := 0; n < 2 && hasPoints(spec); n++ {
		f.Row(fmt.Sprintf("Point %d, x y", n+1),
			field(func(p *[2]doc.Point) *float64 { return &p[n].X }),
			field(func(p *[2]doc.Point) *float64 { return &p[n].Y }))
	}
}

// Package ease is the inspector's picture of one spec, with its manipulators.
package ease

import (
	"fmt"
	"image"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/eases"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/manipulator"
)

// View shows a spec in the unit square, and edits its control points or its authored curve.
type View struct {
	Editor *view.EditorContext
	Spec   func() doc.Spec
	// Shape returns the edit that gives the spec those control points.
	Shape func(p1, p2 doc.Point) session.Edit
	// Overshoots lets the control points leave the square's values, as a key's may and a named spec's may not.
	Overshoots bool

	x, y    axis.Axis
	pointer view.Pointer
}

func (v *View) authored() (doc.Curve, bool) {
	d, spec := v.Editor.Session.Document(), v.Spec()
	if i := d.CurveIndex(spec.CurveID); i >= 0 && spec.Mode == doc.ModeCustomCurve && d.Curves[i].Valid() {
		return d.Curves[i], true
	}
	return doc.Curve{}, false
}

// Draw paints the square, the curve and its manipulators.
func (v *View) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), v.Editor.Palette
	area := c.Bounds().Inset(12)
	values, extent := Samples(v.Spec(), v.Editor.Session.Document().Curves, 200), engine.Extent{Min: 0, Max: 1}
	for _, value := range values {
		extent = extent.With(value)
	}
	if _, custom := v.authored(); custom {
		extent = extent.With(-0.2).With(1.2)
	} else if spec := v.Spec(); v.Overshoots && (spec.Mode == doc.ModeLinear || spec.Mode == doc.ModeCubicBezier) {
		extent = extent.With(-0.1).With(1.1).With(spec.P1.Y).With(spec.P2.Y)
	} else if area.W > area.H*1.3 {
		area.X, area.W = area.Centre().X-area.H*0.65, area.H*1.3
	}
	if !v.Editor.Dragging() || v.x.Scale == 0 {
		v.x, v.y = axis.New(0, 1, area.X, area.Right()), axis.New(extent.Min, extent.Max, area.Bottom(), area.Y)
	}
	c.FillRect(c.Bounds(), p.Panel)
	c.FillRoundRect(c.Bounds(), 4, p.Canvas)
	for quarter := 0.0; quarter <= 1; quarter += 0.25 {
		c.FillRect(paint.Box(v.x.At(quarter), v.y.At(1), 1, -v.y.Scale), p.Grid)
		c.FillRect(paint.Box(v.x.At(0), v.y.At(quarter), v.x.Scale, 1), p.Grid)
	}
	c.StrokeRect(paint.Box(v.x.At(0), v.y.At(1), v.x.Scale+1, 1-v.y.Scale), p.GridStrong)
	points := make([]paint.Point, len(values))
	for i, value := range values {
		points[i] = paint.Pt(v.x.At(float64(i)/float64(len(values)-1)), v.y.At(value))
	}
	c.Polyline(points, 2, p.Accent)
	c.Diamond(points[0], 4, p.Dim)
	c.Diamond(points[len(points)-1], 4, p.Dim)
	manipulators := v.manipulators()
	manipulator.Draw(c, p, manipulators)
	if g, _ := manipulator.Nearest(manipulators, v.pointer.Point); g != nil && !v.Editor.Dragging() {
		c.Disc(g.At, view.HitRadius, paint.Fade(p.Text, 0.28))
	}
}

func (v *View) manipulators() (manipulators []manipulator.Manipulator) {
	spec, colour := v.Spec(), v.Editor.Palette.Accent
	if c, ok := v.authored(); ok {
		return manipulator.OfCurve(c, v.x, v.y, colour)
	} else if spec.Mode != doc.ModeLinear && spec.Mode != doc.ModeCubicBezier {
		return nil
	}
	p1, p2 := engine.ControlPoints(spec)
	if v.Overshoots && overshoots(spec) {
		p1, p2 = spec.P1, spec.P2
	}
	for n, point := range [...]doc.Point{p1, p2} {
		manipulators = append(manipulators, manipulator.Manipulator{
			At: paint.Pt(v.x.At(point.X), v.y.At(point.Y)), Anchor: paint.Pt(v.x.At(float64(n)), v.y.At(float64(n))),
			Colour: colour, Name: "Drag ease handle",
			Drag: func(to paint.Point, _ view.Pointer) (session.Edit, string) {
				unit := func(a axis.Axis, position float64) float64 { return min(max(a.Rounded(a.Value(position)), 0), 1) }
				points := [...]doc.Point{p1, p2}
				points[n] = (doc.Point{X: unit(v.x, to.X), Y: unit(v.y, to.Y)})
				if v.Overshoots {
					points[n].Y = v.y.Rounded(v.y.Value(to.Y))
				}
				return v.Shape(points[0], points[1]), fmt.Sprintf("Point %d: %g, %g", n+1, points[n].X, points[n].Y)
			},
		})
	}
	return manipulators
}

// Hover highlights the manipulator under the pointer.
func (v *View) Hover(p view.Pointer) (f view.Feedback) {
	if g, _ := manipulator.Nearest(v.manipulators(), p.Point); g != nil {
		f = g.Target(v.Editor).Feedback
	} else if _, custom := v.authored(); custom && p != view.Nowhere {
		f.Tip = "Double-click to add a point, or on a point to remove it"
	}
	v.pointer = p
	return f
}

// Press drags a manipulator. A double click adds a point to an authored curve, or removes one.
func (v *View) Press(p view.Pointer) *view.Drag {
	if c, ok := v.authored(); ok && p.Double {
		changed := eases.InsertCurvePoint(c, v.x.Rounded(v.x.Value(p.X)))
		if i := slices.IndexFunc(c.Points, func(point doc.CurvePoint) bool {
			return paint.Distance(paint.Pt(v.x.At(point.X), v.y.At(point.Y)), p.Point) < view.HitRadius
		}); i >= 0 {
			changed = eases.DeleteCurvePoint(c, i)
		}
		v.Editor.Host.Report(v.Editor.Session.Change("Edit curve",
			func(d *doc.Document) (*doc.Document, error) { return edit.SetCurve(d, changed) }))
	} else if g, _ := manipulator.Nearest(v.manipulators(), p.Point); g != nil && p.Button == view.Left {
		return g.Target(v.Editor).Press(p)
	}
	return nil
}

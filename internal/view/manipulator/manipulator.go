// Package manipulator is the handles, points and brackets that the curve editor and the ease view share.
package manipulator

import (
	"image/color"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/eases"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/style"
)

// Manipulator is anything but a key that can be dragged to change a curve.
type Manipulator struct {
	At, Anchor paint.Point
	Shape      Shape
	Colour     color.NRGBA
	// Faint draws a handle whose key is not selected.
	Faint bool
	// Name labels the undo step.
	Name, Tip string
	// Drag returns the edit for the manipulator at a place, and what to say of it.
	Drag func(to paint.Point, p view.Pointer) (session.Edit, string)
}

// Shape is how a manipulator is drawn.
type Shape uint8

// The looks. Those of handles have a line to their anchor, and a Bracket one straight up to it.
const (
	// Handle is a ring: a control point of an ease or of an authored curve.
	Handle Shape = iota
	// Automatic is a dot, Aligned a square and Broken a triangle: the handles of tangents.
	Automatic
	Aligned
	Broken
	Point
	Bracket
	// Side is the middle of a side of a box, or one of its corners.
	Side
)

// Draw paints manipulators.
func Draw(c *paint.Canvas, p *style.Palette, manipulators []Manipulator) {
	for _, g := range manipulators {
		switch g.Shape {
		case Bracket:
			c.FillRect(paint.Box(g.At.X-0.5, g.Anchor.Y, 1, g.At.Y-g.Anchor.Y), paint.Fade(g.Colour, 0.3))
			c.FillRoundRect(paint.Box(g.At.X-3, g.At.Y-8, 6, 16), 2, g.Colour)
		case Point:
			c.FillRect(square(g.At, 3.5), p.Text)
		case Side:
			c.FillRect(square(g.At, 3.5), g.Colour)
			c.FillRect(square(g.At, 2.2), p.Canvas)
		case Handle, Automatic, Aligned, Broken:
			drawHandle(c, p, &g)
		}
	}
}

func square(middle paint.Point, radius float64) paint.Rect {
	return paint.Box(middle.X-radius, middle.Y-radius, 2*radius, 2*radius)
}

func drawHandle(c *paint.Canvas, p *style.Palette, g *Manipulator) {
	colour, line, size := paint.Mix(g.Colour, p.Text, 0.3), 0.8, 1.0
	if g.Faint {
		colour, line, size = paint.Mix(g.Colour, p.Canvas, 0.2), 0.45, 0.8
	}
	c.Line(g.Anchor, g.At, 1, paint.Fade(colour, line))
	switch x, y := g.At.X, g.At.Y; g.Shape {
	case Automatic:
		c.Disc(g.At, 3*size, colour)
	case Aligned:
		c.FillRect(square(g.At, 2.8*size), colour)
	case Broken:
		c.FillPolygon([]paint.Point{paint.Pt(x, y-4.4*size), paint.Pt(x+4*size, y+2.8*size), paint.Pt(x-4*size, y+2.8*size)}, colour)
	default:
		c.Disc(g.At, 4*size, colour)
		c.Disc(g.At, 4*size-1.4, p.Canvas)
	}
}

// Nearest returns the manipulator within reach of a point, or nil. It prefers the one drawn last.
func Nearest(manipulators []Manipulator, p paint.Point) (best *Manipulator, away float64) {
	away = view.HitRadius
	for i := range manipulators {
		if d := paint.Distance(manipulators[i].At, p); d <= away {
			best, away = &manipulators[i], d
		}
	}
	return best, away
}

// Target returns the manipulator as something to press. It keeps its distance from the pointer, so it never jumps.
func (g *Manipulator) Target(d *view.EditorContext) *view.Target {
	feedback := view.Feedback{Cursor: view.Hand, Tip: g.Tip, Spot: g.At}
	if g.Shape == Bracket {
		feedback.Cursor = view.Sideways
	}
	return &view.Target{Feedback: feedback, Press: func(from view.Pointer) *view.Drag {
		return d.Editing(g.Name, func(p view.Pointer) (session.Edit, string) {
			dx, dy := view.Travel(from, p)
			return g.Drag(paint.Pt(g.At.X+dx, g.At.Y+dy), p)
		})
	}}
}

// OfCurve returns the points and handles of an authored curve whose unit square lies on those axes.
func OfCurve(c doc.Curve, x, y axis.Axis, colour color.NRGBA) (manipulators []Manipulator) {
	const mostPoints = 100
	if !c.Valid() || len(c.Points) > mostPoints {
		return nil
	}
	add := func(look Shape, place, anchor doc.Point, change func(to doc.Point) doc.Curve) {
		manipulators = append(manipulators, Manipulator{
			At: paint.Pt(x.At(place.X), y.At(place.Y)), Anchor: paint.Pt(x.At(anchor.X), y.At(anchor.Y)),
			Shape: look, Colour: colour, Name: "Edit curve", Tip: "Part of " + c.ID,
			Drag: func(to paint.Point, _ view.Pointer) (session.Edit, string) {
				changed := change(doc.Point{X: x.Rounded(x.Value(to.X)), Y: y.Rounded(y.Value(to.Y))})
				return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.SetCurve(d, changed) }),
					"This changes every key that uses " + c.ID + "."
			},
		})
	}
	for i, p := range c.Points {
		here := doc.Point{X: p.X, Y: p.Y}
		for side, h := range [...]doc.Handle{p.In, p.Out} {
			if other := i + 2*side - 1; other >= 0 && other < len(c.Points) {
				add(Handle, doc.Point{X: p.X + h.Time*(c.Points[other].X-p.X), Y: p.Y + h.Value}, here,
					func(to doc.Point) doc.Curve { return eases.MoveCurveHandle(c, i, side == 1, to) })
			}
		}
		if i > 0 && i < len(c.Points)-1 {
			add(Point, here, here, func(to doc.Point) doc.Curve { return eases.MoveCurvePoint(c, i, to) })
		}
	}
	return manipulators
}

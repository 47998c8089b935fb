package eases

import (
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/sys/scalar"
)

// curveGap keeps a curve's points apart along x.
const curveGap = 0.005

// MoveCurvePoint moves an inner point of a valid curve, which stays between its neighbours.
func MoveCurvePoint(c doc.Curve, i int, to doc.Point) doc.Curve {
	if i > 0 && i < len(c.Points)-1 {
		point := c.Points[i]
		low, high := min(c.Points[i-1].X+curveGap, point.X), max(c.Points[i+1].X-curveGap, point.X)
		point.X, point.Y = min(max(to.X, low), high), to.Y
		c.Points = slices.Clone(c.Points)
		c.Points[i] = point
	}
	return c
}

// MoveCurveHandle moves a handle of point i of a valid curve, which stays within its segment.
func MoveCurveHandle(c doc.Curve, i int, out bool, to doc.Point) doc.Curve {
	point := c.Points[i]
	handle, other := &point.In, i-1
	if out {
		handle, other = &point.Out, i+1
	}
	if other >= 0 && other < len(c.Points) {
		*handle = doc.Handle{Time: scalar.Unit((to.X - point.X) / (c.Points[other].X - point.X)), Value: to.Y - point.Y}
		c.Points = slices.Clone(c.Points)
		c.Points[i] = point
	}
	return c
}

// InsertCurvePoint adds a point at x to a valid curve, and keeps its shape.
func InsertCurvePoint(c doc.Curve, x float64) doc.Curve {
	i := slices.IndexFunc(c.Points, func(p doc.CurvePoint) bool { return p.X > x })
	if i <= 0 || x-c.Points[i-1].X < curveGap || c.Points[i].X-x < curveGap {
		return c
	}
	before, after := engine.Spline(c).Segments[i-1].Split((x - c.Points[i-1].X) / (c.Points[i].X - c.Points[i-1].X))
	point := doc.CurvePoint{X: x, Y: before.Y3, In: handles.Of(before, handles.In), Out: handles.Of(after, handles.Out)}
	c.Points = slices.Insert(slices.Clone(c.Points), i, point)
	c.Points[i-1].Out, c.Points[i+1].In = handles.Of(before, handles.Out), handles.Of(after, handles.In)
	return c
}

// DeleteCurvePoint removes an inner point.
func DeleteCurvePoint(c doc.Curve, i int) doc.Curve {
	if i > 0 && i < len(c.Points)-1 {
		c.Points = slices.Concat(c.Points[:i], c.Points[i+1:])
	}
	return c
}

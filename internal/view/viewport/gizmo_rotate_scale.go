package viewport

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// onRing returns the point of an axis's ring at an angle in radians, as at takes it.
func (h *transformGizmo) onRing(axis int, angle float64) vec {
	sin, cos := math.Sincos(angle)
	normal, aside := h.axes.Col(axis), vec{0, 0, 1}
	if math.Abs(normal[2]) > 0.5 {
		aside = vec{1, 0, 0}
	}
	across := normal.Cross(aside).Normalize()
	return across.Mul(cos).Add(normal.Cross(across).Mul(sin))
}

// ringName says what a ring changes.
func (h *transformGizmo) ringName(axis int) string {
	if h.LocalAxes {
		return "Rotate about " + h.axisName(axis)
	}
	return doc.TypeRotator.ChannelName(axis)
}

// drawRotate offers the rings. The drag of one is given a function that returns the degrees which the pointer has gone round it.
func (h *transformGizmo) drawRotate(drag func(axis int, angle func(view.Pointer) float64) *view.Drag) {
	h.c.Disc(h.centre, gizmoSize, paint.Fade(h.colours.Edge, 0.12))
	for axis := range 3 {
		// Only the near half of a ring shows, unless it faces the lens.
		nearest := math.Atan2(-h.onRing(axis, math.Pi/2).Dot(h.viewDirection), -h.onRing(axis, 0).Dot(h.viewDirection))
		half := 0.55 * math.Pi
		if math.Abs(h.axes.Col(axis).Dot(h.viewDirection)) > 0.9 {
			half = math.Pi
		}
		var line []paint.Point
		for piece := range ringSegments + 1 {
			line = append(line, h.at(h.onRing(axis, nearest+half*(2*float64(piece)/ringSegments-1))))
		}
		h.stroke(line, h.offer(gizmoPart{
			name: partID{kind: "Rotate", number: axis}, tip: h.ringName(axis) + ". Hold Ctrl to snap", outline: line,
			press: func(p view.Pointer) *view.Drag { return drag(axis, h.ringAngle(p, axis, nearest)) },
		}, h.colour(axis)))
	}
}

// ringAngle follows a drag round an axis. A ring that is nearly edge-on turns as a wheel does whose near side is pushed.
func (h *transformGizmo) ringAngle(pressed view.Pointer, axis int, nearest float64) func(view.Pointer) float64 {
	normal := h.axes.Col(axis)
	pushed := along(h.lens, pressed.Point, h.origin, h.onRing(axis, nearest+math.Pi/2))
	last, _ := intersectPlane(h.lens, pressed.Point, h.origin, normal)
	angle := 0.0
	return func(p view.Pointer) float64 {
		if math.Abs(normal.Dot(h.viewDirection)) < 2*foreshortened {
			angle = pushed(p.Point) / h.size
		} else if now, hit := intersectPlane(h.lens, p.Point, h.origin, normal); hit {
			angle, last = angle+math.Atan2(last.Cross(now).Dot(normal), last.Dot(now)), now
		}
		degrees := rounded(mgl64.RadToDeg(angle), 0.1)
		if p.Control {
			degrees = rounded(degrees, snapDegrees)
		}
		return degrees
	}
}

func (h *transformGizmo) rotating(axis int, angle func(view.Pointer) float64) *view.Drag {
	return h.editing("Rotate in viewport", h.subjectNow(h.binding), func(p view.Pointer, c *place.Change) string {
		degrees := angle(p)
		if h.LocalAxes {
			c.Turn(mgl64.HomogRotate3D(mgl64.DegToRad(degrees), h.axes.Col(axis)).Mat3())
		} else {
			c.Rotate(axis, degrees)
		}
		return fmt.Sprintf("%s %+.5g°", h.ringName(axis), degrees+0)
	})
}

func (h *transformGizmo) drawScale() {
	box := func(at paint.Point, half float64, colour color.NRGBA) {
		square := paint.Box(at.X-half, at.Y-half, 2*half, 2*half)
		h.c.FillRect(square.Inset(-1), h.colours.Edge)
		h.c.FillRect(square, colour)
	}
	for axis := range 3 {
		press := func(pressed view.Pointer) *view.Drag {
			line := along(h.lens, pressed.Point, h.origin, h.axes.Col(axis))
			return h.scaling(func(p paint.Point) float64 { return 1 + line(p)/h.size }, axis)
		}
		if tip, colour, shown := h.shaft(axis, "Scale", press); shown {
			box(tip, 4, colour)
		}
	}
	box(h.centre, 5, h.offer(gizmoPart{
		name: partID{kind: "size"}, tip: "Scale uniformly. Hold Ctrl to snap", outline: []paint.Point{h.centre}, bias: 6,
		press: func(pressed view.Pointer) *view.Drag {
			return h.scaling(func(p paint.Point) float64 { return math.Exp2((p.X - pressed.X + pressed.Y - p.Y) / (2 * gizmoSize)) }, 0, 1, 2)
		},
	}, h.colours.Gizmo))
}

func (h *transformGizmo) scaling(factorAt func(p paint.Point) float64, axes ...int) *view.Drag {
	return h.editing("Scale in viewport", h.subjectNow(h.binding), func(p view.Pointer, c *place.Change) string {
		step, by := 0.01, vec{1, 1, 1}
		if p.Control {
			step = snapScale
		}
		factor := max(rounded(factorAt(p.Point), step), step)
		for _, axis := range axes {
			by[axis] = factor
		}
		c.Scale(by)
		return fmt.Sprintf("× %.4g", factor)
	})
}

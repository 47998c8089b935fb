package viewport

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// Tool is a kind of transform gizmo.
type Tool uint8

// The tools. Select has no gizmo, and moves nothing.
const (
	Select Tool = iota
	Move
	Rotate
	Scale
)

const (
	// gizmoSize is the length of a gizmo's axis, in units.
	gizmoSize = 56
	// An axis or a plane that shows at less than this fraction of its size is too hard to drag along.
	foreshortened = 0.25
	ringSegments  = 64
	// planeBias leaves the pointer to an arrow that is drawn over a plane's square.
	planeBias = -2
)

// transformGizmo is the axes of a tool at a point of the world.
type transformGizmo struct {
	*gizmoPainter
	origin vec
	axes   mgl64.Mat3
	// channels holds the axis of each channel of the tool's property. Unless the binding's own axes are used, they are the axes.
	channels mgl64.Mat3
	// size is gizmoSize in centimetres, and sight the way from the lens to the origin.
	size          float64
	viewDirection vec
	centre        paint.Point
}

func (k *gizmoPainter) drawTransformGizmo() {
	s := k.subject
	h := transformGizmo{gizmoPainter: k, origin: s.Pivot(), channels: s.Axes()}
	switch k.Tool {
	case Move:
		h.origin, h.channels = s.Pose.Origin, s.LocationAxes()
	case Rotate:
		h.channels = s.RotationAxes()
	case Select, Scale:
	}
	h.axes = h.channels
	if k.LocalAxes {
		h.axes = s.Axes()
	}
	if !h.project() {
		return
	}
	switch r := s.Mover(); {
	case k.Tool == Move && r == nil:
		h.drawMove()
	case k.Tool == Move && r.Kind == doc.RigOrbit:
		// Its ring and arm are its gizmo.
	case k.Tool == Rotate:
		h.drawRotate(h.rotating)
	case k.Tool == Scale && s.Has(kinds.Scale):
		h.drawScale()
	case k.Tool == Scale:
		k.Note(k.c, paint.Pt(h.centre.X+12, h.centre.Y+16), "It has no scale")
	}
}

// project finds where the gizmo is in the picture, and reports whether it shows.
func (h *transformGizmo) project() bool {
	var inFront bool
	h.centre, _, inFront = h.lens.Project(h.origin)
	if !inFront || h.editor.Session.Playing() {
		return false
	}
	_, h.viewDirection = h.lens.Ray(h.centre)
	h.viewDirection, h.size = h.viewDirection.Normalize(), gizmoSize*h.lens.UnitAt(h.origin)
	return true
}

// at returns where a point shows that is so many axis lengths from the origin.
func (h *transformGizmo) at(offset vec) paint.Point {
	at, _, _ := h.lens.Project(h.origin.Add(offset.Mul(h.size)))
	return at
}

// colour returns that of the channel which an axis changes, or a blend where it changes several.
func (h *transformGizmo) colour(axis int) color.NRGBA {
	if h.axes == h.channels {
		return h.colours.Axes[axis]
	}
	inChannels := h.channels.Transpose()
	if math.Abs(h.channels.Det()) > 1e-6 { // in gimbal lock there is no inverse
		inChannels = h.channels.Inv()
	}
	blend, total := h.colours.Axes[axis], 0.0
	for channel, rate := range inChannels.Mul3x1(h.axes.Col(axis)) {
		if weight := rate * rate; weight > 1e-9 {
			total += weight
			blend = paint.Mix(blend, h.colours.Axes[channel], weight/total)
		}
	}
	return blend
}

// axisName names an axis in a tip.
func (h *transformGizmo) axisName(axis int) string {
	if h.LocalAxes {
		return "local " + doc.TypeVector.ChannelName(axis)
	}
	return doc.TypeVector.ChannelName(axis)
}

func (h *transformGizmo) stroke(line []paint.Point, colour color.NRGBA) {
	h.c.Polyline(line, 4, paint.Fade(h.colours.Edge, 0.45))
	h.c.Polyline(line, 2.2, colour)
}

// shaft offers the line along an axis, and returns its tip and its colour.
func (h *transformGizmo) shaft(axis int, verb string, press func(p view.Pointer) *view.Drag) (tip paint.Point,
	colour color.NRGBA, shown bool) {
	direction := h.axes.Col(axis)
	if direction.Cross(h.viewDirection).Len() < foreshortened {
		return tip, colour, false
	}
	line := []paint.Point{h.at(direction.Mul(0.2)), h.at(direction)}
	hint := fmt.Sprintf("%s along %s. Hold Ctrl to snap", verb, h.axisName(axis))
	colour = h.offer(gizmoPart{name: partID{kind: verb, number: axis}, tip: hint, outline: line, press: press}, h.colour(axis))
	h.stroke(line, colour)
	return line[1], colour, true
}

func (h *transformGizmo) drawMove() {
	for axis := range 3 {
		first, second := (axis+1)%3, (axis+2)%3
		if math.Abs(h.axes.Col(first).Cross(h.axes.Col(second)).Dot(h.viewDirection)) < foreshortened {
			continue
		}
		on := func(a, b float64) paint.Point { return h.at(h.axes.Col(first).Mul(a).Add(h.axes.Col(second).Mul(b))) }
		colour := h.offer(gizmoPart{
			name: partID{kind: "plane", number: axis}, outline: []paint.Point{on(0.45, 0.45)}, bias: planeBias,
			tip:   fmt.Sprintf("Move along %s and %c. Hold Ctrl to snap", h.axisName(min(first, second)), axisNames[max(first, second)]),
			press: func(p view.Pointer) *view.Drag { return h.moving(p, first, second) },
		}, h.colours.Gizmo)
		square := []paint.Point{on(0.32, 0.32), on(0.58, 0.32), on(0.58, 0.58), on(0.32, 0.58), on(0.32, 0.32)}
		h.c.FillPolygon(square, paint.Fade(colour, 0.3))
		for side := range 4 { // each has the colour of the axis that it runs along
			h.c.Line(square[side], square[side+1], 1.6, h.colour([...]int{first, second}[side%2]))
		}
	}
	for axis := range 3 {
		if tip, colour, shown := h.shaft(axis, "Move", func(p view.Pointer) *view.Drag { return h.moving(p, axis) }); shown {
			length := paint.Distance(h.centre, tip)
			dx, dy := (tip.X-h.centre.X)/length, (tip.Y-h.centre.Y)/length
			corner := func(along, aside float64) paint.Point {
				return paint.Pt(tip.X+along*dx-aside*dy, tip.Y+along*dy+aside*dx)
			}
			h.c.FillPolygon([]paint.Point{corner(7, 0), corner(-5, 4.5), corner(-5, -4.5)}, colour)
		}
	}
	h.dot(gizmoPart{
		name: partID{kind: "body"}, tip: "Move over the ground; with Shift, up and down", bias: 3,
		press: func(p view.Pointer) *view.Drag { return h.dragBody(h.subjectNow(h.binding), p) },
	}, h.origin, 3, h.colours.Gizmo)
}

// intersectPlane returns where the pointer's ray meets a plane, from a point of that plane, unless it passes it by.
func intersectPlane(lens *stage.Lens, p paint.Point, origin, normal vec) (offset vec, hit bool) {
	from, along := lens.Ray(p)
	_, depth, _ := lens.Project(origin)
	reach := origin.Sub(from).Dot(normal) / along.Dot(normal)
	return from.Add(along.Mul(reach)).Sub(origin), reach > 0 && reach < 50*depth
}

// along returns a function that says how far the pointer has gone along a line since it was pressed, in centimetres.
func along(lens *stage.Lens, pressed paint.Point, origin, direction vec) func(p paint.Point) float64 {
	centre, _, _ := lens.Project(origin)
	ahead, _, _ := lens.Project(origin.Add(direction.Mul(lens.UnitAt(origin))))
	_, viewDirection := lens.Ray(centre)
	normal := direction.Cross(viewDirection).Cross(direction)
	shown := mgl64.Vec2{ahead.X - centre.X, ahead.Y - centre.Y}.Normalize()
	last := 0.0
	place := func(p paint.Point) float64 {
		// Only travel along the line as it shows counts, so a pointer that wanders does not shift it.
		length := shown.Dot(mgl64.Vec2{p.X - centre.X, p.Y - centre.Y})
		if offset, hit := intersectPlane(lens, paint.Pt(centre.X+length*shown[0], centre.Y+length*shown[1]), origin, normal); hit {
			last = offset.Dot(direction)
		}
		return last
	}
	start := place(pressed)
	return func(p paint.Point) float64 { return place(p) - start }
}

// moving returns the drag along one axis or two.
func (h *transformGizmo) moving(pressed view.Pointer, axes ...int) *view.Drag {
	line := along(h.lens, pressed.Point, h.origin, h.axes.Col(axes[0]))
	normal := h.axes.Col(axes[0]).Cross(h.axes.Col(axes[len(axes)-1]))
	start, _ := intersectPlane(h.lens, pressed.Point, h.origin, normal)
	var travel, from vec
	if !h.LocalAxes {
		from = h.axes.Inv().Mul3x1(h.subject.Pivot().Sub(h.subject.Space().Origin)) // a channel snaps to round values
	}
	return h.editing("Move in viewport", h.subjectNow(h.binding), func(p view.Pointer, c *place.Change) string {
		if len(axes) == 1 {
			travel = h.axes.Col(axes[0]).Mul(line(p.Point))
		} else if now, hit := intersectPlane(h.lens, p.Point, h.origin, normal); hit {
			travel = now.Sub(start)
		}
		var by vec
		for _, axis := range axes {
			by[axis] = snapped(h.axes.Inv().Mul3x1(travel)[axis], from[axis], h.size/gizmoSize, p.Control)
		}
		c.Move(h.axes.Mul3x1(by))
		return describeMove(by)
	})
}

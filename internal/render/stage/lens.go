package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

const (
	// cameraNear, in centimetres, is the least that a camera can see in front of it.
	cameraNear = 1
	// filmWidth is in millimetres.
	filmWidth = 36
)

// Millimetres returns the focal length of a lens that sees that many degrees across.
func Millimetres(fieldOfView float64) float64 {
	return filmWidth / 2 / vectors.HalfViewWidth(fieldOfView)
}

// FieldOfView is the inverse of Millimetres.
func FieldOfView(millimetres float64) float64 {
	return 2 * mgl64.RadToDeg(math.Atan(filmWidth/2/millimetres))
}

// Lens projects the world into a rectangle of the canvas. In its own space, as
// in a camera's, X is the depth, Y is right and Z is up.
type Lens struct {
	eye  transform
	view transform
	// focal is the size on the canvas of one centimetre at a depth of one.
	focal float64
	// far is 0 in perspective. In an orthographic lens it ends the depths, and focal holds at all of them.
	near, far float64
	window    paint.Rect
	// sides bound the picture and face inwards; the near plane is the first.
	sides [5]plane
}

func newLens(eye transform, focal, near, far float64, window paint.Rect) Lens {
	back := eye.Axes.Transpose()
	l := Lens{eye: eye, view: transform{Axes: back, Origin: back.Mul3x1(eye.Origin).Mul(-1)},
		focal: focal, near: near, far: far, window: window}
	l.sides = l.findSides()
	return l
}

// cameraLens looks through a camera, into the largest picture that fits the area.
func cameraLens(camera *pose.Camera, area paint.Rect, aspect float64) Lens {
	window := Letterbox(area, aspect)
	return newLens(camera.Transform, window.W/2/vectors.HalfViewWidth(camera.FieldOfView), cameraNear, 0, window)
}

// Letterbox returns the largest picture of an aspect that fits in the middle of an area.
func Letterbox(area paint.Rect, aspect float64) paint.Rect {
	width := min(area.W, area.H*aspect)
	height := width / aspect
	return paint.Rect{X: area.X + (area.W-width)/2, Y: area.Y + (area.H-height)/2, W: width, H: height}
}

// Eye returns where the lens is, and how it faces.
func (l *Lens) Eye() pose.Transform { return l.eye }

// Window returns the picture's place on the canvas.
func (l *Lens) Window() paint.Rect { return l.window }

// Spanning returns the degrees that so many units about the middle of the picture cover, in perspective.
func (l *Lens) Spanning(units float64) float64 { return 2 * mgl64.RadToDeg(math.Atan(units/2/l.focal)) }

// shrink returns how many times smaller than at a depth of one things show.
func (l *Lens) shrink(depth float64) float64 {
	if l.far > 0 {
		return 1
	}
	return depth
}

// nearness is the rasteriser's measure of a depth, which changes evenly across the picture.
func (l *Lens) nearness(depth float64) float64 {
	if l.far > 0 {
		return l.far - depth
	}
	return 1 / depth
}

// clearlyNearer returns the nearness from which a solid hides a line that has this one.
func (l *Lens) clearlyNearer(nearness float64) float64 {
	if l.far > 0 {
		return nearness + 2/l.focal
	}
	return nearness * 1.002
}

// flatten returns where a point of the lens's own space shows.
func (l *Lens) flatten(p vec) paint.Point {
	size := l.focal / l.shrink(p[0])
	return paint.Point{X: l.window.X + l.window.W/2 + p[1]*size, Y: l.window.Y + l.window.H/2 - p[2]*size}
}

// Project returns where a world point shows, and its depth, if it is in front.
func (l *Lens) Project(world mgl64.Vec3) (at paint.Point, depth float64, inFront bool) {
	p := l.view.Point(world)
	return l.flatten(p), p[0], p[0] >= l.near && vectors.Finite(p)
}

// Ray returns the line of the world that shows at a point of the canvas. The direction has a depth of one.
func (l *Lens) Ray(at paint.Point) (from, along mgl64.Vec3) {
	centre := l.window.Centre()
	aside := vec{0, (at.X - centre.X) / l.focal, (centre.Y - at.Y) / l.focal}
	if l.far > 0 {
		return l.eye.Point(aside), l.eye.Axes.Col(0)
	}
	return l.eye.Origin, l.eye.Axes.Mul3x1(vec{1, aside[1], aside[2]})
}

// UnitAt returns the centimetres that one unit of the canvas covers at a world point.
func (l *Lens) UnitAt(world mgl64.Vec3) float64 {
	return l.shrink(max(l.view.Point(world)[0], l.near)) / l.focal
}

// clipSegment returns, in the lens's own space, the part of a world segment that is in the picture.
func (l *Lens) clipSegment(a, b vec) (_, _ vec, visible bool) {
	a, b = l.view.Point(a), l.view.Point(b)
	for i := range l.sides {
		switch da, db := l.sides[i].depth(&a), l.sides[i].depth(&b); {
		case da < 0 && db < 0:
			return a, b, false
		case da < 0:
			a = vectors.Lerp(b, a, db/(db-da))
		case db < 0:
			b = vectors.Lerp(a, b, da/(da-db))
		}
	}
	return a, b, vectors.Finite(a) && vectors.Finite(b) && a[0] > 0 && b[0] > 0
}

// plane is the points p where normal·p = offset.
type plane struct {
	normal vec
	offset float64
}

func (p *plane) depth(v *vec) float64 {
	return p.normal[0]*v[0] + p.normal[1]*v[1] + p.normal[2]*v[2] - p.offset
}

func (l *Lens) findSides() [5]plane {
	across, down := l.window.W/2/l.focal, l.window.H/2/l.focal
	if l.far > 0 {
		return [5]plane{{vec{1, 0, 0}, l.near}, {vec{0, 1, 0}, -across}, {vec{0, -1, 0}, -across}, {vec{0, 0, 1}, -down}, {vec{0, 0, -1}, -down}}
	}
	return [5]plane{{vec{1, 0, 0}, l.near}, {vec{across, 1, 0}, 0}, {vec{across, -1, 0}, 0}, {vec{down, 0, 1}, 0}, {vec{down, 0, -1}, 0}}
}

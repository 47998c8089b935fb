package raster

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
)

// vec is a point or a direction in the lens's space. It is a struct so that it lives in registers.
type vec struct{ x, y, z float32 }

func of(v *mgl32.Vec3) vec    { return vec{v[0], v[1], v[2]} }
func narrow(v mgl64.Vec3) vec { return vec{float32(v[0]), float32(v[1]), float32(v[2])} }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(k float32) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) each(b vec) vec      { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec     { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// unit returns a with a length of one, or nothing for nothing.
func (a vec) unit() vec {
	if square := a.dot(a); square > 0 {
		return a.times(1 / sqrt(square))
	}
	return vec{}
}

// spot is a point on the picture, in pixels, with its nearness. That is 0 for a point
// too near or too far out to be drawn as it is, whose triangles are clipped first.
type spot struct {
	x, y, nearness float32
	// line is the first scan line from y on.
	line int32
}

// area is twice that of a triangle on the picture, and less than 0 where it runs anticlockwise.
func area(a, b, c *spot) float32 { return (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y) }

func whole(a, b, c *spot) bool { return a.nearness != 0 && b.nearness != 0 && c.nearness != 0 }

// guard is how many pixels from the centre a float32 still places an edge well.
const guard = 1 << 14

// towardsSun is high, and before the left shoulder of whoever looks a character in the face.
var towardsSun = mgl64.Vec3{0.36, 0.48, 0.8}

// camera is a View in the form that drawing needs.
type camera struct {
	View
	centreX, centreY, focal, near, far float32
	up, sun                            vec
	// eyeHeight is that of the lens over the ground; fall takes a point to its shadow, for each unit of its height.
	eyeHeight float32
	fall      vec
	// sides bound the picture and face inwards. The first is the near plane; in perspective the others pass through the lens.
	sides [5]mgl64.Vec4
}

func newCamera(v View) camera {
	turn := v.ToLens.Mat3()
	c := camera{
		View: v, centreX: float32(v.CentreX), centreY: float32(v.CentreY), focal: float32(v.Focal), near: float32(v.Near), far: float32(v.Far),
		up: narrow(turn.Col(2)), sun: narrow(turn.Mul3x1(towardsSun)), eyeHeight: float32(-turn.Col(2).Dot(v.ToLens.Col(3).Vec3())),
	}
	c.fall = c.sun.times(float32(-1 / towardsSun[2]))
	across, down := (float64(v.Box.Dx())/2+2)/v.Focal, (float64(v.Box.Dy())/2+2)/v.Focal
	c.sides = [5]mgl64.Vec4{{1, 0, 0, -v.Near}, {across, 1, 0, 0}, {across, -1, 0, 0}, {down, 0, 1, 0}, {down, 0, -1, 0}}
	for i := 1; i < len(c.sides) && v.Far > 0; i++ {
		c.sides[i][0], c.sides[i][3] = 0, c.sides[i][0]
	}
	return c
}

func (c *camera) height(p vec) float32 { return c.up.dot(p) + c.eyeHeight }

func (c *camera) shadowOf(p vec) vec { return p.plus(c.fall.times(c.height(p))) }

func (c *camera) project(p vec) spot {
	nearness := 1 / p.x
	right, up := p.y*nearness*c.focal, p.z*nearness*c.focal
	if c.far > 0 {
		nearness, right, up = max(c.far-p.x, c.near), p.y*c.focal, p.z*c.focal
	}
	if !(p.x >= c.near && right*right+up*up < guard*guard) {
		return spot{}
	}
	y := c.centreY - up
	return spot{c.centreX + right, y, nearness, lineFrom(y)}
}

// ray returns the line of the points that show at a place on the picture.
func (c *camera) ray(x, y float32) (from, along vec) {
	right, up := (x-c.centreX)/c.focal, (c.centreY-y)/c.focal
	if c.far > 0 {
		return vec{0, right, up}, vec{1, 0, 0}
	}
	return vec{}, vec{1, right, up}
}

// faces reports whether a surface through a point turns its front to the lens.
func (c *camera) faces(normal, at vec) bool {
	if c.far > 0 {
		return normal.x < 0
	}
	return normal.dot(at) < 0
}

// sees reports whether any of a box may be in the picture.
func (c *camera) sees(b *character.Box) bool {
	for _, side := range c.sides {
		inmost := side[3]
		for axis := range b.Low {
			if side[axis] > 0 {
				inmost += side[axis] * float64(b.High[axis])
			} else {
				inmost += side[axis] * float64(b.Low[axis])
			}
		}
		if !(inmost >= 0) {
			return false
		}
	}
	return true
}

func (c *camera) seesShadow(b *character.Box) bool {
	if !(c.eyeHeight > 0) {
		return false
	}
	flat := character.EmptyBox()
	for _, corner := range b.Corners() {
		s := c.shadowOf(of(&corner))
		flat.Cover(character.Box{Low: mgl32.Vec3{s.x, s.y, s.z}, High: mgl32.Vec3{s.x, s.y, s.z}})
	}
	return c.sees(&flat)
}

// mostCorners is what five planes can make of a triangle.
const mostCorners = 8

// clip returns the outline on the picture of the part of a triangle that is in it.
func (c *camera) clip(corners [3]vec) (outline [mostCorners]spot, n int) {
	var polygon, kept [mostCorners]mgl64.Vec4
	for i, p := range corners {
		polygon[i] = mgl64.Vec4{float64(p.x), float64(p.y), float64(p.z), 1}
	}
	n = len(corners)
	for _, side := range c.sides {
		count := 0
		keep := func(p mgl64.Vec4) {
			if count < mostCorners {
				kept[count] = p
				count++
			}
		}
		for i, b := range polygon[:n] {
			a := polygon[(i+n-1)%n]
			da, db := side.Dot(a), side.Dot(b)
			// Always from the inside out, so that two triangles cut the edge they share at one point.
			if da >= 0 && db < 0 {
				keep(a.Add(b.Sub(a).Mul(da / (da - db))))
			} else if db >= 0 && da < 0 {
				keep(b.Add(a.Sub(b).Mul(db / (db - da))))
			}
			if db >= 0 {
				keep(b)
			}
		}
		polygon, n = kept, count
	}
	for i, p := range polygon[:n] {
		outline[i] = c.project(vec{max(float32(p[0]), c.near), float32(p[1]), float32(p[2])})
		if outline[i].nearness == 0 {
			return outline, 0
		}
	}
	return outline, n
}

package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// vec and quat are for the inner loops of posing. Go keeps a small struct in registers, and mgl64's arrays in memory.
type (
	vec  struct{ x, y, z float64 }
	quat struct{ x, y, z, w float64 }
)

var noRotation = quat{w: 1}

func vecOf(v *mgl64.Vec3) vec   { return vec{v[0], v[1], v[2]} }
func quatOf(q *mgl64.Quat) quat { return quat{q.V[0], q.V[1], q.V[2], q.W} }

func (a vec) add(b vec) vec           { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec           { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(by float64) vec    { return vec{a.x * by, a.y * by, a.z * by} }
func (a vec) dot(b vec) float64       { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec         { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) length() float64         { return math.Sqrt(a.dot(a)) }
func (a vec) across(unitAxis vec) vec { return a.sub(unitAxis.times(a.dot(unitAxis))) }

// unit gives zero for a vector with no direction.
func (a vec) unit() vec {
	if length := a.length(); length > 1e-150 && length <= math.MaxFloat64 {
		return a.times(1 / length)
	}
	return vec{}
}

func (q quat) axis() vec       { return vec{q.x, q.y, q.z} }
func (q quat) conjugate() quat { return quat{-q.x, -q.y, -q.z, q.w} }

func (q quat) mul(r quat) quat {
	return quat{
		q.w*r.x + q.x*r.w + q.y*r.z - q.z*r.y, q.w*r.y + q.y*r.w + q.z*r.x - q.x*r.z,
		q.w*r.z + q.z*r.w + q.x*r.y - q.y*r.x, q.w*r.w - q.x*r.x - q.y*r.y - q.z*r.z,
	}
}

func (q quat) rotate(v vec) vec {
	twice := q.axis().cross(v).times(2)
	return v.add(twice.times(q.w)).add(q.axis().cross(twice))
}

func (q quat) normalized() quat {
	by := 1 / math.Sqrt(q.x*q.x+q.y*q.y+q.z*q.z+q.w*q.w)
	return quat{q.x * by, q.y * by, q.z * by, q.w * by}
}

// part returns a fraction of a rotation. The quaternion's sign says which way round it goes, so the result is continuous past 180°.
func (q quat) part(fraction float64) quat {
	if fraction == 1 {
		return q
	}
	if axis := q.axis().unit(); axis != (vec{}) {
		return about(axis, 2*math.Atan2(q.axis().length(), q.w)*fraction)
	}
	return noRotation
}

// about returns the rotation about a unit axis.
func about(axis vec, angle float64) quat {
	sin, cos := math.Sincos(angle / 2)
	return quat{axis.x * sin, axis.y * sin, axis.z * sin, cos}
}

// swing is humanoid.Swing.
func swing(from, to vec) quat {
	lengths := math.Sqrt(from.dot(from) * to.dot(to))
	if axis, w := from.cross(to), lengths+from.dot(to); w > 1e-12*lengths {
		return quat{axis.x, axis.y, axis.z, w}.normalized()
	}
	return quatOf(new(humanoid.Swing(mgl64.Vec3{from.x, from.y, from.z}, mgl64.Vec3{to.x, to.y, to.z})))
}

func column(m *mgl64.Mat4, i int) vec { return vec{m[4*i], m[4*i+1], m[4*i+2]} }

// direction returns where an affine matrix takes one, and point where it takes a point.
func direction(m *mgl64.Mat4, v vec) vec {
	return vec{m[0]*v.x + m[4]*v.y + m[8]*v.z, m[1]*v.x + m[5]*v.y + m[9]*v.z, m[2]*v.x + m[6]*v.y + m[10]*v.z}
}

func point(m *mgl64.Mat4, v vec) vec { return direction(m, v).add(column(m, 3)) }

// undo returns the direction that a matrix takes to v, times the volume of the matrix, and that volume.
func undo(m *mgl64.Mat4, v vec) (scaled vec, volume float64) {
	x, y, z := column(m, 0), column(m, 1), column(m, 2)
	yz := y.cross(z)
	return vec{yz.dot(v), z.cross(x).dot(v), x.cross(y).dot(v)}, x.dot(yz)
}

package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// numbers is a value as glTF holds it: a scalar, a vector, or a quaternion as x, y, z, w.
type numbers = mgl64.Vec4

// The channels of a rotator.
const (
	pitch = iota
	yaw
	roll
)

// quaternion returns n at unit length. Zeros, which no rotation is, give no turn.
func quaternion(n numbers) mgl64.Quat {
	length := math.Sqrt(n.Dot(n))
	if length == 0 || math.IsInf(length, 0) {
		return mgl64.QuatIdent()
	}
	return mgl64.Quat{W: n[3] / length, V: n.Vec3().Mul(1 / length)}
}

func quaternionNumbers(q mgl64.Quat) numbers { return q.V.Vec4(q.W) }

// slerp turns the short way from a to b at an even speed.
func slerp(a, b numbers, share float64) numbers {
	a, b = quaternionNumbers(quaternion(a)), quaternionNumbers(quaternion(b))
	cos := a.Dot(b)
	if cos < 0 {
		b, cos = b.Mul(-1), -cos
	}
	if cos > 1-1e-9 {
		return a.Add(b.Sub(a).Mul(share))
	}
	sin := math.Sqrt(1 - cos*cos)
	across, along := math.Sincos(math.Atan2(sin, cos) * share)
	return a.Mul(along - cos*across/sin).Add(b.Mul(across / sin))
}

// degreesBetween returns the angle of the turn from one rotation to another.
func degreesBetween(a, b numbers) float64 { return euler.Angle(quaternion(a), quaternion(b)) }

// mirrored carries a rotation between glTF's axes and a sequence's, either way.
func mirrored(q mgl64.Quat) mgl64.Quat {
	return mgl64.Quat{W: q.W, V: mgl64.Vec3{0 - q.V[0], 0 - q.V[2], 0 - q.V[1]}} // 0 - gives no -0
}

func rotator(c doc.Channels) doc.Rotator {
	return doc.Rotator{Pitch: c[pitch], Yaw: c[yaw], Roll: c[roll]}
}

// rotatorQuaternion returns a rotator in glTF's axes.
func rotatorQuaternion(r doc.Channels) mgl64.Quat { return mirrored(euler.Quat(rotator(r))) }

// rotatorNear returns, of all the rotators for q, the one closest to near.
func rotatorNear(q mgl64.Quat, near doc.Channels) doc.Channels {
	// So near a pole, float32's noise alone would set yaw and roll swinging.
	const pole = 90 - 0.005
	r := euler.FromQuat(mirrored(q))
	if math.Abs(r.Pitch) > pole {
		r.Pitch = math.Copysign(90, r.Pitch)
	}
	r = euler.Nearest(r, rotator(near))
	return doc.Channels{r.Pitch, r.Yaw, r.Roll}
}

const stepsPerDegree = 1e4

func tidyDegrees(angle float64) float64 {
	return math.Round(angle*stepsPerDegree)/stepsPerDegree + 0 // + 0 turns -0 into 0
}

func totalTurn(a, b doc.Channels) float64 { return euler.Travel(rotator(a), rotator(b)) }

// blendsWithin spares dense motion capture any measuring. A short blend of rotators leaves
// slerp only as its axes turn each other: by an eighth of the products of their radians, at most.
func blendsWithin(a, b doc.Channels, degrees float64) bool {
	const short, margin = 20, 1.05
	p, y, r := math.Abs(b[pitch]-a[pitch]), math.Abs(b[yaw]-a[yaw]), math.Abs(b[roll]-a[roll])
	return p+y+r < short && margin*mgl64.DegToRad(p*y+p*r+y*r)/8 < degrees
}

func largestTurn(a, b doc.Channels) float64 {
	return max(math.Abs(b[pitch]-a[pitch]), math.Abs(b[yaw]-a[yaw]), math.Abs(b[roll]-a[roll]))
}

// decompose splits a matrix into its parts; a mirror becomes a negative X scale.
// Exact is false if the matrix shears, which the parts cannot represent.
func decompose(m mgl64.Mat4) (translation, rotation, scale numbers, exact bool) {
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = m.Col(i).Vec3()
		scale[i] = axes[i].Len()
		if scale[i] > 0 {
			axes[i] = axes[i].Mul(1 / scale[i])
		}
	}
	if m.Mat3().Det() < 0 {
		axes[0], scale[0] = axes[0].Mul(-1), -scale[0]
	}
	restoreFlattened(&axes)
	skew := math.Abs(axes[0].Dot(axes[1])) + math.Abs(axes[1].Dot(axes[2])) + math.Abs(axes[2].Dot(axes[0]))
	rotation = quaternionNumbers(mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()))
	return m.Col(3), rotation, scale, skew < 1e-3
}

// restoreFlattened gives a direction to each axis that was scaled to nothing.
func restoreFlattened(axes *[3]mgl64.Vec3) {
	var none mgl64.Vec3
	if *axes == [3]mgl64.Vec3{} {
		axes[0] = mgl64.Vec3{1, 0, 0}
	}
	for i := range axes {
		if next, last := (i+1)%3, (i+2)%3; axes[i] != none && axes[next] == none && axes[last] == none {
			axes[next] = mgl64.QuatBetweenVectors(mgl64.Ident3().Col(i), axes[i]).Rotate(mgl64.Ident3().Col(next))
		}
	}
	for i := range axes {
		if axes[i] == none {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
		}
	}
}

package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/sys/scalar"
)

// maxElevation, in degrees, keeps a Frame's camera from straight above or below, where it would have no yaw.
const maxElevation = 80

const degree = math.Pi / 180

func ramp(x, from, to float64) float64 { return scalar.Smoothstep((x - from) / (to - from)) }

// bearing is the direction from a Frame's subjects to its camera, in radians.
type bearing struct{ yaw, elevation float64 }

func bearingOf(v mgl64.Vec3) bearing {
	return bearing{math.Atan2(v[1], v[0]), math.Atan2(v[2], v.Vec2().Len())}
}

func (b bearing) vector() mgl64.Vec3 {
	up, level := math.Sincos(b.elevation)
	y, x := math.Sincos(b.yaw)
	return mgl64.Vec3{level * x, level * y, up}
}

func (b bearing) offPoles() bearing {
	return bearing{b.yaw, mgl64.Clamp(b.elevation, -maxElevation*degree, maxElevation*degree)}
}

// bearing returns from where the camera looks, given the way from the pivot to its own location.
func (s *composition) bearing(arm mgl64.Vec3) bearing {
	if s.rig.TurnWithSubjects {
		return s.inViewOfFace(bearing{s.heading + s.azimuth, s.elevation})
	}
	// A camera that stands in its subject, as one with no location may, comes out at the front.
	if inside := 1 - arm.Vec2().Len()/max(s.bodies[0].Shoulders, 1); inside > 0 {
		arm = arm.Add(bearing{yaw: s.heading}.vector().Mul(inside * max(s.bodies[0].Shoulders, 1)))
		arm[2] = max(arm[2], arm[2]*(1-inside))
	}
	return bearingOf(arm)
}

// inViewOfFace moves a bearing towards a face that has turned from it, as in a look aside or a fall.
// A camera that was put beside or behind its subject is left there.
func (s *composition) inViewOfFace(wanted bearing) bearing {
	if s.face == (mgl64.Vec3{}) {
		return wanted
	}
	face := s.face.Normalize()
	intended := math.Acos(mgl64.Clamp(math.Cos(s.azimuth)*math.Cos(s.elevation), -1, 1))
	follows := (1 - ramp(intended, 60*degree, 100*degree)) * ramp(s.face.Len(), 0.3, 0.8)
	lowest := min(wanted.elevation, 0) - 30*degree
	wanted.elevation += follows * eyeline(face)
	from := wanted.vector()
	limit, axis := max(intended+10*degree, 45*degree), face.Cross(from)
	angle := math.Atan2(axis.Len(), face.Dot(from))
	if angle <= limit {
		return wanted
	}
	// What is left of the angle shrinks to nothing as the face turns straight away, where either way round is as short.
	left := limit * (math.Pi - angle) / (math.Pi - limit)
	facing := face
	if axis.Len() > 1e-9 {
		facing = mgl64.QuatRotate(left, axis.Normalize()).Rotate(face)
	}
	pull := ramp(angle, limit, limit+20*degree) * follows
	// A camera far below a bowed head would show the ceiling, so it goes only part of the way down.
	moved := bearingOf(from.Mul(1 - pull).Add(facing.Mul(pull)))
	moved.elevation = max(moved.elevation, lowest)
	return moved
}

// eyeline returns how far a camera rises or sinks with a face that looks at someone much taller or shorter. A nod moves nothing.
func eyeline(face mgl64.Vec3) float64 {
	const share, most = 0.7, 30 * degree
	pitch := bearingOf(face).elevation
	return most * math.Tanh(share*pitch/most) * ramp(math.Abs(pitch), 10*degree, 30*degree)
}

// clearOfPartner moves a bearing round, on the side of its azimuth, until the partner neither hides the head nor holds the camera.
func (s *composition) clearOfPartner(wanted bearing, distance float64) bearing {
	line, radius := s.partner.Head.Sub(s.pivot), max(headRadius(s.partner), s.partner.Shoulders, 1)
	gap, side := max(line.Vec2().Len(), 1), 1.0
	if turn := math.Remainder(s.azimuth, 2*math.Pi); turn < 0 || turn == 0 && s.rig.Mirror {
		side = -1
	}
	// A partner is in the way only if it is nearer than the camera, and tall enough to reach the line of sight.
	sight := gap*math.Tan(wanted.offPoles().elevation) - s.bodies[0].HeadSize[2]
	inTheWay := ramp(distance, gap-3*radius, gap-radius) * ramp(line[2]+s.partner.HeadSize[2]-sight, -2*radius, 0)
	least := inTheWay * math.Asin(min((1.1*radius+1.5*headRadius(&s.bodies[0])*max(1-gap/distance, 0.4))/gap, 0.95))
	aside := side * math.Remainder(wanted.yaw-s.headingAlong(line), 2*math.Pi)
	// A bearing that is well past the partner on the other side is clear as it is.
	wanted.yaw += side * max(least-aside, 0) * ramp(aside, -least-20*degree, -least)
	return wanted
}

// pastShoulder returns the bearing from which the near character shows beside the far one's face, and never before it.
// The far one is on the side of the picture that Screen X says.
func (s *composition) pastShoulder(distance, halfWidth float64) bearing {
	const (
		// apart is the ideal gap between the heads, in half widths of the picture, and widestSine limits the angle that is spent on it.
		apart, widestSine = 0.8, 0.5
		lowest, highest   = -0.35, 0.5 // radians
	)
	far, near := &s.bodies[0], s.partner
	line := near.Head.Sub(s.pivot)
	gap := max(line.Vec2().Len(), 1)
	depth := max(distance-gap, distance/4)
	clears := max(headRadius(near), near.Shoulders) + 1.5*headRadius(far)*depth/distance
	aside := math.Asin(min(max(min(apart*halfWidth*depth/gap, widestSine), clears/gap), 0.98))
	rise := mgl64.Clamp(math.Atan2(line[2]+min(near.HeadSize[2], far.HeadSize[2])*(1-depth/distance), gap), lowest, highest)
	if s.screenX > 0 || s.screenX == 0 && !s.rig.Mirror {
		aside = -aside
	}
	return bearing{s.heading + aside + s.azimuth, rise + s.elevation}
}

// depthBehind returns how far behind the near character the camera must be for that one not to crowd the picture.
// One that is much the bigger may overflow it, or the far one would be tiny.
func depthBehind(near, far *character.Landmarks, halfWidth, halfHeight float64) float64 {
	const headFraction, shoulderFraction = 0.6, 0.7 // of the picture's height and width
	head, shoulders := between(near.HeadSize[2], far.HeadSize[2]), between(max(near.Shoulders, headRadius(near)), far.Shoulders)
	return max(head/headFraction/halfHeight, shoulders/shoulderFraction/halfWidth)
}

// between returns a size of the near character, or if that is the bigger, its geometric mean with the far one's.
func between(near, far float64) float64 {
	return math.Sqrt(near * min(near, far))
}

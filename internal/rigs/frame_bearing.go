package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/sys/scalar"
)

// maxElevation, in degrees, keeps a Frame's camera from straight above or below, where it would have no yaw.
const maxElevation = 80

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
	return bearing{b.yaw, mgl64.Clamp(b.elevation, -maxElevation*math.Pi/180, maxElevation*math.Pi/180)}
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
	const degree = math.Pi / 180
	if s.face == (mgl64.Vec3{}) {
		return wanted
	}
	from, face := wanted.vector(), s.face.Normalize()
	intended := math.Acos(mgl64.Clamp(math.Cos(s.azimuth)*math.Cos(s.elevation), -1, 1))
	limit, axis := max(intended+10*degree, 45*degree), face.Cross(from)
	angle := math.Atan2(axis.Len(), face.Dot(from))
	if angle <= limit {
		return wanted
	}
	ramp := func(x, from, to float64) float64 { return scalar.Smoothstep((x - from) / (to - from)) }
	// What is left of the angle shrinks to nothing as the face turns straight away, where either way round is as short.
	left := limit * (math.Pi - angle) / (math.Pi - limit)
	facing := face
	if axis.Len() > 1e-9 {
		facing = mgl64.QuatRotate(left, axis.Normalize()).Rotate(face)
	}
	pull := ramp(angle, limit, limit+20*degree) * (1 - ramp(intended, 60*degree, 100*degree)) * ramp(s.face.Len(), 0.3, 0.8)
	// A camera far below a bowed head would show the ceiling, so it goes only part of the way down.
	moved := bearingOf(from.Mul(1 - pull).Add(facing.Mul(pull)))
	moved.elevation = max(moved.elevation, min(wanted.elevation, 0)-20*degree)
	return moved
}

// pastShoulder returns the bearing from which the near character shows beside the far one's face, and never before it.
// The far one is on the side of the picture that Screen X says.
func (s *composition) pastShoulder(distance, halfWidth float64) bearing {
	const (
		// apart is the ideal gap between the heads, in half widths of the picture, and widestSine limits the angle that is spent on it.
		apart, widestSine = 0.8, 0.5
		lowest, highest   = -0.3, 0.45 // radians
	)
	far, near := &s.bodies[0], &s.bodies[len(s.bodies)-1]
	line := near.Head.Sub(s.pivot)
	gap := max(line.Vec2().Len(), 1)
	depth := max(distance-gap, distance/4)
	clears := max(headRadius(near), 0.8*near.Shoulders) + 1.2*headRadius(far)*depth/distance
	aside := math.Asin(min(max(min(apart*halfWidth*depth/gap, widestSine), clears/gap), 0.98))
	rise := mgl64.Clamp(math.Atan2(line[2]+(near.HeadSize[2]-far.HeadSize[2]*depth/distance), gap), lowest, highest)
	if s.screenX > 0 || s.screenX == 0 && !s.rig.Mirror {
		aside = -aside
	}
	return bearing{s.heading + aside + s.azimuth, rise + s.elevation}
}

// depthBehind returns how far behind the near character the camera must be for that one not to crowd the picture.
func depthBehind(near *character.Landmarks, halfWidth, halfHeight float64) float64 {
	const headFraction, shoulderFraction = 0.55, 0.6 // of the picture's height and width
	return max(near.HeadSize[2]/headFraction/halfHeight, max(near.Shoulders, headRadius(near))/shoulderFraction/halfWidth)
}

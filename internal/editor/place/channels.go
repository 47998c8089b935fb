package place

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// LocationAxes returns, as unit columns, the directions of the world in which X, Y and Z each move the binding.
// In a space that is scaled to nothing they are the world's own.
func (s *Subject) LocationAxes() (axes mgl64.Mat3) {
	for channel := range doc.MaxChannels {
		axes.SetCol(channel, s.space.Axes.Col(channel).Normalize())
	}
	if !(math.Abs(axes.Det()) > 1e-6) {
		return mgl64.Ident3()
	}
	return axes
}

// RotationAxes returns, as unit columns, the axes of the world about which pitch, yaw and roll each rotate the binding: its gimbal.
func (s *Subject) RotationAxes() mgl64.Mat3 {
	facing, outer := s.facing(), s.outerAxes()
	pitch := euler.Axes(doc.Rotator{Yaw: facing.Yaw}).Col(1).Mul(-1)
	roll := euler.Axes(facing).Col(0).Mul(-1)
	mirror := math.Copysign(1, outer.Det()) // a mirror reverses every rotation
	return outer.Mul3(mgl64.Mat3FromCols(pitch, mgl64.Vec3{0, 0, 1}, roll)).Mul(mirror)
}

// outerAxes returns the axes of the binding's space without their scale, but with any mirror.
func (s *Subject) outerAxes() mgl64.Mat3 {
	outer := s.space.Rigid().Axes
	if s.space.Axes.Det() < 0 {
		outer.SetCol(1, outer.Col(1).Mul(-1)) // Rigid takes a mirror out by way of the right axis
	}
	return outer
}

// facing returns the binding's rotation in its space, which a rig may have set.
func (s *Subject) facing() doc.Rotator {
	keyed := s.Pose.Keyed.Rotation
	if cmp.Or(s.Aimer(), s.facer()) == nil {
		return keyed
	}
	return euler.Nearest(euler.FromAxes(s.space.Rigid().Axes.Transpose().Mul3(s.Axes())), keyed)
}

// Rotate adds degrees to one of pitch, yaw and roll.
func (c *Change) Rotate(channel int, degrees float64) {
	to := c.s.facing()
	angles := [...]*float64{&to.Pitch, &to.Yaw, &to.Roll}
	*angles[channel] += degrees
	c.face(to)
}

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
	return euler.Gimbal(s.space.UnitAxes(), s.facing())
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

package metric

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// Error is the error of one value.
type Error struct {
	// Amount is in the track's units, and Ratio in limits: at most 1 is within the tolerance.
	Amount, Ratio float64
}

// Within reports whether the error is within the tolerance.
func (m Error) Within() bool { return m.Ratio <= 1 }

// Measure measures got against want. Each channel has its own limit, and the cap also bounds
// the distance between two locations and the angle between two orientations.
func (g *Metric) Measure(got, want *doc.Channels) (m Error) {
	if g.Rotator && g.Posed {
		angle := angleBetween(got, want)
		return Error{angle, angle / g.limits[0]}
	}
	sum, squares := 0.0, 0.0
	for c := range g.Channels {
		off := math.Abs(got[c] - want[c])
		m.Amount, m.Ratio = max(m.Amount, off), max(m.Ratio, off/g.limits[c])
		sum, squares = sum+off, squares+off*off
	}
	switch {
	case g.Unit == Centimetres && squares <= math.MaxFloat64:
		m.Amount = math.Sqrt(squares)
		m.Ratio = max(m.Ratio, m.Amount/g.Cap())
	case g.Rotator && (sum > m.Amount || sum > 180): // else one axis turns, by the angle itself
		m.Amount = angleBetween(got, want)
		m.Ratio = max(m.Ratio, m.Amount/g.Cap())
	}
	return m
}

// MeasureOrientation measures one unit quaternion against another.
func (g *Metric) MeasureOrientation(got, want mgl64.Quat) Error {
	turn := got.Conjugate().Mul(want)
	sine := math.Sqrt(turn.V.Dot(turn.V))
	angle := mgl64.RadToDeg(2 * sine)
	if angle > smallAngle {
		angle = euler.Angle(got, want)
	}
	return Error{angle, angle / g.limits[0]}
}

// smallAngle is the degrees under which a first-order formula is within 0.01 % of the angle.
const smallAngle = 1

// angleBetween returns the degrees between the orientations of two rotators.
func angleBetween(a, b *doc.Channels) float64 {
	pitch, yaw, roll := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	if math.Abs(pitch)+math.Abs(yaw)+math.Abs(roll) > smallAngle {
		return euler.Angle(quaternion(a), quaternion(b))
	}
	squares := pitch*pitch + yaw*yaw + roll*roll
	if yaw != 0 && roll != 0 { // their axes meet at the poles
		squares -= 2 * yaw * roll * math.Sin(mgl64.DegToRad(a[0]+b[0])/2)
	}
	return math.Sqrt(max(squares, 0))
}

func quaternion(v *doc.Channels) mgl64.Quat {
	return euler.Quat(doc.Rotator{Pitch: v[0], Yaw: v[1], Roll: v[2]})
}

package fit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/metric"
)

// Value is up to three numbers, or a quaternion.
type Value [4]float64

// ValueOf returns the value of a track's numbers.
func ValueOf(c doc.Channels) Value { return Value{c[0], c[1], c[2]} }

// Channels returns the first three numbers.
func (v *Value) Channels() *doc.Channels { return (*doc.Channels)(v[:3]) }

func (v *Value) quat() mgl64.Quat { return mgl64.Quat{W: v[3], V: mgl64.Vec3(v[:3])} }

func (v *Value) rotator() doc.Rotator { return doc.Rotator{Pitch: v[0], Yaw: v[1], Roll: v[2]} }

func (v *Value) dot(o *Value) float64 { return v[0]*o[0] + v[1]*o[1] + v[2]*o[2] + v[3]*o[3] }

func (v *Value) finite() bool { return v[0]*0+v[1]*0+v[2]*0+v[3]*0 == 0 }

func (c *channel) measure(got, want *Value) metric.Error {
	switch {
	case *got == *want:
		return metric.Error{}
	case c.Quaternion:
		return c.Metric.MeasureOrientation(got.quat(), want.quat())
	}
	return c.Metric.Measure(got.Channels(), want.Channels())
}

// unwrap replaces v by the same orientation in the numbers nearest to another's.
func (c *channel) unwrap(v, near *Value) {
	switch {
	case c.Quaternion && v.dot(near) < 0:
		*v = Value{-v[0], -v[1], -v[2], -v[3]}
	case c.Metric.Rotator && c.Metric.Posed && *v != *near:
		r := euler.Nearest(v.rotator(), near.rotator())
		*v = Value{r.Pitch, r.Yaw, r.Roll}
	}
}

// blend returns the value at alpha between two that are unwrapped.
func (c *channel) blend(from, to *Value, alpha float64) Value {
	if *from == *to {
		return *from
	}
	a, b := 1-alpha, alpha
	if c.Quaternion {
		a, b = slerpWeights(from.dot(to), alpha)
	}
	return Value{from[0]*a + to[0]*b, from[1]*a + to[1]*b, from[2]*a + to[2]*b, from[3]*a + to[3]*b}
}

func slerpWeights(cosine, alpha float64) (a, b float64) {
	// Under half a degree, the series is exact to 1e-11 and spares four trigonometric calls.
	if gap := 1 - cosine; gap < 1e-5 {
		weight := func(t float64) float64 { return t * (1 + gap*(1-t*t)/3) }
		return weight(1 - alpha), weight(alpha)
	}
	angle := math.Acos(max(cosine, -1))
	sine := math.Sin(angle)
	return math.Sin((1-alpha)*angle) / sine, math.Sin(alpha*angle) / sine
}

// The most that one segment may turn.
const (
	// maxAxisTurn stays clear of 180°, where a runtime goes the short way round.
	maxAxisTurn = 179.9
	// leastCosine is for a little over 45°. Up to there, players that blend a quaternion's parts are within about 0.1° of slerp.
	leastCosine = 0.9238
)

func (c *channel) turnsTooFar(from, to *Value) bool {
	if c.Quaternion {
		return from.dot(to) < leastCosine
	}
	return c.Metric.Rotator && max(math.Abs(to[0]-from[0]), math.Abs(to[1]-from[1]), math.Abs(to[2]-from[2])) > maxAxisTurn
}

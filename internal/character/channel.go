package character

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Property is what a channel drives.
type Property uint8

// The properties. A Rotation's numbers are x, y, z and w; Weights has one for each morph target.
const (
	Translation Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation says how a channel moves between its keys.
type Interpolation uint8

// The interpolations. Under CubicSpline a key is three values: the slope that arrives,
// the value itself, and the slope that leaves.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Channel drives one property of one node.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	// Times are in seconds, and never fall. There is at least one.
	Times  []float32
	Values []float64
}

// moment is a position among a channel's times: the fraction of the way from a key to the next.
type moment struct {
	key               int
	fraction, seconds float64
}

func locate(times []float32, t float64) moment {
	key := 0
	for n := len(times); n > 1; n -= n / 2 {
		if float64(times[key+n/2]) <= t {
			key += n / 2
		}
	}
	from := float64(times[key])
	if key == len(times)-1 || !(t > from) {
		return moment{key: key}
	}
	span := float64(times[key+1]) - from
	return moment{key, (t - from) / span, span}
}

// place sets the channel's part of a node's transform.
func (c *Channel) place(at moment, t *Transform) {
	switch c.Property {
	case Translation:
		c.vector(at, &t.Translation)
	case Scale:
		c.vector(at, &t.Scale)
	case Rotation:
		c.rotation(at, &t.Rotation)
	case Weights:
	}
}

func (c *Channel) vector(at moment, out *mgl64.Vec3) {
	if c.Interpolation != Linear || at.fraction == 0 {
		c.numbers(at, out[:])
		return
	}
	v := c.Values[3*at.key:][:6]
	out[0], out[1], out[2] = v[0]+(v[3]-v[0])*at.fraction, v[1]+(v[4]-v[1])*at.fraction, v[2]+(v[5]-v[2])*at.fraction
}

func (c *Channel) rotation(at moment, out *mgl64.Quat) {
	if c.Interpolation == CubicSpline {
		var v [4]float64
		c.numbers(at, v[:])
		*out = mgl64.Quat{W: v[3], V: mgl64.Vec3(v[:3])}.Normalize()
		return
	}
	v := c.Values[4*at.key:]
	out.W, out.V[0], out.V[1], out.V[2] = v[3], v[0], v[1], v[2]
	if c.Interpolation == Linear && at.fraction > 0 {
		turn(out, &mgl64.Quat{W: v[7], V: mgl64.Vec3{v[4], v[5], v[6]}}, at.fraction)
	}
}

// numbers interpolates each number of a value on its own.
func (c *Channel) numbers(at moment, out []float64) {
	n, s := len(out), at.fraction
	switch {
	case c.Interpolation == CubicSpline && s == 0:
		copy(out, c.Values[(3*at.key+1)*n:])
	case c.Interpolation == CubicSpline:
		v := c.Values[(3*at.key+1)*n:]
		to, leave, arrive := s*s*(3-2*s), s*(s-1)*(s-1)*at.seconds, s*s*(s-1)*at.seconds
		for i := range out {
			out[i] = (1-to)*v[i] + leave*v[n+i] + arrive*v[2*n+i] + to*v[3*n+i]
		}
	case c.Interpolation == Step || s == 0:
		copy(out, c.Values[at.key*n:])
	default:
		v := c.Values[at.key*n:]
		for i := range out {
			out[i] = v[i] + (v[n+i]-v[i])*s
		}
	}
}

// width returns how many numbers make a value.
func (c *Channel) width() int {
	if c.Interpolation == CubicSpline {
		return len(c.Values) / len(c.Times) / 3
	}
	return len(c.Values) / len(c.Times)
}

// still reports whether all keys hold one value, as most of a baked animation's do.
func (c *Channel) still() bool {
	n := c.width()
	return c.Interpolation != CubicSpline && slices.Equal(c.Values[n:], c.Values[:len(c.Values)-n])
}

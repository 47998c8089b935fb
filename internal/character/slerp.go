package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// slerp moves unit quaternions towards others by one fraction t, the short way and at an even rate.
//
// Their weights are sin((1-t)θ)/sin θ and sin(tθ)/sin θ. A series in cos θ - 1 gives those to 1e-9 with no sine,
// has no trouble at θ = 0, and has the same coefficients for every joint of a pose.
type slerp struct {
	from, to [len(slerpFactors) + 1]float64
	// terms counts the coefficients that have been worked out.
	terms int
}

// slerpFactors holds 1/(n(2n+1)), from n = 1.
var slerpFactors = [...]float64{1.0 / 3, 1.0 / 10, 1.0 / 21, 1.0 / 36, 1.0 / 55, 1.0 / 78, 1.0 / 105, 1.0 / 136, 1.0 / 171}

const (
	// nearTerms are enough above cosNear, where neighbouring keys are. All of them serve down to cosFar.
	nearTerms       = 5
	cosNear, cosFar = 0.975, 0.7
)

func (s *slerp) set(t float64) {
	s.from[0], s.to[0], s.terms = 1-t, t, 1
	s.extend(nearTerms)
}

func (s *slerp) extend(terms int) {
	uu, tt := s.from[0]*s.from[0], s.to[0]*s.to[0]
	for n := s.terms; n < terms; n++ {
		square := float64(n * n)
		s.from[n] = s.from[n-1] * ((uu - square) * slerpFactors[n-1])
		s.to[n] = s.to[n-1] * ((tt - square) * slerpFactors[n-1])
	}
	s.terms = terms
}

// between sets out to the rotation between two.
func (s *slerp) between(a, b quat, out *mgl64.Quat) {
	cos := (a.w*b.w + a.x*b.x) + (a.y*b.y + a.z*b.z)
	d := math.Abs(cos) - 1
	var from, to float64
	if d < cosNear-1 {
		from, to = s.wide(d)
	} else {
		dd := d * d
		from = s.from[0] + d*s.from[1] + dd*(s.from[2]+d*s.from[3]+dd*s.from[4])
		to = s.to[0] + d*s.to[1] + dd*(s.to[2]+d*s.to[3]+dd*s.to[4])
	}
	if cos < 0 {
		to = -to
	}
	out.W, out.V[0], out.V[1], out.V[2] = a.w*from+b.w*to, a.x*from+b.x*to, a.y*from+b.y*to, a.z*from+b.z*to
}

// wide returns the weights of two quaternions whose cosine is 1 + d.
func (s *slerp) wide(d float64) (from, to float64) {
	if cos := 1 + d; cos < cosFar {
		sin := math.Sqrt(1 - cos*cos)
		sinT, cosT := math.Sincos(s.to[0] * math.Acos(cos))
		return cosT - cos*sinT/sin, sinT / sin
	}
	s.extend(len(s.from))
	dd := d * d
	for n := len(s.from) - 2; n >= 0; n -= 2 {
		from, to = from*dd+(s.from[n]+d*s.from[n+1]), to*dd+(s.to[n]+d*s.to[n+1])
	}
	return from, to
}

// turn moves one unit quaternion towards another by a fraction.
func turn(a, b *mgl64.Quat, t float64) {
	var s slerp
	s.set(t)
	s.between(quatOf(a), quatOf(b), a)
}

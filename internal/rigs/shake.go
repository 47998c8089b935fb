package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
)

var (
	shakeCentimetres = &Number{
		Member: "centimetres", Label: "Movement", Unit: Centimetres, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Centimetres },
	}
	shakeDegrees = &Number{
		Member: "degrees", Label: "Rotation", Unit: Degrees, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Degrees },
	}
	shakeFrequency = &Number{
		Member: "frequency", Label: "Frequency", Unit: Hertz, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Frequency },
	}
	shakePhase = &Number{
		Member: "phase", Label: "Phase", Min: -unbounded, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Phase },
	}
)

var shake = declare(Kind{
	Name: doc.RigShake, Label: "Shake", Hint: "The Weight track makes it a burst.",
	Numbers:  []*Number{shakeCentimetres, shakeDegrees, shakeFrequency, shakePhase},
	Flags:    []Setting[bool]{mirrored},
	Integers: []Setting[int]{{"seed", "Seed", func(r *doc.Rig) *int { return &r.Seed }}},
	Stage:    PlaceStage, Place: solveShake, Effect: Adds,
	Mirror: &Mirroring{Toggled: []Setting[bool]{mirrored}},
	Gizmo:  NoGizmo,
	Start:  startShake,
})

func solveShake(c PlaceContext) PlaceSolver {
	seed, side := c.Rig().Seed, 1.0
	if c.Rig().Mirror {
		side = -1
	}
	return func(b *Body, weight float64, t timemap.Time) {
		phase := c.Cycles(shakeFrequency, t) + c.Number(shakePhase, t)
		// Each of three axes gets 1/√3 of the size, so that together they never exceed it.
		wobble := func(firstAxis int, size float64) (v mgl64.Vec3) {
			for axis := range v {
				v[axis] = noise(seed, firstAxis+axis, phase) * size * weight / math.Sqrt(3)
			}
			return v
		}
		move := wobble(0, c.Number(shakeCentimetres, t))
		move[0] *= side
		b.Location = vectors.ToDoc(vectors.FromDoc(b.Location).Add(move))
		angles := wobble(3, c.Number(shakeDegrees, t))
		b.Rotation.Pitch += angles[0]
		b.Rotation.Yaw += side * angles[1]
		b.Rotation.Roll += side * angles[2]
	}
}

// startShake strikes on this frame, and dies away.
func startShake(s Setup, r *doc.Rig) Initial {
	r.Centimetres, r.Degrees, r.Frequency = 4, 1.2, 9
	r.Seed = len(s.Binding.Rigs) + 1
	duration := s.Document.Duration
	at := max(min(s.Frame, duration-1), 0)
	keys := []Key{{at - 1, 0}, {at, 1}, {min(at+s.frames(0.6), duration), 0}}
	if at == 0 {
		keys = keys[1:]
	}
	return Initial{Number: Weight, Keys: keys, Smooth: true}
}

// noise is smooth, within ±1, and swings about once for each unit of phase. It is a cubic
// B-spline through random heights of alternate sign, from a hash that every system computes alike.
func noise(seed, axis int, phase float64) float64 {
	stream := hash(hash(uint64(seed)) + uint64(axis))
	x := 2 * (phase + fraction(stream))
	if !(math.Abs(x) < 1<<62) {
		return 0
	}
	knot := math.Floor(x)
	t, u := x-knot, 1-(x-knot)
	sum := 0.0
	for i, weight := range [...]float64{u * u * u, 4 - 3*t*t*(1+u), 4 - 3*u*u*(1+t), t * t * t} {
		at := int64(knot) + int64(i)
		sum += weight / 6 * fraction(hash(stream+uint64(at))) * float64(1-2*(at&1))
	}
	// Neighbours pull against each other, so the spline reaches two thirds at most.
	return 1.5 * sum
}

// hash is the finishing step of SplitMix64.
func hash(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func fraction(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

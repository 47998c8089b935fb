package pose

import (
	"math"
	"sort"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/vectors"
)

func shake(s *Scene, r *rig) action {
	cycles := shakeCycles(s, r)
	return func(p *Poser, m *moving, weight float64, t Time) {
		phase := cycles(t) + p.number(r, "phase", r.Phase, t)
		// Each of three axes gets 1/√3 of the size, so that together they never exceed it.
		wobble := func(firstAxis int, size float64) (v mgl64.Vec3) {
			for axis := range v {
				v[axis] = noise(r.Seed, firstAxis+axis, phase) * size * weight / math.Sqrt(3)
			}
			return v
		}
		m.Location = vectors.ToDoc(vectors.FromDoc(m.Location).Add(wobble(0, p.number(r, "centimetres", r.Centimetres, t))))
		turn := wobble(3, p.number(r, "degrees", r.Degrees, t))
		m.Rotation.Pitch, m.Rotation.Yaw, m.Rotation.Roll = m.Rotation.Pitch+turn[0], m.Rotation.Yaw+turn[1], m.Rotation.Roll+turn[2]
	}
}

func shakeCycles(s *Scene, r *rig) func(Time) float64 {
	var track *engine.Track
	if animated := r.animation("frequency"); animated != nil && animated.drivers.Whole != None {
		track = s.program.Track(animated.drivers.Whole)
	}
	return ShakeCycles(s.program.Document().Rate, r.Frequency, track)
}

// ShakeCycles returns how many cycles of a Shake have passed by a time, without its phase. The track of its
// frequency may be nil. An animated frequency is integrated, since frequency × time would race wherever it changes.
func ShakeCycles(rate doc.FrameRate, frequency float64, track *engine.Track) func(Time) float64 {
	if track == nil {
		return func(t Time) float64 { return frequency * rate.Seconds(t.Scene) }
	}
	frames := track.Frames()
	upToKey := sync.OnceValue(func() []float64 {
		sums := make([]float64, len(frames))
		for i, from := 0, 0.0; i < len(frames); i, from = i+1, frames[i] {
			sums[i] = sums[max(i-1, 0)] + sumOf(track, from, frames[i])
		}
		return sums
	})
	return func(t Time) float64 {
		frame := t.On(track.Source())
		key := max(sort.SearchFloat64s(frames, frame)-1, 0)
		return rate.Seconds(upToKey()[key] + sumOf(track, frames[key], frame))
	}
}

func sumOf(track *engine.Track, from, to float64) float64 {
	sampler := track.Sampler()
	return integral(from, to, func(frame float64) float64 { return max(sampler.Float(frame), 0) })
}

// noise is smooth, within ±1, and swings about once for each unit of phase. It is a cubic
// B-spline through random heights of alternate sign, from a hash that every system computes alike.
func noise(seed, axis int, phase float64) float64 {
	stream := hash(hash(uint64(seed)) + uint64(axis))
	x := 2 * (phase + share(stream))
	if !(math.Abs(x) < 1<<62) {
		return 0
	}
	knot := math.Floor(x)
	t, u := x-knot, 1-(x-knot)
	sum := 0.0
	for i, weight := range [...]float64{u * u * u, 4 - 3*t*t*(1+u), 4 - 3*u*u*(1+t), t * t * t} {
		at := int64(knot) + int64(i)
		sum += weight / 6 * share(hash(stream+uint64(at))) * float64(1-2*(at&1))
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

func share(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

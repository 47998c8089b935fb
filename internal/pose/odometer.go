package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/rigs"
)

// odometer is the distance that a binding has travelled over its parent's ground, in the units of its own model.
// Travel backwards counts down, and a jump from one frame to the next does not count.
type odometer struct {
	// first is the frame on which it starts, and step the frames in a step: 1, unless it covers hours.
	first, step float64
	// readings are taken at each third of a step. Keys are on whole frames, so one cubic fits each step closely.
	readings []float64
	// lowest is the lowest reading, and fastest the most that it counts in a frame.
	lowest, fastest float64
}

const maxOdometerSteps = 1 << 16

func (o *odometer) at(frame float64) float64 {
	steps := len(o.readings) / 3
	if steps == 0 || !(frame > o.first) {
		return 0
	}
	place := min((frame-o.first)/o.step, float64(steps))
	i := min(int(place), steps-1)
	r, x := o.readings[3*i:], 3*(place-float64(i))
	// Newton's forward differences.
	first, second, third := r[1]-r[0], r[2]-2*r[1]+r[0], r[3]-r[0]-3*(r[2]-r[1])
	return r[0] + x*(first+(x-1)/2*(second+(x-2)/3*third))
}

// measureTravel follows a binding between two frames. Ahead is the direction, in its own space, in which it walks.
func (s *Scene) measureTravel(binding int, ahead mgl64.Vec2, from, to int) odometer {
	moves := s.nodes[binding].moves
	first, last := max(float64(from), math.Floor(moves.Min)), min(float64(to), math.Ceil(moves.Max))
	if !(last > first) {
		return odometer{}
	}
	o := odometer{first: first, step: math.Ceil((last - first) / maxOdometerSteps), readings: []float64{0}}
	// Joint rigs may read this binding's skeleton, which waits for the result.
	p := &Poser{scene: s, skipsJointRigs: true}
	total := 0.0
	for start := first; start < last; start += o.step {
		before := p.inParent(binding, start)
		for third := 1.0; third <= 3; third++ {
			now := p.inParent(binding, min(start+o.step*third/3, min(start+o.step, last)-rigs.Instant))
			distance := groundDistance(before, now, ahead)
			total += distance
			o.readings = append(o.readings, total)
			o.lowest = min(o.lowest, total)
			o.fastest = max(o.fastest, 3*math.Abs(distance)/o.step)
			before = now
		}
	}
	return o
}

// inParent returns a binding's transform, after its rigs, in the space of what holds it.
func (p *Poser) inParent(binding int, frame float64) Transform {
	t := p.scene.lookBack(frame)
	own := p.inScene(binding, t).Transform
	if space, _, held := p.holder(binding, p.scene.nodes[binding].attachAt(frame), t); held {
		back, _ := space.Inverse() // groundDistance ignores a space that is scaled to nothing
		return back.Of(own)
	}
	return own
}

// groundDistance returns the length of a short move in the mover's own level plane. It is negative if the move is backwards.
func groundDistance(from, to Transform, ahead mgl64.Vec2) float64 {
	// A move that is only sideways must not flicker between the two signs.
	const backwards = -0.5
	middle := Transform{Axes: from.Axes.Add(to.Axes).Mul(0.5)}
	back, ok := middle.Inverse()
	move := back.Point(to.Origin.Sub(from.Origin)).Vec2()
	distance := move.Len()
	switch {
	case !ok || math.IsNaN(distance) || math.IsInf(distance, 0):
		return 0
	case move.Dot(ahead) < backwards*distance*ahead.Len():
		return -distance
	}
	return distance
}

// PathMotion returns the length of a binding's Path rig, and its speed along it at a time, in its parent's centimetres and seconds.
func (p *Poser) PathMotion(binding int, rigID string, t Time) (length, speed float64) {
	const frames = 1e-3
	for i := range p.scene.nodes[binding].placeRigs {
		r := &p.scene.nodes[binding].placeRigs[i]
		if r.ID != rigID || r.spline == nil || len(r.Points) == 0 {
			continue
		}
		c := &rigContext{poser: p, rig: r}
		from, _ := r.spline().At(rigs.PathProgress(c, t))
		to, _ := r.spline().At(rigs.PathProgress(c, Time{Scene: t.Scene + frames, Edit: t.Edit + frames, Shot: t.Shot}))
		return r.spline().Length(), to.Sub(from).Len() / p.scene.program.Document().Rate.Seconds(frames)
	}
	return 0, 0
}

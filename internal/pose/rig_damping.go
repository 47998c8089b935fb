package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/rigs"
)

// forgotten is the fraction of a frame's motion that still shows when damping stops looking back.
// It makes a late frame as cheap as an early one.
const forgotten = 1e-9

func (r *rig) damped() bool { return r.DampingSeconds > 0 || r.animation(rigs.Damping) != nil }

func (p *Poser) damping(r *rig, t Time) float64 { return p.number(r, rigs.Damping, t) }

// dampedTarget returns the point that follows a rig's target by y′ = λ(x − y), from frame 0.
// That is the target less its lag, which each stretch of straight motion adds to and time wears away.
// A teleport adds nothing, so the point jumps with the target.
func (p *Poser) dampedTarget(r *rig, history *dampingHistory, t Time) mgl64.Vec3 {
	if !r.damped() || t.Scene <= 0 || !(t.Scene <= doc.MaxFrame) {
		return p.target(r, t).Origin
	}
	frame := int(t.Scene)
	earlier := history.at(p, r, frame)
	if earlier.seconds <= 0 {
		return p.target(r, t).Origin
	}
	lag, span := history.lag(p, r, frame), t.Scene-float64(frame)
	if span == 0 {
		return earlier.point.Sub(lag)
	}
	later, kept := history.at(p, r, frame+1), math.Exp(-earlier.rate*span)
	motion := later.arrival.Sub(earlier.point)
	point := earlier.point.Add(motion.Mul(span - (1-kept)/earlier.rate)).Sub(lag.Mul(kept))
	if later.seconds <= 0 {
		// The lag runs out with the damping, and not all at once on the frame where that ends.
		target := p.target(r, t).Origin
		point = target.Add(point.Sub(target).Mul(min(p.damping(r, t)/earlier.seconds, 1)))
	}
	return point
}

// dampingHistory remembers a target on whole frames, since each damped frame looks back over many.
type dampingHistory struct {
	// runs holds the samples of runLength frames each. Looking back stays for long in the one used last.
	runs map[int]*run
	last *run
}

// dampingSample is a target on one frame.
type dampingSample struct {
	// arrival is where its motion from the frame before ends. That is the point, unless it teleports.
	point, arrival mgl64.Vec3
	// seconds is the damping, rate λ for the frame that follows, and kept the fraction of a lag that outlasts it.
	seconds, rate, kept float64
	lag                 doc.Optional[mgl64.Vec3]
	known               bool
}

type run struct {
	number  int
	samples [runLength]dampingSample
}

const runLength = 64

// maxSamples bounds a damping history's memory.
const maxSamples = 1 << 16

// lag returns how far the aim is behind the target on a whole frame.
func (t *dampingHistory) lag(p *Poser, r *rig, frame int) (lag mgl64.Vec3) {
	own := t.at(p, r, frame)
	if own.lag.Set {
		return own.lag.Value
	}
	oldest := max(frame-maxSamples, 0) // a clock that is stopped forgets nothing
	for later, left := own, 1.0; frame > oldest && left > forgotten; frame-- {
		earlier := t.at(p, r, frame-1)
		lag = lag.Add(later.arrival.Sub(earlier.point).Mul(left * (1 - earlier.kept) / earlier.rate))
		later, left = earlier, left*earlier.kept
	}
	own.lag = doc.Some(lag)
	return lag
}

// at returns the sample of a frame from 0 on.
func (t *dampingHistory) at(p *Poser, r *rig, frame int) *dampingSample {
	if number := frame / runLength; t.last == nil || t.last.number != number {
		t.seekRun(number)
	}
	m := &t.last.samples[frame%runLength]
	if !m.known {
		*m = p.dampingSampleAt(r, float64(frame))
	}
	return m
}

func (p *Poser) dampingSampleAt(r *rig, frame float64) dampingSample {
	const minJump = 0.01 // centimetres
	justBefore, when := p.scene.lookBack(frame-rigs.Instant), p.scene.lookBack(frame)
	from := p.inScene(r.target, justBefore).Transform
	m := dampingSample{point: p.target(r, when).Origin, seconds: p.damping(r, when), known: true}
	m.rate = math.Log(100) / mgl64.Clamp(p.scene.program.Document().Rate.Frames(m.seconds), 0, maxSamples/5)
	m.rate *= p.dampingPace(r, frame)
	m.kept = math.Exp(-m.rate)
	// Only the binding or the offset teleports. A joint that pops between two clips is damped like any motion.
	var joint mgl64.Vec3
	if r.node != None {
		joint = p.nodeInModel(r.target, r.socket(), when).Col(3).Vec3()
	}
	m.arrival = from.Point(joint).Add(p.offset(r, justBefore))
	if m.arrival.Sub(m.point).Len() < minJump {
		m.arrival = m.point
	}
	return m
}

// dampingPace returns how many frames the clock of a rig's damping advances from one frame to the next.
// It never quite stops, since the lag is divided by its rate.
func (p *Poser) dampingPace(r *rig, frame float64) float64 {
	if r.animation(rigs.TimeOffset) == nil {
		return 1
	}
	offset := func(frame float64) float64 { return p.number(r, rigs.TimeOffset, p.scene.lookBack(frame)) }
	return max(1+p.scene.program.Document().Rate.Frames(offset(frame+1)-offset(frame)), 1e-9)
}

func (t *dampingHistory) seekRun(number int) {
	t.last = t.runs[number]
	if t.last != nil {
		return
	}
	if t.runs == nil || len(t.runs) == maxSamples/runLength {
		t.runs = map[int]*run{}
	}
	t.last = &run{number: number}
	t.runs[number] = t.last
}

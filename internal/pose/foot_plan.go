package pose

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/sys/scalar"
)

// A foot's slip is the sum of all that it would slide while planted. The lock gives it a spot, which is fixed through
// each contact and eases to the next in the air, and moves it by the spot less the slip. A foot that would be left
// too far from the clips' takes one more step, as in turning on the spot or settling into an idle.

// Lengths are in leg lengths.
const (
	maxOffset = 0.9
	maxClimb  = 0.3
	maxTwist  = math.Pi / 2

	stepHeight  = 0.08
	stepSeconds = 0.3
	// stepLead is the fraction of a step at each end in which the foot only rises or falls.
	stepLead = 0.15

	// The hips are lowered, over crouchSeconds, rather than have a leg lock.
	maxCrouch     = 0.2
	crouchSeconds = 0.15
)

// footPlan is one foot through a section of a lock.
type footPlan struct {
	legs    *character.Legs
	samples []footSample
	foot    int
	// stepSamples is the length of an added step, and stepping how far through one each sample is, or 0.
	stepSamples int
	stepping    []float64
	// slip is over the ground, and twist about the model's vertical.
	slip  []mgl64.Vec3
	twist []float64
}

// planStances returns the change of stance for each of the samples, which are some seconds apart.
func planStances(legs *character.Legs, samples []footSample, seconds float64) []character.Stance {
	var feet [2]footPlan
	for foot := range feet {
		feet[foot] = footPlan{legs: legs, samples: samples, foot: foot, stepping: make([]float64, len(samples))}
		feet[foot].stepSamples = max(int(math.Round(stepSeconds/seconds)), 2)
		feet[foot].measureTwist()
		feet[foot].measureSlip(make([]float64, len(samples)))
	}
	addSteps(&feet[0], &feet[1])
	stances := make([]character.Stance, len(samples))
	for foot := range feet {
		for i, move := range feet[foot].moves() {
			stances[i].Feet[foot] = move
		}
	}
	crouch(legs, samples, stances, max(int(math.Round(crouchSeconds/seconds/2)), 1))
	return stances
}

func (p *footPlan) measureTwist() {
	p.twist = make([]float64, len(p.samples))
	for i := 1; i < len(p.samples); i++ {
		p.twist[i] = p.twist[i-1]
		if before, now := &p.samples[i-1], &p.samples[i]; now.continues[p.foot] {
			back, _ := now.place.Inverse()
			from, to := back.Axes.Mul3(before.place.Axes).Mul3x1(before.feet[p.foot].Across), now.feet[p.foot].Across
			p.twist[i] += math.Atan2(from.Cross(to)[2], from.Vec2().Dot(to.Vec2()))
		}
	}
}

// measureSlip follows the point that the foot pivots on, once the foot has been given these yaws.
func (p *footPlan) measureSlip(yaws []float64) {
	p.slip = make([]mgl64.Vec3, len(p.samples))
	for i := 1; i < len(p.samples); i++ {
		p.slip[i] = p.slip[i-1]
		if !p.samples[i].continues[p.foot] {
			continue
		}
		onToes := p.legs.OnToes(&p.samples[i-1].feet[p.foot], &p.samples[i].feet[p.foot])
		pivot := func(i int) mgl64.Vec3 {
			f := &p.samples[i].feet[p.foot]
			at := f.Ankle.Add(character.Travel{Yaw: yaws[i]}.Rotate(f.Pivot(onToes).Sub(f.Ankle)))
			return p.samples[i].place.Point(at.Vec2().Vec3(0)) // its height is the clips' to say
		}
		p.slip[i] = p.slip[i].Add(pivot(i).Sub(pivot(i - 1)))
	}
}

func (p *footPlan) down(i int) bool { return p.samples[i].planted[p.foot] && p.stepping[i] == 0 }

// contactEnd returns the last sample of the contact that goes on from one, but none after a limit.
func (p *footPlan) contactEnd(i, limit int) int {
	for i < min(limit, len(p.samples)-1) && p.down(i+1) {
		i++
	}
	return i
}

// pinned reports whether a contact is so near the start or the end of the section that it must be the clips' own there.
func (p *footPlan) pinned(first, last int) (start, end bool) {
	return first < p.stepSamples/2, last >= len(p.samples)-p.stepSamples/2
}

// moves returns what holds the foot on each sample, in the model's space.
func (p *footPlan) moves() []character.Travel {
	yaws := p.hold(func(i int) float64 { return p.twist[i] })
	p.measureSlip(yaws)
	moves := make([]character.Travel, len(p.samples))
	for axis := range 3 {
		for i, offset := range p.hold(func(i int) float64 { return p.slip[i][axis] }) {
			moves[i].Offset[axis] = offset
		}
	}
	for i := range moves {
		back, _ := p.samples[i].place.Inverse()
		offset, rise := back.Axes.Mul3x1(moves[i].Offset), math.Sin(math.Pi*p.stepping[i])
		// A binding that is flung about takes its feet along.
		offset[2] = mgl64.Clamp(offset[2], -maxClimb*p.legs.Length, maxClimb*p.legs.Length)
		offset = offset.Mul(min(maxOffset*p.legs.Length/offset.Len(), 1))
		// A blend of two stances sinks a foot, and a step must clear the floor.
		sunk := max(p.samples[i].floor-p.samples[i].feet[p.foot].Lift(), 0) * taper(i, len(moves), p.stepSamples/2)
		offset[2] += stepHeight*p.legs.Length*rise*rise + sunk
		moves[i] = character.Travel{}
		if vectors.Finite(offset) { // or else the binding is scaled to nothing
			moves[i] = character.Travel{Offset: offset, Yaw: mgl64.Clamp(yaws[i], -maxTwist, maxTwist)}
		}
	}
	return moves
}

// hold returns, for one component of the slip, the spot less the slip on each sample.
func (p *footPlan) hold(slip func(i int) float64) []float64 {
	end := len(p.samples) - 1
	spots, lifted := make([]float64, len(p.samples)), 0
	spots[end] = slip(end)
	for first := 0; first <= end; first++ {
		if !p.down(first) {
			continue
		}
		last := p.contactEnd(first, end)
		from, to := p.spot(slip, first, last)
		for i := first; i <= last; i++ {
			spots[i] = from + (to-from)*float64(i-first)/float64(max(last-first, 1))
		}
		p.swing(spots, lifted, first)
		lifted, first = last, last
	}
	p.swing(spots, lifted, end)
	for i := range spots {
		spots[i] -= slip(i)
	}
	return spots
}

// spot returns that of a contact at its two ends. They differ only where both are pinned, and no step was possible.
func (p *footPlan) spot(slip func(i int) float64, first, last int) (from, to float64) {
	low, high := slip(first), slip(last)
	switch start, end := p.pinned(first, last); {
	case start && end:
		return low, high
	case start:
		return low, low
	case end:
		return high, high
	}
	for i := first; i <= last; i++ {
		low, high = min(low, slip(i)), max(high, slip(i))
	}
	return (low + high) / 2, (low + high) / 2
}

// swing eases the spot between two samples by the distance that the foot covers, so that it waits while a walk does.
func (p *footPlan) swing(spots []float64, from, to int) {
	const idling = 1e-3 // centimetres in a sample, for a foot that covers none
	covered := make([]float64, to-from+1)
	for i := from + 1; i <= to; i++ {
		now, before := &p.samples[i], &p.samples[i-1]
		distance := idling + now.feet[p.foot].Ankle.Sub(before.feet[p.foot].Ankle).Len()
		if through := max(p.stepping[i], p.stepping[i-1]); through > 0 {
			distance = 0
			if p.stepping[i-1] > stepLead && p.stepping[i] > 0 && through < 1-stepLead || p.stepSamples < 6 {
				distance = p.legs.Length / float64(p.stepSamples)
			}
		}
		covered[i-from] = covered[i-from-1] + distance
	}
	for i := from + 1; i < to; i++ {
		spots[i] = spots[from] + (spots[to]-spots[from])*scalar.Smoothstep(covered[i-from]/covered[to-from])
	}
}

// crouch lowers the hips as far as the moved feet need. Widening that before blurring it keeps the whole of each peak.
func crouch(legs *character.Legs, samples []footSample, stances []character.Stance, radius int) {
	needs := make([]float64, len(samples))
	for i := range samples {
		for foot, f := range samples[i].feet {
			longest := f.LongestSpan()
			leg := f.Hip.Sub(f.Ankle.Add(stances[i].Feet[foot].Offset))
			need := leg[2] - math.Sqrt(max(longest*longest-leg.Vec2().LenSqr(), 0))
			needs[i] = max(needs[i], min(need, maxCrouch*legs.Length))
		}
	}
	mean := func(window []float64) (sum float64) {
		for _, v := range window {
			sum += v
		}
		return sum / float64(len(window))
	}
	for i, need := range filter(filter(filter(needs, 2*radius, slices.Max), radius, mean), radius, mean) {
		stances[i].Crouch = need * taper(i, len(samples), 2*radius)
	}
}

// taper eases from 1 to 0 over the first and the last few of a section's samples.
func taper(i, count, few int) float64 {
	return scalar.Smoothstep(scalar.Unit(float64(min(i, count-1-i)) / float64(few)))
}

// filter returns a function of the values within a radius of each.
func filter(values []float64, radius int, of func([]float64) float64) []float64 {
	out := make([]float64, len(values))
	for i := range out {
		out[i] = of(values[max(i-radius, 0):min(i+radius+1, len(values))])
	}
	return out
}

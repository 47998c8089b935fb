package character

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Gait is how an animation covers the ground.
type Gait struct {
	// Velocity is in the model's space, in centimetres a second.
	Velocity mgl64.Vec2
	// Travels is set if it comes from root motion, and not from planted feet.
	Travels bool
	// Cycle is set if the feet step in turn and end as they began, as in a walk or a run.
	Cycle bool
}

const (
	// minGroundSpeed is in leg lengths a second, and minTravelSpeed in centimetres a second.
	minGroundSpeed = 0.15
	minTravelSpeed = 1
	// contactHeight is the fraction of a foot's lift within which it is on the ground.
	contactHeight = 0.15
	// Under minRunSpeed, in leg lengths a second, a foot is on the ground for at least minSupport of the time. A swimmer's is not.
	minRunSpeed = 1.5
	minSupport  = 0.8
	// maxSeam is how far a foot may end from where it began in a cycle, in leg lengths.
	maxSeam = 0.25

	gaitSamplesPerSecond = 120
	minGaitSamples       = 60
	maxGaitSamples       = 2400
)

var (
	errNoSteps = errors.New("its feet take no steps over the ground")
	errNoFeet  = errors.New("it has no root motion, and the model has no feet to measure")
)

// Gait returns that of the part of the animation from in to out, or why it has none. It is measured once.
func (a *Animation) Gait(in, out float64) (Gait, error) {
	type result struct {
		gait Gait
		err  error
	}
	measure := func(part [2]float64) result {
		known, found := a.gaits.Load(part)
		if !found {
			gait, err := a.measureGait(part[0], part[1])
			known = result{gait, err}
			a.gaits.Store(part, known)
		}
		return known.(result)
	}
	// A part of a cycle may hold too few steps to measure, and has the speed of the whole.
	r := measure([2]float64{a.FirstKey(), a.Length})
	if !r.gait.Cycle {
		r = measure([2]float64{max(in, a.FirstKey()), min(out, a.Length)})
	}
	return r.gait, r.err
}

func (a *Animation) measureGait(in, out float64) (Gait, error) {
	if !(out > in) {
		return Gait{}, errNoSteps
	}
	var travel mgl64.Vec2
	root := a.RootMotion(in, out, true)
	if root != nil {
		travel = root.At(in).Inverse().Then(root.At(out)).Offset.Vec2().Mul(1 / (out - in))
	}
	travels := travel.Len() > minTravelSpeed
	legs := a.model.Legs()
	if legs == nil {
		if !travels {
			return Gait{}, errNoFeet
		}
		return Gait{Velocity: travel, Travels: true}, nil
	}
	feet := a.footPaths(in, out, root)
	velocity, steps := groundVelocity(feet, out-in)
	steps = steps && velocity.Len() > minGroundSpeed*legs.Length
	steps = steps && (velocity.Len() > minRunSpeed*legs.Length || supported(feet) > minSupport)
	cycle := steps && max(feet[0].seam().Len(), feet[1].seam().Len()) < maxSeam*legs.Length
	// Hips also travel in sitting down and in a fall, but leave the feet behind.
	way := travel.Mul(out - in)
	keepsUp := func(f footPath) bool { return f.seam().Vec2().Dot(way) > -way.LenSqr()/2 }
	goesAlong := (cycle || way.Len() > legs.Length) && keepsUp(feet[0]) && keepsUp(feet[1])
	switch {
	case travels && (!root.FromHips() || goesAlong) && (!cycle || travel.Len() > velocity.Len()/2):
		return Gait{Velocity: travel, Travels: true, Cycle: cycle}, nil
	case cycle || steps && !travels:
		return Gait{Velocity: velocity, Travels: travels, Cycle: cycle}, nil
	}
	return Gait{}, errNoSteps
}

// footPath holds a foot at even times.
type footPath []Foot

// footPaths samples both feet of a humanoid, with any root motion taken out.
func (a *Animation) footPaths(in, out float64, root *RootMotion) (feet [2]footPath) {
	var pose Pose
	count := int(mgl64.Clamp((out-in)*gaitSamplesPerSecond, minGaitSamples, maxGaitSamples))
	for i := range count + 1 {
		seconds := in + (out-in)*float64(i)/float64(count)
		a.Sample(seconds, &pose)
		if root != nil {
			root.Remove(seconds, &pose)
		}
		for side, foot := range a.model.Legs().Feet(&pose) {
			feet[side] = append(feet[side], foot)
		}
	}
	return feet
}

// seam returns how far from its start the ankle ends.
func (f footPath) seam() mgl64.Vec3 { return f[len(f)-1].Ankle.Sub(f[0].Ankle) }

// lifts returns the least and the greatest height of the foot.
func (f footPath) lifts() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range f {
		low, high = min(low, f[i].Lift()), max(high, f[i].Lift())
	}
	return low, high
}

// grounded says of each step between samples whether the foot spends it near its lowest.
func (f footPath) grounded() []bool {
	low, high := f.lifts()
	grounded := make([]bool, len(f)-1)
	for i := range grounded {
		grounded[i] = max(f[i].Lift(), f[i+1].Lift())-low <= contactHeight*(high-low)
	}
	return grounded
}

// supported returns the fraction of the time for which either foot is on the ground.
func supported(feet [2]footPath) (fraction float64) {
	left, right := feet[0].grounded(), feet[1].grounded()
	for i := range left {
		if left[i] || right[i] {
			fraction += 1 / float64(len(left))
		}
	}
	return fraction
}

// contacts returns the velocity of the foot on each step between samples that it spends on the ground.
func (f footPath) contacts(seconds float64) (velocities []mgl64.Vec2) {
	for i, grounded := range f.grounded() {
		if grounded {
			onToes := f[i].toesLift+f[i+1].toesLift < f[i].ankleLift+f[i+1].ankleLift
			velocities = append(velocities, f[i+1].Pivot(onToes).Sub(f[i].Pivot(onToes)).Vec2().Mul(float64(len(f)-1)/seconds))
		}
	}
	return velocities
}

// groundVelocity returns the velocity at which the planted feet are most nearly still, and whether both agree on it.
func groundVelocity(feet [2]footPath, seconds float64) (velocity mgl64.Vec2, steps bool) {
	contacts := [2][]mgl64.Vec2{feet[0].contacts(seconds), feet[1].contacts(seconds)}
	if len(contacts[0]) == 0 || len(contacts[1]) == 0 {
		return velocity, false
	}
	// The median leaves out the moments when a foot lands and lifts.
	all := slices.Concat(contacts[0], contacts[1])
	for axis := range velocity {
		values := make([]float64, len(all))
		for i, v := range all {
			values[i] = v[axis]
		}
		slices.Sort(values)
		velocity[axis] = -values[len(values)/2]
	}
	for _, foot := range contacts {
		agreeing := 0
		for _, v := range foot {
			if v.Add(velocity).Len() < 0.6*velocity.Len() {
				agreeing++
			}
		}
		if 2*agreeing < len(foot) {
			return velocity, false
		}
	}
	return velocity, true
}

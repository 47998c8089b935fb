package character

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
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
	skeleton := a.model.Roles()
	if skeleton.Node(humanoid.LeftFoot) == None || skeleton.Node(humanoid.RightFoot) == None {
		if !travels {
			return Gait{}, errNoFeet
		}
		return Gait{Velocity: travel, Travels: true}, nil
	}
	feet := a.footPaths(in, out, root)
	velocity, steps := groundVelocity(feet, out-in)
	steps = steps && velocity.Len() > minGroundSpeed*skeleton.LegLength
	cycle := steps && max(feet[0].seam().Len(), feet[1].seam().Len()) < maxSeam*skeleton.LegLength
	// Hips also travel in sitting down and in a fall, but leave the feet behind.
	way := travel.Mul(out - in)
	keepsUp := func(f footPath) bool { return f.seam().Vec2().Dot(way) > -way.LenSqr()/2 }
	goesAlong := (cycle || way.Len() > skeleton.LegLength) && keepsUp(feet[0]) && keepsUp(feet[1])
	switch {
	case travels && (!root.FromHips() || goesAlong) && (!cycle || travel.Len() > velocity.Len()/2):
		return Gait{Velocity: travel, Travels: true, Cycle: cycle}, nil
	case cycle || steps && !travels:
		return Gait{Velocity: velocity, Travels: travels, Cycle: cycle}, nil
	}
	return Gait{}, errNoSteps
}

// footPath holds the locations of a foot's ankle and of its toes, at even times. Heights count from where each rests.
type footPath [2][]mgl64.Vec3

// footPaths samples both feet, with the root motion taken out.
func (a *Animation) footPaths(in, out float64, root *RootMotion) (feet [2]footPath) {
	var pose Pose
	skeleton := a.model.Roles()
	count := int(mgl64.Clamp((out-in)*gaitSamplesPerSecond, minGaitSamples, maxGaitSamples))
	for i := range count + 1 {
		seconds := in + (out-in)*float64(i)/float64(count)
		a.Sample(seconds, &pose)
		if root != nil {
			root.Remove(seconds, &pose)
		}
		for foot, side := range humanoid.Sides {
			for joint, role := range [2]humanoid.Role{humanoid.LeftFoot.On(side), humanoid.LeftToes.On(side)} {
				if skeleton.Node(role) == None {
					role = role.Parent()
				}
				at := a.model.Matrix(&pose, skeleton.Node(role)).Col(3).Vec3()
				at[2] -= a.model.Matrix(&a.model.rest, skeleton.Node(role)).Col(3).Z()
				feet[foot][joint] = append(feet[foot][joint], at)
			}
		}
	}
	return feet
}

// seam returns how far from its start the ankle ends.
func (f footPath) seam() mgl64.Vec3 { return f[0][len(f[0])-1].Sub(f[0][0]) }

// contacts returns the velocity of the foot on each step between samples that it spends on the ground.
func (f footPath) contacts(seconds float64) (velocities []mgl64.Vec2) {
	steps := len(f[0]) - 1
	floor := math.Inf(1)
	for _, path := range f {
		for _, at := range path {
			floor = min(floor, at[2])
		}
	}
	height := func(joint, i int) float64 { return max(f[joint][i][2], f[joint][i+1][2]) - floor }
	lift := 0.0
	for i := range steps {
		lift = max(lift, min(height(0, i), height(1, i)))
	}
	for i := range steps {
		pivot := 0
		if height(1, i) < height(0, i) {
			pivot = 1
		}
		if height(pivot, i) <= contactHeight*lift {
			velocities = append(velocities, f[pivot][i+1].Sub(f[pivot][i]).Vec2().Mul(float64(steps)/seconds))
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

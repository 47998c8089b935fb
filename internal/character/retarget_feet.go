package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// Legs that point as the source's put the feet elsewhere when the thighs, hips or feet have other proportions.
// While the source's foot is planted, the target's is made to move no more than that one does.

const (
	// A foot is planted when it is this low, in leg lengths, or this slow, in leg lengths a second.
	plantedHeight = 0.05
	plantedSpeed  = 0.05
	// releaseSeconds is how long a lifted foot takes to lose its correction.
	releaseSeconds = 0.2
	// maxCorrection, in leg lengths, keeps a shuffle on the spot from crossing the legs. One under easyCorrection hardly shows.
	maxCorrection  = 0.5
	easyCorrection = 0.22
	// Rather than rotate a bone more than maxDeviation degrees from the source's, a foot slips by up to maxSlip centimetres.
	maxDeviation = 8.5
	maxSlip      = 1.2
)

// footSample is one foot at one key time.
type footSample struct {
	// source and target are the ankle and the toes, with heights that count from where those rest.
	source, target [2]mgl64.Vec3
	planted        bool
	// correction moves the target's foot, and weight says how far it applies.
	correction mgl64.Vec3
	weight     float64
}

func (r *retargeter) sampleFoot(side humanoid.Side) (s footSample) {
	for i, role := range [2]humanoid.Role{humanoid.LeftFoot.On(side), humanoid.LeftToes.On(side)} {
		if r.from.Node(role) == None || r.to.Node(role) == None {
			role = role.Parent()
		}
		s.source[i], s.target[i] = r.sourcePosition(role), r.joint(role).position
		theirs, ours := r.scale*r.source.standing(role)[2], r.target.standing(role)[2]
		lift := aboveFloor(s.source[i][2], theirs, ours) - ours
		s.source[i][2] = max(lift-r.lowered, min(lift, 0))
		s.target[i][2] -= ours
	}
	return s
}

// rise returns how far the target's foot must rise to be as high as the source's.
func (s *footSample) rise() float64 {
	return min(s.source[0][2], s.source[1][2]) - min(s.target[0][2], s.target[1][2])
}

// moves returns how the two feet move on the way to the next sample, at the joint that the source's
// pivots on: the lower one, or the slower where their heights differ by less than flat.
func (s *footSample) moves(next *footSample, flat float64) (source, target mgl64.Vec3) {
	toesAbove := s.source[1][2] - s.source[0][2] + next.source[1][2] - next.source[0][2]
	toesSlower := next.source[1].Sub(s.source[1]).Len() < next.source[0].Sub(s.source[0]).Len()
	pivot := 0
	if toesAbove < -flat || toesAbove < flat && toesSlower {
		pivot = 1
	}
	return next.source[pivot].Sub(s.source[pivot]).Vec2().Vec3(0), next.target[pivot].Sub(s.target[pivot]).Vec2().Vec3(0)
}

// footTrack is one foot through an animation. In a loop, the last sample is the first again.
type footTrack struct {
	times   []float32
	samples []footSample
	loops   bool
	leg     float64
	// groundVelocity is that of a walk on the spot, in the target's space.
	groundVelocity mgl64.Vec3
}

// plan sets the corrections and their weights.
func (t *footTrack) plan() {
	for i := range t.samples {
		s, before, after := &t.samples[i], max(i-1, 0), min(i+1, len(t.samples)-1)
		moved := t.samples[after].source[0].Sub(t.samples[before].source[0]).Len()
		low := min(s.source[0][2], s.source[1][2]) < plantedHeight*t.leg
		sunk := min(s.target[0][2], s.target[1][2]) < 0
		s.planted = low || sunk || moved < plantedSpeed*t.leg*float64(t.times[after]-t.times[before])
	}
	for _, contact := range t.contacts() {
		t.hold(contact)
	}
	t.release()
}

// contacts returns the runs of planted samples. In a loop, one may run over the end.
func (t *footTrack) contacts() (runs [][]int) {
	for i, s := range t.samples {
		if s.planted && (i == 0 || !t.samples[i-1].planted) {
			runs = append(runs, nil)
		}
		if s.planted {
			runs[len(runs)-1] = append(runs[len(runs)-1], i)
		}
	}
	if last := len(runs) - 1; t.loops && last > 0 && t.samples[0].planted && t.samples[len(t.samples)-1].planted {
		runs[0], runs = append(runs[last], runs[0]...), runs[:last]
	}
	return runs
}

// hold makes the foot follow the source's through a contact, from the spot that needs the least correction.
// While the source's slides, it may slide as fast another way, to be rid of a correction that has grown large.
func (t *footTrack) hold(contact []int) {
	slips := make([]mgl64.Vec3, len(contact))
	for n := 1; n < len(contact); n++ {
		slips[n] = slips[n-1]
		if i := contact[n]; i > 0 {
			source, target := t.samples[i-1].moves(&t.samples[i], 0.01*t.leg)
			ground := t.groundVelocity.Mul(float64(t.times[i] - t.times[i-1]))
			source, target = source.Add(ground), target.Add(ground)
			eased := atMost(slips[n].Add(source).Sub(target), easyCorrection*t.leg)
			slips[n] = slips[n].Add(atMost(target.Add(eased).Sub(slips[n]), source.Len())).Sub(target)
		}
	}
	low, high := slips[0], slips[0]
	for n := range slips {
		if last := len(slips) - 1; t.loops && n > 0 && len(contact) == len(t.samples) {
			slips[n] = slips[n].Sub(slips[last].Mul(float64(n) / float64(last))) // so that it ends as it starts
		}
		for axis := range low {
			low[axis], high[axis] = min(low[axis], slips[n][axis]), max(high[axis], slips[n][axis])
		}
	}
	for n, i := range contact {
		s := &t.samples[i]
		s.correction, s.weight = atMost(slips[n].Sub(low.Add(high).Mul(0.5)), maxCorrection*t.leg), 1
		s.correction[2] = s.rise()
	}
}

// atMost shortens a vector to a length.
func atMost(v mgl64.Vec3, length float64) mgl64.Vec3 {
	if v.Len() > length {
		return v.Mul(length / v.Len())
	}
	return v
}

// release eases the correction of a lifted foot out of one contact and into the next.
func (t *footTrack) release() {
	count, period := len(t.samples), float64(t.times[len(t.times)-1]-t.times[0])
	passes := 1
	if t.loops {
		passes = 2
	}
	type contact struct {
		seconds    float64
		correction mgl64.Vec3
	}
	// nearest holds, for each sample, the time to the contact before it and to the one after it.
	var nearest [2][]contact
	for direction, sign := range [2]float64{1, -1} {
		nearest[direction] = make([]contact, count)
		last := contact{seconds: math.Inf(-1)}
		for step := range passes * count {
			i := [2]int{step % count, count - 1 - step%count}[direction]
			now := sign*float64(t.times[i]) + float64(step/count)*period
			if t.samples[i].planted {
				last = contact{now, t.samples[i].correction}
			}
			nearest[direction][i] = contact{now - last.seconds, last.correction}
		}
	}
	ease := func(x float64) float64 { return x * x * (3 - 2*x) }
	for i := range t.samples {
		s, before, after := &t.samples[i], nearest[0][i], nearest[1][i]
		if s.planted {
			continue
		}
		span := min(releaseSeconds, before.seconds+after.seconds)
		out, in := ease(max(0, 1-before.seconds/span)), ease(max(0, 1-after.seconds/span))
		if out+in > 0 {
			s.correction, s.weight = before.correction.Mul(out).Add(after.correction.Mul(in)).Mul(1/(out+in)), min(1, out+in)
			s.correction[2] = s.rise()
		}
	}
}

// plant applies the corrections of both feet. The hips take the part of them that rotates the legs least, and IK the rest.
func (r *retargeter) plant(feet [2]*footSample) {
	const hipsStiffness, seatStiffness = 0.05, 100
	stiffness, pull := mgl64.Ident3().Mul(hipsStiffness), mgl64.Vec3{}
	stiffness[8] += seatStiffness * r.lowered / r.to.LegLength // hips that are on the floor stay there
	for i, side := range humanoid.Sides {
		k := r.legStiffness(side).Mul(feet[i].weight * feet[i].weight)
		stiffness, pull = stiffness.Add(k), pull.Add(k.Mul3x1(feet[i].correction))
	}
	shift := stiffness.Inv().Mul3x1(pull)
	r.moveHips(shift)
	for i, side := range humanoid.Sides {
		if feet[i].weight > 0 {
			r.moveFoot(side, feet[i].correction.Sub(shift).Mul(feet[i].weight), feet[i].weight)
		}
	}
	r.update()
}

func (r *retargeter) legBones(side humanoid.Side) (thigh, shin mgl64.Vec3) {
	knee := r.joint(humanoid.LeftLowerLeg.On(side)).position
	return knee.Sub(r.joint(humanoid.LeftUpperLeg.On(side)).position), r.joint(humanoid.LeftFoot.On(side)).position.Sub(knee)
}

// legStiffness returns the square of how far a leg's bones rotate for a move of its foot, which is most along a straight leg.
func (r *retargeter) legStiffness(side humanoid.Side) mgl64.Mat3 {
	thigh, shin := r.legBones(side)
	leg, length := thigh.Add(shin), thigh.Len()+shin.Len()
	reach := max(leg.Len()/length, 0.3)
	along := leg.Mul(1 / max(leg.Len(), 1e-9))
	return mgl64.Ident3().Mul(1 / (reach * reach)).Add(along.OuterProd3(along).Mul(1 / max(1-reach*reach, 0.01)))
}

// moveFoot moves a foot by IK, and keeps its rotation. The less its weight, the more of the move it may give up.
func (r *retargeter) moveFoot(side humanoid.Side, by mgl64.Vec3, weight float64) {
	thigh, shin := r.legBones(side)
	deviation := func(q mgl64.Quat, bone mgl64.Vec3) float64 {
		return mgl64.RadToDeg(math.Acos(min(1, q.Rotate(bone).Dot(bone)/bone.LenSqr())))
	}
	low, high := weight*max(0, 1-maxSlip/by.Len()), 1.0
	for range 12 {
		middle := (low + high) / 2
		if upper, lower := r.solveLeg(side, by.Mul(middle)); max(deviation(upper, thigh), deviation(lower, shin)) > maxDeviation {
			high = middle
		} else {
			low = middle
		}
	}
	upper, lower := r.joint(humanoid.LeftUpperLeg.On(side)), r.joint(humanoid.LeftLowerLeg.On(side))
	ofThigh, ofShin := r.solveLeg(side, by.Mul(high))
	upper.rotation, lower.rotation = ofThigh.Mul(upper.rotation), ofShin.Mul(lower.rotation)
}

// solveLeg returns the rotations that bend the knee about its hinge and swing the leg, to move the foot as far as it reaches.
func (r *retargeter) solveLeg(side humanoid.Side, by mgl64.Vec3) (ofThigh, ofShin mgl64.Quat) {
	upper := r.joint(humanoid.LeftUpperLeg.On(side))
	thigh, shin := r.legBones(side)
	goal := thigh.Add(shin).Add(by)
	hinge := upper.rotation.Mul(r.to.FromTPose(humanoid.LeftUpperLeg.On(side))).Rotate(mgl64.Vec3{0, 1, 0})
	hinge = hinge.Mul(0.1 * thigh.Len() * shin.Len()).Add(thigh.Cross(shin)).Normalize()

	// After a rotation by x about the hinge, thigh · shin is fixed + a cos x + b sin x.
	fixed := thigh.Dot(hinge) * shin.Dot(hinge)
	a, b := thigh.Dot(shin)-fixed, thigh.Dot(hinge.Cross(shin))
	cos := ((goal.LenSqr()-thigh.LenSqr()-shin.LenSqr())/2 - fixed) / math.Hypot(a, b)
	if math.IsNaN(cos) {
		return mgl64.QuatIdent(), mgl64.QuatIdent()
	}
	bend := mgl64.QuatRotate(math.Atan2(b, a)+math.Acos(mgl64.Clamp(cos, -1, 1)), hinge)
	swing := humanoid.Swing(thigh.Add(bend.Rotate(shin)), goal)
	return swing, swing.Mul(bend)
}

package pose

import "math"

// A strain measures how awkward it is to hold a foot away from where the clips have it. At 1 it takes a step, if
// the other foot is down, and at urgentStrain it does in any case. These are what make a strain of 1, in leg lengths.
const (
	easySlip = 0.5
	// easyOverreach counts from the foot's own distance from the hip over the ground, or from easyStride if that is more.
	easyOverreach = 0.1
	easyStride    = 0.3
	easyTwist     = 35 * math.Pi / 180

	urgentStrain     = 2
	negligibleStrain = 0.02
)

// strain returns that on sample i of a foot that is held where the clips have it on another.
func (p *footPlan) strain(anchor, i int) float64 {
	s := &p.samples[i]
	leg, offset := p.legs.Length*s.place.Axes.Col(0).Len(), p.slip[anchor].Sub(p.slip[i])
	own := s.place.Axes.Mul3x1(s.feet[p.foot].Ankle.Sub(s.feet[p.foot].Hip))
	overreach := own.Add(offset).Vec2().Len() - max(own.Vec2().Len(), easyStride*leg)
	return max(offset.Len()/(easySlip*leg), overreach/(easyOverreach*leg), math.Abs(p.twist[anchor]-p.twist[i])/easyTwist)
}

// stepper looks through one foot's contacts, in order, for where it should step.
type stepper struct {
	*footPlan
	other *footPlan
	// landed is the first sample of the current contact, and last the one on which it would end with no step.
	landed, last int
	// due is the sample that a step must reach for the foot to end the section where the clips have it, or None.
	due int
}

// addSteps goes through the section, and has the foot step that needs it more.
func addSteps(left, right *footPlan) {
	feet := [2]stepper{{footPlan: left, other: right, last: None}, {footPlan: right, other: left, last: None}}
	for i := range len(left.samples) - left.stepSamples {
		neediest, needs := 0, [2]float64{feet[0].need(i), feet[1].need(i)}
		if needs[1] > needs[0] {
			neediest = 1
		}
		if needs[neediest] > 0 {
			feet[neediest].step(i)
		}
	}
}

func (s *stepper) step(i int) {
	for j := 1; j < s.stepSamples; j++ {
		s.stepping[i+j] = float64(j) / float64(s.stepSamples)
	}
	s.last = i
}

// land starts a contact.
func (s *stepper) land(i int) {
	s.landed, s.last, s.due = i, s.contactEnd(i, len(s.samples)), None
	start, end := s.pinned(s.landed, s.last)
	if !end {
		return
	}
	limit := 1.0
	if whole := s.strain(s.last, i); start {
		limit = min(max(whole/2, negligibleStrain), 1)
	}
	for j := i; j <= s.last; j++ {
		if s.strain(s.last, j) > limit {
			s.due = j
		}
	}
}

// need returns how much the foot should step from a sample, or 0 if it should not.
func (s *stepper) need(i int) float64 {
	if !s.down(i) {
		return 0
	}
	if i > s.last {
		s.land(i)
	}
	start, end := s.pinned(s.landed, s.last)
	if end && s.due == None || !start && i < s.landed+s.stepSamples/3 {
		return 0
	}
	strain := func(at int) float64 {
		if start {
			return s.strain(s.landed, at)
		}
		return s.strain(s.landed, at) / 2 // it lands so as to take half at each end
	}
	ahead := min(i+s.stepSamples, s.last)
	supported := s.other.down(i) && s.other.contactEnd(i, ahead) == ahead
	if supported && (strain(ahead) > 1 || s.due != None && s.due <= ahead) || strain((i+ahead)/2) > urgentStrain {
		return 1 + strain(ahead)
	}
	return 0
}

package builtin

import "math"

// Idle and the walks loop. The others start and end as Idle starts.
var clips = []clip{
	{"Idle", 90, idle},
	{"Walk", 30, walk},
	{"WalkForward", 30, func(b *build, phase float64) pose {
		s := walk(b, phase)
		s[travel] = stride * phase
		return s
	}},
	{"Strike", 36, keyed(
		key{0.33, controls{shiftZ: -0.05, shiftY: -0.04, hipTwist: -14, twist: -24, lean: -8,
			right.control(armSwing): 140, right.control(armSpread): 24, right.control(elbow): 62, right.control(wrist): 10,
			armSwing: 40, elbow: 60, stepZ: 0.12, stepY: 0.05}},
		key{0.5, lunge(62, 14, 55)},
		key{0.66, lunge(38, 12, 58)},
		key{0.84, controls{shiftZ: 0.06, shiftY: -0.04, lean: 8, right.control(armSwing): 20, stepZ: 0.2, stepY: 0.05}},
	)},
	{"Hit", 24, keyed(
		key{0.18, controls{shiftZ: -0.08, shiftY: -0.03, lean: -24, nod: -26, twist: 12, armSwing: 34, armSpread: 26, elbow: 50,
			right.control(armSwing): 22, right.control(armSpread): 32, right.control(elbow): 45,
			right.control(stepZ): -0.18, right.control(stepY): 0.06}},
		key{0.48, controls{shiftZ: -0.15, shiftY: -0.09, lean: 20, nod: 22, armSwing: 24, elbow: 85, armSpread: 0,
			right.control(armSpread): 20, right.control(stepZ): -0.32}},
		key{0.76, controls{shiftZ: -0.06, shiftY: -0.04, lean: 10, nod: 8, elbow: 45, right.control(stepZ): -0.18,
			right.control(stepY): 0.04}},
	)},
	{"Give", 48, keyed(key{0.38, reach}, key{0.62, reach})},
}

// controls are the settings in which a pose differs from standing.
type controls map[control]float64

var reach = controls{shiftZ: 0.04, hipTwist: 6, twist: 14, lean: 10, nod: 10, armSwing: -10,
	right.control(armSwing): 58, right.control(armSpread): -6, right.control(elbow): 22, right.control(wrist): 0}

func lunge(swing, bend, tip float64) controls {
	return controls{shiftZ: 0.17, shiftY: -0.11, hipTwist: 8, twist: 22, lean: 22,
		right.control(armSwing): swing + 22, right.control(armSpread): 4, right.control(elbow): bend, right.control(wrist): tip,
		armSwing: -28, armSpread: 20, elbow: 45, stepZ: 0.42}
}

func standing() (s pose) {
	s[shiftY] = -0.012
	s[lean] = 2
	for _, side := range []side{left, right} {
		s[side.control(armSpread)], s[side.control(elbow)], s[side.control(wrist)] = 6, 18, 28
		s[side.control(stepZ)] = 0.04 * float64(side.sign())
	}
	return s
}

func idle(_ *build, phase float64) pose {
	s := standing()
	breath, sway := (1-math.Cos(2*math.Pi*phase))/2, math.Sin(2*math.Pi*phase)
	s[shiftY] -= 0.008 * breath
	s[shiftX], s[twist], s[nod] = 0.012*sway, 2.5*sway, 2*breath
	s[lean] += 2 * breath
	for _, side := range []side{left, right} {
		s[side.control(elbow)] += 5 * breath
		s[side.control(armSpread)] += 1.5 * breath
	}
	return s
}

// stride is how far two steps go, in metres; planted is the fraction of that time for which a foot is on the ground.
const stride, planted = 1.2, 0.58

func walk(b *build, phase float64) pose {
	s := standing()
	sin, cos := math.Sincos(2 * math.Pi * phase)
	s[shiftY] = -0.034 - 0.020*math.Cos(4*math.Pi*(phase-0.03))
	s[shiftX], s[hipTwist], s[twist], s[lean] = 0.016*sin, -7*cos, 13*cos, 5
	for _, side := range []side{left, right} {
		swing := -cos * float64(side.sign())
		s[side.control(armSwing)], s[side.control(elbow)] = 24*swing, 26+12*swing
		s[side.control(stepZ)], s[side.control(stepY)], s[side.control(heel)] = step(b, math.Mod(phase+float64(side)/2, 1))
	}
	return s
}

// step returns where an ankle is and how its foot tilts, at a phase from one footfall to the next.
func step(b *build, phase float64) (forward, up, tilt float64) {
	const front, push, land = 0.31, 32, -14
	if phase < planted {
		forward = front - stride*phase
		tilt = land*(1-ease(phase/0.1)) + push*ease((phase-0.36)/(planted-0.36))
	} else {
		swung := (phase - planted) / (1 - planted)
		forward, up = front-stride*planted*(1-ease(swung)), 0.06*math.Sin(math.Pi*swung)
		tilt = push + (land-push)*ease(swung)
	}
	// The foot rolls over its toes or its heel, which lifts the ankle and carries it along.
	pivot := [2]float64{b.restAt(toes)[2], b.restAt(foot)[1] - b.restAt(toes)[1]}
	if tilt < 0 {
		pivot = [2]float64{-0.07 * float64(b.scale(foot)[2]), b.restAt(foot)[1]}
	}
	pivot[0] /= b.legScale()
	pivot[1] /= b.legScale()
	sin, cos := math.Sincos(tilt * math.Pi / 180)
	return forward + pivot[0]*(1-cos) + pivot[1]*sin, up + pivot[0]*sin - pivot[1]*(1-cos), tilt
}

func ease(x float64) float64 {
	x = max(0, min(x, 1))
	return x * x * (3 - 2*x)
}

// key is a pose at a phase of a clip.
type key struct {
	phase    float64
	controls controls
}

func (k key) pose() pose {
	s := standing()
	for d, value := range k.controls {
		s[d] = value
	}
	return s
}

// keyed eases from standing through the keys, and back.
func keyed(keys ...key) func(*build, float64) pose {
	keys = append(append([]key{{phase: 0}}, keys...), key{phase: 1})
	return func(_ *build, phase float64) pose {
		next := 1
		for keys[next].phase < phase {
			next++
		}
		from, to := keys[next-1], keys[next]
		s, goal := from.pose(), to.pose()
		weight := ease((phase - from.phase) / (to.phase - from.phase))
		for d := range s {
			s[d] += (goal[d] - s[d]) * weight
		}
		return s
	}
}

package bake

import (
	"math"

	"cueline/doc"
	"cueline/engine/curve"
	"cueline/internal/model/euler"
	"cueline/internal/model/fit"
	"cueline/internal/model/gauge"
)

var (
	linear = doc.Spec{Mode: doc.ModeLinear}
	step   = doc.Spec{Mode: doc.ModeStep}
)

// judge compares what a runtime would play with what the editor shows.
type judge struct {
	gauge.Gauge
	// rotates says that values are rotators, and posed that only the poses that they stand for matter.
	rotates, posed bool
}

func asRotator(v doc.Channels) doc.Rotator { return doc.Rotator{Pitch: v[0], Yaw: v[1], Roll: v[2]} }

func angleBetween(a, b doc.Channels) float64 {
	return euler.Angle(euler.Quat(asRotator(a)), euler.Quat(asRotator(b)))
}

// miss holds each channel to its limit, and a rotator's three together to the cap on an angle.
func (j *judge) miss(got, want doc.Channels) gauge.Miss {
	m := j.Miss(&got, &want)
	if j.rotates && m.Within() && euler.Turn(asRotator(got), asRotator(want)) > j.Cap() {
		if angle := angleBetween(got, want); angle > j.Cap() {
			return gauge.Miss{Amount: angle, Ratio: angle / j.Cap()}
		}
	}
	return m
}

// seen is the miss that a viewer would see. Whole turns show as nothing, and near a
// pole two rotators far apart may be one pose.
func (j *judge) seen(got, want doc.Channels) gauge.Miss {
	m := j.miss(j.shortWay(want, got), want)
	if j.posed {
		angle := angleBetween(got, want)
		return gauge.Miss{Amount: angle, Ratio: min(m.Ratio, angle/max(j.Limit(0), j.Limit(1), j.Limit(2)))}
	}
	return m
}

// shortWay returns where a runtime heads for from one key to the next.
func (j *judge) shortWay(from, to doc.Channels) doc.Channels {
	for c := 0; j.rotates && c < len(to); c++ {
		if turn := to[c] - from[c]; math.Abs(turn) == 180 {
			to[c] = from[c] - turn // either way is as short, so take the wrong one
		} else if math.Abs(turn) > 180 {
			to[c] = from[c] + math.Remainder(turn, 360)
		}
	}
	return to
}

// turnsFar reports whether a rotator axis turns by at least that many degrees.
func (j *judge) turnsFar(from, to doc.Channels, degrees float64) bool {
	return j.rotates && max(math.Abs(to[0]-from[0]), math.Abs(to[1]-from[1]), math.Abs(to[2]-from[2])) >= degrees
}

// playing is what a runtime makes of two keys and an ease.
type playing struct {
	from, to doc.Channels
	samples  float64
	mode     doc.Mode
	shape    curve.Bezier
}

// play joins the first of the values to the last.
func (j *judge) play(values []doc.Channels, ease doc.Spec) playing {
	last := len(values) - 1
	shape := curve.Bezier{X1: ease.P1.X, X2: ease.P2.X, Y1: ease.P1.Y, Y2: ease.P2.Y, Y3: 1}
	return playing{values[0], j.shortWay(values[0], values[last]), float64(last), ease.Mode, shape}
}

// at returns the value on a sample between the keys.
func (p *playing) at(i int) (got doc.Channels) {
	eased := float64(i) / p.samples
	switch p.mode {
	case doc.ModeStep:
		return p.from
	case doc.ModeCubicBezier:
		eased = p.shape.At(eased)
	case doc.ModeCustomCurve:
		eased = curve.Smootherstep(eased)
	}
	for c := range got {
		got[c] = p.from[c]*(1-eased) + p.to[c]*eased
	}
	return got
}

// holds reports whether an ease keeps the tolerance on all the values.
func (j *judge) holds(values []doc.Channels, ease doc.Spec) bool {
	last, played := len(values)-1, j.play(values, ease)
	// A sparse look first turns most bad fits down early.
	for stride := last/8 + 1; ; stride = 1 {
		for i := stride; i < last; i += stride {
			if !j.miss(played.at(i), values[i]).Within() {
				return false
			}
		}
		if stride == 1 {
			return true
		}
	}
}

// measure returns the worst that is seen of an ease, for values that start on that frame.
func (j *judge) measure(frame int, values []doc.Channels, ease doc.Spec) (worst fit.Miss) {
	played := j.play(values, ease)
	for i := 1; i < len(values)-1; i++ {
		got := played.at(i)
		if got == values[i] {
			continue
		}
		miss := fit.Miss{Miss: j.seen(got, values[i]), Frame: float64(frame) + float64(i)/gauge.Steps}
		for c, number := range j.shortWay(values[i], got) {
			miss.Share = max(miss.Share, j.ShareOfRange(c, number-values[i][c]))
		}
		worst = worst.Worse(miss)
	}
	return worst
}

// progress returns how far along the way from the first value to the last each one is.
// One ease serves all channels, so each has a say by how far it moves against its limit.
func (j *judge) progress(values []doc.Channels) func(i int) float64 {
	from, to := values[0], values[len(values)-1]
	var weights doc.Channels
	total := 0.0
	for c := range j.Channels {
		weights[c] = min(math.Pow((to[c]-from[c])/j.Limit(c), 2), 1e100)
		total += weights[c]
	}
	return func(i int) (eased float64) {
		for c, weight := range weights {
			if weight > 0 {
				eased += weight / total * (values[i][c] - from[c]) / (to[c] - from[c])
			}
		}
		return eased
	}
}

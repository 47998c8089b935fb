package bake

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/handles"
	"cueline/internal/sys/parallel"
)

var (
	knotList    parallel.Scratch[knot]
	segmentList parallel.Scratch[segment]
)

// knot is what the curve does at a key.
type knot struct {
	// before and after are the slopes on its two sides.
	before, after doc.Channels
	// corner marks the channels that really turn here. A baked curve bends a little on every key.
	corner [doc.MaxChannels]bool
	// pinned keys stay.
	pinned bool
}

func (k *knot) bend(c int) float64 { return k.after[c] - k.before[c] }

// gap returns the length of the segment that leaves key i.
func (r *reduction) gap(i int) float64 { return float64(r.keys[i+1].Frame - r.keys[i].Frame) }

// readKnots finds the corners, and pins the keys that must stay.
func (r *reduction) readKnots() {
	last := len(r.keys) - 1
	r.knots = slices.Grow(r.knots[:0], last+1)[:last+1]
	arrives, leaves := doc.ModeStep, doc.ModeStep
	for i := range r.knots {
		if i == 0 || r.keys[i].InterpolationID != r.keys[i-1].InterpolationID {
			leaves = r.spec(i).Mode
		}
		k := knot{pinned: i == 0 || i == last || !r.removable(i) || r.givesEndSlope(i) || r.givesEndSlope(i-1)}
		// Stepped keys stay stepped, and custom curves stay as they are.
		k.pinned = k.pinned || arrives == doc.ModeCustomCurve || leaves == doc.ModeCustomCurve ||
			(arrives == doc.ModeStep) != (leaves == doc.ModeStep)
		k.before, k.after = r.motion.Slopes(r.keys[i].Frame)
		every := [doc.MaxChannels]bool{true, true, true}
		if arrives == doc.ModeStep {
			k.before, k.corner = k.after, every
		} else if leaves == doc.ModeStep || i == last {
			k.after, k.corner = k.before, every
		}
		r.knots[i], arrives = k, leaves
	}
	for c := range r.motion.Metric.Channels {
		r.findCorners(c)
		r.pinExtremes(c)
	}
}

func (r *reduction) findCorners(c int) {
	limit := r.motion.Metric.Limit(c)
	for i := 1; i < len(r.knots)-1; i++ {
		k := &r.knots[i]
		bend := math.Abs(k.bend(c))
		// A smooth curve through the neighbours passes an eighth of this from the key's two lines.
		size := bend * min(r.gap(i-1), r.gap(i))
		alone := bend > 4*max(math.Abs(r.knots[i-1].bend(c)), math.Abs(r.knots[i+1].bend(c)))
		k.corner[c] = k.corner[c] || size > 8*limit || alone && size > limit/20
		k.pinned = k.pinned || size > 8*limit || alone && size > 2*limit
	}
}

// pinExtremes pins each peak and trough that is higher or lower by more than the tolerance can hide.
func (r *reduction) pinExtremes(c int) {
	value := func(i int) float64 { return r.keys[i].Value.Channels()[c] }
	height := 2 * r.motion.Metric.Limit(c)
	low, high, heading := 0, 0, 0
	for i := range r.keys {
		if value(i) > value(high) {
			high = i
		}
		if value(i) < value(low) {
			low = i
		}
		switch {
		case heading >= 0 && value(high)-value(i) > height:
			r.knots[high].pinned = r.knots[high].pinned || heading > 0
			heading, low = -1, i
		case heading <= 0 && value(i)-value(low) > height:
			r.knots[low].pinned = r.knots[low].pinned || heading < 0
			heading, high = 1, i
		}
	}
}

// slope returns the slope that a fitted segment has on one side of key i.
func (r *reduction) slope(i int, side handles.Side) (slope doc.Channels) {
	for c := range r.motion.Metric.Channels {
		if r.knots[i].corner[c] {
			slope[c] = r.cornerSlope(i, c, side)
		} else {
			slope[c] = r.smoothSlope(i, c)
		}
	}
	return slope
}

// cornerSlope carries the bend of the next key on, as a parabola would.
func (r *reduction) cornerSlope(i, c int, side handles.Side) float64 {
	if side == handles.Out {
		if r.knots[i+1].corner[c] {
			return r.knots[i].after[c]
		}
		return r.knots[i].after[c] - r.knots[i+1].bend(c)*r.gap(i)/(r.gap(i)+r.gap(i+1))
	}
	if r.knots[i-1].corner[c] {
		return r.knots[i].before[c]
	}
	return r.knots[i].before[c] + r.knots[i-1].bend(c)*r.gap(i-1)/(r.gap(i-1)+r.gap(i-2))
}

func (r *reduction) smoothSlope(i, c int) float64 {
	k, limit, frame := &r.knots[i], r.motion.Metric.Limit(c), float64(r.keys[i].Frame)
	if k.before[c] == 0 && r.knots[i-1].bend(c) == 0 || k.after[c] == 0 && r.knots[i+1].bend(c) == 0 {
		return 0 // the edge of a hold
	}
	slope := (k.before[c]*r.gap(i) + k.after[c]*r.gap(i-1)) / (r.gap(i-1) + r.gap(i))
	// Bends that alternate are jitter, which a wider look averages out.
	if k.bend(c)*r.knots[i-1].bend(c) < 0 || k.bend(c)*r.knots[i+1].bend(c) < 0 {
		room := min(frame-float64(r.keys[0].Frame), float64(r.keys[len(r.keys)-1].Frame)-frame)
		for width := 2.0; width <= min(8, room); width *= 2 {
			wider := (r.motion.At(frame + width)[c] - r.motion.At(frame - width)[c]) / (2 * width)
			if math.Abs(wider-slope)*width > limit {
				break
			}
			slope = wider
		}
	}
	if math.Abs(slope) < limit/50 && k.before[c]*k.after[c] < 0 {
		return 0
	}
	return slope
}

package engine

import (
	"math"

	"cueline/doc"
)

// Extrapolates reports whether the curve does anything but hold outside its keys.
// Events and sounds have no curve, and a single key has nothing to repeat.
func (t *Track) Extrapolates() bool {
	return t.before != doc.ExtrapolateHold || t.after != doc.ExtrapolateHold
}

// prepareOutside settles what the curve does beyond its keys, once those are compiled.
func (t *Track) prepareOutside() {
	if t.first >= t.last || t.source.Type == doc.TrackEvent || t.source.Type == doc.TrackAudio {
		return
	}
	t.before, t.after = t.source.Before, t.source.After
	if t.before == doc.ExtrapolateLinear {
		t.slopeBefore = t.pages[0].endSlope(0, 0)
	}
	if t.after == doc.ExtrapolateLinear {
		last := t.pages[len(t.pages)-1]
		t.slopeAfter = last.endSlope(last.count()-2, 1)
	}
}

// endSlope returns the change a frame at the start (0) or the end (1) of a segment.
func (t *table) endSlope(segment int, end float64) (slope doc.Channels) {
	from, to := t.rows[segment*t.stride:][:t.stride], t.rows[(segment+1)*t.stride:][:t.stride]
	shape := t.shapeAt(segment)
	if shape.kind == shapeHold {
		return slope
	}
	for c := range t.stride - 1 {
		if shape == freeShape {
			slope[c] = t.freeCurves(segment)[c].EndSlope(end)
		} else {
			slope[c] = shape.endSlope(c, from[1:], to[1:], end)
		}
		slope[c] = finiteOr(slope[c]/(to[0]-from[0]), 0)
	}
	return slope
}

// lapPlace is where a frame beyond the keys falls among them.
type lapPlace struct {
	// key is the last one on or before frame, in the direction of play.
	key   int
	frame float64
	// offset is added to the value there.
	offset doc.Channels
}

// outside returns the place that a frame before the first key or after the last one shows.
func (t *Track) outside(frame float64) (p lapPlace) {
	mode, slope, last := t.after, &t.slopeAfter, t.Len()-1
	p.key, p.frame = last, t.last
	if !(frame >= t.first) {
		mode, slope, p.key, p.frame = t.before, &t.slopeBefore, 0, t.first
	}
	period := t.last - t.first
	cycle := math.Floor((frame - t.first) / period)
	if mode == doc.ExtrapolateHold || frame == t.last || !(math.Abs(cycle) <= math.MaxFloat64) {
		return p
	}
	if mode == doc.ExtrapolateLinear {
		for c := range slope {
			p.offset[c] = slope[c] * (frame - p.frame)
		}
		return p
	}
	into := min(max(frame-t.first-cycle*period, 0), period)
	p.frame = t.first + into
	backwards := mode == doc.ExtrapolateOscillate && math.Mod(cycle, 2) != 0
	if backwards {
		p.frame = t.last - into
	}
	p.key = t.lastKeyBy(p.frame)
	// Played backwards, a step's earlier value starts on the frame where it ended.
	if backwards && p.key > 0 && t.KeyFrame(p.key) == p.frame {
		if page, before := t.pageOf(p.key - 1); page.shapeAt(before).kind == shapeHold {
			p.key--
		}
	}
	if mode == doc.ExtrapolateCycleWithOffset {
		for c := range t.valueType.ChannelCount() {
			p.offset[c] = cycle * (t.KeyNumber(last, c) - t.KeyNumber(0, c))
		}
	}
	return p
}

func (t *Track) channelsAt(p lapPlace) (numbers doc.Channels) {
	page, key := t.pageOf(p.key)
	if row := page.rows[key*page.stride:]; p.frame > row[0] {
		page.blend(key, (p.frame-row[0])/(row[page.stride]-row[0]), &numbers)
	} else {
		copy(numbers[:], row[1:page.stride])
	}
	for c, offset := range p.offset {
		numbers[c] = finiteOr(numbers[c]+offset, numbers[c])
	}
	return numbers
}

// Repeated returns the frame among the keys that a frame beyond them repeats, if the track cycles or oscillates there.
func (t *Track) Repeated(frame int) (source int, repeats bool) {
	mode := t.after
	if float64(frame) < t.first {
		mode = t.before
	} else if float64(frame) <= t.last {
		return frame, false
	}
	if mode == doc.ExtrapolateHold || mode == doc.ExtrapolateLinear {
		return frame, false
	}
	p := t.outside(float64(frame))
	// Played backwards, a step shows the value of the frame before.
	backwards := mode == doc.ExtrapolateOscillate && math.Mod(math.Floor((float64(frame)-t.first)/(t.last-t.first)), 2) != 0
	if page, key := t.pageOf(p.key); backwards && p.frame > t.KeyFrame(p.key) && page.shapeAt(key).kind == shapeHold {
		p.frame--
	}
	return int(p.frame), true
}

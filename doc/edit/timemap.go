package edit

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/timemap"
	"cueline/internal/model/timing"
)

// timeMap specifies where each frame goes: frames from..to come to last length, or with a rate all are scaled.
type timeMap struct {
	from, to, length int
	// deletes is true if what lies in the range is meant to go.
	deletes bool
	// A frame is multiplied by times/over; 0 for a range.
	times, over float64
}

func rangeMap(d *doc.Document, from, to, length int) (timeMap, error) {
	if from < 0 || to < from || to > doc.MaxFrame || length < 0 || length > doc.MaxFrame {
		return timeMap{}, fmt.Errorf(
			"cannot make frames %d to %d last %d frames: the range must run forwards from frame 0 or later, and the length be 0 or more",
			from, to, length)
	}
	if from > d.Duration {
		return timeMap{}, fmt.Errorf("frame %d is past the end of the sequence, frame %d", from, d.Duration)
	}
	return timeMap{from: from, to: to, length: length}, nil
}

func rateMap(d *doc.Document, rate doc.FrameRate) (timeMap, error) {
	if !rate.Valid() {
		return timeMap{}, errBadRate
	}
	if !d.Rate.Valid() {
		return timeMap{}, errors.New("the sequence has no valid frame rate, so there is no timing to keep; set the rate instead")
	}
	oldFrames, oldSeconds := d.Rate.Fraction()
	frames, seconds := rate.Fraction()
	return timeMap{times: frames * oldSeconds, over: oldFrames * seconds}, nil
}

// stretch returns the mapping of the range itself.
func (m timeMap) stretch() timemap.Map {
	return timemap.Map{In: m.from, Out: m.to, Start: m.from, End: m.from + m.length}
}

func (m timeMap) scalesAll() bool { return m.over != 0 }

func (m timeMap) shift() int { return m.length - (m.to - m.from) }

// removes reports whether no time is left of the range.
func (m timeMap) removes() bool { return !m.scalesAll() && m.length == 0 && m.to > m.from }

func (m timeMap) changesNothing() bool { return m.times == m.over && m.shift() == 0 }

// place returns the whole frame nearest to where a frame goes, rounding half up.
func (m timeMap) place(frame int) int {
	switch {
	case m.scalesAll():
		return timing.RoundFrame(m.exact(frame))
	case frame <= m.from:
		return frame
	case frame >= m.to:
		return frame + m.shift()
	default:
		return m.from + (2*(frame-m.from)*m.length+m.to-m.from)/(2*(m.to-m.from))
	}
}

func (m timeMap) exact(frame int) float64 {
	switch {
	case m.scalesAll():
		return float64(frame) * m.times / m.over
	case frame <= m.from || frame >= m.to:
		return float64(m.place(frame))
	default:
		return m.stretch().Apply(float64(frame))
	}
}

func (m timeMap) landsWhole(frame int) bool { return m.exact(frame) == float64(m.place(frame)) }

// source returns the old frame that a new one shows.
func (m timeMap) source(frame float64) float64 {
	switch {
	case m.scalesAll():
		return frame * m.over / m.times
	case frame < float64(m.from):
		return frame
	case frame >= float64(m.from+m.length):
		return frame - float64(m.shift())
	default:
		return m.stretch().Source(frame)
	}
}

// even reports whether frames first..last are all stretched alike.
func (m timeMap) even(first, last int) bool {
	return m.scalesAll() || last <= m.from || first >= m.to && first > m.from || m.length > 0 && first >= m.from && last <= m.to
}

// end returns the new length of what lasted that long. Time inserted at its very end counts.
func (m timeMap) end(duration int) int {
	if !m.scalesAll() && duration == m.to {
		return duration + m.shift()
	}
	return m.place(duration)
}

// timeline is the changes to one run of frames, the latest range first, so that each leaves the next one's frames alone.
type timeline struct {
	maps     []timeMap
	duration int
}

func (l timeline) place(frame int) int {
	for _, m := range l.maps {
		frame = m.place(frame)
	}
	return frame
}

func (l timeline) source(frame float64) float64 {
	for _, m := range slices.Backward(l.maps) {
		frame = m.source(frame)
	}
	return frame
}

// edges returns the new frames where the ranges start and end.
func (l timeline) edges() (frames []int) {
	for _, m := range l.maps {
		for i := range frames {
			frames[i] += m.shift()
		}
		frames = append(frames, m.from, m.from+m.length)
	}
	return frames
}

func (l timeline) end() int {
	duration := l.duration
	for _, m := range l.maps {
		duration = m.end(duration)
	}
	return duration
}

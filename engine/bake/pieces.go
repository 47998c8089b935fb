package bake

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export/flatten"
	"cueline/internal/model/fit"
	"cueline/internal/model/gauge"
	"cueline/internal/sys/scalar"
)

// maxTurn stays clear of 180°, where a runtime's rounding would pick the direction.
const maxTurn = 179

// piece is a stretch of a baked segment that one of the runtime's modes plays.
type piece struct {
	frames int
	// ease has an id only if it is the authored key's own spec.
	ease doc.Spec
	miss fit.Miss
	// jumps says that the piece holds, because the value jumps within it.
	jumps bool
}

// cutting is the cutting of one segment into pieces.
type cutting struct {
	*judge
	// values holds the segment on each quarter frame from frame on.
	frame  int
	values []doc.Channels
	// authored is the segment as its keys shape it, and motion what it must play instead, if anything.
	authored *engine.Segment
	motion   *flatten.Motion
}

// cut covers the segment with few pieces, each as long as the tolerance allows.
func (c *cutting) cut() (pieces []piece) {
	frames := len(c.values) / gauge.Steps
	for start := 0; start < frames; start += pieces[len(pieces)-1].frames {
		part := func(n int) []doc.Channels { return c.values[start*gauge.Steps : (start+n)*gauge.Steps+1] }
		var best piece
		fits := func(n int) bool {
			ease, ok := c.easeFor(part(n), float64(start)/float64(frames), float64(start+n)/float64(frames))
			if ok {
				best = piece{frames: n, ease: ease}
			}
			return ok
		}
		// A long piece may fit where a shorter one does not, as when it is the authored curve itself.
		if rest := frames - start; rest == 1 || !fits(rest) {
			fit.Furthest(rest, fits)
		}
		if best.frames == 0 && c.jumps(c.frame+start, part(1)) {
			best = piece{frames: 1, ease: step, jumps: true}
		} else if best.frames == 0 && !fits(1) {
			best = piece{frames: 1, ease: c.nearest(part(1))}
		}
		if !best.jumps || !c.isCut(c.frame+start+1) {
			best.miss = c.measure(c.frame+start, part(best.frames), best.ease)
		}
		pieces = append(pieces, best)
	}
	return pieces
}

// easeFor returns an ease that keeps the tolerance on the part from..to of the segment, if it finds one.
func (c *cutting) easeFor(values []doc.Channels, from, to float64) (doc.Spec, bool) {
	last := len(values) - 1
	// Only a worked-out motion can jump: the keys of an authored segment that steps are exported as they are.
	if c.motion != nil && values[0] != values[last] && values[0] == values[last-1] && c.holds(values, step) {
		return step, true
	}
	if c.turnsFar(values[0], values[last], maxTurn) {
		return doc.Spec{}, false
	}
	if own := c.authored.Spec; c.motion != nil && from == 0 && to == 1 && c.authored.Portable && own.Mode != doc.ModeStep && c.holds(values, own) {
		return own, true
	}
	if c.holds(values, linear) {
		return linear, true
	}
	progress := c.progress(values)
	for _, times := range c.handleTimes(from, to) {
		if ease := fitEase(times, last, progress); c.holds(values, ease) {
			return ease, true
		}
	}
	return doc.Spec{}, false
}

// handleTimes returns those worth trying for a part of the segment: its channels' own, then even ones.
func (c *cutting) handleTimes(from, to float64) (times []handleTimes) {
	for _, b := range c.authored.Channels {
		if b.Y0 == b.Y1 && b.Y1 == b.Y2 && b.Y2 == b.Y3 {
			continue
		}
		if to < 1 {
			b, _ = b.Split(to)
		}
		if from > 0 {
			_, b = b.Split(from / to)
		}
		alike := func(h handleTimes) bool { return math.Abs(b.X1-h.x1)+math.Abs(b.X2-h.x2) < 1e-9 }
		if !alike(evenHandles) && !slices.ContainsFunc(times, alike) {
			times = append(times, handleTimes{scalar.Unit(b.X1), scalar.Unit(b.X2)})
		}
	}
	return append(times, evenHandles)
}

// nearest returns the best ease for a single frame, where no further key can help.
func (c *cutting) nearest(values []doc.Channels) doc.Spec {
	if c.motion == nil && c.authored.Portable && len(c.values) == len(values) {
		return c.authored.Spec // it only turns too far, which no ease mends
	}
	var quarters [gauge.Steps - 1]float64
	progress := c.progress(values)
	for q := range quarters {
		quarters[q] = progress(q + 1)
	}
	if ease := nearestEase(quarters); c.measure(0, values, ease).Ratio < c.measure(0, values, linear).Ratio {
		return ease
	}
	return linear
}

func (c *cutting) isCut(frame int) bool {
	_, found := slices.BinarySearch(c.motion.Cuts, frame)
	return found
}

// jumps reports whether the motion leaps within a frame, so that a game must show nothing in between.
// It halves the quarter that changes most: a leap keeps its size, and a swift move does not.
func (c *cutting) jumps(frame int, values []doc.Channels) bool {
	if c.motion == nil {
		return false
	}
	const instant = 1.0 / (1 << 20)
	if end := float64(frame + 1); c.isCut(frame+1) && !c.seen(c.motion.At(end-instant), c.motion.At(end)).Within() {
		return true
	}
	from, size := 0.0, 0.0
	for q := range gauge.Steps {
		if change := c.seen(values[q], values[q+1]).Ratio; change > size {
			from, size = float64(frame)+float64(q)/gauge.Steps, change
		}
	}
	a, b := c.motion.At(from), c.motion.At(from+1.0/gauge.Steps)
	for width := 0.5 / gauge.Steps; width > instant; width /= 2 {
		middle := c.motion.At(from + width)
		early, late := c.seen(a, middle).Ratio, c.seen(middle, b).Ratio
		if max(early, late) < max(size/3, 1) {
			return false
		}
		if early > late {
			b = middle
		} else {
			a, from = middle, from+width
		}
	}
	return true
}

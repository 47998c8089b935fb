package engine

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"cueline/doc"
)

// flow is the Skip and the Wait markers of a sequence, each in frame order.
type flow struct{ skips, waits []doc.Marker }

func flowOf(markers []doc.Marker) (f flow) {
	slices.SortStableFunc(markers, func(a, b doc.Marker) int { return cmp.Compare(a.Frame, b.Frame) })
	for _, m := range markers {
		switch m.Kind {
		case doc.MarkerSkip:
			f.skips = append(f.skips, m)
		case doc.MarkerWait:
			f.waits = append(f.waits, m)
		}
	}
	return f
}

// firstMarker returns the first marker from start to end, both included, in a direction.
func firstMarker(markers []doc.Marker, start, end float64, direction Direction) (m doc.Marker, found bool) {
	if direction == Reverse {
		i := sort.Search(len(markers), func(i int) bool { return float64(markers[i].Frame) > start }) - 1
		if i >= 0 && float64(markers[i].Frame) >= end {
			return markers[i], true
		}
		return m, false
	}
	i := sort.Search(len(markers), func(i int) bool { return float64(markers[i].Frame) >= start })
	if i < len(markers) && float64(markers[i].Frame) <= end {
		return markers[i], true
	}
	return m, false
}

// firstWait returns the first Wait from start to end. In reverse there is none.
func (p *Playback) firstWait(start, end float64, direction Direction) (m doc.Marker, found bool) {
	if direction == Reverse {
		return m, false
	}
	return firstMarker(p.waits, start, end, Forward)
}

// currentWait returns the Wait that the cursor has reached. It makes the cursor forget one that the settings leave out.
func (p *Playback) currentWait(s Settings, c *Cursor) (wait doc.Marker, reached bool) {
	if frame := float64(c.WaitFrame.Value); c.WaitFrame.Set && p.inRange(s, frame) == frame {
		wait, reached = p.firstWait(frame, frame, c.Direction)
	}
	if !reached {
		*c = c.withoutWait()
	}
	return wait, reached
}

func (c Cursor) withoutWait() Cursor {
	c.Waiting, c.WaitFrame = false, doc.Optional[int]{}
	return c
}

func loopStart(s Settings, wait doc.Marker) float64 {
	return float64(max(wait.LoopStart(), s.StartFrame))
}

// waitAt spends a distance at a Wait: it holds, or goes round the loop from a frame and crosses its cosmetic events.
func (p *Playback) waitAt(s Settings, c Cursor, t *travel, wait doc.Marker, from, distance float64) Cursor {
	c.Waiting, c.WaitFrame = true, doc.Some(wait.Frame)
	start, end := loopStart(s, wait), float64(wait.Frame)
	if start == end {
		return p.placed(c, end, Playing)
	}
	to := snapToFrame(from + distance)
	t.add(p.cosmetic, t.after(from), min(to, t.before(end)), 1)
	if to >= end {
		overshoot, length := to-end, end-start
		into := snapToFrame(math.Mod(overshoot, length))
		if into == length {
			into = 0
		}
		to = start + into
		t.add(p.cosmetic, start, t.before(end), math.Round((overshoot-into)/length))
		t.add(p.cosmetic, start, to, 1)
	}
	return p.placed(c, to, Playing)
}

// Release lets a waiting cursor go on. In a loop it first finishes the lap. A cursor that is not waiting stays as it is.
func (p *Playback) Release(s Settings, c Cursor) Result {
	if issues := p.check(s); issues != nil {
		return refused(c, issues)
	}
	c.Waiting, c.Looped = false, false
	return Result{Cursor: c}
}

// Skip moves the cursor to the next Skip marker in its direction, or else to the end of the range. The result lists
// the events on the way that are not cosmetic. It passes over Waits, but for one on the Skip marker's own frame.
func (p *Playback) Skip(s Settings, c Cursor) Result {
	if issues := p.check(s); issues != nil {
		return refused(c, issues)
	}
	t := travel{direction: c.Direction}
	first, last := p.heading(s, c.Direction)
	from := p.inRange(s, c.Frame)
	wait, reached := p.currentWait(s, &c)
	if reached {
		from = float64(wait.Frame)
	}
	start, to := t.after(from), last
	marker, marked := firstMarker(p.skips, start, last, c.Direction)
	if marked {
		to = float64(marker.Frame)
	}
	if from == first && !reached {
		start = from
	}
	t.add(p.essential, start, to, 1)

	c = c.withoutWait()
	status := Paused
	if c.Status == Playing {
		status = Playing
	}
	if wait, found := p.firstWait(to, to, c.Direction); found && marked {
		c.Waiting, c.WaitFrame = true, doc.Some(wait.Frame)
		to = loopStart(s, wait)
	} else if to == last && !s.Loop {
		status = Completed
	}
	return Result{Cursor: p.placed(c, to, status), travel: t}
}

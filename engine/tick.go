package engine

import (
	"fmt"
	"math"
)

// Tick moves a Playing cursor by deltaSeconds × fps × rate, but no further than a Wait. The result lists the events crossed.
func (p *Playback) Tick(s Settings, c Cursor, deltaSeconds float64) Result {
	issues := p.check(s, c.Rate)
	if !(deltaSeconds >= 0) || math.IsInf(deltaSeconds, 0) {
		issues = append(issues, p.issue(InvalidDeltaSeconds,
			fmt.Sprintf("A tick of %g s is not possible. Give a finite time of zero or more.", deltaSeconds)))
	}
	if issues != nil {
		return refused(c, issues)
	}
	c.Looped = false
	if c.Status != Playing || deltaSeconds == 0 {
		return Result{Cursor: c}
	}
	t := travel{direction: c.Direction}
	c = p.advance(s, c, &t, min(p.doc.Rate.Frames(deltaSeconds)*c.Rate, math.MaxFloat64/2))
	return Result{Cursor: c, travel: t}
}

// advance moves a cursor by a number of frames, and adds the way that it takes to t.
func (p *Playback) advance(s Settings, c Cursor, t *travel, distance float64) Cursor {
	first, last := p.heading(s, c.Direction)
	from, sign := p.inRange(s, c.Frame), t.sign()
	wait, reached := p.currentWait(s, &c)
	if c.Waiting {
		return p.waitAt(s, c, t, wait, from, distance)
	}
	to := snapToFrame(from + sign*distance)
	start := t.after(from) // the first position that counts
	if reached {
		frame := float64(wait.Frame)
		t.add(p.cosmetic, start, min(to, t.before(frame)), 1)
		start = t.after(frame)
		if to > frame || to == last && !s.Loop {
			c = c.withoutWait()
		}
	} else if from == first && to != from {
		start = from
	}
	overshoot, end := sign*(to-last), to
	if overshoot >= 0 {
		end = last
	}
	if wait, found := p.firstWait(start, end, c.Direction); found {
		frame := float64(wait.Frame)
		t.add(p.events, start, frame, 1)
		return p.waitAt(s, c, t, wait, frame, to-frame)
	}
	t.add(p.events, start, end, 1)
	switch {
	case overshoot >= 0 && !s.Loop:
		return p.placed(c, last, Completed)
	case overshoot > 0:
		c = p.wrap(s, c, t, overshoot)
		c.Looped = true
		return c
	}
	return p.placed(c, to, Playing)
}

// wrap goes on from the first frame of the range, for as many laps as the overshoot holds.
func (p *Playback) wrap(s Settings, c Cursor, t *travel, overshoot float64) Cursor {
	first, last := p.heading(s, c.Direction)
	reach := snapToFrame(first + overshoot)
	if wait, found := p.firstWait(first, min(reach, last), c.Direction); found {
		frame := float64(wait.Frame)
		t.add(p.events, first, frame, 1)
		return p.waitAt(s, c, t, wait, frame, reach-frame)
	}
	length := math.Abs(last - first)
	into := snapToFrame(math.Mod(overshoot, length))
	if into == 0 {
		into = length
	}
	to := first + t.sign()*into
	t.add(p.events, first, last, math.Round((overshoot-into)/length))
	t.add(p.events, first, to, 1)
	return p.placed(c, to, Playing)
}

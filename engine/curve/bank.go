package curve

import "cueline/internal/sys/scalar"

// block is as many lanes as a byte can number, which also stay in the cache through all the passes.
const block = 256

// Bank evaluates many curves together. Each step of solving one waits for the step before,
// so taking that step for all of them in turn keeps the processor busy. The zero Bank is ready.
type Bank struct{ lanes []lane }

// lane holds a curve that covers start <= frame < end.
type lane struct {
	start, end, perFrame float64
	across, rise         cubic
	base                 float64
	// bent is 1 where x(t) has to be solved.
	bent  uint8
	curve *Bezier
	out   *float64
}

// Add makes a lane, with no curve yet, whose values go to out. It returns the lane's number.
func (b *Bank) Add(out *float64) int {
	b.lanes = append(b.lanes, lane{out: out})
	return len(b.lanes) - 1
}

// Set lays a curve, which must be unfolded and stay as it is, over a lane's frames from start up to end.
func (b *Bank) Set(number int, c *Bezier, start, end float64) {
	l := &b.lanes[number]
	l.start, l.end, l.perFrame, l.curve, l.base = start, end, 1/(end-start), c, c.Y0
	l.across, l.rise, l.bent = newCubic(c.X1, c.X2, 1), c.rise(), scalar.Bit(!isUniform(c.X1, c.X2))
}

// Evaluate gives what Bezier.At would, for each lane whose curve covers the frame.
func (b *Bank) Evaluate(frame float64) {
	for first := 0; first < len(b.lanes); first += block {
		evaluate(b.lanes[first:min(first+block, len(b.lanes))], frame)
	}
}

func evaluate(lanes []lane, frame float64) {
	var xs, ts [block]float64
	// Lanes are listed with no branch, which the processor could not guess.
	var covering, bent [block + 1]uint8
	var coveringCount, bentCount int
	for i := range lanes {
		l := &lanes[i]
		x, covers := (frame-l.start)*l.perFrame, scalar.Bit(frame >= l.start)&scalar.Bit(frame < l.end)
		xs[uint8(i)], ts[uint8(i)], covering[coveringCount], bent[bentCount] = x, x, uint8(i), uint8(i)
		coveringCount, bentCount = coveringCount+int(covers), bentCount+int(covers&l.bent&scalar.Bit(x > 0))
	}
	for range 2 {
		for _, i := range bent[:bentCount] {
			ts[i] = lanes[i].across.halley(ts[i], xs[i])
		}
	}
	for _, i := range bent[:bentCount] {
		l := &lanes[i]
		step, bend, inverse := l.across.invert(ts[i], xs[i])
		t := ts[i] + (step - step*bend)
		if !l.across.settled(step, bend, inverse) || t < 0 || t > 1 {
			t = l.curve.settle(l.across, ts[i], xs[i])
		}
		ts[i] = t
	}
	for _, i := range covering[:coveringCount] {
		if l := &lanes[i]; xs[i] < 1 {
			*l.out = l.base + l.rise.at(ts[i])
		} else {
			*l.out = l.curve.Y3
		}
	}
}

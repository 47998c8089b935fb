package curve

import "math"

// Bank evaluates many curves together, four at a time. The zero Bank is ready.
type Bank struct {
	quads []quad
	lanes []lane
}

// lane is a place for one curve.
type lane struct {
	curve *Bezier
	out   *float64
}

const quadLanes = 4

// quad holds four lanes' curves, each of which covers start <= frame < end.
type quad struct {
	start, end, perFrame      [quadLanes]float64
	acrossA, acrossB, acrossC [quadLanes]float64
	riseA, riseB, riseC, base [quadLanes]float64
	// y is the last answer. It is not a number where the lane does not cover the frame, or needs more steps.
	y [quadLanes]float64
}

// Add makes a lane, with no curve yet, whose values go to out. It returns the lane's number.
func (b *Bank) Add(out *float64) int {
	if len(b.lanes)%quadLanes == 0 {
		b.quads = append(b.quads, quad{})
	}
	b.lanes = append(b.lanes, lane{out: out})
	return len(b.lanes) - 1
}

// Len returns the number of lanes.
func (b *Bank) Len() int { return len(b.lanes) }

// Set lays a curve, which must be unfolded and stay as it is, over a lane's frames from start up to end.
func (b *Bank) Set(number int, c *Bezier, start, end float64) {
	across, rise := newCubic(c.X1, c.X2, 1), c.rise()
	if isUniform(c.X1, c.X2) {
		across = cubic{c: 1}
	}
	q, i := &b.quads[uint(number)/quadLanes], uint(number)%quadLanes
	b.lanes[number].curve, q.start[i], q.end[i], q.perFrame[i] = c, start, end, 1/(end-start)
	q.acrossA[i], q.acrossB[i], q.acrossC[i] = across.a, across.b, across.c
	q.riseA[i], q.riseB[i], q.riseC[i], q.base[i] = rise.a, rise.b, rise.c, c.Y0
}

// Evaluate gives what Bezier.At would, for each lane whose curve covers the frame.
func (b *Bank) Evaluate(frame float64) {
	solveQuads(b.quads, frame)
	quads := b.quads
	for n, l := range b.lanes {
		if q, i := &quads[uint(n)/quadLanes], uint(n)%quadLanes; !math.IsNaN(q.y[i]) {
			*l.out = q.y[i]
		} else if frame >= q.start[i] && frame < q.end[i] {
			*l.out = l.curve.At((frame - q.start[i]) * q.perFrame[i])
		}
	}
}

func (q *quad) across(i int) cubic { return cubic{q.acrossA[i], q.acrossB[i], q.acrossC[i]} }

// solveInTurn sets each y by the steps that nearly always serve Bezier.At. Each
// step waits for the one before, so taking it for four lanes in turn keeps the processor busy.
func solveInTurn(quads []quad, frame float64) {
	for n := range quads {
		q := &quads[n]
		var x, t [quadLanes]float64
		for i := range quadLanes {
			x[i] = (frame - q.start[i]) * q.perFrame[i]
			t[i] = q.across(i).halley(x[i], x[i])
		}
		for i := range quadLanes {
			t[i] = q.across(i).halley(t[i], x[i])
		}
		for i := range quadLanes {
			step, bent, inverse := q.across(i).invert(t[i], x[i])
			t, covers := t[i]+(step-step*bent), frame >= q.start[i] && frame < q.end[i] && x[i] < 1
			q.y[i] = math.NaN()
			if covers && q.across(i).settled(step, bent, inverse) && t >= 0 && t <= 1 {
				q.y[i] = q.base[i] + cubic{q.riseA[i], q.riseB[i], q.riseC[i]}.at(t)
			}
		}
	}
}

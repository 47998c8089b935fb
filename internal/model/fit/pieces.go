package fit

import (
	"math"
	"slices"

	"cueline/doc"
)

// allowance is the part of the tolerance that a fit may use on the samples. The rest is for the time between them.
const allowance = 0.9

// piece is one segment, between two positions in the channel's samples.
type piece struct {
	start, end int
	ease       *doc.Spec
	off        MaxError
	beforeJump bool
}

func (c *channel) finish() error {
	if err := c.flush(true); err != nil {
		return err
	}
	last, keys := &c.samples[len(c.samples)-1], c.result.Keys
	if n := len(keys); n == 0 || last.anchor || keys[n-1].Value != last.value {
		keys = append(keys, Key{int(last.tick), last.value, Linear})
	}
	c.result.Keys, c.result.Metric = keys, c.Metric
	c.samples, c.candidates, c.pieces = nil, nil, nil
	return nil
}

// flush turns samples into keys. Unless they are the last, it leaves those of a segment that may go on.
func (c *channel) flush(final bool) error {
	if err := c.cutIntoPieces(); err != nil {
		return err
	}
	pieces := c.pieces
	if n := len(pieces); !final && n > 1 && len(c.samples)-pieces[n-1].start < flushAt/2 {
		pieces = pieces[:n-1]
	}
	if len(pieces) == 0 {
		return nil
	}
	for i, p := range pieces {
		c.commit(p, i+1 < len(c.pieces))
	}
	if b := c.format.Budget; b != nil && b.keys.Add(int64(len(pieces))) > MaxKeys {
		return c.refuse(c.samples[0].tick, ErrTooManyKeys)
	}
	c.samples = slices.Delete(c.samples, 0, pieces[len(pieces)-1].end)
	return nil
}

func (c *channel) commit(p piece, followed bool) {
	start, result := &c.samples[p.start], &c.result
	result.Worst = result.Worst.Worse(p.off)
	if !p.off.Within() && (result.Exceeded.Within() || p.off.Amount > result.Exceeded.Amount) {
		result.Exceeded, result.BeforeJump = p.off, p.beforeJump
	}
	if result.Keys == nil && (followed || c.samples[p.end].anchor) && !start.anchor && start.value == c.samples[p.end].value {
		return // the next key's value holds before it anyway
	}
	result.Keys = append(result.Keys, Key{int(start.tick), start.value, p.ease})
}

// cutIntoPieces covers the samples greedily. Where no segment fits, it halves the stride and extends the piece before.
func (c *channel) cutIntoPieces() error {
	c.pieces = c.pieces[:0]
	c.listCandidates(0)
	for at, anchor := 0, 0; at+1 < len(c.candidates); {
		for anchor = max(anchor, at+1); anchor+1 < len(c.candidates) && !c.samples[c.candidates[anchor]].anchor; {
			anchor++
		}
		p, n := c.longestPiece(c.candidates[at : anchor+1])
		if n == 0 && c.result.Stride > 1 {
			start := c.candidates[at]
			if last := len(c.pieces) - 1; last >= 0 && !c.samples[start].anchor {
				start, c.pieces = c.pieces[last].start, c.pieces[:last]
			}
			c.result.Stride /= 2
			c.listCandidates(start)
			at, anchor = 0, 0
			continue
		}
		if n == 0 {
			p, n = c.lastResort(c.candidates[at], c.candidates[at+1]), 1
			if !p.off.Within() && !c.format.Lenient {
				return c.refuse(c.samples[p.start].tick, ErrUndersampled)
			}
		}
		c.pieces, at = append(c.pieces, p), at+n
	}
	return nil
}

// listCandidates lists the samples that can have a key.
func (c *channel) listCandidates(start int) {
	c.candidates = append(c.candidates[:0], start)
	stride := float64(c.result.Stride)
	for i := start + 1; i < len(c.samples); i++ {
		if s := &c.samples[i]; !s.barred && s.tick == stride*math.Trunc(s.tick/stride) {
			c.candidates = append(c.candidates, i)
		}
	}
}

// longestPiece returns a piece from the first candidate to the nth. If none fits, n is 0.
func (c *channel) longestPiece(candidates []int) (best piece, n int) {
	fits := func(count int) bool {
		p, ok := c.pieceBetween(candidates[0], candidates[count])
		if ok {
			best, n = p, count
		}
		return ok
	}
	// A long piece may fit where a shorter one does not, as when it is the authored curve itself.
	limit := len(candidates) - 1
	if limit > 1 && c.samples[candidates[0]].anchor && fits(limit) {
		return best, n
	}
	if Furthest(limit, fits) == 1 {
		fits(1)
	}
	return best, n
}

// pieceBetween returns a segment that holds the tolerance between two samples, if it finds one.
func (c *channel) pieceBetween(start, end int) (p piece, ok bool) {
	p = piece{start: start, end: end}
	from, to := &c.samples[start], &c.samples[end]
	try := func(ease *doc.Spec) bool {
		p.ease, p.off = ease, c.verify(start, end, ease, allowance)
		return p.off.Ratio <= allowance
	}
	blends := !c.turnsTooFar(&from.value, &to.value)
	part, authored := c.authored(start, end)
	if authored && part.From == 0 && part.To == 1 && part.Portable && (blends || part.Spec.Mode == doc.ModeStep) && try(&part.Spec) {
		return p, true
	}
	if to.afterJump && try(Step) || blends && try(Linear) {
		return p, true
	}
	if !blends || !c.format.Bezier || !c.alongOneLine(start, end) {
		return p, false
	}
	for _, times := range handleTimesOf(part) {
		if try(c.fitEase(start, end, times)) {
			return p, true
		}
	}
	return p, false
}

func (c *channel) authored(start, end int) (Part, bool) {
	if c.Authored == nil || !c.format.Bezier {
		return Part{}, false
	}
	return c.Authored(c.frameOf(c.samples[start].tick), c.frameOf(c.samples[end].tick))
}

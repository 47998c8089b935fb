// Package audio plays a sequence's Audio tracks. Each key names a sound file,
// which plays until it ends or the track's next key comes.
//
// A Library loads the files in the background and gives a Soundtrack; a Player keeps
// the soundtrack's mix in step with the transport. Only package device needs cgo.
package audio

import "math"

// peakFanout is how many entries of one level of peaks make an entry of the next.
const peakFanout = 32

// pair is a sample's left and right, or a span's least and greatest.
type pair [2]int16

// Clip is a decoded sound. It never changes, so any goroutine may read it.
type Clip struct {
	rate    int
	samples []pair
	// peaks[0] sums up the samples, and each later level the one before.
	peaks [][]pair
}

// Peak is the least and the greatest level of a span, within -1..1.
type Peak struct{ Min, Max float64 }

func newClip(rate int, samples []pair) *Clip {
	c := &Clip{rate: rate, samples: samples}
	for level := samples; len(level) > peakFanout; {
		next := make([]pair, len(level)/peakFanout)
		for i := range next {
			next[i] = widen(noPeak, level[i*peakFanout:][:peakFanout])
		}
		c.peaks = append(c.peaks, next)
		level = next
	}
	return c
}

// Seconds returns the clip's length.
func (c *Clip) Seconds() float64 { return float64(len(c.samples)) / float64(c.rate) }

// Peak returns the range of both channels between two times, in seconds from the
// clip's start. Its cost grows only with the logarithm of the span. Outside the clip it is zero.
func (c *Clip) Peak(from, to float64) Peak {
	from, to = max(from*float64(c.rate), 0), min(to*float64(c.rate), float64(len(c.samples)))
	if !(from < to) {
		return Peak{}
	}
	first, end := int(from), int(math.Ceil(to))
	found, level := noPeak, c.samples
	for _, above := range c.peaks {
		wholeFirst, wholeEnd := (first+peakFanout-1)/peakFanout, end/peakFanout
		if wholeFirst >= wholeEnd {
			break
		}
		found = widen(widen(found, level[first:wholeFirst*peakFanout]), level[wholeEnd*peakFanout:end])
		level, first, end = above, wholeFirst, wholeEnd
	}
	found = widen(found, level[first:end])
	return Peak{float64(found[0]) / fullScale, float64(found[1]) / fullScale}
}

const fullScale = 1 << 15

var noPeak = pair{math.MaxInt16, math.MinInt16}

func widen(peak pair, entries []pair) pair {
	low, high := peak[0], peak[1]
	for _, e := range entries {
		low, high = min(low, e[0], e[1]), max(high, e[0], e[1])
	}
	return pair{low, high}
}

// quantise takes what is not a number for silence.
func quantise(level float32) int16 {
	if math.IsNaN(float64(level)) {
		return 0
	}
	return int16(min(max(math.RoundToEven(float64(level)*fullScale), math.MinInt16), math.MaxInt16))
}

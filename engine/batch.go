package engine

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine/curve"
	"cueline/internal/sys/parallel"
	"cueline/internal/sys/prefetch"
	"cueline/internal/sys/scalar"
)

// group is as many tracks as a byte can number, which also stay in the cache through all the passes.
const group = 256

// Batch samples every track of a sequence at one frame, as a runtime does on each
// tick. It gives what a Sampler for each would, but waits for the memory of many
// tracks at once. It allocates nothing, and is not safe for concurrent use.
type Batch struct {
	samplers []Sampler
	values   []doc.Channels
	frame    float64 // the last one asked for
	// free evaluates the segments that tangents shape. A track that has any takes a lane for each channel, from its firstLane on.
	free      curve.Bank
	firstLane []int
}

// Batch returns a new batch of all the program's tracks, which it compiles on all cores.
func (p *Program) Batch() *Batch {
	n := len(p.tracks)
	b := &Batch{samplers: make([]Sampler, n), values: make([]doc.Channels, n), firstLane: make([]int, n)}
	parallel.Each(n, func(i int) { b.samplers[i] = p.Track(i).Sampler() })
	for i := range b.samplers {
		if s := &b.samplers[i]; slices.ContainsFunc(s.track.pages, func(p *page) bool { return p.free != nil }) {
			for c := range s.table.stride - 1 {
				b.firstLane[i] = b.free.Add(&b.values[i][c]) - c
			}
		}
	}
	return b
}

// Channels returns Sampler.Channels for each track, in the document's order. The list lasts until the next call.
func (b *Batch) Channels(frame float64) []doc.Channels {
	for first := 0; first < len(b.samplers); first += group {
		end := min(first+group, len(b.samplers))
		b.sampleGroup(first, end, frame)
	}
	b.free.Evaluate(frame)
	b.frame = frame
	return b.values
}

func (b *Batch) sampleGroup(first, end int, frame float64) {
	samplers, values := b.samplers[first:end], b.values[first:end]
	// Every track is first taken as a straight line. The others are listed, with no branch, and done again.
	var stale, curved [group + 1]uint8
	var staleCount, curvedCount int
	values = values[:len(samplers)]
	for i := range samplers {
		s, v := &samplers[i], &values[i]
		v[0], v[1], v[2] = s.along((frame - s.start) * s.perFrame)
		inside := int(scalar.Bit(frame >= s.start) & scalar.Bit(frame < s.end))
		stale[staleCount], curved[curvedCount] = uint8(i), uint8(i)
		staleCount, curvedCount = staleCount+1-inside, curvedCount+inside&int(scalar.Bit(s.curved))
	}
	if math.Abs(frame-b.frame) >= shortStep {
		for _, i := range stale[:staleCount] {
			samplers[i].prefetch(frame)
		}
	} else if b.free.Len() > 0 {
		for _, i := range stale[:staleCount] {
			samplers[i].prefetchNext()
		}
	}
	for _, i := range stale[:staleCount] {
		s, v := &samplers[i], &values[i]
		s.seek(frame)
		v[0], v[1], v[2] = s.along((frame - s.start) * s.perFrame)
		if s.general {
			b.handOver(s, b.firstLane[first+int(i)])
		}
		curved[curvedCount] = i
		curvedCount += int(scalar.Bit(s.curved))
	}
	for _, i := range curved[:curvedCount] {
		if s, v := &samplers[i], &values[i]; s.general {
			s.generalInto(frame, v)
		} else {
			v[0], v[1], v[2] = s.along(s.ease.At((frame - s.start) * s.perFrame))
		}
	}
}

// handOver gives the bank the segment that s has just come to, if tangents shape it.
func (b *Batch) handOver(s *Sampler, firstLane int) {
	if t := &s.table; s.inside() && !t.overflows && t.shapeAt(s.key) == freeShape {
		curves := t.freeCurves(s.key)
		for c := range curves {
			b.free.Set(firstLane+c, &curves[c], s.start, s.end)
			prefetch.Line(&t.freeCurves(s.key + 1)[c].Y3)
		}
		s.curved = false
	}
}

// prefetchNext asks for the next segment's row and curves. Their pages of memory are then looked up for many tracks at once.
func (s *Sampler) prefetchNext() {
	if t := &s.table; t.free != nil {
		prefetch.Line(&t.rows[(s.key+2)*t.stride])
		prefetch.Line(&t.free[(s.key+1)*(t.stride-1)].X1)
	}
}

// prefetch asks for the rows that a jump to frame will read.
func (s *Sampler) prefetch(frame float64) {
	if t := &s.table; frame >= t.first && frame < t.last {
		rows := t.rows[t.guess(frame)*t.stride:]
		prefetch.Line(&rows[0])
		prefetch.Line(&rows[2*t.stride])
	}
}

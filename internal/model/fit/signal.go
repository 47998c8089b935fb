package fit

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/metric"
)

// FinestTicks is the most ticks in a frame that an export picks.
const FinestTicks = 1024

// The limits of one export.
const (
	// MaxFrames bounds the frames on which one signal changes: over 9 hours at 30 fps.
	MaxFrames = 1_000_000
	// MaxKeys bounds the keys of all signals that share a Budget.
	MaxKeys = 3_000_000
)

// Signal is a function of time to be fitted with keys.
type Signal struct {
	// At gives the value on any frame. The signals of one call are asked for the same frames in turn, so they can share a pose.
	At func(frame float64) Value
	// Spans are in order and do not overlap. Between two the value holds, and jumps as the later one starts.
	Spans []Span
	// Anchors lists the frames, in order, that must have a key.
	Anchors []int
	// Metric is widened by the signal's range before anything is fitted.
	Metric metric.Metric
	// Quaternion means that values are unit quaternions (x, y, z, w), which blend by slerp.
	Quaternion bool
	// Authored, if set, returns the authored segment that holds those frames, whose ease is tried first.
	Authored func(from, to float64) (Part, bool)
}

// Span is the frames First..Last, both included.
type Span struct {
	First, Last int
	// Speed is how many of the scene's frames pass in each one, where that is more than 1.
	Speed float64
}

// Frames returns how many frames the spans show.
func Frames(spans []Span) (frames float64) {
	for _, s := range spans {
		frames += float64(s.Last-s.First) * max(s.Speed, 1)
	}
	return frames
}

// Part is the fractions From..To of an authored segment.
type Part struct {
	*engine.Segment
	From, To float64
}

// Format is what a file format's keys can do.
type Format struct {
	// Ticks is the number of ticks in a frame. Keys are on whole ticks.
	Ticks int
	// Coarsen puts each signal's keys on the largest power of two of ticks, up to a frame, that holds the tolerance.
	Coarsen bool
	// Bezier allows eases besides Linear and Step.
	Bezier bool
	// JumpTicks is how long a value holds before a jump that it was moving towards; 0 means 1.
	JumpTicks int
	// Lenient reports an error beyond the tolerance in Result.Exceeded, where otherwise it is refused.
	Lenient bool
	// Budget may be nil.
	Budget *Budget
}

// Budget counts the keys of one export against MaxKeys.
type Budget struct{ keys atomic.Int64 }

// Key is a fitted key.
type Key struct {
	Tick  int
	Value Value
	// Ease shapes the segment that leaves the key. A Step ends on a jump.
	Ease *doc.Spec
}

// The eases that every format has. They must not be changed.
var (
	Linear = &doc.Spec{Mode: doc.ModeLinear}
	Step   = &doc.Spec{Mode: doc.ModeStep}
)

// Result is the keys of one signal.
type Result struct {
	Keys []Key
	// Stride is a number of ticks that divides every key's.
	Stride int
	// Metric is the signal's, with its range.
	Metric metric.Metric
	// Worst is the largest error, and Exceeded the largest of those beyond the tolerance.
	Worst, Exceeded MaxError
	// BeforeJump means that Exceeded is the hold before a jump.
	BeforeJump bool
}

// SignalError is the refusal of one signal.
type SignalError struct {
	// Signal is its position in the call.
	Signal int
	Frame  float64
	Cause  error
}

// The causes of an Error.
var (
	ErrUndersampled = errors.New("changes faster than keys can represent within the tolerance; slow it down, or raise the tolerance")
	ErrNotFinite    = errors.New("grows too large for a number to hold")
	ErrTooLong      = fmt.Errorf("changes on more than %d frames, the limit for one track; shorten the sequence, or end the motion", MaxFrames)
	ErrTooManyKeys  = fmt.Errorf("takes the export past its limit of %d baked keys; shorten the sequence, or raise the tolerance", MaxKeys)
)

func (e *SignalError) Error() string { return fmt.Sprintf("from frame %.8g, %v", e.Frame, e.Cause) }

func (e *SignalError) Unwrap() error { return e.Cause }

// Signals fits each signal with as few keys as hold its tolerance at any time. A result does not depend on the other
// signals. Time grows with the frames and the keys, but not with the ticks, and memory with the keys alone.
func Signals(ctx context.Context, signals []*Signal, format Format) ([]Result, error) {
	format.JumpTicks = max(format.JumpTicks, 1)
	channels := make([]*channel, len(signals))
	for i, s := range signals {
		channels[i] = newChannel(i, s, &format)
		if Frames(s.Spans) > MaxFrames {
			return nil, channels[i].refuse(float64(s.Spans[0].First*format.Ticks), ErrTooLong)
		}
	}
	if err := measureRanges(ctx, channels); err != nil {
		return nil, err
	}
	sampler := sampler{ticks: float64(format.Ticks)}
	if err := walk(ctx, channels, sampler.sampleFrame); err != nil {
		return nil, err
	}
	results := make([]Result, len(signals))
	for i, c := range channels {
		if err := c.finish(); err != nil {
			return nil, err
		}
		results[i] = c.result
	}
	return results, nil
}

// channel is a signal while it is sampled and fitted.
type channel struct {
	Signal
	format *Format
	index  int
	cursor
	reference
	result Result
	// candidates and pieces are the fitter's, kept for their memory.
	candidates []int
	pieces     []piece
}

func newChannel(index int, s *Signal, format *Format) *channel {
	c := &channel{Signal: *s, format: format, index: index, result: Result{Stride: 1}}
	c.Spans = withAnchors(s.Spans, s.Anchors)
	if format.Coarsen {
		c.result.Stride = format.Ticks
	}
	return c
}

// withAnchors adds a span of no length for each anchor that no span has.
func withAnchors(spans []Span, anchors []int) []Span {
	all := make([]Span, 0, len(spans))
	for _, frame := range anchors {
		for len(spans) > 0 && spans[0].Last < frame {
			all, spans = append(all, spans[0]), spans[1:]
		}
		if len(spans) == 0 || spans[0].First > frame {
			all = append(all, Span{First: frame, Last: frame})
		}
	}
	all = append(all, spans...)
	if len(all) == 0 {
		return []Span{{}}
	}
	return all
}

func (c *channel) frameOf(tick float64) float64 { return tick / float64(c.format.Ticks) }

func (c *channel) refuse(tick float64, cause error) error {
	return &SignalError{Signal: c.index, Frame: c.frameOf(tick), Cause: cause}
}

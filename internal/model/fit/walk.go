package fit

import (
	"context"
	"math"
	"slices"
)

// cursor is a channel's place in a walk over its spans.
type cursor struct {
	// due is the next frame to visit, and remaining starts with the span that has it.
	due       int
	remaining []Span
}

const never = math.MaxInt

func (c *cursor) advance(after int) {
	for len(c.remaining) > 0 && c.remaining[0].Last <= after {
		c.remaining = c.remaining[1:]
	}
	c.due = never
	if len(c.remaining) > 0 {
		c.due = max(c.remaining[0].First, after+1)
	}
}

// inside reports whether the frame before the due one is in the same span.
func (c *cursor) inside() bool { return c.remaining[0].First < c.due }

// walk visits the whole frames of all spans in order, each with the channels that have it.
func walk(ctx context.Context, channels []*channel, visit func(frame int, active []*channel) error) error {
	pending, active := slices.Clone(channels), make([]*channel, 0, len(channels))
	frame := never
	for _, c := range pending {
		c.cursor = cursor{due: c.Spans[0].First, remaining: c.Spans}
		frame = min(frame, c.due)
	}
	for count := 0; frame != never; count++ {
		if count%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		active = active[:0]
		for _, c := range pending {
			if c.due == frame {
				active = append(active, c)
			}
		}
		if err := visit(frame, active); err != nil {
			return err
		}
		for _, c := range active {
			c.advance(frame)
		}
		pending = slices.DeleteFunc(pending, func(c *channel) bool { return c.due == never })
		frame = never
		for _, c := range pending {
			frame = min(frame, c.due)
		}
	}
	return nil
}

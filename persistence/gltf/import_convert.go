package gltf

import (
	"cmp"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	"cueline/internal/sys/parallel"
)

// knot is a key in the making, with the shape of the segment that arrives at it.
type knot struct {
	frame int
	value doc.Channels
	// A segment that is not held, and has no handles, is straight.
	held    bool
	handles *handles
}

// handles holds each channel's handle at the start of a segment, and at its end.
type handles struct{ leave, arrive [doc.MaxChannels]doc.Handle }

var knotLists parallel.Scratch[knot]

// converter turns a glTF curve into keys on whole frames. It copies the segments that
// a sequence can represent exactly, and has package fit approximate the others.
type converter struct {
	curve   *curve
	mapping mapping
	metric  metric.Metric
	check   func(keys int) error
	// turnsLeast gives each knot the rotator nearest to the one before, as the Euler filter
	// does, even where a swing round a pole would follow the curve more closely.
	turnsLeast bool

	knots []knot
	// worst is the largest error beyond the tolerance, and failures counts the frames that have one.
	worst    fit.MaxError
	failures int
}

// convert returns the knots that follow c, and what they fail to represent.
func convert(c *curve, m mapping, check func(keys int) error) ([]knot, losses, error) {
	f := converter{curve: c, mapping: m, metric: importMetric(c, m), check: check}
	unwound := f
	err := f.follow()
	if err == nil && f.winds() {
		unwound.turnsLeast = true
		if err = unwound.follow(); err == nil && !unwound.winds() {
			f = unwound
		}
	}
	if err != nil {
		return nil, losses{}, err
	}
	return f.knots, f.findLosses(), check(len(f.knots) % keysPerCheck)
}

// importMetric returns the default tolerance for a curve. Rotations are compared as orientations, since glTF has no rotators.
func importMetric(c *curve, m mapping) metric.Metric {
	switch m.property {
	case rotation:
		g := metric.Absolute(metric.Degrees, doc.MaxChannels, metric.DefaultMaxAngle)
		g.Rotator, g.Posed = true, true
		return g
	case visibility:
		return metric.Absolute("", 1, 0.5)
	default:
	}
	g := metric.New(doc.Tolerance{}, properties[m.property].kind.Path, m.valueType())
	values := make([]doc.Channels, 0, 96)
	for key, frame := range c.frames {
		values = append(values, m.unrounded(c.value(key)))
		if c.mode == asset.CubicSpline && key > 0 {
			values = append(values, m.unrounded(c.at((frame+2*c.frames[key-1])/3)), m.unrounded(c.at((2*frame+c.frames[key-1])/3)))
		}
		if len(values) > cap(values)-3 || key == len(c.frames)-1 {
			g.Widen(values)
			values = values[:0]
		}
	}
	if m.property == fieldOfView { // or keys would be added without end for what rounding takes away
		return metric.Absolute(metric.Degrees, 1, max(g.Limit(0), 10/stepsPerDegree))
	}
	return g
}

func (f *converter) follow() error {
	c := f.curve
	f.knots = slices.Grow(knotLists.Get(), len(c.frames))
	for key, frame := range c.frames {
		before, after := int(math.Floor(frame)), int(math.Ceil(frame))
		if c.mode == asset.Step && key > 0 {
			before = after
		} else if _, jumps := c.beforeJump(frame); jumps && (key == 0 || c.frames[key-1] < frame) {
			before = after - 1 // the last frame that shows the earlier side
		}
		if err := cmp.Or(f.reach(max(before, 0)), f.reach(max(after, 0))); err != nil {
			return err
		}
	}
	return nil
}

func (f *converter) last() knot { return f.knots[len(f.knots)-1] }

// reach adds knots as far as frame. No key of the curve may lie on the way,
// unless frame is the very next.
func (f *converter) reach(frame int) error {
	c := f.curve
	if len(f.knots) == 0 {
		return f.add(knot{frame: frame, value: f.firstValue(float64(frame))})
	}
	from := f.last()
	if frame <= from.frame {
		return nil
	}
	start, end := float64(from.frame), float64(frame)
	key := c.keyBy(start)
	oneSegment := key >= 0 && key+1 < len(c.frames) && end <= c.frames[key+1]
	to := knot{frame: frame, value: f.mapping.toSequence(c.at(end), from.value)}
	arriving, jumps := c.beforeJump(end)
	oneSegment = oneSegment && (!jumps || c.mode == asset.Step)
	switch {
	// A jump holds through the frame before it, unless more motion than the jump would be lost.
	case c.mode == asset.Step || jumps && c.at(end).Sub(arriving).Len() >= arriving.Sub(c.at(end-1)).Len():
		to.held = true
		if !oneSegment || c.mode != asset.Step {
			f.record(f.holdError(from, to))
		}
	case oneSegment && c.mode == asset.CubicSpline && f.mapping.proportional():
		leave := f.mapping.toSequence(c.slope(key, start).Mul((end-start)/3), doc.Channels{})
		arrive := f.mapping.toSequence(c.slope(key, end).Mul((start-end)/3), doc.Channels{})
		to.handles = &handles{}
		for i := range leave {
			to.handles.leave[i], to.handles.arrive[i] = doc.Handle{Time: third, Value: leave[i]}, doc.Handle{Time: third, Value: arrive[i]}
		}
	case oneSegment && c.mode == asset.Linear && (f.mapping.proportional() || f.turnsSlightly(from, to)):
	case frame-from.frame == 1:
		return f.approximateFrame(!oneSegment)
	default:
		return f.approximate(to)
	}
	return f.add(to)
}

// firstValue settles which of a rotation's rotators a track starts with: the
// plainest, or at a pole the one that suits the way it leaves.
func (f *converter) firstValue(frame float64) doc.Channels {
	c := f.curve
	value := f.mapping.toSequence(c.at(frame), doc.Channels{})
	if next := c.keyBy(frame) + 1; f.mapping.property == rotation && math.Abs(math.Abs(value[pitch])-90) < 1 && next < len(c.frames) {
		return f.mapping.toSequence(c.at(frame), f.mapping.toSequence(c.at((frame+c.frames[next])/2), doc.Channels{}))
	}
	return value
}

func (f *converter) turnsSlightly(from, to knot) bool {
	return f.mapping.property == rotation && blendsWithin(from.value, to.value, metric.DefaultMaxAngle)
}

func (f *converter) add(k knot) error {
	// The frames on which a value merely waits for its jump belong to the hold.
	if n := len(f.knots); k.held && n > 1 && !f.knots[n-1].held && f.knots[n-1].handles == nil && f.knots[n-1].value == f.knots[n-2].value {
		f.knots = f.knots[:n-1]
	}
	f.knots = append(f.knots, k)
	if len(f.knots)%keysPerCheck == 0 {
		return f.check(keysPerCheck)
	}
	return nil
}

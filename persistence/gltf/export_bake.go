package gltf

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/gltf/asset"
	"cueline/persistence/gltf/internal/flatten"
)

const (
	// shortestStep, in frames, is as finely as a segment is ever divided.
	shortestStep = 1.0 / 32
	// betweenFrames loosens the tolerance within one frame, since a key there
	// takes the file off the sequence's frame rate.
	betweenFrames = 1.5
	// Some players blend a quaternion's parts in place of slerp. Up to 45° a
	// key, the two differ by about 0.1°.
	widestTurn = 45.001
	// widestTurnInFrame stays clear of 180°, where a player would turn the other way.
	widestTurnInFrame = 170
	// rotationRange stands in for the range of a rotation, in degrees.
	rotationRange = 180
)

// baker makes the curve of one channel.
type baker struct {
	program   *engine.Program
	motions   []*flatten.Motion
	mapping   mapping
	tolerance float64
	check     func(keys int) error

	// These serve the track in hand.
	out      *curve
	sampler  engine.Sampler
	meter    meter
	previous numbers
	frames   []float64
	motion   *flatten.Motion
	// jump is the frame on which the motion is read as it arrives.
	jump float64
}

// modeOf returns the interpolation that says a track exactly, or else Linear.
// Eases are baked even where a cubic could say them, since some players ignore slopes.
func (b *baker) modeOf(index int) asset.Interpolation {
	if b.mapping.property == visibility {
		return asset.Step
	}
	if b.motions[index] != nil {
		return asset.Linear
	}
	t, resolver := b.program.Track(index).Source(), b.program.Resolver()
	if t.Keys.Len() == 1 && resolver.Spec(t.Keys.At(0).InterpolationID, t.Path).Mode != doc.ModeStep {
		return asset.Linear
	}
	steps, cubic := true, b.mapping.proportional()
	for i := 0; i+1 < t.Keys.Len() && (steps || cubic); i++ {
		s := resolver.Segment(t, i)
		steps = steps && s.Kind == engine.SegmentHold
		cubic = cubic && s.Kind == engine.SegmentFree
		for _, c := range s.Channels[:b.mapping.property.valueType().ChannelCount()] {
			cubic = cubic && math.Abs(c.X1-1.0/3)+math.Abs(c.X2-2.0/3) < 1e-9
		}
	}
	switch {
	case steps:
		return asset.Step
	case cubic:
		return asset.CubicSpline
	default:
		return asset.Linear
	}
}

// bake returns the curve of one track, in a mode that is the track's own or Linear.
func (b *baker) bake(index int, mode asset.Interpolation) (*curve, error) {
	track := b.program.Track(index)
	p, frames := b.mapping.property, track.Frames()
	b.out = &curve{property: p, mode: mode, stride: properties[p].width, frames: make([]float64, 0, len(frames))}
	b.sampler, b.previous = track.Sampler(), numbers{0, 0, 0, 1}
	b.frames, b.motion, b.jump = frames, b.motions[index], noJump
	b.measureRange(frames)
	var err error
	if b.motion != nil {
		err = b.addMotion()
	}
	for i := 0; i < len(frames) && b.motion == nil && err == nil; i++ {
		switch {
		case mode == asset.CubicSpline:
			err = b.addCubicKey(track, i)
		case mode == asset.Linear && i > 0:
			err = b.addSegment(b.program.Resolver().Segment(track.Source(), i-1), frames[i-1], frames[i])
		default:
			err = b.add(frames[i], b.at(frames[i]))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("track %s: %w", quoted(track.Source().ID), err)
	}
	return b.out, nil
}

func (b *baker) turns() bool { return b.mapping.property == rotation }

func (b *baker) at(frame float64) numbers { return b.mapping.toFile(b.channels(frame)) }

func (b *baker) measureRange(frames []float64) {
	b.meter = newMeter(b.mapping, b.tolerance*rotationRange, doc.Tolerance{Share: doc.Some(b.tolerance)})
	b.meter.include(b.at(frames[0]))
	for i := 1; i < len(frames) && !b.turns(); i++ {
		b.meter.include(b.at((2*frames[i-1] + frames[i]) / 3)) // handles may leave the keys' range
		b.meter.include(b.at((frames[i-1] + 2*frames[i]) / 3))
		b.meter.include(b.at(frames[i]))
	}
}

func (b *baker) addCubicKey(track *engine.Track, i int) error {
	frames, rate := track.Frames(), b.program.Document().Rate
	var arrive, leave doc.Channels
	if i > 0 {
		for c, curve := range b.program.Resolver().Segment(track.Source(), i-1).Channels {
			arrive[c] = 3 * (curve.Y3 - curve.Y2) / rate.Seconds(frames[i]-frames[i-1])
		}
	}
	if i+1 < len(frames) {
		for c, curve := range b.program.Resolver().Segment(track.Source(), i).Channels {
			leave[c] = 3 * (curve.Y1 - curve.Y0) / rate.Seconds(frames[i+1]-frames[i])
		}
	}
	return b.add(frames[i], b.mapping.toFile(arrive), b.at(frames[i]), b.mapping.toFile(leave))
}

// addSegment adds the Linear keys after start, up to and with the one on end.
func (b *baker) addSegment(s engine.Segment, start, end float64) error {
	linear := s.Kind == engine.SegmentEase && s.Spec.Mode == doc.ModeLinear
	switch {
	case s.Kind == engine.SegmentHold && b.at(start) != b.at(end):
		// The key on the frame before keeps the hold in players that merge near keys.
		for _, frame := range [...]float64{end - 1, end} {
			if frame > start {
				if err := b.add(frame, b.previous); err != nil {
					return err
				}
			}
		}
	case s.Kind == engine.SegmentHold, linear && b.mapping.proportional():
	case linear && b.turns() && blendsWithin(b.channels(start), b.channels(end), b.meter.degrees):
	default:
		return b.divide(start, end)
	}
	return b.add(end, b.at(end))
}

// divide halves the time from start to end, on whole frames while it can, until
// straight lines follow the track.
func (b *baker) divide(start, end float64) error {
	if end-start <= shortestStep || b.motion != nil && end-start <= quarter || b.follows(start, end) {
		return b.add(end, b.at(end))
	}
	middle := (start + end) / 2
	if end-start > 1 {
		middle = math.Floor(middle)
	}
	if err := b.divide(start, middle); err != nil {
		return err
	}
	return b.divide(middle, end)
}

// follows reports whether one Linear segment is within the tolerance of the track.
func (b *baker) follows(start, end float64) bool {
	length, allowed, turn := end-start, 1.0, widestTurn
	if length <= 1 {
		allowed, turn = betweenFrames, widestTurnInFrame
	}
	from, to := b.at(start), b.at(end)
	// The first test sees whole turns, which leave no trace in the quaternions.
	if b.turns() && (largestTurn(b.channels(start), b.channels(end)) > 360 || degreesBetween(from, to) > turn) {
		return false
	}
	const mostProbes = 4096
	steps := min(length*math.Ceil(8/length), mostProbes) // every whole frame, and at least 8
	if b.motion != nil {
		if steps = length / quarter; steps > mostProbes {
			return false
		}
	}
	for i := 1.0; i < steps; i++ {
		if b.meter.miss(blend(b.mapping.property, from, to, i/steps), b.at(start+length*i/steps)).Ratio > allowed {
			return false
		}
	}
	return true
}

// add appends a key of one element, or of three for a cubic.
func (b *baker) add(frame float64, elements ...numbers) error {
	c := b.out
	for _, n := range elements {
		if !fitsFloat32(n) {
			return fmt.Errorf("the value on frame %.0f %w", frame, errTooLarge)
		}
		if b.turns() && n.Dot(b.previous) < 0 { // for players that do not look for the short way
			n = n.Mul(-1)
		}
		b.previous = n
		for _, v := range n[:c.stride] {
			c.data = append(c.data, float32(v))
		}
	}
	if c.frames = append(c.frames, frame); len(c.frames)%keysPerCheck == 0 {
		return b.check(keysPerCheck)
	}
	return nil
}

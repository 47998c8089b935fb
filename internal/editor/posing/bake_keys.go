package posing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/model/euler"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	"cueline/internal/model/naming"
	"cueline/internal/sys/parallel"
)

func (c *channel) metric() metric.Metric {
	valueType := c.kind.ValueType()
	m := metric.Absolute(metric.UnitOf(c.path, valueType), valueType.ChannelCount(), max(c.limit, 1e-7))
	m.Rotator = valueType == doc.TypeRotator
	m.Posed = true
	return m
}

// changed returns the channels whose present value is beyond their limit on some half frame.
func (b *baker) changed(ctx context.Context) ([]*channel, error) {
	differs, metrics := make([]bool, len(b.channels)), make([]metric.Metric, len(b.channels))
	for i, c := range b.channels {
		metrics[i] = c.metric()
	}
	for half := 2 * b.first; half <= 2*b.last && ctx.Err() == nil; half++ {
		for i, c := range b.channels {
			if frame := float64(half) / 2; !differs[i] {
				differs[i] = !metrics[i].Measure(new(c.present(frame).Channels()), new(c.wanted(frame).Channels())).Within()
			}
		}
	}
	var changed []*channel
	for i, c := range b.channels {
		if differs[i] && c.refusal != nil {
			return nil, c.refusal
		} else if differs[i] {
			changed = append(changed, c)
		}
	}
	return changed, ctx.Err()
}

// fit returns a track, with no id yet, for each channel that changes.
func (b *baker) fit(ctx context.Context) ([]*doc.Track, error) {
	if b.last-b.first > fit.MaxFrames {
		return nil, fmt.Errorf("the pose %w", fit.ErrTooLong)
	}
	channels, err := b.changed(ctx)
	if err != nil || len(channels) == 0 {
		return nil, err
	}
	signals := make([]*fit.Signal, len(channels))
	for i, c := range channels {
		signals[i] = &fit.Signal{
			At:    func(frame float64) fit.Value { return fit.ValueOf(c.wanted(frame).Channels()) },
			Spans: []fit.Span{{First: b.first, Last: b.last}}, Metric: c.metric(),
		}
	}
	results, err := fit.Signals(ctx, signals, fit.Format{Ticks: 1, Lenient: true, Budget: new(fit.Budget)})
	if failed, ok := errors.AsType[*fit.SignalError](err); ok {
		return nil, fmt.Errorf("%s: %w", channels[failed.Signal].name, err)
	} else if err != nil {
		return nil, err
	}
	keys := b.keyframes(channels, results)
	tracks := make([]*doc.Track, len(channels))
	err = parallel.Try(ctx, len(tracks), func(i int) (err error) {
		tracks[i], err = b.reduced(ctx, channels[i], keys[i])
		return err
	})
	return tracks, err
}

// keyframes gives fitted keys their tangents. It goes frame by frame, so that all channels share each pose.
func (b *baker) keyframes(channels []*channel, results []fit.Result) [][]doc.Keyframe {
	keys := make([][]doc.Keyframe, len(channels))
	// curved lists, for each frame, the segments that last that one frame, which a straight line may not fit.
	type segment struct{ channel, key int }
	curved := make([][]segment, b.last-b.first+1)
	for i, result := range results {
		if channels[i].kind.ValueType() == doc.TypeRotator {
			crossPoles(result.Keys)
		}
		for n, k := range result.Keys {
			key := doc.NewKeyframe(k.Tick, rounded(channels[i].kind.Default.WithChannels(*k.Value.Channels()), 6), "")
			key.ID = "Key." + strconv.Itoa(k.Tick)
			key.Tangents = &doc.Tangents{In: true, Out: true}
			keys[i] = append(keys[i], key)
			if n == 0 {
				continue
			}
			from, to := &keys[i][n-1], &keys[i][n]
			shape(from, to, [2]doc.Channels{blend(from, to, 1.0/3), blend(from, to, 2.0/3)})
			if to.Frame == from.Frame+1 {
				curved[from.Frame-b.first] = append(curved[from.Frame-b.first], segment{i, n - 1})
			}
		}
	}
	for frame, segments := range curved {
		thirds := make([][2]doc.Channels, len(segments))
		for third := range 2 {
			fraction := float64(third+1) / 3
			for n, s := range segments {
				from, to := &keys[s.channel][s.key], &keys[s.channel][s.key+1]
				thirds[n][third] = between(from, to, fraction, channels[s.channel].wanted(float64(b.first+frame)+fraction))
			}
		}
		for n, s := range segments {
			shape(&keys[s.channel][s.key], &keys[s.channel][s.key+1], thirds[n])
		}
	}
	return keys
}

func blend(from, to *doc.Keyframe, fraction float64) doc.Channels {
	numbers, end := from.Value.Channels(), to.Value.Channels()
	for c := range numbers {
		numbers[c] += (end[c] - numbers[c]) * fraction
	}
	return numbers
}

// between returns the numbers that a segment should have at a fraction of its length, to give a value there.
func between(from, to *doc.Keyframe, fraction float64, v doc.Value) doc.Channels {
	line := blend(from, to, fraction)
	if v.Type() != doc.TypeRotator {
		return v.Channels()
	}
	if straight, cubic := segmentErrors(from.Value.Rotator(), to.Value.Rotator()); straight < cubic && cubic > poleDegrees {
		return line
	}
	return channelsOf(euler.Nearest(v.Rotator(), rotatorOf(line)))
}

// shape sets the handles of a segment so that it passes through values at a third and two thirds of its length.
func shape(from, to *doc.Keyframe, thirds [2]doc.Channels) {
	handle := func(value float64) doc.Handle { return doc.Handle{Time: 1.0 / 3, Value: math.Round(value*1e6)/1e6 + 0} }
	first, last := mgl64.Vec3(from.Value.Channels()), mgl64.Vec3(to.Value.Channels())
	out, in := handlesThrough(first, mgl64.Vec3(thirds[0]), mgl64.Vec3(thirds[1]), last)
	for c := range from.Value.Type().ChannelCount() {
		start, end := &from.Tangents.Channels[c], &to.Tangents.Channels[c]
		start.Mode, start.Out = doc.TangentBroken, handle(out[c])
		end.Mode, end.In = doc.TangentBroken, handle(in[c])
	}
}

// handlesThrough returns the two handles, each from its own end, of the cubic through four evenly spaced points.
func handlesThrough(a, b, c, d mgl64.Vec3) (out, in mgl64.Vec3) {
	from := func(a, b, c, d mgl64.Vec3) mgl64.Vec3 {
		return b.Sub(a).Mul(3).Sub(c.Sub(a).Mul(1.5)).Add(d.Sub(a).Mul(1.0 / 3))
	}
	return from(a, b, c, d), from(d, c, b, a)
}

// reduced returns a channel's track with the keys that it needs.
func (b *baker) reduced(ctx context.Context, c *channel, keys []doc.Keyframe) (*doc.Track, error) {
	source := b.document()
	binding := doc.NewBinding(source.Bindings[b.binding].ID, doc.BindingEntity, "Baked")
	d := doc.New(doc.NewSequence("Baked", "", source.Rate.Frames(1), source.Duration))
	d.Bindings = []doc.Binding{binding}
	if len(keys) == 1 {
		keys[0].Tangents = nil
	}
	d.Tracks = []*doc.Track{doc.NewTrack("Baked", c.name, c.kind.Type, binding.ID, c.path, keys...)}
	tolerance := doc.Tolerance{Share: doc.Some(1.0), MaxDistance: doc.Some(c.limit), MaxAngle: doc.Some(c.limit)}
	if metric.UnitOf(c.path, c.kind.ValueType()) == "" {
		tolerance.Share = doc.Some(c.limit)
	}
	d, _, err := bake.ReduceWithin(ctx, d, nil, tolerance)
	return d.Tracks[0], err
}

// withNewTracks gives tracks ids that are free, and adds them last. Their tangents shape every segment, whatever d's specs.
func withNewTracks(d *doc.Document, tracks []*doc.Track) *doc.Document {
	d = d.Clone()
	d.Tracks = slices.Clip(d.Tracks)
	ids, linear := naming.TrackIDs(d), ""
	resolver := engine.NewResolver(d)
	for _, t := range tracks {
		t.ID = ids.Take("Track." + naming.LastPart(t.BindingID) + "." + naming.IDPart(t.Name))
		// Tangents do nothing under a Step or a CustomCurve spec, which a path may have as its default.
		if mode := resolver.Spec("", t.Path).Mode; mode == doc.ModeStep || mode == doc.ModeCustomCurve {
			if linear == "" {
				linear = naming.FreeID("Interpolation.Baked", d.Specs, func(s doc.Spec) string { return s.ID })
				d.Specs = append(slices.Clip(d.Specs), doc.Spec{ID: linear, Mode: doc.ModeLinear})
			}
			keys := t.Keys.Slice()
			for i := range keys {
				keys[i].InterpolationID = linear
			}
			t = t.WithKeys(doc.NewKeys(keys...))
		}
		d.Tracks = append(d.Tracks, t)
	}
	return d
}

package testkit

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
)

// Property checks a property from a fixed seed; -rapid.seed and -rapid.checks explore further.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	require.NoError(t, flag.Set("rapid.nofailfile", "true"))
	rapid.Check(t, property)
}

// Number draws from low to high in thousandths, which keeps a failing case readable.
func Number(t *rapid.T, low, high float64) float64 {
	return float64(rapid.IntRange(int(low*1000), int(high*1000)).Draw(t, "number")) / 1000
}

// Pick draws one of the items.
func Pick[T any](t *rapid.T, items ...T) T { return rapid.SampledFrom(items).Draw(t, "pick") }

// Document draws a document with no errors that uses every type of value, mode and tangent.
func Document(t *rapid.T) *doc.Document {
	d := doc.New(doc.NewSequence("Seq", "Random", Pick(t, 30, 24, 29.97), 200))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, "E")}
	point := func() doc.Point { return doc.Point{X: Number(t, 0, 1), Y: Number(t, 0, 1)} }
	d.Specs = append(d.Specs,
		doc.Spec{ID: "Bezier", Mode: doc.ModeCubicBezier, P1: point(), P2: point()},
		doc.Spec{ID: "Authored", Mode: doc.ModeCustomCurve, CurveID: "Curve"})
	d.Curves = []doc.Curve{{ID: "Curve", Points: []doc.CurvePoint{
		{Out: handle(t, 1)}, {X: Number(t, 0.1, 0.9), Y: Number(t, -1, 2), In: handle(t, 1), Out: handle(t, 1)}, {X: 1, Y: 1, In: handle(t, 1)},
	}}}
	for i := range rapid.IntRange(1, 3).Draw(t, "tracks") {
		valueType := Pick(t, doc.TypeFloat, doc.TypeFloat, doc.TypeVector, doc.TypeRotator, doc.TypeBool, doc.TypeName, doc.TypeString)
		var keys []doc.Keyframe
		for n, frame := rapid.IntRange(1, 7).Draw(t, "keys"), 0; n > 0; n-- {
			frame += Pick(t, 1, 2, 7, 12, 20, 25)
			spec := Pick(t, "", "Bezier", "Bezier", "Authored", doc.SpecLinear, doc.SpecStep, doc.SpecEaseInOut, doc.SpecCameraEase)
			keys = append(keys, doc.Keyframe{ID: fmt.Sprint("K", n), Frame: frame, Value: Value(t, valueType),
				InterpolationID: spec, Tangents: tangents(t, valueType)})
		}
		path := Pick(t, "Custom", doc.PathLocation, doc.PathFieldOfView)
		d.Tracks = append(d.Tracks, doc.NewTrack(fmt.Sprint("T", i), "", doc.TrackProperty, "B", path, keys...))
	}
	return d
}

// Value draws a value of a type; numbers often repeat, since level segments are a case of their own.
func Value(t *rapid.T, valueType doc.ValueType) doc.Value {
	switch valueType {
	case doc.TypeBool:
		return doc.BoolValue(Pick(t, false, true))
	case doc.TypeName:
		return doc.NameValue(Pick(t, "A", "B", ""))
	case doc.TypeString:
		return doc.StringValue(rapid.StringN(0, 6, -1).Draw(t, "text"))
	default:
		number := func() float64 { return Pick(t, Number(t, -400, 400), float64(Pick(t, 10, -250, 300))) }
		return doc.ZeroValue(valueType).WithChannels(doc.Channels{number(), number(), number()})
	}
}

func handle(t *rapid.T, reach float64) doc.Handle {
	return doc.Handle{Time: Number(t, 0, 1), Value: Number(t, -reach, reach)}
}

func tangents(t *rapid.T, valueType doc.ValueType) *doc.Tangents {
	if valueType.ChannelCount() == 0 || Pick(t, true, false) {
		return nil
	}
	sides := Pick(t, 3, 3, 1, 2)
	drawn := &doc.Tangents{In: sides&1 != 0, Out: sides&2 != 0}
	for c := range valueType.ChannelCount() {
		drawn.Channels[c] = doc.Tangent{Mode: Pick(t, doc.TangentModes()...), In: handle(t, 300), Out: handle(t, 300)}
	}
	return drawn
}

// RequireSameCurve checks that on each whole frame of want, got's track at the
// frame that place gives is within a fraction of each channel's range. A nil place is the same frame.
func RequireSameCurve(t require.TestingT, want, got *doc.Document, track int, share float64, place func(frame int) float64) {
	a, b := engine.Compile(want).Track(track).Sampler(), engine.Compile(got).Track(track).Sampler()
	extents := [doc.MaxChannels]engine.Extent{engine.EmptyExtent(), engine.EmptyExtent(), engine.EmptyExtent()}
	for frame := range want.Duration + 1 {
		for c, number := range a.Channels(float64(frame)) {
			extents[c] = extents[c].With(number)
		}
	}
	for frame := range want.Duration + 1 {
		other := float64(frame)
		if place != nil {
			other = place(frame)
		}
		x, y := a.Sample(float64(frame)).Value, b.Sample(other).Value
		same := x.Type() == y.Type() && x.Text() == y.Text()
		for c, number := range x.Channels() {
			same = same && math.Abs(number-y.Channels()[c]) <= share*extents[c].Size()+1e-9
		}
		require.True(t, same, "track %d, frame %d: %v became %v", track, frame, x, y)
	}
}

// OneTrack returns a valid document, 1,000 frames long at 30 fps, whose track "T"
// holds keys "K0", "K1" and so on with those values on those frames.
func OneTrack(frames []int, values ...doc.Value) *doc.Document {
	keys := make([]doc.Keyframe, len(frames))
	for i, frame := range frames {
		keys[i] = doc.Keyframe{ID: fmt.Sprint("K", i), Frame: frame, Value: values[i]}
	}
	d := doc.New(doc.NewSequence("Seq", "", 30, 1000))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, "E")}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackProperty, "B", "Custom", keys...)}
	return d
}

// Floats is OneTrack for pairs of a frame and a Float.
func Floats(pairs ...float64) *doc.Document {
	var frames []int
	var values []doc.Value
	for i := 0; i < len(pairs); i += 2 {
		frames, values = append(frames, int(pairs[i])), append(values, doc.FloatValue(pairs[i+1]))
	}
	return OneTrack(frames, values...)
}

// ValueAt returns the value of the first track at a frame.
func ValueAt(d *doc.Document, frame float64) doc.Value {
	sampler := engine.Compile(d).Track(0).Sampler()
	return sampler.Sample(frame).Value
}

// Keys returns those keys of the track "T".
func Keys(ids ...string) doc.KeySet {
	set := doc.KeySet{}
	for _, id := range ids {
		set.Add(doc.KeyRef{Track: "T", Key: id})
	}
	return set
}

// Frames returns the frames of a track's keys.
func Frames(t *doc.Track) (frames []int) {
	for _, k := range t.Keys.All() {
		frames = append(frames, k.Frame)
	}
	return frames
}

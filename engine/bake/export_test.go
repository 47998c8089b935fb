package bake_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func exportScene(t require.TestingT, d *doc.Document, settings doc.ExportSettings) (*bake.Result, *testkit.Runtime) {
	result, err := export(d, settings)
	require.NoError(t, err)
	return result, testkit.Play(t, testkit.Encode(t, result.Document))
}

func TestEachChannelKeepsItsToleranceAtAnyTime(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, fraction := testkit.Document(t), testkit.Pick(t, bake.DefaultTolerance, 0.02)
		d.Tracks = d.Tracks[:1]
		testkit.SkipIfUndersampled(t, pose.Compile(engine.Compile(d), nil))
		result, game := exportScene(t, d, doc.ExportSettings{Tolerance: within(fraction)})
		require.Empty(t, result.Exceeded)
		track, ticks := &game.Sequence.Tracks[0], float64(result.Multiplier)
		sampler, valueType := engine.Compile(d).Track(0).Sampler(), d.Tracks[0].ValueType()
		extents, offs := [3]engine.Extent{engine.EmptyExtent(), engine.EmptyExtent(), engine.EmptyExtent()}, [3]float64{}
		for frame := 0.0; frame <= float64(d.Duration); frame += 0.0731 {
			want, got := sampler.Channels(frame), game.Numbers(track, frame*ticks)
			for c := range valueType.ChannelCount() {
				extents[c] = extents[c].With(want[c])
				if ticks < 1024 || !game.Steps(track, frame*ticks) {
					offs[c] = max(offs[c], math.Abs(got[c]-want[c]))
				}
			}
		}
		for c := range valueType.ChannelCount() {
			for _, k := range d.Tracks[0].Keys.All() {
				extents[c] = extents[c].With(k.Value.Channels()[c])
			}
			require.LessOrEqual(t, offs[c], max(fraction*extents[c].Size(), 1e-3))
		}
	})
}

// edited is a scene with two cameras, and one track on an actor.
func edited(track *doc.Track, shots ...doc.Shot) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, "E"), doc.NewBinding("Cam", doc.BindingCamera, "C")}
	d.Tracks, d.Shots = []*doc.Track{track}, shots
	return d
}

func shot(id string, in, out, length int) doc.Shot {
	return doc.Shot{ID: id, CameraBindingID: "Cam", InFrame: in, OutFrame: out, LengthFrames: doc.Some(length)}
}

func key(id string, frame int, v doc.Value) doc.Keyframe {
	return doc.Keyframe{ID: id, Frame: frame, Value: v}
}

func texts(d *doc.Document, path string) (keys map[int][]string) {
	keys = map[int][]string{}
	for _, t := range d.Tracks {
		for _, k := range t.Keys.All() {
			if t.Path == path {
				keys[k.Frame] = append(keys[k.Frame], k.Value.Text())
			}
		}
	}
	return keys
}

func TestAnEventFiresOnceAndACosmeticOneInEachShot(t *testing.T) {
	events := doc.NewTrack("T", "", doc.TrackEvent, "B", doc.PathEvent, key("e", 1, doc.NameValue("Early")),
		key("a", 10, doc.NameValue("A")), key("b", 11, doc.NameValue("B")), key("c", 22, doc.NameValue("C")), key("d", 50, doc.NameValue("Late")))
	d := edited(events, shot("Fast", 2, 22, 4), shot("Freeze", 10, 10, 3), shot("Slow", 10, 20, 40))
	result, _ := exportScene(t, d, doc.ExportSettings{})
	assert.Equal(t, map[int][]string{0: {"Early"}, 2: {"A", "B"}, 4: {"C", "Late"}}, texts(result.Document, doc.PathEvent))
	assert.Equal(t, map[int][]string{0: {"Cam"}, 4: {"Cam"}, 7: {"Cam"}}, texts(result.Document, doc.PathCameraCut))
	assert.Equal(t, 47, result.Document.Duration)
	assert.True(t, engine.Validate(result.Document).Valid())

	events.Cosmetic = true
	assert.Equal(t, map[int][]string{2: {"A", "B"}, 4: {"A"}, 7: {"A"}, 11: {"B"}}, texts(testkit.Export(t, d), doc.PathEvent))
}

func TestSkippedEventsOfSeveralTracksKeepTheirOrder(t *testing.T) {
	d := edited(doc.NewTrack("Second", "", doc.TrackEvent, "B", doc.PathEvent, key("b", 60, doc.NameValue("B"))), shot("S", 0, 20, 20))
	d.Tracks = append(d.Tracks, doc.NewTrack("First", "", doc.TrackEvent, "B", doc.PathEvent,
		key("a", 50, doc.NameValue("A")), key("c", 70, doc.NameValue("C"))))
	assert.Equal(t, map[int][]string{20: {"A", "B", "C"}}, texts(testkit.Export(t, d), doc.PathEvent))
}

func TestAValueMovesUpToACutAndOneOnTheEditIgnoresIt(t *testing.T) {
	ramp := doc.NewTrack("T", "", doc.TrackProperty, "B", doc.PathFade, key("a", 0, doc.FloatValue(0)), key("b", 20, doc.FloatValue(20)))
	d := edited(ramp, shot("Late", 10, 20, 10), shot("Early", 0, 5, 10))
	for onEdit, want := range map[bool][]float64{false: {18.5, 19.75, 0, 0.25}, true: {8.5, 9.75, 10, 10.5}} {
		ramp.OnEdit = onEdit
		result, game := exportScene(t, d, doc.ExportSettings{})
		for i, frame := range []float64{8.5, 9.75, 10, 10.5} {
			assert.InDelta(t, want[i], game.Numbers(game.Track("B", doc.PathFade), frame*float64(result.Multiplier))[0], 1e-3, frame)
		}
	}
}

func TestTrimmedKeysKeepTheirIDsAndUnknownMembers(t *testing.T) {
	noted := func(k doc.Keyframe) doc.Keyframe {
		k.Extra = &doc.KeyExtra{Unknown: []doc.Member{{Name: "note", JSON: `"` + k.ID + `"`}}}
		return k
	}
	ramp := doc.NewTrack("T", "", doc.TrackProperty, "B", doc.PathFade, noted(key("a", 0, doc.FloatValue(0))),
		noted(key("b", 40, doc.FloatValue(40))))
	d := edited(ramp, shot("Middle", 10, 20, 10), shot("End", 60, 70, 10))
	d.Tracks = append(d.Tracks, doc.NewTrack("S", "", doc.TrackProperty, "B", doc.PathSubtitle, noted(key("c", 5, doc.StringValue("Halt")))))
	out := testkit.Export(t, d)
	require.Equal(t, 20*64, out.Duration, "a hold of 1/64 frame is the longest within 0.1 % of 30")
	for _, want := range []struct {
		track int
		key   doc.Keyframe
	}{{0, key("a", 0, doc.FloatValue(10))}, {0, key("b", 639, doc.FloatValue(20-1.0/64))}, {1, key("c", 0, doc.StringValue("Halt"))}} {
		keys := out.Tracks[want.track].Keys
		got := keys.At(keys.Index(want.key.ID))
		got.InterpolationID = ""
		assert.Equal(t, noted(want.key), got)
	}
}

func TestACameraIsBakedOnlyWhileItIsLive(t *testing.T) {
	d := edited(nil, shot("First", 0, 10, 10), shot("Other", 10, 90, 80), shot("Last", 90, 100, 10))
	d.Tracks, d.Bindings = nil, append(d.Bindings, doc.NewBinding("Other", doc.BindingCamera, "O"))
	d.Shots[1].CameraBindingID, d.Bindings[1].Rigs = "Other", []doc.Rig{doc.NewRig("R", doc.RigShake)}
	d.Bindings[1].Rigs[0].Centimetres = 2
	result, game := exportScene(t, d, doc.ExportSettings{})
	keys := game.Track("Cam", doc.PathLocation).Keyframes
	require.Greater(t, len(keys), 4)
	for _, k := range keys {
		assert.False(t, k.FrameNumber > 10*result.Multiplier && k.FrameNumber < 90*result.Multiplier, k.FrameNumber)
	}
}

func TestASecondTrackOfAPropertyIsMutedAsTheStageIgnoresIt(t *testing.T) {
	d := edited(doc.NewTrack("T", "", doc.TrackProperty, "B", doc.PathFade, key("a", 0, doc.FloatValue(0))))
	d.Tracks = append(d.Tracks, doc.NewTrack("U", "", doc.TrackProperty, "B", doc.PathFade, key("a", 0, doc.FloatValue(1))))
	out := testkit.Export(t, d)
	assert.Equal(t, []bool{false, true}, []bool{out.Tracks[0].Muted, out.Tracks[1].Muted})
}

func TestASubtitleIsEmptyBeforeItsFirstKey(t *testing.T) {
	d := edited(doc.NewTrack("T", "", doc.TrackProperty, "B", doc.PathSubtitle,
		key("a", 10, doc.StringValue("Halt!")), key("b", 20, doc.StringValue(""))))
	result, _ := exportScene(t, d, doc.ExportSettings{})
	assert.Equal(t, map[int][]string{0: {""}, 10: {"Halt!"}, 20: {""}}, texts(result.Document, doc.PathSubtitle))
	d.Shots = []doc.Shot{shot("Middle", 15, 25, 10), shot("Start", 5, 12, 14)}
	result, _ = exportScene(t, d, doc.ExportSettings{})
	assert.Equal(t, map[int][]string{0: {"Halt!"}, 5: {""}, 20: {"Halt!"}}, texts(result.Document, doc.PathSubtitle))
}

func TestChannelsJoinUnderTheirKeysIDs(t *testing.T) {
	x := doc.NewTrack("X", "Wind X", doc.TrackProperty, "B", "Wind", key("a", 0, doc.FloatValue(0)), key("b", 10, doc.FloatValue(10)))
	z := doc.NewTrack("Z", "Wind Z", doc.TrackProperty, "B", "Wind", key("c", 4, doc.FloatValue(1)), key("d", 20, doc.FloatValue(9)))
	x.Channel, z.Channel = doc.ChannelX, doc.ChannelZ
	d := edited(x)
	d.Tracks = append(d.Tracks, z)
	result, _ := exportScene(t, d, doc.ExportSettings{})
	require.Len(t, result.Document.Tracks, 1)
	joined, values := result.Document.Tracks[0], map[string]doc.Value{}
	for _, k := range joined.Keys.All() {
		values[k.ID] = k.Value
	}
	assert.Equal(t, "Wind", joined.Name)
	assert.Equal(t, map[string]doc.Value{"a": doc.VectorValue(0, 0, 1), "c": doc.VectorValue(4, 0, 1),
		"b": doc.VectorValue(10, 0, 4), "d": doc.VectorValue(10, 0, 9)}, values)
}

func TestClipsExportAsCues(t *testing.T) {
	d := edited(nil)
	walk, strike := doc.NewClip("W", "Walk", 6, 66), doc.NewClip("S", "Strike", 58, 94)
	walk.Loop, walk.Speed, strike.InSeconds = true, 2, 0.25
	d.Tracks, d.Bindings[0].Model, d.Bindings[0].Clips = nil, "not here.glb", []doc.Clip{walk, strike}
	result, game := exportScene(t, d, doc.ExportSettings{})
	assert.Equal(t, 1, result.Multiplier)
	assert.Equal(t, "Walk", game.Track("B", "Clip.W.Animation").Keyframes[0].NameValue)
	assert.True(t, game.Track("B", "Clip.W.Loop").Keyframes[0].BoolValue)
	for path, want := range map[string][]float64{
		"Clip.W.Time": {0, 3.6, 4}, "Clip.W.Weight": {1, 0.84375, 0}, "Clip.S.Time": {0.25, 0.25 + 2.0/30, 1.45},
		"Clip.S.Weight": {0, 0.15625, 1}, "Clip.S.In": {0.25, 0.25, 0.25},
	} {
		for i, frame := range []float64{0, 60, 100} {
			assert.InDelta(t, want[i], game.Numbers(game.Track("B", path), frame)[0], 1e-4, "%s on frame %v", path, frame)
		}
	}

	d.Bindings[1].Rigs = []doc.Rig{{ID: "R", Kind: doc.RigAttach, Weight: 1, TargetBindingID: "B", TargetNode: "head"}}
	_, err := export(d, doc.ExportSettings{})
	require.ErrorAs(t, err, new(*bake.MissingError))
	d.Bindings[0].Model = builtin.Figure
	_, err = export(d, doc.ExportSettings{})
	require.NoError(t, err)
}

func TestALocalExportKeepsARiggedChildInItsParentsSpace(t *testing.T) {
	d := edited(doc.NewTrack("T", "", doc.TrackTransform, "B", doc.PathLocation, key("a", 0, doc.VectorValue(100, 0, 0))))
	d.Origin.Location.Z = 7
	d.Bindings[1].Parent, d.Bindings[1].Rigs = "B",
		[]doc.Rig{{ID: "R", Kind: doc.RigOrbit, Weight: 1, TargetBindingID: "B", Yaw: 90, Distance: 50}}
	for space, want := range map[doc.Space][3]float64{doc.SpaceLocal: {0, 50, 0}, doc.SpaceWorld: {100, 50, 7}} {
		_, game := exportScene(t, d, doc.ExportSettings{Space: space})
		assert.Equal(t, [3]float64{100, 0, 7}, game.Numbers(game.Track("B", doc.PathLocation), 0))
		assert.Equal(t, want, game.Numbers(game.Track("Cam", doc.PathLocation), 0))
	}
}

func TestShearIsRefusedInWorldSpace(t *testing.T) {
	d := edited(doc.NewTrack("T", "", doc.TrackTransform, "B", doc.PathScale, key("a", 0, doc.VectorValue(math.Sqrt(3), 1, 1))))
	child := doc.NewBinding("Child", doc.BindingEntity, "Child")
	child.Parent, child.Rest = "B", &doc.Pose{Rotation: doc.Rotator{Yaw: 45}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}}
	d.Bindings = append(d.Bindings, child)
	_, err := export(d, doc.ExportSettings{})
	require.ErrorContains(t, err, "of Child has a shear of 30°") // the axes at 45° and 135° come to 30° and 150°
	require.ErrorContains(t, err, "--space local")
	_, err = export(d, doc.ExportSettings{Space: doc.SpaceLocal})
	require.NoError(t, err)
}

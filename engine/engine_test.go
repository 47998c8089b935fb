package engine_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/sys/scalar"
)

func TestSamplingAllocatesNothing(t *testing.T) {
	program := engine.Compile(testkit.WalkShot(t))
	for i := range program.Document().Tracks {
		sampler, batch, frame := program.Track(i).Sampler(), program.Batch(), 0.0
		assert.Zero(t, testing.AllocsPerRun(400, func() {
			frame += 0.75
			sampler.Sample(frame)
			batch.Channels(frame)
			sampler.Float(300 - frame)
		}))
	}
}

func TestASamplerForgetsNothingAndRemembersNoWrong(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		track := engine.Compile(testkit.Document(t)).Track(0)
		used := track.Sampler()
		for range 40 {
			frame := testkit.Pick(t, testkit.Number(t, -5, 180), testkit.Pick(t, track.Frames()...))
			fresh := track.Sampler()
			want := fresh.Sample(frame)
			require.InDelta(t, want.Value.Float(), used.Float(frame), 1e-10)
			require.Equal(t, want, used.Sample(frame))
		}
	})
}

func TestABatchFindsTheKeysThatASearchFinds(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		// Each key's value is its position, so a value's whole part specifies which segment was found.
		var pairs []float64
		frame := 0.0
		for i := range rapid.IntRange(1, 300).Draw(t, "keys") {
			frame += testkit.Pick(t, 1.0, 1, 2, 7, 500)
			pairs = append(pairs, frame, float64(i))
		}
		d := testkit.Floats(pairs...)
		d.Tracks = append(d.Tracks, testkit.Document(t).Tracks[0], d.Tracks[0].WithKeys(doc.Keys{}))
		program := engine.Compile(d)
		batch, frames := program.Batch(), program.Track(0).Frames()
		for range 60 {
			frame := testkit.Pick(t, frames...) + testkit.Pick(t, 0, 0.5, -0.5, 3, -1e9, 1e9)
			after, _ := slices.BinarySearch(frames, frame+0.25)
			values, alone := batch.Channels(frame), program.Track(1).Sampler()
			require.Equal(t, max(after-1, 0), int(values[0][0]))
			requireSame(t, alone.Channels(frame), values[1])
		}
	})
}

func TestSamplingAtTheExtremes(t *testing.T) {
	d := testkit.Floats(0, -math.MaxFloat64, 10, math.MaxFloat64)
	assert.Equal(t, doc.FloatValue(0), testkit.ValueAt(d, 5))
	assert.Equal(t, doc.FloatValue(math.MaxFloat64), testkit.ValueAt(d, math.Inf(1)))
	assert.Equal(t, doc.FloatValue(-math.MaxFloat64), testkit.ValueAt(d, math.NaN()))
}

func TestSampleIssues(t *testing.T) {
	for want, d := range map[engine.IssueType]*doc.Document{
		engine.EmptyTrack:           testkit.Floats(),
		engine.UntypedValue:         testkit.OneTrack([]int{0, 10}, doc.FloatValue(1), doc.Value{}),
		engine.MismatchedValueTypes: testkit.OneTrack([]int{0, 10}, doc.FloatValue(1), doc.BoolValue(true)),
	} {
		sampler := engine.Compile(d).Track(0).Sampler()
		assert.Equal(t, []engine.IssueType{want}, sampler.Sample(5).Issues)
	}
}

func TestTangentModesByHand(t *testing.T) {
	// Halfway along a segment, a Hermite curve is its keys' mean plus length·(m0 − m1)/8.
	for mode, want := range map[doc.TangentMode]float64{
		doc.TangentAuto:    101 + 10*5.1/8, // the slope from 0 to 102 over 20 frames
		doc.TangentClamped: 101 + 10*0.6/8, // three times the gentler chord
		doc.TangentFlat:    101,
		doc.TangentLinear:  101,
	} {
		d, err := edit.SetTangentMode(testkit.Floats(0, 0, 10, 100, 20, 102), testkit.Keys("K0", "K1", "K2"), mode, [3]bool{})
		require.NoError(t, err)
		assert.InDelta(t, want, testkit.ValueAt(d, 15).Float(), 1e-9, mode)
	}
}

func TestAnUpdatedProgramIsAFreshOne(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		program := engine.Compile(testkit.Document(t))
		for range 8 {
			if d, _, err := testkit.Edit(t, program.Document()); err == nil {
				program = program.Update(d)
			}
			header := *program.Document().Tracks[0]
			header.Path, header.BindingID = testkit.Pick(t, header.Path, "", "Custom"), testkit.Pick(t, "B", "B", "Gone")
			program.Report()
			program = program.Update(program.Document().WithTrack(0, &header))
			program.Report()
			resized := program.Document().Clone()
			resized.Duration = testkit.Pick(t, resized.Duration, 0, 20, 60, 300)
			program = program.Update(resized)
			fresh := engine.Compile(program.Document())
			require.Equal(t, slices.Collect(fresh.Report().All()), slices.Collect(program.Report().All()))
			for i := range program.Document().Tracks {
				a, b, frame := fresh.Track(i).Sampler(), program.Track(i).Sampler(), testkit.Number(t, 0, 100)
				require.Equal(t, a.Sample(frame), b.Sample(frame))
			}
		}
	})
}

func TestEventsDoNotDependOnTheSizeOfTicks(t *testing.T) {
	playback := engine.NewPlayback(engine.Compile(doc.New(doc.DefaultSequence())))
	testkit.Property(t, func(t *rapid.T) {
		s := engine.Settings{Loop: true, Reverse: testkit.Pick(t, false, true), Rate: 1, EndFrame: 150}
		cursor := playback.Play(s, playback.NewCursor(s).Cursor, s.Direction()).Cursor
		var frames []int
		for left := 460; left > 0; { // three cycles and a little
			step := rapid.IntRange(1, left).Draw(t, "frames")
			result := playback.Tick(s, cursor, float64(step)/30)
			for event := range result.Events() {
				frames = append(frames, event.Frame)
			}
			cursor, left = result.Cursor, left-step
		}
		want := []int{0, 150, 0, 150, 0, 150, 0}
		if s.Reverse {
			want = []int{150, 0, 150, 0, 150, 0, 150}
		}
		require.Equal(t, want, frames)
	})
}

func TestAFrameIsNeverNegativeZero(t *testing.T) {
	playback := engine.NewPlayback(engine.Compile(doc.New(doc.DefaultSequence())))
	s := engine.Settings{Loop: true, Rate: 1}
	cursor := playback.Play(s, playback.Scrub(s, engine.Cursor{Rate: 1}, 3).Cursor, engine.Reverse).Cursor
	assert.False(t, math.Signbit(playback.Tick(s, cursor, 0.1+1e-12).Cursor.Frame))
}

func TestPreviewPlaysWhatTheGateRefuses(t *testing.T) {
	d := doc.New(doc.DefaultSequence())
	program, s := engine.Compile(d.WithTrack(0, d.Tracks[0].WithKeys(doc.Keys{}))), engine.DefaultSettings()
	assert.Equal(t, engine.InvalidSequence, engine.NewPlayback(program).NewCursor(s).Issues[0].Type)
	assert.Empty(t, engine.NewPreview(program).NewCursor(s).Issues)
}

func TestABatchGivesWhatEachSamplerDoes(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		program := engine.Compile(testkit.Pick(t, testkit.Document, testkit.Scene)(t))
		batch, frame := program.Batch(), 0.0
		for range 40 {
			frame = testkit.Pick(t, frame+0.5, frame+1, testkit.Number(t, -5, 180))
			for i, got := range batch.Channels(frame) {
				sampler := program.Track(i).Sampler()
				requireSame(t, sampler.Channels(frame), got)
			}
		}
	})
}

// requireSame asks for equality, but for the last bit where that is Go's choice.
func requireSame(t require.TestingT, want, got doc.Channels) {
	if !scalar.Fuses() {
		require.Equal(t, want, got)
		return
	}
	for c := range want {
		require.InDelta(t, want[c], got[c], 1e-12*(1+math.Abs(want[c])))
	}
}

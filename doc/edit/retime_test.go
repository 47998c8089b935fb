package edit_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/internal/model/query"
)

func samplerOf(d *doc.Document, track int) *engine.Sampler {
	return new(engine.Compile(d).Track(track).Sampler())
}

// apart returns the most that two values differ on a channel; other text is infinitely far.
func apart(a, b doc.Value) (most float64) {
	for c, number := range a.Channels() {
		most = max(most, math.Abs(number-b.Channels()[c]))
	}
	if a.Text() != b.Text() {
		return math.Inf(1)
	}
	return most
}

// cyclingDocument draws a document whose tracks may go on beyond their keys.
func cyclingDocument(t *rapid.T) *doc.Document {
	d := testkit.Document(t)
	for _, track := range d.Tracks {
		if testkit.Pick(t, false, true) {
			track.Before, track.After = testkit.Pick(t, doc.Extrapolations()...), testkit.Pick(t, doc.Extrapolations()...)
		}
	}
	return d
}

func retimed(t *testing.T, d *doc.Document, timing edit.Timing) (*doc.Document, []edit.Deviation) {
	t.Helper()
	out, deviations, err := edit.ChangeTiming(d, timing, edit.Refuse)
	require.NoError(t, err)
	return out, deviations
}

func TestKeepingTheMotionPlaysItOrReportsTheTrueError(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := cyclingDocument(t)
		timing := edit.Timing{KeepMotion: true}
		timing.From = rapid.IntRange(0, 90).Draw(t, "from")
		timing.To, timing.Length = timing.From+rapid.IntRange(0, 60).Draw(t, "span"), rapid.IntRange(0, 90).Draw(t, "length")
		from, span, length := float64(timing.From), float64(timing.To-timing.From), float64(timing.Length)
		source := func(frame float64) float64 {
			if frame >= from+length {
				return frame - length + span
			}
			return min(frame, from) + max(frame-from, 0)*span/max(length, 1)
		}
		if testkit.Pick(t, false, false, true) {
			d.Rate, timing.Rate = doc.NewFrameRate(24), doc.NewFrameRate(testkit.Pick(t, 30.0, 60, 15))
			source = func(frame float64) float64 { return frame * 24 / timing.Rate.Nominal() }
		}
		out, deviations, err := edit.ChangeTiming(d, timing, edit.Replace)
		require.NoError(t, err)
		require.True(t, engine.Validate(out).Valid())
		again, _, _ := edit.ChangeTiming(d, timing, edit.Replace)
		require.Equal(t, testkit.Encode(t, out), testkit.Encode(t, again))
		for i, track := range d.Tracks {
			if track.ValueType().ChannelCount() == 0 {
				continue
			}
			old, now, worst, largest, steps := samplerOf(d, i), samplerOf(out, i), 0.0, 0.0, track.Before != 0 || track.After != 0
			for n := range track.Keys.Len() - 1 {
				steps = steps || engine.NewResolver(d).Segment(track, n).Kind == engine.SegmentHold
			}
			for frame := 0.0; frame <= float64(d.Duration); frame += 0.25 {
				largest = max(largest, apart(old.Sample(frame).Value, doc.Value{}))
			}
			for frame := 0.0; frame <= float64(out.Duration); frame += 0.25 {
				off := apart(old.Sample(source(frame)).Value, now.Sample(frame).Value)
				if track.ValueType() == doc.TypeRotator {
					off = euler.Angle(euler.Quat(old.Sample(source(frame)).Value.Rotator()),
						euler.Quat(now.Sample(frame).Value.Rotator())) / 1.0001
				}
				worst = max(worst, off)
				if !steps && frame == math.Floor(frame) && out.Tracks[i].Keys.Len() > 1 {
					require.LessOrEqual(t, off, 0.002*largest+1e-4, "a curve is right on whole frame %v", frame)
				}
			}
			// The error of a rotator is the angle between two orientations, which may be less than that of a channel.
			reported, isAngle := 0.0, track.ValueType() == doc.TypeRotator
			for _, drift := range deviations {
				if drift.TrackID == track.ID {
					reported = drift.Amount
					if isAngle {
						require.LessOrEqual(t, reported, 3*worst+1e-6)
						reported = worst
					}
					require.LessOrEqual(t, reported, math.Sqrt(3)*worst+1e-6)
				}
			}
			require.LessOrEqual(t, worst, max(reported+1e-6, 0.002*largest+1e-4))
		}
	})
}

func TestAWholeStretchKeepsTheMotionExactly(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, from, span := testkit.Document(t), rapid.IntRange(0, 90).Draw(t, "from"), rapid.IntRange(0, 60).Draw(t, "span")
		length := max(span, 1) * testkit.Pick(t, 2, 3)
		out, deviations,
			err := edit.ChangeTiming(d, edit.Timing{From: from, To: from + span, Length: length, KeepMotion: true}, edit.Refuse)
		require.NoError(t, err)
		require.Empty(t, deviations)
		for i, track := range d.Tracks {
			require.LessOrEqual(t, out.Tracks[i].Keys.Len(), track.Keys.Len()+2)
			for _, k := range track.Keys.All() {
				require.Equal(t, k.Value, out.Tracks[i].Keys.At(out.Tracks[i].Keys.Index(k.ID)).Value)
			}
		}
	})
}

func TestSqueezedKeysAreRefittedButStepsAreNotLost(t *testing.T) {
	squeeze := edit.Timing{To: 40, Length: 10, KeepMotion: true}
	d := testkit.Floats(0, 0, 20, 200, 21, 210, 22, 220, 40, 400)
	out, deviations := retimed(t, d, squeeze)
	assert.Empty(t, deviations)
	assert.InDelta(t, 280, testkit.ValueAt(out, 7).Float(), 1e-9)

	for _, d := range []*doc.Document{
		must(t)(edit.UseSpec(d, allKeys(d), doc.SpecStep)),
		testkit.OneTrack([]int{0, 20, 21}, doc.NameValue("A"), doc.NameValue("B"), doc.NameValue("C")),
	} {
		_, _, err := edit.ChangeTiming(d, squeeze, edit.Refuse)
		assert.Equal(t, &edit.ConflictError{Collisions: []edit.Collision{{TrackID: "T", Frame: 5, Arriving: "K2", Displaced: "K1"}}}, err)
	}
}

func TestEasedKeysKeepTheirMotionAtAnotherRate(t *testing.T) {
	d := testkit.Floats(0, 0, 25, 300, 47, -80, 90, 20)
	d = must(t)(edit.SetTangentMode(d, allKeys(d), doc.TangentClamped, allChannels))
	d.Rate, d.Tracks[0].Path = doc.NewFrameRate(24), doc.PathLocation
	out, deviations := retimed(t, d, edit.Timing{Rate: doc.NewFrameRate(30), KeepMotion: true})
	assert.Empty(t, deviations)
	assert.LessOrEqual(t, out.CountKeyframes(), 7, testkit.Frames(out.Tracks[0]))
}

func TestACycleStaysOneWhereTheEditLetsIt(t *testing.T) {
	d := testkit.Floats(20, 0, 25, 10, 40, 0)
	d.Tracks[0].After = doc.ExtrapolateCycle
	for _, timing := range []edit.Timing{{Rate: doc.NewFrameRate(60)}, {From: 0, To: 10, Length: 15}, {To: 1000, Length: 2000}} {
		timing.KeepMotion = true
		out, deviations := retimed(t, d, timing)
		assert.Empty(t, deviations)
		assert.Equal(t, doc.ExtrapolateCycle, out.Tracks[0].After)
	}
	slow := edit.Timing{From: 100, To: 120, Length: 40}
	_, deviations := retimed(t, d, slow)
	assert.Len(t, deviations, 1, "the laps do not slow down by themselves")
	slow.KeepMotion = true
	out, deviations := retimed(t, d, slow)
	assert.Empty(t, deviations)
	assert.InDelta(t, 10, testkit.ValueAt(out, 110).Float(), 1e-9)
}

func TestDeletingTimeLeavesTheRestUnchanged(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, from, span := cyclingDocument(t), rapid.IntRange(0, 90).Draw(t, "from"), rapid.IntRange(1, 60).Draw(t, "span")
		out, _, err := edit.DeleteTime(d, from, from+span)
		require.NoError(t, err)
		require.Equal(t, d.Duration-span, out.Duration)
		require.True(t, engine.Validate(testkit.Decode(t, testkit.Encode(t, out))).Valid())
		for i, track := range d.Tracks {
			old, now, step := samplerOf(d, i), samplerOf(out, i), 0.25
			if track.Before != doc.ExtrapolateHold || track.After != doc.ExtrapolateHold {
				step = 1 // a jump between two cycles steps
			}
			for frame := 0.0; frame <= float64(out.Duration); frame += step {
				want := old.Sample(frame).Value
				if frame >= float64(from) {
					want = old.Sample(frame + float64(span)).Value
				} else if frame > float64(from-1) && apart(want, now.Sample(frame).Value) > 1e-3 {
					want = old.Sample(float64(from - 1)).Value
				}
				require.LessOrEqual(t, apart(want, now.Sample(frame).Value), 1e-3, "track %d, frame %v", i, frame)
			}
		}
	})
}

func TestDeletingTimeTakesTheEventsInIt(t *testing.T) {
	name := doc.NameValue("Hit")
	d := testkit.OneTrack([]int{5, 10, 19, 20}, name, name, name, name)
	d.Tracks[0].Type = doc.TrackEvent
	out, _, err := edit.DeleteTime(d, 10, 20)
	require.NoError(t, err)
	assert.Equal(t, []int{5, 10}, testkit.Frames(out.Tracks[0]))
	assert.Equal(t, "K3", out.Tracks[0].Keys.At(1).ID)
	_, _, err = edit.DeleteTime(d, 0, 1000)
	assert.ErrorContains(t, err, "would last 0 frames")
}

func TestReversingPlaysStepsBackwards(t *testing.T) {
	d := testkit.OneTrack([]int{0, 10, 40}, doc.NameValue("A"), doc.NameValue("B"), doc.NameValue("C"))
	out := must(t)(edit.ReverseKeys(d, allKeys(d), edit.Refuse))
	for frame, want := range map[float64]string{0: "B", 29: "B", 30: "A", 40: "A"} {
		assert.Equal(t, want, testkit.ValueAt(out, frame).Text(), frame)
	}
	d.Tracks[0].Type = doc.TrackEvent
	assert.Equal(t, "C", testkit.ValueAt(must(t)(edit.ReverseKeys(d, allKeys(d), edit.Refuse)), 0).Text())

	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		out, err := edit.ReverseKeys(d, allKeys(d), edit.Refuse)
		require.NoError(t, err)
		first, last, _ := query.Span(d, allKeys(d))
		for i, track := range d.Tracks {
			old, now := samplerOf(d, i), samplerOf(out, i)
			for frame := first; frame <= last; frame++ {
				want := old.Sample(float64(first + last - frame)).Value
				if n, onKey := track.Keys.Search(first + last - frame); onKey && n > 0 &&
					engine.NewResolver(d).Segment(track, n-1).Kind == engine.SegmentHold {
					want = track.Keys.At(n - 1).Value
				}
				require.LessOrEqual(t, apart(want, now.Sample(float64(frame)).Value), 0.01, "track %d, frame %d", i, frame)
			}
		}
	})
}

func TestEveryCaseOfScenesSurvivesTimeEdits(t *testing.T) {
	for _, name := range []string{"channels", "clips", "crane", "edited", "hand-over"} {
		d := testkit.Open(t, testkit.Path("testdata", "cases", "scenes", name+".json"))
		slower, _ := retimed(t, d, edit.Timing{From: 10, To: 30, Length: 50, KeepMotion: true})
		finer, _ := retimed(t, d, edit.Timing{Rate: doc.NewFrameRate(50), KeepMotion: true})
		shorter, _, err := edit.DeleteTime(d, 12, 33)
		require.NoError(t, err)
		for _, out := range []*doc.Document{slower, finer, shorter} {
			assert.Equal(t, engine.Validate(d).Valid(), engine.Validate(testkit.Decode(t, testkit.Encode(t, out))).Valid(), name)
		}
	}
}

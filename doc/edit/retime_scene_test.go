package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

// clipSeconds returns the time of the animation that plays on a frame, for clips that follow one another.
func clipSeconds(d *doc.Document, frame float64) float64 {
	playing := d.Bindings[0].Clips[0]
	for _, c := range d.Bindings[0].Clips {
		if float64(c.StartFrame) <= frame {
			playing = c
		}
	}
	into := min(max(frame, float64(playing.StartFrame)), float64(playing.EndFrame)) - float64(playing.StartFrame)
	return min(playing.InSeconds+playing.OffsetSeconds+into/30*playing.Speed, playing.OutSeconds.Or(99))
}

func TestClipsPlayTheSamePosesAfterARetime(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, clip := testkit.Floats(0, 0), doc.NewClip("Swing", "Swing", 20, 80)
		clip.Speed, clip.InSeconds, clip.OutSeconds = 1.5, 0.25, testkit.Pick(t, doc.Some(2.0), doc.Optional[float64]{})
		d.Bindings[0].Clips = []doc.Clip{clip}
		from, span := rapid.IntRange(0, 90).Draw(t, "from"), rapid.IntRange(0, 40).Draw(t, "span")
		length := max(span, 1) * testkit.Pick(t, 2, 3)
		out, err := testkit.Retime(d, from, from+span, length, edit.Refuse)
		require.NoError(t, err)
		for frame := range 250 {
			source := float64(min(frame, from)+max(frame-from-length, 0)) + float64(min(max(frame-from, 0), length)*span)/float64(length)
			require.InDelta(t, clipSeconds(d, source), clipSeconds(out, float64(frame)), 1e-5, "frame %d", frame)
		}
		out, deviations, err := edit.DeleteTime(d, from, from+span+1)
		require.NoError(t, err)
		require.Empty(t, deviations)
		for frame := from; frame < 120; frame++ {
			require.InDelta(t, clipSeconds(d, float64(frame+span+1)), clipSeconds(out, float64(frame)), 1e-5, "frame %d", frame)
		}
	})
}

func TestAPauseInAFadeHoldsItsWeight(t *testing.T) {
	d, wave := testkit.Floats(0, 0), doc.NewClip("Wave", "Wave", 0, 60)
	wave.Layer, wave.FadeFrames = 1, 6
	d.Bindings[0].Clips = []doc.Clip{wave}
	out, deviations := retimed(t, d, edit.Timing{From: 3, To: 3, Length: 10})
	assert.Empty(t, deviations)
	layer := pose.Layers(out, &out.Bindings[0])[0]
	for frame, want := range map[float64]float64{0: 0, 2: 7.0 / 27, 3: 0.5, 12: 0.5, 14: 20.0 / 27, 16: 1, 67: 0.5} {
		assert.InDelta(t, want, layer.Weight(layer.At(frame).To, frame), 1e-9, frame)
	}
}

func TestShotsAttachmentsAndTheEditFollowTimeEdits(t *testing.T) {
	name := doc.NameValue("Beat")
	d := testkit.OneTrack([]int{10, 50, 120, 170}, name, name, name, name)
	d.Tracks[0].Type, d.Tracks[0].OnEdit = doc.TrackEvent, true
	d.Bindings[0].Rigs = []doc.Rig{{ID: "Hold", Kind: doc.RigAttach, StartFrame: 70}}
	// The second shot shows frames 30..70 again, at half speed.
	d.Shots = []doc.Shot{{ID: "Wide", OutFrame: 100}, {ID: "Replay", InFrame: 30, OutFrame: 70, LengthFrames: doc.Some(80)}}

	out := must(t)(testkit.Retime(d, 40, 60, 40, edit.Refuse))
	assert.Equal(t, []doc.Shot{{ID: "Wide", OutFrame: 120}, {ID: "Replay", InFrame: 30, OutFrame: 90, LengthFrames: doc.Some(120)}},
		out.Shots)
	assert.Equal(t, []int{10, 60, 140, 230}, testkit.Frames(out.Tracks[0]))
	assert.Equal(t, 90, out.Bindings[0].Rigs[0].StartFrame)

	out, _, rateErr := edit.ChangeTiming(d, edit.Timing{Rate: doc.NewFrameRate(60)}, edit.Refuse)
	require.NoError(t, rateErr)
	assert.Equal(t, doc.Shot{ID: "Replay", InFrame: 60, OutFrame: 140, LengthFrames: doc.Some(160)}, out.Shots[1])
	assert.Equal(t, []int{20, 100, 240, 340}, testkit.Frames(out.Tracks[0]))

	out, _, err := edit.DeleteTime(d, 30, 70)
	require.NoError(t, err)
	assert.Equal(t, []doc.Shot{{ID: "Wide", OutFrame: 60}}, out.Shots)
	assert.Equal(t, []int{10}, testkit.Frames(out.Tracks[0]))
	_, err = testkit.Retime(d, 30, 70, 0, edit.Refuse)
	assert.ErrorContains(t, err, `"Replay"`)
}

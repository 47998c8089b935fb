package edit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/timing"
)

// filmed gives a document of 100 frames shots, each an in frame, an out frame and a length.
func filmed(d *doc.Document, shots ...[3]int) *doc.Document {
	d.Duration, d.Bindings = 100, append(d.Bindings, doc.NewBinding("Cam", doc.BindingCamera, "Cam"))
	for i, s := range shots {
		shot := doc.Shot{ID: fmt.Sprint("S", i), CameraBindingID: "Cam", InFrame: s[0], OutFrame: s[1]}
		d.Shots = append(d.Shots, timing.ShotLasting(shot, s[2]))
	}
	return d
}

func withTextTrack(d *doc.Document, trackType doc.TrackType, path string, texts map[int]string) *doc.Document {
	var keys []doc.Keyframe
	for frame := range 101 {
		if text, ok := texts[frame]; ok {
			keys = append(keys, doc.Keyframe{ID: fmt.Sprint("K", frame), Frame: frame, Value: doc.StringValue(text)})
		}
	}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", trackType, d.Bindings[0].ID, path, keys...)}
	return d
}

func tenFrames(*doc.Keyframe) float64 { return 10 }

func textsOf(t *doc.Track) map[int]string {
	texts := map[int]string{}
	for _, k := range t.Keys.All() {
		texts[k.Frame] = k.Value.Text()
	}
	return texts
}

func TestOnTheEditKeepsWhenKeysAreHeardAndSeen(t *testing.T) {
	type texts = map[int]string
	// The edit shows 20..40 on 0..20, 60..70 at half speed on 20..40, and 30..50 on 40..60.
	for name, c := range map[string]struct {
		trackType         doc.TrackType
		path              string
		cosmetic          bool
		scene, edit, back texts
	}{
		"music":          {doc.TrackAudio, "", false, texts{20: "m"}, texts{0: "m"}, texts{20: "m"}},
		"skipped sounds": {doc.TrackAudio, "", false, texts{2: "over", 15: "m"}, texts{0: "m"}, texts{20: "m"}},
		"slow motion":    {doc.TrackAudio, "", false, texts{65: "m"}, texts{30: "m"}, texts{65: "m"}},
		"repeated sound": {doc.TrackAudio, "", false, texts{35: "m"}, texts{15: "m", 45: "m"}, texts{35: "m"}},
		"repeated event": {doc.TrackEvent, "", false, texts{35: "e"}, texts{15: "e"}, texts{35: "e"}},
		"skipped event":  {doc.TrackEvent, "", false, texts{5: "e", 80: "f"}, texts{0: "e", 40: "f"}, nil},
		"cosmetic event": {doc.TrackEvent, "", true, texts{5: "e", 35: "f"}, texts{15: "f", 45: "f"}, texts{35: "f"}},
		"line over a cut": {
			doc.TrackProperty, doc.PathSubtitle, false,
			texts{25: "Hi", 45: ""}, texts{5: "Hi", 20: "", 40: "Hi", 55: ""}, texts{25: "Hi", 45: "", 60: ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := filmed(testkit.Floats(0, 0), [3]int{20, 40, 20}, [3]int{60, 70, 20}, [3]int{30, 50, 20})
			d = withTextTrack(d, c.trackType, c.path, c.scene)
			d.Tracks[0].Cosmetic = c.cosmetic
			on, err := edit.SetOnEdit(d, 0, true, tenFrames, edit.Refuse)
			require.NoError(t, err)
			assert.True(t, on.Tracks[0].OnEdit)
			assert.Equal(t, c.edit, textsOf(on.Tracks[0]))
			off, err := edit.SetOnEdit(on, 0, false, tenFrames, edit.Refuse)
			if c.back == nil {
				require.ErrorContains(t, err, "the key on frame 40")
				return
			}
			require.NoError(t, err)
			assert.False(t, off.Tracks[0].OnEdit)
			assert.Equal(t, c.back, textsOf(off.Tracks[0]))
		})
	}
}

func TestAFadeGainsNoKeysAtCutsWhereItRests(t *testing.T) {
	d := filmed(testkit.Floats(20, 1, 30, 0, 80, 0, 90, 1), [3]int{20, 40, 20}, [3]int{50, 55, 5}, [3]int{70, 90, 20})
	on, err := edit.SetOnEdit(d, 0, true, tenFrames, edit.Refuse)
	require.NoError(t, err)
	assert.Equal(t, []int{0, 10, 35, 45}, testkit.Frames(on.Tracks[0]))
	off, err := edit.SetOnEdit(on, 0, false, tenFrames, edit.Refuse)
	require.NoError(t, err)
	assert.Equal(t, []int{20, 30, 80, 90}, testkit.Frames(off.Tracks[0]))
}

func TestACurveOnTheEditShowsTheSameOnEveryFrame(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var pairs []float64
		for frame := rapid.IntRange(0, 40).Draw(t, "first"); frame <= 100; frame += rapid.IntRange(1, 60).Draw(t, "gap") {
			pairs = append(pairs, float64(frame), float64(rapid.IntRange(0, 3).Draw(t, "value")))
		}
		var shots [][3]int
		var shown []float64
		for range rapid.IntRange(1, 4).Draw(t, "shots") {
			in, frames := rapid.IntRange(0, 70).Draw(t, "in"), testkit.Pick(t, 0, 1, 10, 30)
			length := max(frames, 1) * rapid.IntRange(1, 3).Draw(t, "slower")
			shots = append(shots, [3]int{in, in + frames, length})
			for g := range length {
				shown = append(shown, float64(in)+float64(g*frames)/float64(length))
			}
		}
		d := filmed(testkit.Floats(pairs...), shots...)
		d.Tracks[0].After = testkit.Pick(t, doc.ExtrapolateHold, doc.ExtrapolateOscillate, doc.ExtrapolateLinear)
		if rapid.Bool().Draw(t, "smooth") {
			all := doc.KeySet{}
			for _, k := range d.Tracks[0].Keys.All() {
				all.Add(doc.KeyRef{Track: d.Tracks[0].ID, Key: k.ID})
			}
			var err error
			d, err = edit.SetTangentMode(d, all, doc.TangentAuto, [doc.MaxChannels]bool{})
			require.NoError(t, err)
		}
		on, err := edit.SetOnEdit(d, 0, true, tenFrames, edit.Refuse)
		require.NoError(t, err)
		require.True(t, engine.Validate(on).Valid())
		for g, frame := range shown {
			require.InDelta(t, testkit.ValueAt(d, frame).Float(), testkit.ValueAt(on, float64(g)).Float(), 1e-6, "edit frame %d", g)
		}
		off, err := edit.SetOnEdit(on, 0, false, tenFrames, edit.Refuse)
		if err != nil {
			require.ErrorContains(t, err, "repeats or holds")
			return
		}
		require.True(t, engine.Validate(off).Valid())
		if first := shots[0]; first[1]-first[0] == first[2] {
			for frame := float64(first[0]); frame < float64(first[1]); frame++ {
				require.InDelta(t, testkit.ValueAt(d, frame).Float(), testkit.ValueAt(off, frame).Float(), 1e-6, "scene frame %g", frame)
			}
		}
	})
}

func TestCosmeticIsKeptByCopiesOfATrack(t *testing.T) {
	_, err := edit.SetCosmetic(testkit.Floats(0, 0), 0, true)
	require.ErrorContains(t, err, "only an Event track")
	d, err := edit.SetCosmetic(withTextTrack(testkit.Floats(0, 0), doc.TrackEvent, "", map[int]string{5: "Spark"}), 0, true)
	require.NoError(t, err)

	tracks, _ := edit.DuplicateTracks(d, []int{0})
	assert.True(t, tracks.Tracks[1].Cosmetic)
	bindings, _ := edit.DuplicateBindings(d, []int{0})
	assert.True(t, bindings.Tracks[1].Cosmetic)
	copied := testkit.Decode(t, testkit.Encode(t, edit.Copy(d, doc.NewKeySet(doc.KeyRef{Track: "T", Key: "K5"}))))
	pasted, _, err := edit.Paste(testkit.Floats(0, 0), copied, 0, "", edit.Refuse)
	require.NoError(t, err)
	assert.True(t, pasted.Tracks[1].Cosmetic)
}

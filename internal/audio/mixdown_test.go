package audio

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
)

func soundFile(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "sound.wav")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func mixedDown(t *testing.T, d *doc.Document) []pair {
	soundtrack, err := Load(t.Context(), engine.Compile(d), "")
	require.NoError(t, err)
	require.Empty(t, soundtrack.Issues())
	var out bytes.Buffer
	require.NoError(t, soundtrack.WriteWAV(t.Context(), &out))
	require.Equal(t, wavHeader(wavPCM, 2, 48000, 16, out.Len()-44), out.Bytes()[:44])
	c, err := Decode(t.Context(), soundFile(t, out.Bytes()))
	require.NoError(t, err)
	return c.samples
}

func TestAMixdownIsExactToTheSample(t *testing.T) {
	click := soundFile(t, monoWAV(48000, 100, -200))
	d := sequence([]key{{0, click}, {1, click}, {2, click}})
	d.Rate, d.Duration = doc.NewFrameRate(29.97), 7 // 1,601.6 samples a frame
	want := make([]pair, 11211)
	for _, start := range []int{0, 1602, 3203} {
		want[start], want[start+1] = pair{100, 100}, pair{-200, -200}
	}
	assert.Equal(t, want, mixedDown(t, d))
}

func TestVolumeScalesItsOwnBindingSmoothly(t *testing.T) {
	hum := soundFile(t, monoWAV(48000, slices.Repeat([]int16{8000}, 48000)...))
	d := sequence([]key{{0, hum}})
	volume := doc.NewTrack("V", "", doc.TrackProperty, "G", doc.PathVolume,
		doc.Keyframe{ID: "a", Frame: 0, Value: doc.FloatValue(0)},
		doc.Keyframe{ID: "b", Frame: 10, Value: doc.FloatValue(2), InterpolationID: "Interpolation.Step"},
		doc.Keyframe{ID: "c", Frame: 20, Value: doc.FloatValue(-1)})
	d.Tracks = append(d.Tracks, volume)
	got := mixedDown(t, d)
	for at, want := range map[int]int16{0: 0, 1234: 1234, 16000: 16000, 31700: 16000, 32000: 0, 40000: 0} {
		assert.Equal(t, pair{want, want}, got[at], at)
	}
	for i := range got[1:] {
		require.InDelta(t, got[i][0], got[i+1][0], 80, "a click at %d", i)
	}

	volume.Muted = true
	assert.Equal(t, pair{8000, 8000}, mixedDown(t, d)[0])
	d.Bindings = append(d.Bindings, doc.NewBinding("Other", doc.BindingGlobal, ""))
	volume.Muted, volume.BindingID = false, "Other"
	assert.Equal(t, pair{8000, 8000}, mixedDown(t, d)[0])
}

func TestScrubbingPlaysAGrainForEachMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out, soundtrack := new(fakeOutput), scoreOf(sequence([]key{{0, "ramp"}}))
		player := NewPlayer(func() (Output, error) { return out, nil })
		scrub := func(frame float64) {
			require.NoError(t, player.Sync(soundtrack, engine.DefaultSettings(), engine.Cursor{Frame: frame, Status: engine.Scrubbing}))
			synctest.Wait()
		}
		scrub(0)
		scrub(2)
		assert.Zero(t, out.starts)

		player.AudibleScrub = true
		scrub(1)
		scrub(1)
		assert.Equal(t, 1, out.starts)
		assert.Zero(t, out.pull(300), "it fades in")
		assert.InDelta(t, 1901, out.pull(1), 1e-6)

		scrub(0)
		assert.InDelta(t, 1902, out.pull(300), 1e-6, "the old grain is not cut off")
		assert.InDelta(t, 301, out.pull(1), 1e-6)
		n, _ := out.stream.Stream(make([][2]float64, 48000))
		assert.Equal(t, 3840-301, n)
	})
}

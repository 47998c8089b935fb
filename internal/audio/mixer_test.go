package audio

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
)

// property is testkit.Property, which imports this package.
func property(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, holds)
}

// drain streams in uneven blocks, and returns at most that many samples in units of the least bit.
func drain(m *Mixer, most int) (samples [][2]float64) {
	for block := make([][2]float64, 777); len(samples) < most; {
		n, ok := m.Stream(block)
		if !ok {
			return samples
		}
		for _, s := range block[:n] {
			samples = append(samples, [2]float64{s[0] * fullScale, s[1] * fullScale})
		}
	}
	return samples[:most]
}

func TestMixPutsEachSampleInItsPlace(t *testing.T) {
	one := sequence([]key{{3, "ramp"}})
	ntsc := sequence([]key{{5, "ramp"}, {11, "ramp"}})
	ntsc.Rate = doc.NewFrameRate(29.97)
	muted := sequence([]key{{3, "ramp"}}, []key{{3, "loud"}})
	muted.Tracks[1].Muted = true
	whole, loop := engine.DefaultSettings(), engine.Settings{Loop: true, StartFrame: 3, EndFrame: 5}
	start := playing(0, 1, engine.Forward)
	for name, c := range map[string]struct {
		d        *doc.Document
		settings engine.Settings
		cursor   engine.Cursor
		length   int
		want     map[int]float64
	}{
		"from its key to its end": {one, whole, start, 48000, map[int]float64{4799: 0, 4800: 1, 4801: 2, 8799: 4000, 8800: 0}},
		"from within a clip":      {one, whole, playing(3.5, 1, engine.Forward), 42400, map[int]float64{0: 801, 3199: 4000, 3200: 0}},
		"twice as fast": {one, whole, playing(0, 2, engine.Forward), 24000,
			map[int]float64{2399: 0, 2400: 1, 2401: 3, 4399: 3999, 4400: 0}},
		"half as fast": {one, whole, playing(3, 0.5, engine.Forward), 86400, map[int]float64{0: 1, 1: 1.5, 2: 2}},
		"in reverse": {one, whole, playing(6, 1, engine.Reverse), 9600,
			map[int]float64{799: 0, 800: 4000, 801: 3999, 4799: 1, 4800: 0}},
		"within a range": {one, engine.Settings{StartFrame: 3, EndFrame: 4},
			playing(3, 1, engine.Forward), 1600, map[int]float64{1599: 1600}},
		"looping":                 {one, loop, playing(4, 1, engine.Forward), 100000, map[int]float64{0: 1601, 1599: 3200, 1600: 1, 97600: 1}},
		"looping in reverse":      {one, loop, playing(4, 1, engine.Reverse), 100000, map[int]float64{0: 1600, 1599: 1, 1600: 3200}},
		"cut by the next key":     {sequence([]key{{3, "ramp"}, {4, "ramp"}}), whole, start, 48000, map[int]float64{6399: 1600, 6400: 1}},
		"stopped by an empty key": {sequence([]key{{3, "ramp"}, {4, ""}}), whole, start, 48000, map[int]float64{6399: 1600, 6400: 0}},
		"two tracks add": {sequence([]key{{3, "ramp"}}, []key{{4, "ramp"}}), whole,
			start, 48000, map[int]float64{6400: 1602, 8800: 2401}},
		"a muted track":          {muted, whole, start, 48000, map[int]float64{4800: 1}},
		"a track with an error":  {sequence([]key{{3, "ramp"}, {99, ""}}), whole, start, 48000, map[int]float64{4800: 0}},
		"a clip at another rate": {sequence([]key{{1, "slow"}}), whole, start, 48000, map[int]float64{1600: 1, 1701: 51.5, 1798: 100, 1800: 0}},
		// A frame is 1,601.6 samples, so frame 11 is at 17,617.6, and its sound starts on the nearest.
		"29.97 fps": {ntsc, whole, start, 48048, map[int]float64{8007: 0, 8008: 1, 17617: 0, 17618: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			got := drain(scoreOf(c.d).Mix(c.settings, c.cursor, 1), 100000)
			require.Len(t, got, c.length)
			for at, want := range c.want {
				assert.InDeltaSlice(t, []float64{want, -want}, got[at][:], 1e-6, "sample %d", at)
			}
		})
	}
}

func TestGainComesBeforeClipping(t *testing.T) {
	soundtrack, start := scoreOf(sequence([]key{{0, "loud"}}, []key{{0, "loud"}})), playing(0, 1, engine.Forward)
	assert.Equal(t, [2]float64{32768, -32768}, drain(soundtrack.Mix(engine.DefaultSettings(), start, 1), 1)[0])
	assert.Equal(t, [2]float64{24576, -24576}, drain(soundtrack.Mix(engine.DefaultSettings(), start, 0.5), 1)[0])
}

func TestReverseIsForwardBackwards(t *testing.T) {
	property(t, func(t *rapid.T) {
		var keys []key
		for frame := range 6 {
			if rapid.Bool().Draw(t, "keyed") {
				keys = append(keys, key{frame, rapid.SampledFrom([]string{"ramp", "slow", "loud", ""}).Draw(t, "name")})
			}
		}
		soundtrack, settings := scoreOf(sequence(keys)), engine.Settings{EndFrame: 6}
		backwards := drain(soundtrack.Mix(settings, playing(6, 1, engine.Reverse), 1), 1e4)
		slices.Reverse(backwards)
		assert.True(t, slices.Equal(drain(soundtrack.Mix(settings, playing(0, 1, engine.Forward), 1), 1e4), backwards))
	})
}

func TestPeakIsTheRangeOfTheSamples(t *testing.T) {
	samples := make([]pair, 40000)
	for i := range samples {
		samples[i] = pair{int16(i * i * 7919 >> 9), int16(i * 31)}
	}
	clip := newClip(1024, samples)
	property(t, func(t *rapid.T) {
		first := rapid.IntRange(0, len(samples)-1).Draw(t, "first")
		end := rapid.IntRange(first+1, len(samples)).Draw(t, "end")
		var levels []float64
		for _, s := range samples[first:end] {
			levels = append(levels, float64(s[0])/32768, float64(s[1])/32768)
		}
		assert.Equal(t, Peak{slices.Min(levels), slices.Max(levels)}, clip.Peak(float64(first)/1024, float64(end)/1024))
	})
}

func TestACuesWaveformEndsWhereItIsCut(t *testing.T) {
	cues := scoreOf(sequence([]key{{3, "ramp"}, {4, "ramp"}})).Cues("T0")
	require.Len(t, cues, 2)
	assert.InDeltaSlice(t, []float64{3, 4, 4, 6.5}, []float64{cues[0].Start, cues[0].End, cues[1].Start, cues[1].End}, 1e-9)
	assert.InDelta(t, 1600, cues[0].Peak(0, 30).Max*fullScale, 1)
	assert.Zero(t, cues[0].Peak(4, 5))
	assert.Zero(t, cues[0].Peak(2, 3))
}

func BenchmarkWaveformOfTenMinutes(b *testing.B) {
	clip := newClip(48000, make([]pair, 600*48000))
	for b.Loop() {
		for column := range 1200 {
			clip.Peak(float64(column)/2, float64(column+1)/2)
		}
	}
}

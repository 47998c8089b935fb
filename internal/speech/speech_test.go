package speech_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/dev/testkit"
	"cueline/internal/dev/voicetest"
	"cueline/internal/speech"
)

func soundOf(rate int, samples []float64) speech.Sound {
	return speech.Sound{Rate: rate, Length: len(samples), Sample: func(i int) float64 { return samples[i] }}
}

func analyze(t require.TestingT, rate int, parts ...[]float64) speech.Motion {
	motion, err := speech.Analyze(context.Background(), soundOf(rate, slices.Concat(parts...)))
	require.NoError(t, err)
	return motion
}

func strongest(shape speech.Shape) speech.Viseme {
	return speech.Viseme(slices.Index(shape[:], slices.Max(shape[:])))
}

func TestVowelsOfMenWomenAndChildrenAtAnyRate(t *testing.T) {
	voices := map[float64][]voicetest.Formants{ // by pitch, in the order of the visemes
		95:  {voicetest.A, voicetest.E, voicetest.I, voicetest.O, voicetest.U},
		130: {voicetest.A, voicetest.E, voicetest.I, voicetest.O, voicetest.U},
		220: {{850, 1220, 2810}, {610, 2330, 2990}, {310, 2790, 3310}, {590, 920, 2710}, {370, 950, 2670}},
		260: {{1030, 1370, 3170}, {690, 2610, 3570}, {370, 3200, 3730}, {680, 1060, 3180}, {430, 1170, 3260}},
	}
	for _, rate := range []int{16_000, 22_050, 48_000} {
		for pitch, vowels := range voices {
			var parts [][]float64
			for _, formants := range vowels {
				parts = append(parts, voicetest.Vowel(rate, 0.3, pitch, formants), voicetest.Silence(rate, 0.2))
			}
			motion := analyze(t, rate, parts...)
			for v := range speech.U + 1 {
				shape := motion.At(0.5*float64(v) + 0.15)
				assert.Equal(t, v, strongest(shape), "pitch %v at %d Hz: %.2f", pitch, rate, shape)
				assert.Greater(t, shape[v], 0.4, "pitch %v at %d Hz: %.2f", pitch, rate, shape)
				assert.Zero(t, motion.At(0.5*float64(v)+0.4))
			}
		}
	}
}

func TestTheMouthClosesInBackgroundNoiseAtAnyGain(t *testing.T) {
	const rate = 16_000
	for _, gain := range []float64{1, 0.03} {
		random := rand.New(rand.NewPCG(1, 2))
		samples := slices.Concat(voicetest.Silence(rate, 5), voicetest.Vowel(rate, 0.3, 120, voicetest.A), voicetest.Silence(rate, 1))
		for i := range samples {
			samples[i] = gain * (samples[i] + 0.01*random.NormFloat64())
		}
		motion := analyze(t, rate, samples)
		assert.Greater(t, motion.At(5.15)[speech.A], 0.8)
		for at := 0.0; at < 4.9; at += 0.05 {
			require.Zero(t, motion.At(at), at)
		}
		assert.Empty(t, visemesOf(analyze(t, rate, samples[:2*rate])), "noise alone")
	}
}

func TestAHissBringsTheTeethTogether(t *testing.T) {
	const rate = 22_050
	random, hiss := rand.New(rand.NewPCG(1, 2)), voicetest.Silence(rate, 0.2)
	last := 0.0
	for i := range hiss {
		next := 0.03 * random.NormFloat64()
		hiss[i], last = next-last, next
	}
	motion := analyze(t, rate, hiss, voicetest.Vowel(rate, 0.3, 120, voicetest.O), voicetest.Silence(rate, 0.2))
	assert.InDelta(t, 0.9, motion.At(0.1)[speech.SS], 0.05)
	assert.Equal(t, speech.O, strongest(motion.At(0.35)))
}

func TestAnalysisCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := speech.Analyze(ctx, soundOf(8000, voicetest.Silence(8000, 1)))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAnySoundOrTextGivesWeightsThatAddUpToAtMostOne(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		samples := rapid.SliceOfN(rapid.Float64Range(-1, 1), 0, 200).Draw(t, "samples")
		heard := analyze(t, testkit.Pick(t, 1000, 8000, 44_100, 192_000), slices.Repeat(samples, 5))
		read := speech.FromText(rapid.String().Draw(t, "text"), 1)
		assert.LessOrEqual(t, read.Seconds(), 1+speech.Step)
		for _, shape := range slices.Concat(heard, read) {
			sum := 0.0
			for _, weight := range shape {
				require.GreaterOrEqual(t, weight, 0.0)
				sum += weight
			}
			require.LessOrEqual(t, sum, 1+1e-9)
		}
	})
}

func visemesOf(motion speech.Motion) (visemes []speech.Viseme) {
	for _, shape := range slices.Compact(slices.Clone(motion)) {
		if shape != (speech.Shape{}) {
			visemes = append(visemes, strongest(shape))
		}
	}
	return visemes
}

func TestTextGivesTheShapesOfItsLetters(t *testing.T) {
	for text, want := range map[string][]speech.Viseme{
		"Map":               {speech.PP, speech.A, speech.PP},
		"<i>Too</i> [sigh]": {speech.U},
		"five":              {speech.FF, speech.I, speech.FF},
		"Été":               {speech.E, speech.E},
		"Мост":              {speech.PP, speech.O, speech.SS},
		"だれ":                {speech.A, speech.E},
		"… ?!":              nil,
	} {
		assert.Equal(t, want, visemesOf(speech.FromText(text, 10)), text)
	}
	assert.Len(t, visemesOf(speech.FromText("你好吗", 10)), 3)
}

func TestTextKeepsItsPaceUnlessTimeIsShort(t *testing.T) {
	assert.InDelta(t, 0.07+0.14+0.07, speech.FromText("map.", 60).Seconds(), 0.011)
	hurried := speech.FromText("map", 0.2)
	assert.InDelta(t, 0.2, hurried.Seconds(), 0.011)
	assert.Len(t, visemesOf(hurried), 3)
	assert.Less(t, len(visemesOf(speech.FromText(strings.Repeat("ma", 500), 1))), 22)
}

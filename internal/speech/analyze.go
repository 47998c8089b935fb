package speech

import (
	"context"
	"math"
	"slices"

	"cueline/internal/sys/parallel"
)

// Sound is a recording in one channel.
type Sound struct {
	// Rate is in samples a second, and Length in samples.
	Rate, Length int
	// Sample returns sample i, from -1 to 1.
	Sample func(i int) float64
}

// Analyze returns the mouth's motion for a recording of one voice. Loudness opens the mouth, the first two formants give the vowel,
// and a hiss gives SS. The result does not depend on the recording's gain.
func Analyze(ctx context.Context, s Sound) (Motion, error) {
	frames := make([]features, int(math.Ceil(float64(s.Length)/float64(s.Rate)/Step)))
	if len(frames) == 0 {
		return nil, nil
	}
	spectrum := newAnalyzer(s)
	for i := range frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		parallel.Report(ctx, float64(i)/float64(len(frames)))
		frames[i] = spectrum.measure(float64(i) * Step)
	}
	v := voiceOf(frames)
	motion := make(Motion, len(frames))
	for i, f := range frames {
		motion[i] = v.shape(f)
	}
	return motion, nil
}

// voice is what holds for a whole recording.
type voice struct {
	// loud is the level of a stressed vowel, in decibels.
	loud float64
	// vowelGate and hissGate are the levels under which there is only background noise.
	vowelGate, hissGate float64
	// formantScale is how much higher the formants are than a man's.
	formantScale float64
}

// silence is the level under which nothing counts as speech, in decibels of full scale.
const silence = -66

func voiceOf(frames []features) voice {
	var levels, hisses, pitches []float64
	for _, f := range frames {
		levels = append(levels, f.level)
		hisses = append(hisses, f.hiss)
	}
	// Pauses must not count towards the speaking level, however long they are.
	peak := slices.Max(levels)
	spoken := slices.DeleteFunc(slices.Clone(levels), func(level float64) bool { return level < peak-25 })
	v := voice{loud: percentile(spoken, 0.9), formantScale: 1}
	for _, f := range frames {
		if f.pitch > 0 && f.level > v.loud-12 {
			pitches = append(pitches, f.pitch)
		}
	}
	highestGate := math.Inf(1)
	if len(pitches) > len(spoken)/10 {
		// A voice with no pause has no noise floor to measure, so a gate stays well under its level. Steady noise alone stays gated.
		highestGate = v.loud - 9
		// A higher voice comes from a shorter vocal tract: about 1.17 for women and 1.3 for children.
		v.formantScale = min(max(math.Pow(percentile(pitches, 0.5)/130, 0.31), 0.95), 1.35)
	}
	gate := func(levels []float64) float64 {
		return max(min(percentile(levels, 0.05)+6, highestGate), v.loud-32, silence)
	}
	v.vowelGate, v.hissGate = gate(levels), gate(hisses)
	return v
}

// percentile sorts values.
func percentile(values []float64, fraction float64) float64 {
	slices.Sort(values)
	return values[int(fraction*float64(len(values)-1))]
}

// ramp goes from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 { return min(max((x-low)/(high-low), 0), 1) }

func (v voice) shape(f features) (shape Shape) {
	hissing := ramp(f.hiss-f.level, -3, 5)
	shape[SS] = 0.9 * hissing * ramp(f.hiss, v.hissGate, v.hissGate+8)
	open := (1 - hissing) * ramp(f.level, v.vowelGate, max(v.loud-2, v.vowelGate+6))
	for vowel, weight := range vowelWeights(f.f1/v.formantScale, f.f2/v.formantScale) {
		shape[vowel] = open * weight
	}
	return shape
}

// vowels holds typical formants of a man's voice, in hertz. A viseme has a row for each vowel that looks like it.
var vowels = []struct {
	viseme Viseme
	f1, f2 float64
}{
	{A, 740, 1150}, {A, 720, 1550}, {A, 630, 1250},
	{E, 540, 1820}, {E, 460, 2050}, {E, 500, 1500},
	{I, 280, 2280}, {I, 370, 2000},
	{O, 570, 850}, {O, 450, 830},
	{U, 300, 850}, {U, 320, 1300},
}

// vowelWeights blends the nearest vowels, with weights that add up to 1.
func vowelWeights(f1, f2 float64) (weights [U + 1]float64) {
	const spread = 0.02 // of the squared distance, in which the ratios of frequencies count
	total := 0.0
	for _, vowel := range vowels {
		d1, d2 := math.Log(f1/vowel.f1), math.Log(f2/vowel.f2)
		nearness := 1 / math.Pow(d1*d1+d2*d2+spread, 4)
		weights[vowel.viseme] += nearness
		total += nearness
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

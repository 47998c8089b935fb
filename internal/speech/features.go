package speech

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/dsp/fourier"
)

// features describe one short window of a sound.
type features struct {
	// level is that of the band of vowels, and hiss that of the band above it, in decibels of full scale.
	level, hiss float64
	// pitch is 0 where the sound is not voiced. It and the formants are in hertz.
	pitch, f1, f2 float64
}

const (
	windowSeconds = 0.04
	// The edges of the bands, in hertz. Under the first are hum, and the murmur of a closed mouth.
	vowelsFrom, hissFrom, hissTo = 220, 3200, 10_000
	// Formants are modelled up to formantsTo, with two poles for each and two for the voice's own spectrum.
	formantsTo, order = 5000, 12
	// envelopeSize gives the model's spectrum a point every 20 Hz.
	envelopeSize = 512
)

// analyzer holds the transforms and buffers for one sound.
type analyzer struct {
	Sound
	window, samples, power []float64
	bins                   []complex128
	fft                    *fourier.FFT
	// binWidth is in hertz.
	binWidth float64

	// band is the part of the power spectrum in which formants are sought.
	band     []float64
	cosines  [order + 1][]float64
	envelope *fourier.FFT
}

func newAnalyzer(s Sound) *analyzer {
	length := int(windowSeconds * float64(s.Rate))
	size := 1 << bits.Len(uint(length*3/2)) // the padding keeps the autocorrelation from wrapping round
	a := &analyzer{
		Sound: s, window: make([]float64, length), samples: make([]float64, size), power: make([]float64, size/2+1),
		fft: fourier.NewFFT(size), binWidth: float64(s.Rate) / float64(size), envelope: fourier.NewFFT(envelopeSize),
	}
	for i := range a.window {
		a.window[i] = 0.5 - 0.5*math.Cos(2*math.Pi*(float64(i)+0.5)/float64(length))
	}
	a.band = a.power[:a.bin(formantsTo)+1]
	for lag := range a.cosines {
		for i := range a.band {
			a.cosines[lag] = append(a.cosines[lag], math.Cos(math.Pi*float64(lag*i)/float64(len(a.band)-1)))
		}
	}
	return a
}

func (a *analyzer) bin(hertz float64) int { return min(int(hertz/a.binWidth), len(a.power)-1) }

func (a *analyzer) measure(seconds float64) features {
	first := int(seconds*float64(a.Rate)) - len(a.window)/2
	clear(a.samples)
	for i := max(0, -first); i < min(len(a.window), a.Length-first); i++ {
		a.samples[i] = a.window[i] * a.Sample(first+i)
	}
	a.bins = a.fft.Coefficients(a.bins, a.samples)
	for i, c := range a.bins {
		a.power[i] = real(c)*real(c) + imag(c)*imag(c)
	}
	f := features{level: a.decibels(vowelsFrom, hissFrom), hiss: a.decibels(hissFrom, hissTo), f1: 500, f2: 1500}
	if f.level > silence {
		f.pitch = a.pitch()
		if formants := a.formants(f.pitch); len(formants) >= 2 {
			f.f1, f.f2 = formants[0], formants[1]
		}
	}
	return f
}

// decibels returns the level of a band.
func (a *analyzer) decibels(from, to float64) float64 {
	const windowPower = 3.0 / 8
	sum := 0.0
	for _, p := range a.power[a.bin(from):a.bin(to)] {
		sum += p
	}
	return 10 * math.Log10(2*sum/(windowPower*float64(len(a.window)*len(a.samples)))+1e-12)
}

// pitch finds the highest peak of the autocorrelation. The window's taper favours the shortest period, as is wanted.
func (a *analyzer) pitch() float64 {
	const lowest, highest, voiced = 70, 450, 0.35
	clear(a.bins)
	for i := a.bin(lowest); i < a.bin(1500); i++ {
		a.bins[i] = complex(math.Sqrt(a.power[i]), 0) // the root keeps one strong harmonic from passing for the pitch
	}
	correlation := a.fft.Sequence(a.samples, a.bins)
	best := a.Rate / highest
	for lag := best; lag <= a.Rate/lowest; lag++ {
		if correlation[lag] > correlation[best] {
			best = lag
		}
	}
	if correlation[best] < voiced*correlation[0] {
		return 0
	}
	return float64(a.Rate) / float64(best)
}

// formants returns the resonances of a linear prediction of the band, lowest first.
// They are the peaks of its group delay, which tells apart two that merge in the magnitude.
func (a *analyzer) formants(pitch float64) (found []float64) {
	const lowest, widest = 220, 700 // hertz; a wider resonance only shapes the spectrum's slope
	var correlation [order + 1]float64
	for i, p := range a.band {
		hertz := float64(i) * a.binWidth
		p *= hertz * hertz / (hertz*hertz + 1500*1500) // pre-emphasis offsets the fall of the voice's spectrum
		for lag := range correlation {
			correlation[lag] += p * a.cosines[lag][i]
		}
	}
	rate := 2 * float64(len(a.band)-1) * a.binWidth
	poles := order
	if pitch > 190 { // a high voice has a formant less in the band, and spare poles would settle on its harmonics
		poles -= 2
	}
	var plain, ramped [envelopeSize]float64
	for i, c := range predictor(correlation[:poles+1]) {
		plain[i], ramped[i] = c, float64(i)*c
	}
	spectrum, slope := a.envelope.Coefficients(nil, plain[:]), a.envelope.Coefficients(nil, ramped[:])
	delay := func(i int) float64 { return -real(slope[i] / spectrum[i]) }
	for i := 1; i < len(spectrum)-1; i++ {
		hertz := float64(i) * rate / envelopeSize
		if d := delay(i); hertz >= lowest && d > rate/(math.Pi*widest)-order/4 && d > delay(i-1) && d >= delay(i+1) {
			found = append(found, hertz)
		}
	}
	return found
}

// predictor returns the coefficients of the inverse filter, by the Levinson-Durbin recursion.
func predictor(correlation []float64) (c [order + 1]float64) {
	c[0] = 1
	residual := correlation[0] * (1 + 1e-5) // a little noise keeps a pure tone stable
	for n := 1; n < len(correlation) && residual > 0; n++ {
		reflection := 0.0
		for i := range n {
			reflection -= c[i] * correlation[n-i] / residual
		}
		previous := c
		for i := 1; i <= n; i++ {
			c[i] += reflection * previous[n-i]
		}
		residual *= 1 - reflection*reflection
	}
	return c
}

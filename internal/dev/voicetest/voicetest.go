// Package voicetest synthesises vowels with known formants, for tests of lip sync.
package voicetest

import (
	"bytes"
	"encoding/binary"
	"math"
)

// Formants are the first three resonances of a vowel, in hertz.
type Formants [3]float64

// The vowels of "hod", "head", "heed", "hawed" and "who'd" in a man's voice.
var (
	A = Formants{730, 1090, 2440}
	E = Formants{530, 1840, 2480}
	I = Formants{270, 2290, 3010}
	O = Formants{570, 840, 2410}
	U = Formants{300, 870, 2240}
)

// Vowel passes a train of pulses through a resonator for each formant. Its peak is 0.5.
func Vowel(rate int, seconds, pitch float64, formants Formants) []float64 {
	samples := Silence(rate, seconds)
	for at := 0.0; int(at) < len(samples); at += float64(rate) / pitch {
		samples[int(at)] = 1
	}
	for i := 1; i < len(samples); i++ { // the voice's spectrum falls by 6 dB an octave
		samples[i] += samples[i-1] * math.Exp(-2*math.Pi*100/float64(rate))
	}
	for n, hertz := range append(formants[:], formants[2]+900) {
		if 2*hertz > float64(rate) {
			continue
		}
		radius := math.Exp(-math.Pi * (70 + 30*float64(n)) / float64(rate))
		feedback := 2 * radius * math.Cos(2*math.Pi*hertz/float64(rate))
		var last, earlier float64
		for i := range samples {
			samples[i] += feedback*last - radius*radius*earlier
			last, earlier = samples[i], last
		}
	}
	peak := 0.0
	for _, s := range samples {
		peak = max(peak, math.Abs(s))
	}
	for i := range samples {
		samples[i] *= 0.5 / peak
	}
	return samples
}

// Silence returns samples of 0.
func Silence(rate int, seconds float64) []float64 { return make([]float64, int(seconds*float64(rate))) }

// WAV returns a 16-bit mono file.
func WAV(rate int, samples []float64) []byte {
	size := uint32(2 * len(samples))
	var file bytes.Buffer
	for _, field := range []any{
		[]byte("RIFF"), size + 36, []byte("WAVEfmt "), uint32(16), []uint16{1, 1}, []uint32{uint32(rate), uint32(2 * rate)},
		[]uint16{2, 16}, []byte("data"), size,
	} {
		_ = binary.Write(&file, binary.LittleEndian, field) // a buffer cannot fail
	}
	data := file.Bytes()
	for _, s := range samples {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(s*math.MaxInt16)))
	}
	return data
}

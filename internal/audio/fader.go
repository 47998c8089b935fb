package audio

import (
	"math"

	"cueline/engine"
)

const (
	// rampSamples, 5 ms, is the longest time between two readings of a volume track. The
	// level runs straight from one to the next, so even a stepped key makes no click.
	rampSamples = 240
	// loudest brings the faintest sample to full scale, and keeps every sum finite.
	loudest = fullScale
)

// fader follows a volume track. Its readings divide each frame evenly, so a key's level is reached on its frame.
type fader struct {
	sampler           engine.Sampler
	frameOf           func(float64) float64
	perFrame, spacing float64
	// The level goes from one value to the other between this reading and the next.
	reading, from, to float64
}

// newFader returns nil for no track, which leaves the sound as it is.
func newFader(p part, frameSamples float64) *fader {
	if p.volume == nil {
		return nil
	}
	perFrame := math.Ceil(frameSamples / rampSamples)
	return &fader{sampler: p.volume.Sampler(), frameOf: p.volumeFrame, perFrame: perFrame,
		spacing: frameSamples / perFrame, reading: math.Inf(-1)}
}

// at returns the level at a position in samples of the mix.
func (f *fader) at(position float64) float64 {
	if f == nil {
		return 1
	}
	place := position / f.spacing
	if reading := math.Floor(place); reading != f.reading {
		f.reading, f.from, f.to = reading, f.read(reading), f.read(reading+1)
	}
	return f.from + (f.to-f.from)*(place-f.reading)
}

func (f *fader) read(reading float64) float64 {
	frame := reading / f.perFrame
	if f.frameOf != nil {
		frame = f.frameOf(frame)
	}
	return min(max(f.sampler.Float(frame), 0), loudest)
}

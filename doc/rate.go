package doc

import (
	"math"
	"strconv"
)

// FrameRate is frames a second, held as a fraction so that NTSC rates are exact.
// Rates compare with ==.
type FrameRate struct {
	nominal float64 // as files and people write it
	ntsc    float64 // the numerator over 1001, or 0
}

var ntscRates = [...]FrameRate{{23.976, 24000}, {29.97, 30000}, {59.94, 60000}}

// NewFrameRate returns the rate that fps represents: within 0.001 of 23.976,
// 29.97 or 59.94 it is 24000, 30000 or 60000 over 1001.
func NewFrameRate(fps float64) FrameRate {
	const reach = 0.001 + 1e-12 // 29.971 is a hair further than 0.001 in binary
	for _, r := range ntscRates {
		if math.Abs(fps-r.nominal) <= reach {
			return r
		}
	}
	return FrameRate{nominal: fps}
}

// Fraction returns the rate as frames over seconds.
func (r FrameRate) Fraction() (frames, seconds float64) {
	if r.ntsc != 0 {
		return r.ntsc, 1001
	}
	return r.nominal, 1
}

// Nominal returns the rate as it is written, such as 29.97.
func (r FrameRate) Nominal() float64 { return r.nominal }

// Valid reports whether the rate is finite and greater than zero.
func (r FrameRate) Valid() bool { return r.nominal > 0 && !math.IsInf(r.nominal, 0) }

// Seconds returns the time of a frame; 0 if the rate is not valid.
func (r FrameRate) Seconds(frame float64) float64 {
	if !r.Valid() {
		return 0
	}
	frames, seconds := r.Fraction()
	return max(-math.MaxFloat64, min(frame*seconds/frames, math.MaxFloat64))
}

// Frames returns how many frames pass in that many seconds.
func (r FrameRate) Frames(elapsed float64) float64 {
	frames, seconds := r.Fraction()
	return elapsed * frames / seconds
}

// String returns the nominal rate.
func (r FrameRate) String() string { return strconv.FormatFloat(r.nominal, 'g', -1, 64) }

package doc

import "math"

// Trim is the part of its file that a sound's key plays. The zero Trim plays all of it.
type Trim struct {
	InSeconds  float64
	OutSeconds Optional[float64]
}

// Frames returns the whole frames after which the trim stops its sound, at least one. With no out time, that is infinity.
// They are whole because an export stops the sound with a key.
func (t Trim) Frames(rate FrameRate) float64 {
	if !t.OutSeconds.Set {
		return math.Inf(1)
	}
	return max(math.Round(rate.Frames(t.OutSeconds.Value-t.InSeconds)), 1)
}

// Trim returns the trim of a sound's key.
func (k Keyframe) Trim() Trim {
	if k.Extra == nil {
		return Trim{}
	}
	return k.Extra.Trim
}

// WithTrim returns k with that trim.
func (k Keyframe) WithTrim(t Trim) Keyframe { return k.WithExtra(func(e *KeyExtra) { e.Trim = t }) }

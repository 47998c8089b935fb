package doc

import "slices"

// Keyframe pins a value to a frame, and shapes the segment that leaves it.
type Keyframe struct {
	ID              string
	Frame           int
	Value           Value
	InterpolationID string

	// Tangents and Slice serve the editor; export bakes them. Both may be nil.
	Tangents *Tangents
	Slice    *CurveSlice

	// Extra is nil unless the key has something that most lack.
	Extra *KeyExtra
}

// KeyExtra holds what few keys have, so that the others stay small.
type KeyExtra struct {
	// Parameters are an event's, as the editor holds them. Keyframe.Parameters also finds those of an export.
	Parameters Parameters
	Trim       Trim

	// Seconds is the stored time, where that disagrees with the frame.
	Seconds    float64
	HasSeconds bool
	// TypeName and Values are the type and value members of an untyped key.
	TypeName string
	Values   []Member
	Unknown  []Member
	// Overrides are kept here because few keys have any.
	Overrides []Override
}

// NewKeyframe returns a key with a fresh id. An empty interpolationID leaves the
// choice of spec to the track's path.
func NewKeyframe(frame int, value Value, interpolationID string) Keyframe {
	return Keyframe{ID: NewID(), Frame: frame, Value: value, InterpolationID: interpolationID}
}

// Seconds returns the key's time. The frame decides it.
func (k Keyframe) Seconds(rate FrameRate) float64 { return rate.Seconds(float64(k.Frame)) }

// AtFrame returns k moved to frame, less any stored time that disagreed.
func (k Keyframe) AtFrame(frame int) Keyframe {
	k.Frame = frame
	if k.Extra != nil && k.Extra.HasSeconds {
		extra := *k.Extra
		extra.Seconds, extra.HasSeconds = 0, false
		k.Extra = extra.orNil()
	}
	return k
}

// WithValue returns k holding v, less the remains of an untyped value.
func (k Keyframe) WithValue(v Value) Keyframe {
	k.Value = v
	if k.Extra != nil && (k.Extra.TypeName != "" || k.Extra.Values != nil) {
		extra := *k.Extra
		extra.TypeName, extra.Values = "", nil
		k.Extra = extra.orNil()
	}
	return k
}

// WithExtra returns k with an edited copy of its Extra, or with none if that holds nothing.
func (k Keyframe) WithExtra(edit func(*KeyExtra)) Keyframe {
	var extra KeyExtra
	if k.Extra != nil {
		extra = *k.Extra
	}
	edit(&extra)
	k.Extra = extra.orNil()
	return k
}

// Equal reports whether two keys have the same content, wherever their parts are stored.
func (k Keyframe) Equal(o Keyframe) bool {
	return k.ID == o.ID && k.Frame == o.Frame && k.Value == o.Value && k.InterpolationID == o.InterpolationID &&
		samePointee(k.Tangents, o.Tangents) && samePointee(k.Slice, o.Slice) && k.Extra.equal(o.Extra)
}

func samePointee[T comparable](a, b *T) bool {
	return a == b || a != nil && b != nil && *a == *b
}

func (e *KeyExtra) equal(o *KeyExtra) bool {
	if e == nil || o == nil {
		return e == o
	}
	return e.Seconds == o.Seconds && e.HasSeconds == o.HasSeconds && e.TypeName == o.TypeName &&
		e.Trim == o.Trim && slices.Equal(e.Parameters, o.Parameters) && slices.Equal(e.Overrides, o.Overrides) &&
		slices.Equal(e.Values, o.Values) && slices.Equal(e.Unknown, o.Unknown)
}

func (e *KeyExtra) orNil() *KeyExtra {
	if e.equal(&KeyExtra{}) {
		return nil
	}
	return e
}

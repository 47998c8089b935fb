package persistence

import (
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

var (
	// valueMembers is indexed by doc.ValueType.
	valueMembers = []string{"", "floatValue", "vectorValue", "rotatorValue", "boolValue", "nameValue", "stringValue"}
	keyMembers   = slices.Concat([]string{"keyframeId", "frameNumber", "timeSeconds", "valueType"},
		valueMembers[1:], []string{"interpolationId", "editor"})
	vectorMembers  = []string{"x", "y", "z"}
	rotatorMembers = []string{"pitch", "yaw", "roll"}
)

// keyReader reads keys, and spares the allocations that a million of them would make.
type keyReader struct {
	reader
	rate doc.FrameRate

	ids      strings.Builder // ids share blocks of this
	lastSpec string
	lastType string
	typed    doc.ValueType // what lastType names
}

// keyDraft is a key's members as read; valueType picks from values at the end.
type keyDraft struct {
	typeName             string
	valueType            doc.ValueType
	values               [doc.TypeString + 1]doc.Value
	seconds              float64
	hasFrame, hasSeconds bool
}

func (r *keyReader) key() (k doc.Keyframe) {
	var draft keyDraft
	at := r.nextOffset()
	unknown := r.owner(keyMembers, func(name string) {
		switch name {
		case "keyframeId":
			k.ID = r.id()
		case "frameNumber":
			k.Frame, draft.hasFrame = r.optionalFrame()
		case "timeSeconds":
			draft.seconds, draft.hasSeconds = r.optionalNumber()
		case "valueType":
			draft.typeName, draft.valueType = r.valueType()
		case "interpolationId":
			if id := r.textBytes(); string(id) != r.lastSpec {
				r.lastSpec = string(id)
			}
			k.InterpolationID = r.lastSpec
		case "editor":
			editor := r.keyEditor()
			k.Tangents, k.Slice, k.Extra = editor.Tangents, editor.Slice, editor.Extra
		default:
			value := r.value(name)
			draft.values[value.Type()] = value
		}
	})
	k.Value = draft.values[draft.valueType]
	switch {
	case draft.hasFrame:
	case !draft.hasSeconds:
		r.failAt(at, `this key has neither "frameNumber" nor "timeSeconds"`)
	case !r.rate.Valid():
		r.failAt(at, `this key has no "frameNumber", and its time needs a "tickResolutionFps" above zero`)
	default:
		k.Frame = r.frameWithinLimit(at, math.Floor(r.rate.Frames(draft.seconds)+0.5))
	}
	stale := draft.hasSeconds && keepsSeconds(r.rate, k.Frame, draft.seconds)
	if stale || unknown != nil || k.Value.Type() == doc.Untyped {
		k = k.WithExtra(func(extra *doc.KeyExtra) { draft.fill(extra, k.Value.Type(), stale, unknown) })
	}
	return k
}

// keepsSeconds reports whether a stored time holds something that the frame does not.
func keepsSeconds(rate doc.FrameRate, frame int, seconds float64) bool {
	if !rate.Valid() {
		return seconds != 0
	}
	return engine.SecondsDisagree(rate, frame, seconds)
}

// fill adds to extra what the file held that the model has no place for.
func (d *keyDraft) fill(extra *doc.KeyExtra, valueType doc.ValueType, stale bool, unknown []doc.Member) {
	if stale {
		extra.Seconds, extra.HasSeconds = d.seconds, true
	}
	if valueType == doc.Untyped {
		extra.TypeName = d.typeName
		for _, v := range d.values {
			if v.Type() != doc.Untyped {
				w := writer{unknown: unknown}
				w.value(v)
				extra.Values = append(extra.Values, doc.Member{Name: valueMembers[v.Type()], JSON: string(w.text)})
			}
		}
	}
	// What was inside the other value members goes where they go.
	for _, m := range unknown {
		if m.In == valueMembers[valueType] || !slices.Contains(valueMembers[1:], m.In) {
			extra.Unknown = append(extra.Unknown, m)
		}
	}
}

func (r *keyReader) id() string {
	const blockBytes = 4096
	id := r.textBytes()
	if r.ids.Cap()-r.ids.Len() < len(id) {
		r.ids.Reset()
		r.ids.Grow(max(blockBytes, len(id)))
	}
	r.ids.Write(id)
	return r.ids.String()[r.ids.Len()-len(id):]
}

func (r *keyReader) valueType() (string, doc.ValueType) {
	if name := r.textBytes(); string(name) != r.lastType {
		r.lastType, r.typed = string(name), doc.Untyped
		for _, t := range doc.ValueTypes() {
			if isEnum(r.lastType, t.String()) {
				r.typed = t
			}
		}
	}
	if r.typed != doc.Untyped {
		return r.typed.String(), r.typed
	}
	return r.lastType, r.typed
}

// value reads a value member. A null number or object is an absent value.
func (r *keyReader) value(member string) (v doc.Value) {
	switch member {
	case "floatValue":
		if f, present := r.optionalNumber(); present {
			v = doc.FloatValue(f)
		}
	case "vectorValue":
		if n, present := r.triple(vectorMembers); present {
			v = doc.VectorValue(n[0], n[1], n[2])
		}
	case "rotatorValue":
		if n, present := r.triple(rotatorMembers); present {
			v = doc.RotatorValue(n[0], n[1], n[2])
		}
	case "boolValue":
		v = doc.BoolValue(r.flag())
	case "nameValue":
		v = doc.NameValue(r.text())
	case "stringValue":
		v = doc.StringValue(r.text())
	}
	return v
}

package fields

import (
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
)

// Key describes keyframes.
var Key = &Kind[doc.Keyframe]{
	Part: "keyframe", Noun: "key", IDMember: "keyframeId",
	ID:    func(k *doc.Keyframe) string { return k.ID },
	Frame: func(k *doc.Keyframe) int { return k.Frame },
	Fields: append([]Field[doc.Keyframe]{
		plain("frameNumber", frameLabel, func(k *doc.Keyframe) *int { return &k.Frame }, whole),
		{Name: "value", Label: "value", Equal: sameValue, Copy: copyValue, Show: showValue, Split: valueParts},
		plain("interpolationId", "ease", func(k *doc.Keyframe) *string { return &k.InterpolationID }, Text),
		optional("tangents", "tangents", func(k *doc.Keyframe) **doc.Tangents { return &k.Tangents }, tangentFields()...),
		optional("curveSlice", "curve slice", func(k *doc.Keyframe) **doc.CurveSlice { return &k.Slice },
			plain("from", "from", func(s *doc.CurveSlice) *float64 { return &s.From }, number),
			plain("to", "to", func(s *doc.CurveSlice) *float64 { return &s.To }, number),
			plain("amplitude", "amplitude", func(s *doc.CurveSlice) *doc.Channels { return &s.Amplitude },
				func(c doc.Channels) Value { return List(c[:], number) })).unsplit(),
		keyOverrides(),
		derived("timeSeconds", "stored time", storedTimeOf, setStoredTime, storedTime.show),
	}, KeyEditor...),
	Unknown: func(k *doc.Keyframe) []doc.Member { return extraOf(k).Unknown },
	SetUnknown: func(k *doc.Keyframe, list []doc.Member) {
		editExtra(k, func(e *doc.KeyExtra) { e.Unknown = list })
	},
	same: func(a, b *doc.Keyframe) bool { return a.Equal(*b) },
}

// SameKeys reports whether two tracks hold equal keys in the same order.
func SameKeys(a, b *doc.Track) bool {
	if a == b || a.Keys.Len() != b.Keys.Len() {
		return a == b
	}
	others := KeysOf(b)
	for i, k := range a.Keys.All() {
		if !Key.Equal(k, others[i]) {
			return false
		}
	}
	return true
}

func tangentFields() []Field[doc.Tangents] {
	fields := []Field[doc.Tangents]{
		plain("bIn", "free in", func(t *doc.Tangents) *bool { return &t.In }, flag),
		plain("bOut", "free out", func(t *doc.Tangents) *bool { return &t.Out }, flag),
	}
	// A channel's mode ties its two handles together, so they are one field.
	for c := range doc.MaxChannels {
		fields = append(fields, plain("channels."+strconv.Itoa(c), "channel "+strconv.Itoa(c+1),
			func(t *doc.Tangents) *doc.Tangent { return &t.Channels[c] }, tangent))
	}
	return fields
}

var noExtra doc.KeyExtra

func extraOf(k *doc.Keyframe) *doc.KeyExtra {
	if k.Extra == nil {
		return &noExtra
	}
	return k.Extra
}

func editExtra(k *doc.Keyframe, edit func(*doc.KeyExtra)) { *k = k.WithExtra(edit) }

type storedTime struct {
	seconds float64
	present bool
}

func storedTimeOf(k *doc.Keyframe) storedTime {
	return storedTime{extraOf(k).Seconds, extraOf(k).HasSeconds}
}

func setStoredTime(k *doc.Keyframe, t storedTime) {
	editExtra(k, func(e *doc.KeyExtra) { e.Seconds, e.HasSeconds = t.seconds, t.present })
}

func (t storedTime) show() Value {
	if !t.present {
		return none
	}
	return number(t.seconds)
}

// sameRemains compares what the file held for the values of two untyped keys.
func sameRemains(a, b *doc.Keyframe) bool {
	x, y := extraOf(a), extraOf(b)
	return x.TypeName == y.TypeName && slices.Equal(x.Values, y.Values)
}

func sameValue(a, b *doc.Keyframe) bool { return a.Value == b.Value && sameRemains(a, b) }

func copyValue(dst, src *doc.Keyframe) {
	dst.Value = src.Value
	editExtra(dst, func(e *doc.KeyExtra) { e.TypeName, e.Values = extraOf(src).TypeName, extraOf(src).Values })
}

// showValue gives the type too, since that alone may be what changed.
func showValue(k *doc.Keyframe) Value {
	typeName, v := k.Value.Type().String(), keyValue(k.Value)
	if e := extraOf(k); e.TypeName != "" || len(e.Values) > 0 {
		typeName, v = e.TypeName, members(e.Values)
		v.Words = Text(typeName).Words + " " + v.Words
	} else if k.Value.Type() != doc.Untyped {
		v.Words = typeName + " " + v.Words
	}
	return Value{JSON: `{"valueType":` + Quote(typeName) + `,"value":` + v.JSON + "}", Words: v.Words}
}

// valueParts splits a value whose type all versions agree on. Each channel is a
// curve of its own, so changes to different channels do not touch each other.
func valueParts(versions ...*doc.Keyframe) []Field[doc.Keyframe] {
	first := versions[0]
	for _, k := range versions[1:] {
		if k.Value.Type() != first.Value.Type() || !sameRemains(k, first) {
			return nil
		}
	}
	return partsByType[first.Value.Type()]
}

var partsByType = func() map[doc.ValueType][]Field[doc.Keyframe] {
	parts := map[doc.ValueType][]Field[doc.Keyframe]{}
	for _, t := range doc.ValueTypes() {
		member := strings.ToLower(t.String()) + "Value"
		if t.ChannelCount() <= 1 {
			parts[t] = append(parts[t], plain(member, "value", func(k *doc.Keyframe) *doc.Value { return &k.Value }, keyValue))
			continue
		}
		for c := range t.ChannelCount() {
			parts[t] = append(parts[t], derived(member+"."+strings.ToLower(t.ChannelName(c)), t.ChannelName(c),
				func(k *doc.Keyframe) float64 { return k.Value.Channels()[c] },
				func(k *doc.Keyframe, n float64) {
					channels := k.Value.Channels()
					channels[c] = n
					k.Value = k.Value.WithChannels(channels)
				}, number))
		}
	}
	return parts
}()

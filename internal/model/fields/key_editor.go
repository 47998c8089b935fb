package fields

import (
	"slices"

	"cueline/doc"
)

// KeyEditor lists the members of a key's editor object that events and sounds have.
var KeyEditor = []Field[doc.Keyframe]{
	parameters(),
	inExtra(plain("inSeconds", "sound in", func(e *doc.KeyExtra) *float64 { return &e.Trim.InSeconds }, number)),
	inExtra(plain("outSeconds", "sound out", func(e *doc.KeyExtra) *doc.Optional[float64] { return &e.Trim.OutSeconds }, maybe(number))),
}

// InExtra is what Field.At gives for a field of a key's Extra, which the key may lack or share.
type InExtra struct {
	Key *doc.Keyframe
	At  func(*doc.KeyExtra) any
}

func inExtra(f Field[doc.KeyExtra]) Field[doc.Keyframe] {
	return Field[doc.Keyframe]{
		Name: f.Name, Label: f.Label,
		Equal: func(a, b *doc.Keyframe) bool { return a.Extra == b.Extra || f.Equal(extraOf(a), extraOf(b)) },
		Copy:  func(dst, src *doc.Keyframe) { editExtra(dst, func(e *doc.KeyExtra) { f.Copy(e, extraOf(src)) }) },
		Show:  func(k *doc.Keyframe) Value { return f.Show(extraOf(k)) },
		At:    func(k *doc.Keyframe) any { return InExtra{k, f.At} },
	}
}

// parameters describes an event's parameters. It splits by name, so that changes to different ones merge.
func parameters() Field[doc.Keyframe] {
	f := inExtra(Field[doc.KeyExtra]{
		Name: doc.ParametersMember, Label: "parameters",
		Equal: func(a, b *doc.KeyExtra) bool { return slices.Equal(a.Parameters, b.Parameters) },
		Copy:  func(dst, src *doc.KeyExtra) { dst.Parameters = src.Parameters },
		Show:  func(e *doc.KeyExtra) Value { return ShowParameters(e.Parameters) },
		At:    func(e *doc.KeyExtra) any { return &e.Parameters },
	})
	f.Split = func(versions ...*doc.Keyframe) (parts []Field[doc.Keyframe]) {
		var names []string
		for _, k := range versions {
			for _, p := range extraOf(k).Parameters {
				names = append(names, p.Name)
			}
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			get := func(e *doc.KeyExtra) doc.Value { return e.Parameters.Get(name) }
			set := func(e *doc.KeyExtra, v doc.Value) { e.Parameters = e.Parameters.With(name, v) }
			part := inExtra(derived(doc.ParametersMember+"."+name, "parameter "+quoted(name), get, set, keyValue))
			part.At = nil
			parts = append(parts, part)
		}
		return parts
	}
	return f
}

// ShowParameters returns the value of an event's parameters.
func ShowParameters(list doc.Parameters) Value {
	var json, words []byte
	for _, p := range list {
		v := keyValue(p.Value)
		json = appendMember(json, p.Name, v.JSON)
		words = append(words, ", "+quoted(p.Name)+" "+v.Words...)
	}
	return Value{JSON: "{" + string(json) + "}", Words: "(" + clip(string(words[min(2, len(words)):])) + ")"}
}

// MarkerFlow lists the members of a marker that playback acts on.
var MarkerFlow = []Field[doc.Marker]{
	plain("kind", "kind", func(m *doc.Marker) *doc.MarkerKind { return &m.Kind }, Text),
	plain("loopFrames", "loop length", func(m *doc.Marker) *int { return &m.LoopFrames }, whole),
}

// usesFlow reports whether d has a member of MarkerFlow or KeyEditor, which a file may need without any of a scene's.
func usesFlow(d *doc.Document) bool {
	if slices.ContainsFunc(Pointers(d.Markers), func(m *doc.Marker) bool { return setsNewMember(Marker, MarkerFlow, m) }) {
		return true
	}
	for _, t := range d.Tracks {
		if t.Type.NeedsPath() {
			continue
		}
		for _, k := range t.Keys.All() {
			if k.Extra != nil && setsNewMember(Key, KeyEditor, k) {
				return true
			}
		}
	}
	return false
}

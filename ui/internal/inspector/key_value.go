package inspector

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var keyValueSection = section{Build: buildKeyValue, Shape: keyValueShape}

func keyValueShape(in *Context) string {
	shape := fmt.Sprint(isOneColour(in))
	if !keyIsNumeric(in) {
		shape = fmt.Sprint(valueShape(in, in.Key.Value.Type()), onlyEvents(in))
	}
	for _, g := range selectedGroups(in) {
		shape += fmt.Sprintf("%p %v %v %v", g.kind, g.whole, g.channels, keyUnit(g.example))
	}
	return shape
}

func buildKeyValue(in *Context, f *form.Form) {
	leadIsText := !keyIsNumeric(in) && in.Key.Value.Type() != doc.Untyped
	if leadIsText {
		textRow(in, f, in.Key.Value.Type())
	}
	groups := selectedGroups(in)
	for n, g := range groups {
		label := "Value"
		if g.kind != nil && (len(groups) > 1 || leadIsText) {
			label = g.kind.Label
		}
		fields := groupRow(in, f, g, label)
		if n == 0 && keyIsNumeric(in) {
			f.Watch(func() {
				_, first := in.Session.Track().Channel.Place()
				in.Value = fields[(first+channel(in))%doc.MaxChannels]
			})
		}
	}
}

// isOneColour reports whether the selection is one key of a colour, on all its channels.
func isOneColour(in *Context) bool {
	track := in.Session.Track()
	if !oneKey(in) || in.Key.Value.Type() != doc.TypeVector || !kinds.Of(track).Has(kinds.Colour) {
		return false
	}
	selected := in.Session.Keys().Selected()
	return !slices.ContainsFunc(selected[:], func(keys doc.KeySet) bool { return keys[track.ID] == nil })
}

// groupRow adds a field for each channel of a group that has selected keys.
func groupRow(in *Context, f *form.Form, g selectedGroup, label string) (fields [doc.MaxChannels]*form.Entry) {
	field := func(c int) *form.Entry {
		fields[c] = numberField(in, f, keyUnit(g.example), g.curveGroup, c)
		return fields[c]
	}
	names := words.Channels(g.example.Path, g.whole)
	if isOneColour(in) {
		f.Colour("Colour", func() doc.Channels { return in.Key.Value.Channels() }, func(c doc.Channels) error {
			return setValues(in.Session.Keys(), func(v doc.Value) doc.Value { return v.WithChannels(c) })
		})
		label = ""
	}
	if !slices.Contains(g.channels[:], false) {
		f.Channels(label, names, field)
		return fields
	}
	for c, name := range names {
		if g.kind != nil && label != "Value" {
			name = label + " " + name
		}
		if g.channels[c] {
			f.Row(name, field(c))
		}
	}
	return fields
}

// numberField sets, or changes by arithmetic, the number that each selected key of a group has on one channel.
func numberField(in *Context, f *form.Form, unit form.Unit, group curveGroup, channel int) *form.Entry {
	scope := onChannel(in, group, channel)
	get := shared(in, scope, math.NaN(), func(k curveKey) (float64, bool) { return k.Value.Channels()[k.channel], true })
	return f.Adjust(unit, get, func(change func(float64) float64) error {
		return setValues(scope.edits(in), func(v doc.Value) doc.Value {
			numbers := v.Channels()
			c := channel
			if v.Type() == doc.TypeFloat {
				c = 0
			}
			numbers[c] = change(numbers[c])
			return v.WithChannels(numbers)
		})
	})
}

// textRow edits the selected keys of a type that does not blend. Where they differ it shows "mixed".
func textRow(in *Context, f *form.Form, valueType doc.ValueType) {
	common := shared(in, allSelected(in), doc.Value{}, func(k curveKey) (doc.Value, bool) { return k.Value, k.Value.Type() == valueType })
	set := func(change func(doc.Value) doc.Value) error {
		return setValues(in.Session.Keys(), func(v doc.Value) doc.Value {
			if v.Type() != valueType {
				return v
			}
			return change(v)
		})
	}
	differ := func() bool { return common().Type() == doc.Untyped }
	if valueType == doc.TypeBool && !oneKey(in) {
		names := map[doc.Value]string{doc.BoolValue(true): "On", doc.BoolValue(false): "Off", {}: mixed}
		f.Row("Value", f.Choice(form.Fixed([]string{"On", "Off"}), func() string { return names[common()] }, func(name string) error {
			return set(func(doc.Value) doc.Value { return doc.BoolValue(name == "On") })
		}))
		return
	}
	isList := kinds.Of(in.Session.Track()).Has(kinds.NamesCamera)
	if onlyEvents(in) && valueType != doc.TypeBool {
		eventRow(in, f, func() string { return common().Text() })
		f.ShowMixed(in.Value, differ)
		return
	}
	valueRow(in, f, valueType, func() doc.Value {
		if differ() && isList {
			return doc.NameValue(mixed)
		}
		return common()
	}, set)
	if in.Value != nil {
		f.ShowMixed(in.Value, differ)
	}
}

func keyUnit(t *doc.Track) form.Unit {
	switch whole, _ := t.Channel.Place(); {
	case whole == doc.TypeRotator || t.ValueType() == doc.TypeRotator:
		return form.Degrees
	case kinds.Of(t) == kinds.Location:
		return form.Centimetres
	default:
		return form.Plain
	}
}

func setValues(keys session.KeyEdits, change func(doc.Value) doc.Value) error {
	return keys.ChangeLong("Set value", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		return edit.SetValues(d, keys, change)
	})
}

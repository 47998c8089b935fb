package inspector

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

func init() {
	Register(Section{
		Page: engine.PartKey, Order: 20, Build: buildKeyValue,
		Shape: func(in *Context) string {
			return fmt.Sprint(valueShape(in, in.Key.Value.Type()), in.Session.Track().Path, in.Session.Track().Channel)
		},
	})
}

func buildKeyValue(in *Context, f *form.Form) {
	switch valueType := in.Key.Value.Type(); {
	case valueType == doc.TypeFloat:
		label := "Value"
		if whole, c := in.Session.Track().Channel.Place(); whole != doc.Untyped {
			label = words.Channel(in.Session.Track().Path, whole, c)
		}
		in.Value = numberField(in, f, anyChannel)
		f.Row(label, in.Value)
	case valueType.ChannelCount() > 0:
		fields := f.Channels("Value", words.Channels(in.Session.Track().Path, valueType), func(c int) *form.Entry { return numberField(in, f, c) })
		f.Watch(func() { in.Value = fields[channel(in)] })
	case valueType != doc.Untyped:
		valueRow(in, f, valueType, func() doc.Value { return in.Key.Value }, func(change func(doc.Value) doc.Value) error {
			return setValues(in.Session.Keys(), func(v doc.Value) doc.Value {
				if v.Type() != valueType {
					return v
				}
				return change(v)
			})
		})
	}
}

// numberField sets, or changes by arithmetic, the number that each selected key has on a channel.
func numberField(in *Context, f *form.Form, channel int) *form.Entry {
	get := shared(in, channel, math.NaN(), func(_ *doc.Track, k *doc.Keyframe, c int) float64 { return k.Value.Channels()[c] })
	return f.Adjust(keyUnit(in.Session.Track()), get, func(change func(float64) float64) error {
		return setValues(editsOf(in, channel), func(v doc.Value) doc.Value {
			numbers := v.Channels()
			for c := range v.Type().ChannelCount() {
				numbers[c] = change(numbers[c])
			}
			return v.WithChannels(numbers)
		})
	})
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
	return keys.Change("Set value", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		return edit.SetValues(d, keys, change)
	})
}

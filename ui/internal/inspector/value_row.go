package inspector

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/project/names"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/form"
)

// valueShape describes the rows that valueRow makes.
func valueShape(in *Context, valueType doc.ValueType) string {
	t := in.Session.Track()
	return fmt.Sprint(valueType, kinds.Of(t).Traits, unitOf(t, valueType), numberLabel(t, valueType))
}

// valueLook says which fields a value gets. Its track tells its kind, and need not be in the document.
type valueLook struct {
	label     string
	track     *doc.Track
	valueType doc.ValueType
}

// activeLook is for a value of the active track.
func activeLook(in *Context, valueType doc.ValueType) valueLook {
	return valueLook{numberLabel(in.Session.Track(), valueType), in.Session.Track(), valueType}
}

// valueRow adds the fields of a value of the active track. A field changes its own channel alone.
func valueRow(in *Context, f *form.Form, valueType doc.ValueType, get func() doc.Value, set func(change func(doc.Value) doc.Value) error) {
	valueFields(in, f, activeLook(in, valueType), get, func(_ int, change func(doc.Value) doc.Value) error { return set(change) })
}

// allChannels is the channel of a change to a whole value.
const allChannels = -1

// otherChannels marks those that a change to one channel of a value leaves alone.
func otherChannels(valueType doc.ValueType, channel int) [doc.MaxChannels]bool {
	if channel == allChannels || valueType.ChannelCount() <= 1 {
		return [doc.MaxChannels]bool{}
	}
	return session.AllBut(channel)
}

// valueFields is valueRow for any value, with a setter that also gets the changed channel.
func valueFields(in *Context, f *form.Form, like valueLook, get func() doc.Value,
	set func(channel int, change func(doc.Value) doc.Value) error) {
	t, label, valueType := like.track, like.label, like.valueType
	whole := func(v doc.Value) error { return set(allChannels, func(doc.Value) doc.Value { return v }) }
	text := func() string { return get().Text() }
	setText := func(text string) error { return whole(edit.ConvertValue(doc.StringValue(text), valueType)) }
	switch kind := kinds.Of(t); {
	case valueType == doc.TypeBool:
		f.Row(label, f.Check("", func() bool { return get().Bool() }, func(on bool) error { return whole(doc.BoolValue(on)) }))
	case valueType.ChannelCount() > 0:
		field := func(c int) *form.Entry {
			number := func() float64 { return get().Channels()[c] }
			if valueType.ChannelCount() > 1 {
				number = func() float64 { return shortened(get().Channels()[c]) }
			}
			return f.Adjust(unitOf(t, valueType), number, func(change func(float64) float64) error {
				return set(c, func(v doc.Value) doc.Value {
					numbers := v.Channels()
					numbers[c] = change(numbers[c])
					return v.WithChannels(numbers)
				})
			})
		}
		switch {
		case valueType.ChannelCount() == 1:
			in.Value = field(0)
			f.Row(label, in.Value)
		case kind.Has(kinds.Colour) && valueType == doc.TypeVector:
			f.Colour(label, func() doc.Channels { return get().Channels() }, func(c doc.Channels) error {
				return whole(doc.VectorValue(c[0], c[1], c[2]))
			})
			in.Value = f.Channels("", []string{"Red", "Green", "Blue"}, field)[0]
		default:
			in.Value = f.Channels(label, words.Channels(t.Path, valueType), field)[0]
		}
	case kind.Has(kinds.NamesCamera):
		f.Row("Camera", bindingChoice(in, f, "Camera", func() []string { return bindingIDs(in, isCamera) }, text, setText))
	case kind.Has(kinds.NamesFile):
		in.Value = f.Text(text, setText)
		f.Row("Sound file", in.Value)
		f.Row("", f.Button("Choose a Sound…", func() error {
			if in.Path() == "" {
				return errors.New("save the sequence first; sounds are named from its folder")
			}
			in.Files.Choose(chooser.Request{Verb: "Choose", Noun: "a Sound", Extensions: audio.Extensions(), Chosen: func(path string) {
				if relative, err := filepath.Rel(filepath.Dir(in.Path()), path); err == nil {
					path = relative
				}
				in.Shell.Report(setText(filepath.ToSlash(path)))
			}})
			return nil
		}))
	case kind == kinds.Event:
		in.Value = f.Text(text, setText)
		f.Row(label, f.Suggest(in.Value, func() []string { return names.Events(in.Session.Project()) }))
	default:
		in.Value = f.Text(text, setText)
		f.Row(label, in.Value)
	}
}

func unitOf(t *doc.Track, valueType doc.ValueType) form.Unit {
	if whole, _ := t.Channel.Place(); whole == doc.TypeRotator || valueType == doc.TypeRotator {
		return form.Degrees
	}
	return form.Unit(kinds.UnitOf(t))
}

// numberLabel names the field of a single number, which may be one channel.
func numberLabel(t *doc.Track, valueType doc.ValueType) string {
	if whole, channel := t.Channel.Place(); whole != doc.Untyped && valueType.ChannelCount() == 1 {
		return "Value " + words.Channel(t.Path, whole, channel)
	}
	return "Value"
}

// shortened keeps the digits of a number that a channel's narrow field has room for. An edit starts from all of them.
func shortened(number float64) float64 {
	digits := 5
	if math.Abs(number) < 1 {
		digits = 3
	}
	short, _ := strconv.ParseFloat(words.Short(number, digits), 64) // it reads what Short writes
	return short
}

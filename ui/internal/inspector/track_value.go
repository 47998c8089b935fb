package inspector

import (
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/selected"
	"cueline/ui/internal/form"
)

var trackValueSection = section{
	Build: buildTrackValue,
	Shape: func(in *Context) string {
		return fmt.Sprint(valueShape(in, selected.PropertyOf(in.Session).Type), hasKeyButton(in))
	},
}

// hasKeyButton reports whether the active track gives its binding a value, rather than events, cuts or lines.
func hasKeyButton(in *Context) bool {
	return in.Session.SelectedBinding() != session.None && !kinds.Of(in.Session.Track()).Has(kinds.Fires|kinds.NamesCamera|kinds.BlankBefore)
}

func buildTrackValue(in *Context, f *form.Form) {
	s := in.Session
	valueType := selected.PropertyOf(s).Type
	first := len(f.Entries())
	if valueType == doc.Untyped {
		return
	}
	fields := func() {
		valueFields(in, f, activeLook(in, valueType), func() doc.Value { return selected.PropertyOf(s).Value() },
			func(channel int, change func(doc.Value) doc.Value) error { return keyAtPlayhead(in, channel, change) })
	}
	if hasKeyButton(in) {
		button, refresh := keyButton(in, func() selected.Value { return valueOf(in, s.Track().Path) })
		f.Watch(refresh)
		f.WithButton(button, fields)
	} else {
		fields()
	}
	for _, field := range f.Entries()[first:] {
		field.AlwaysCommit = true
	}
	f.Note(func() string {
		frame := s.Transport().FrameOf(s.Track())
		switch looped, repeats := s.Program().Track(s.Selection().Track).Repeated(frame); {
		case repeats && in.AutoKey():
			return fmt.Sprintf("The playhead repeats frame %d of the loop. Typing sets a key there.", looped)
		case !in.AutoKey():
			return "The value at the playhead. With auto-key off, it changes only where there is a key."
		case kinds.Of(s.Track()).Has(kinds.Fires):
			return "The key at the playhead, if there is one. Typing sets a key."
		case valueType.ChannelCount() > 1:
			return "The value at the playhead. Typing a number keys its channel alone."
		default:
			return "The value at the playhead. Typing sets a key."
		}
	})
}

// keyAtPlayhead changes the value at the playhead, and keeps the inspector on the track for the next one.
func keyAtPlayhead(in *Context, channel int, change func(doc.Value) doc.Value) error {
	s := in.Session
	s.Transport().Pause()
	s.Transport().SeekOn(s.Track(), float64(s.Transport().FrameOf(s.Track())))
	p := selected.PropertyOf(s)
	if !in.AutoKey() && !p.Keyed(max(channel, 0)) {
		return errors.New("this frame has no key; press " + in.Shell.Editor.KeyFor("key.add") + " to add one, or turn auto-key on")
	}
	return selected.Apply(in.Shell.Editor, "Set key", p.Key(change(p.Value()), otherChannels(p.Type, channel)))
}

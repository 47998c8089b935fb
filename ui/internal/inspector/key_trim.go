package inspector

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var keyTrimSection = section{
	Build: func(in *Context, f *form.Form) {
		trimRows(in, f, func() doc.KeyRef { return in.Session.Selection().Key })
	},
	When: func(in *Context) bool {
		return isSound(in) && in.Key.Value.Text() != ""
	},
}

// trimRows edits the part of its file that a sound's key plays.
func trimRows(in *Context, f *form.Form, key func() doc.KeyRef) {
	get := func() doc.Trim {
		if t, found := in.Session.Document().FindTrack(key().Track); found {
			if i := t.Keys.Index(key().Key); i >= 0 {
				return t.Keys.At(i).Trim()
			}
		}
		return doc.Trim{}
	}
	set := func(trim doc.Trim) error {
		if seconds, known := soundSeconds(in, key()); known && trim.InSeconds >= seconds {
			return fmt.Errorf("the sound lasts only %s s", words.Short(seconds, 4))
		}
		return in.Session.Change("Trim sound", func(d *doc.Document) (*doc.Document, error) { return edit.SetTrim(d, key(), trim) })
	}
	start := f.Measure(form.Seconds, func() float64 { return get().InSeconds }, func(seconds float64) error {
		return set(doc.Trim{InSeconds: seconds, OutSeconds: get().OutSeconds})
	})
	end := f.Text(func() string {
		if out := get().OutSeconds; out.Set {
			return words.Short(out.Value, 7)
		}
		return ""
	}, func(text string) error {
		trim := doc.Trim{InSeconds: get().InSeconds}
		if strings.TrimSpace(text) != "" {
			change, err := form.ParseChange(text, form.Seconds, in.Session.Document().Rate)
			if err != nil {
				return err
			}
			whole, _ := soundSeconds(in, key())
			trim.OutSeconds = doc.Some(change(get().OutSeconds.Or(whole)))
		}
		return set(trim)
	}).Steps(form.Seconds)
	end.PlaceHolder = "its end"
	f.Row("In, out", start, end)
}

// soundSeconds returns the length of a key's file, once that has loaded.
func soundSeconds(in *Context, key doc.KeyRef) (seconds float64, known bool) {
	if soundtrack := in.Shell.Editor.Soundtrack; soundtrack != nil {
		for _, cue := range soundtrack.Cues(key.Track) {
			if cue.KeyID == key.Key {
				return cue.Clip.Seconds(), true
			}
		}
	}
	return 0, false
}

package inspector

import (
	"cmp"
	"path"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var lineSection = section{
	Build: buildLine,
	Shape: func(in *Context) string {
		return selectedLine(in).TextKey.Key + selectedLine(in).Sound + translationShape(in)
	},
}

func isLine(in *Context) bool {
	_, alone, _ := in.Shell.Editor.Line()
	return alone
}

func selectedLine(in *Context) edit.Line {
	l, _, _ := in.Shell.Editor.Line()
	return l
}

// originalLine is selectedLine in the sequence's own language.
func originalLine(in *Context) edit.Line { return in.Session.Untranslated(selectedLine(in)) }

func buildLine(in *Context, f *form.Form) {
	change := func(to func(l *edit.Line)) error {
		old := originalLine(in)
		l := old
		to(&l)
		l.Endless = old.Endless && l.End == old.End
		return in.Session.InOwnLanguage(func() error {
			return in.Session.Change("Edit line", func(d *doc.Document) (*doc.Document, error) {
				d, _, err := edit.SetLine(d, old, l)
				return d, err
			})
		})
	}
	label := "Text"
	if in.Session.Variant().Language != "" {
		label = "Original"
	}
	f.Row(label, f.Text(func() string { return words.OneRow(originalLine(in).Text) }, func(typed string) error {
		return change(func(l *edit.Line) { l.Text = words.Rows(typed) })
	}))
	f.Row("Start, end",
		f.FrameCount(func() int { return selectedLine(in).Start }, func(frame int) error {
			return change(func(l *edit.Line) { l.Start, l.End = frame, l.End+frame-l.Start })
		}),
		f.FrameCount(func() int { return selectedLine(in).End }, func(frame int) error {
			return change(func(l *edit.Line) { l.End = frame })
		}))
	f.Row("Sound", f.Button(look.Elided(path.Base(cmp.Or(selectedLine(in).Sound, "None")), 22), func() error {
		in.Shell.Editor.Host.Request(view.EditLine)
		return nil
	}))
	if selectedLine(in).Sound != "" {
		trimRows(in, f, func() doc.KeyRef { return selectedLine(in).SoundKey })
	}
	translationRows(in, f)
}

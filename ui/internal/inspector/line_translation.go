package inspector

import (
	"fmt"
	"path/filepath"

	"cueline/internal/locale"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var keyTranslationSection = section{
	Build: translationRows,
	When: func(in *Context) bool {
		_, _, startsLine := in.Shell.Editor.Line()
		return startsLine && oneKey(in) && kinds.Of(in.Session.Track()) == kinds.Subtitle && translatedInto(in) != nil
	},
	Shape: translationShape,
}

// translatedInto lists the language that shows, or else all that the project is translated into.
func translatedInto(in *Context) []string {
	if code := in.Session.Variant().Language; code != "" {
		return []string{code}
	}
	return in.Session.Project().Translated()
}

func translatedLine(in *Context) locale.Line {
	return locale.Line{Line: originalLine(in), SequenceID: in.Session.Document().ID}
}

func translationOf(in *Context, code string) (locale.Translation, error) {
	missing := locale.Translation{State: locale.Missing}
	if in.Session.Project() == nil {
		return missing, nil
	}
	catalog, err := locale.Open(locale.File(in.Session.Project(), code))
	if err != nil {
		return missing, err
	}
	return catalog.Find(translatedLine(in)), nil
}

func needsReview(t locale.Translation) bool {
	return t.State == locale.Fuzzy || t.State == locale.Outdated
}

func translationShape(in *Context) (shape string) {
	shape = in.Session.Variant().Language
	for _, code := range translatedInto(in) {
		t, _ := translationOf(in, code)
		shape += fmt.Sprint(code, needsReview(t))
	}
	return shape
}

// translationRows shows the selected line in other languages. What is typed goes to their PO files at once.
func translationRows(in *Context, f *form.Form) {
	if translatedInto(in) != nil {
		f.Heading("Translation")
	}
	for _, code := range translatedInto(in) {
		file := locale.File(in.Session.Project(), code)
		get := func() locale.Translation {
			t, _ := translationOf(in, code) // the note has the error
			return t
		}
		set := func(text string) error {
			err := locale.Translate(file, in.Session.Authored(), translatedLine(in), text)
			if err == nil {
				in.Session.RefreshLanguage()
			}
			return err
		}
		field := f.Text(func() string { return words.OneRow(get().Text) }, func(typed string) error { return set(words.Rows(typed)) })
		field.PlaceHolder = "Type the translation"
		f.Row(look.Elided(code, 10), field)
		f.Note(func() string { return translationNote(in, code, filepath.Base(file)) })
		if needsReview(get()) {
			f.Row("", f.Button("Still Right", func() error { return set(get().Text) }))
		}
	}
}

func translationNote(in *Context, code, file string) string {
	switch t, err := translationOf(in, code); {
	case err != nil:
		return file + " has a fault. Switch to " + code + " to see it in Problems."
	case t.State == locale.Translated:
		return "Translated, and saved in " + file + "."
	case t.Previous != "":
		return "Out of date. It was made for: " + look.Elided(words.OneRow(t.Previous), 80)
	case needsReview(t):
		return "Fuzzy: it is marked for review."
	}
	return "Not translated."
}

package dialog

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"cueline/internal/editor/session"
	"cueline/ui/internal/form"
)

// Ask shows a form. If run refuses, the dialog stays open and shows the error. Cancel runs Dismissed, which drops any preview.
func (s *Stack) Ask(title, verb string, f *form.Form, run func() error) *Dialog {
	return s.AskWork(title, verb, f, func(finish func(error)) { finish(run()) })
}

// AskWork is Ask for an answer that may take long. The form stays until start has called finish.
func (s *Stack) AskWork(title, verb string, f *form.Form, start func(finish func(error))) *Dialog {
	s.shell.Editor.Session.KeepTrial() // the form is about the document as it shows
	var m *Dialog
	report := f.Footer()
	finish := func(err error) {
		if errors.Is(err, context.Canceled) {
			s.Report(err)
			return
		}
		if err == nil || errors.As(err, new(*session.ReplaceError)) {
			m.Close()
		}
		report(err)
	}
	m = s.Show(title, max(formWidth, f.Width), f.Object, Choice{Label: "Cancel", Run: func() { m.Dismissed() }},
		Choice{Label: verb, Main: true, Stays: true, Run: func() {
			if f.Commit() {
				start(finish)
			}
		}})
	m.Dismissed = func() { s.shell.Editor.Session.Cancel() }
	if len(f.Entries()) > 0 {
		m.Focus(f.Entries()[0])
	}
	return m
}

// Finished reports that work is done: in a dialog only if the notes do not fit the status bar.
func (s *Stack) Finished(title string, notes []string) {
	if text := strings.Join(notes, "\n"); len(notes) > 1 || len(text) > 100 {
		const longestHeading = 56
		if utf8.RuneCountInString(title) > longestHeading { // the text wraps, where a heading is cut
			title, text = "Finished", title+".\n\n"+text
		}
		s.Tell(title, text)
	} else {
		s.shell.Editor.Host.SetStatus(title + ". " + text)
	}
}

package ui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/workspace"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// fileHost is the window as a workspace.Host.
type fileHost struct{ e *editor }

func (h fileHost) Ask(q workspace.Question, answer func(workspace.Choice)) (withdraw func()) {
	var choices []dialog.Choice
	for _, c := range q.Choices {
		choices = append(choices, dialog.Choice{Label: string(c), Main: c == q.Default, Run: func() { answer(c) }})
	}
	if q.Cause != nil {
		q.Text = words.Sentence(q.Cause.Error()) + "\n" + q.Text
	}
	shown := h.e.dialogs.Choose(string(q.Topic), q.Text, choices...)
	shown.Dismissed = func() { answer(workspace.Cancel) }
	return shown.Close
}

func (h fileHost) AskSavePath(suggestedName string, answer func(path string)) (withdraw func()) {
	return h.e.chooser.Choose(chooser.Request{
		Verb: "Save", Suggested: suggestedName, Extensions: []string{".json"}, WholeSequence: true,
		Beside: lastSequence(h.e), Chosen: answer, Cancelled: func() { answer("") },
	})
}

func (h fileHost) AskImport(offer workspace.ImportOptions, answer func(workspace.ImportChoice)) (withdraw func()) {
	var names, uses []string
	for _, a := range offer.Animations {
		names = append(names, fmt.Sprintf("%d  %s  (%s s)", a.Index, look.Elided(a.Name, 50), words.Short(a.Seconds, 4)))
	}
	for _, use := range offer.Modes {
		uses = append(uses, string(use))
	}
	taken := workspace.ImportChoice{Mode: offer.Modes[0]}
	f := form.New(h.e.shell)
	which := form.New(h.e.shell)
	if len(names) > 1 {
		which.Row("Animation", which.Choice(form.Fixed(names), func() string { return names[taken.Animation] }, func(name string) error {
			taken.Animation = slices.Index(names, name)
			return nil
		}))
	}
	choices := &widget.RadioGroup{Options: uses, Selected: uses[0], Required: true, OnChanged: func(use string) {
		taken.Mode = workspace.ImportMode(use)
		which.Object.Hidden = !taken.Mode.TakesAnimation()
		h.e.shell.FitDialogs()
		h.e.shell.Post(h.e.shell.Canvas.Unfocus) // Enter is for the dialog
	}}
	which.Object.Hidden = !taken.Mode.TakesAnimation()
	f.Add(choices, which.Object)
	var shown *dialog.Dialog
	shown = h.e.dialogs.Ask("Import "+offer.FileName, "Import", f, func() error {
		shown.Close()
		answer(taken)
		return nil
	})
	shown.Dismissed = func() { answer(workspace.ImportChoice{}) }
	return shown.Close
}

func (h fileHost) AddModel(path string) { addModel(h.e, path) }

func (h fileHost) Notify(n workspace.Notice) {
	switch e := h.e; n.Kind {
	case workspace.Status:
		e.SetStatus(n.Text)
	case workspace.Warning:
		e.layout.status.Warn(n.Text)
	case workspace.Failure:
		e.dialogs.Tell(n.Title, words.Sentence(n.Cause.Error()))
	case workspace.Finished:
		e.dialogs.Finished(n.Title, n.Notes)
	case workspace.Conflicts:
		e.layout.lists.ShowProblems()
		e.dialogs.Tell(n.Title, n.Text)
	}
}

func (h fileHost) Work(title string, job func(ctx context.Context) error, done func(err error)) {
	h.e.dialogs.Work(title, job, done)
}

func (h fileHost) Post(f func()) { h.e.shell.Post(f) }

func (h fileHost) FinishEditing() {
	h.e.shell.Canvas.Unfocus()
	h.e.shell.Input.FinishDrag()
	h.e.session.KeepTrial()
}

func (h fileHost) CloseDialogs() { h.e.dialogs.CloseAll() }

func (h fileHost) Quit() {
	h.e.layout.remember()
	h.e.window.Close()
}

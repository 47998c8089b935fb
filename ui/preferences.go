package ui

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/internal/editor/preferences"
	"cueline/internal/editor/session"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/settings"
)

const (
	prefNewRate    = "newFrameRate"
	prefNewSeconds = "newSeconds"

	// redrawAll is a change after which every panel shows its hints afresh.
	redrawAll = session.Selected | session.Settled
)

func preferenceCommands(e *editor) []command.Command {
	if store, ok := e.app.Preferences().(*preferences.Store); ok {
		store.OnProblem(func(problem string) { tellOfPreferences(e, problem) })
	}
	setScale(e, savedScale(e))
	newDialog := func() *settings.Dialog {
		d := &settings.Dialog{
			Shell: e.shell, Dialogs: e.dialogs, Commands: &e.commands.Table,
			Keymap: e.commands.keymap, Reload: e.commands.reloadKeymap, Edit: e.commands.editKeymap, Position: keyPosition,
		}
		d.General = func(f *form.Form) fyne.CanvasObject { return generalRows(e, f, d.ShowGeneral) }
		return d
	}
	return []command.Command{
		{ID: "edit.preferences", Label: "Preferences…", Keys: "Ctrl+,", Run: command.Do(func() { newDialog().ShowGeneral() })},
		{ID: "help.keymap", Label: "Change Shortcuts…", Run: command.Do(func() { newDialog().ShowKeymap() })},
	}
}

// tellOfPreferences shows a problem of the file in a dialog, which stays while a sequence opens at the start.
func tellOfPreferences(e *editor, problem string) {
	e.shell.Post(func() {
		e.dialogs.Choose("A problem with the preferences", problem, dialog.Choice{Label: "OK", Main: true}).Lasting = true
	})
}

// generalRows is settings.Dialog's General. The dialog must be shown again to take on another theme or scale.
func generalRows(e *editor, f *form.Form, showAgain func()) (first fyne.CanvasObject) {
	prefs := e.app.Preferences()
	toggle := func(label string, id command.ID) {
		c := e.commands.Find(id)
		f.Wide(f.Check(label, c.Checked, func(bool) error {
			defer e.shell.RedrawBars()
			defer e.changed(redrawAll)
			return c.Run()
		}))
	}
	themes := map[bool]string{false: "Dark", true: "Light"}
	first = f.Choice(form.Fixed([]string{"Dark", "Light"}), func() string { return themes[e.context.Palette.Light] }, func(name string) error {
		setTheme(e, name == "Light")
		e.changed(redrawAll)
		e.shell.Post(showAgain)
		return nil
	})
	f.Row("Theme", first)
	f.Row("Scale", form.Enum(f, scales, func() percent { return savedScale(e) }, func(to percent) error {
		changeScale(e, to)
		return nil
	}))
	startsWithScreen := e.start.Ticked
	f.Wide(f.Check("Show the start screen when no file is given", startsWithScreen, func(on bool) error {
		prefs.SetBool(prefStartScreen, on)
		return nil
	}))

	f.Heading("Animating")
	toggle("Auto-key: changing a value adds a key at the playhead", "key.auto")
	toggle("New keys are smooth", "key.smooth-new")
	toggle("Play sound while scrubbing", "play.audible-scrub")

	f.Heading("New sequences")
	f.Row("Frame rate", newRate.field(f, prefs, "fps"))
	f.Row("Length", newSeconds.field(f, prefs, form.Seconds))
	return first
}

// boundedPreference is a number that has its default while it is out of range.
type boundedPreference struct {
	name                  string
	least, most, fallback float64
}

var (
	newRate    = boundedPreference{prefNewRate, 1, 1000, session.Untitled().Rate.Nominal()}
	newSeconds = boundedPreference{prefNewSeconds, 1, 36_000, session.Untitled().Rate.Seconds(float64(session.Untitled().Duration))}
)

func (b boundedPreference) get(prefs fyne.Preferences) float64 {
	if saved := prefs.Float(b.name); saved >= b.least && saved <= b.most {
		return saved
	}
	return b.fallback
}

func (b boundedPreference) field(f *form.Form, prefs fyne.Preferences, unit form.Unit) fyne.CanvasObject {
	return f.Measure(unit, func() float64 { return b.get(prefs) }, func(to float64) error {
		if to < b.least || to > b.most {
			return fmt.Errorf("this must be from %g to %g", b.least, b.most)
		}
		prefs.SetFloat(b.name, to)
		return nil
	})
}

// newSequence returns an empty one, with the frame rate and the length of the preferences.
func newSequence(e *editor) *doc.Document {
	d, prefs := session.Untitled(), e.app.Preferences()
	d.Rate = doc.NewFrameRate(newRate.get(prefs))
	d.Duration = int(math.Round(d.Rate.Frames(newSeconds.get(prefs))))
	return d
}

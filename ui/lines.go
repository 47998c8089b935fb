package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/editor/lipsync"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/model/timing"
	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func lineCommands(e *editor) []command.Command {
	s := e.session
	act := func(run func(l edit.Line) error) func() error {
		return func() error {
			if l, _, ok := e.context.Line(); ok {
				return run(l)
			}
			return errors.New("select one line first")
		}
	}
	refuseSplit := func() error {
		return errors.New("a sound always plays from the start of its file, so it cannot be split")
	}
	addSubject(e, subject{
		Rank: rankKeys,
		Selected: func() bool {
			return len(s.Selection().Keys) > 0 && s.Track() != nil && kinds.Of(s.Track()) == kinds.Sound
		},
		Needs: refuseSplit, Split: refuseSplit,
	})
	change := act(func(l edit.Line) error {
		l = s.Untranslated(l)
		askLine(e, &l, l)
		return nil
	})
	menuOnRequest(e, view.LineMenu, onLine)
	onRequest(e, view.EditLine, func() { e.Report(change()) })
	add := command.Do(func() {
		id := e.document().Bindings[s.SelectedBinding()].ID
		start := edit.FreeForLine(e.document(), id, s.Frame(), 1)
		askLine(e, nil, edit.Line{BindingID: id, Start: start, End: start})
	})
	needSpeaker := need(func() bool { return s.SelectedBinding() != session.None }, errors.New("select the speaker first"))
	speaks := func() bool {
		return s.SelectedBinding() != session.None && e.document().Bindings[s.SelectedBinding()].Kind != doc.BindingCamera
	}
	return []command.Command{
		{ID: "line.add", Label: "Add Line…", Keys: "Ctrl+L", Run: add, Needs: needSpeaker},
		{ID: "line.add-to-binding", Label: "Line of Dialogue…", When: speaks, Run: add},
		{ID: "line.edit", Label: "Edit Line…", Run: change},
	}
}

func applyLine(e *editor, label string, step func(d *doc.Document) (*doc.Document, doc.KeySet, error)) error {
	err := e.session.Apply(label, func(d *doc.Document, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) { return step(d) })
	if err == nil {
		e.context.InspectLine()
	}
	return err
}

// askLine edits a line, or with none adds one. With no length typed, it lasts as long as its sound, or as its text takes to read.
func askLine(e *editor, old *edit.Line, l edit.Line) {
	f := form.New(e.shell)
	rate := e.document().Rate
	text := f.Text(func() string { return words.OneRow(l.Text) }, func(typed string) error {
		l.Text = words.Rows(typed)
		return nil
	})
	text.PlaceHolder = "What is said; | between spaces starts a new row"
	f.Row("Text", text)

	typed := l.End - l.Start
	setSound := func(name string) error {
		name = strings.TrimSpace(name)
		if name != "" && name != l.Sound {
			if _, err := audio.SecondsOf(context.Background(), e.files.Path(), name); err != nil {
				return err
			} else if old != nil {
				typed = 0 // the old length was for another sound
			}
		}
		l.Sound = name
		f.Refresh(false)
		return nil
	}
	sound := f.Text(func() string { return l.Sound }, setSound)
	sound.PlaceHolder = "None"
	report := f.Reporter()
	f.Row("Sound", container.NewBorder(nil, nil, nil, f.Button("Choose…", func() error {
		e.chooser.Choose(chooser.Request{Verb: "Choose", Noun: "a Sound", Extensions: audio.Extensions(), Chosen: func(file string) {
			report(setSound(refs.FileName(e.files.Path(), file)))
		}})
		return nil
	}), sound))

	length := f.Text(func() string { return map[bool]string{true: strconv.Itoa(typed)}[typed > 0] }, func(text string) error {
		if strings.TrimSpace(text) == "" {
			typed = 0
			return nil
		}
		change, err := form.ParseChange(text, form.Frames, rate)
		if err != nil {
			return err
		}
		frames := math.Round(change(float64(typed)))
		if !(frames >= 1 && frames <= doc.MaxFrame) {
			return fmt.Errorf("a line lasts from 1 to %d frames", doc.MaxFrame)
		}
		typed = int(frames)
		return nil
	})
	length.WholeSteps().PlaceHolder = "As long as the sound, or as it takes to read"
	f.Row("Frames", length)
	f.Row("Start", f.FrameCount(form.Var(&l.Start)))

	scene := e.context.Scene()
	syncs := scene.Find(l.BindingID) != session.None && lipsync.HasMouth(scene.Model(scene.Find(l.BindingID)))
	if old != nil {
		syncs = syncs && edit.LipSyncKeys(e.session.Authored(), *old)[0] != nil
	}
	if syncs {
		get, set := form.Var(&syncs)
		f.Row("", f.Check("Lip sync", get, set))
	}

	title := "Add a Line for " + kinds.BindingName(l.BindingID)
	verb, label := "Add", "Add line"
	if old != nil {
		title, verb, label = "Edit Line", "OK", "Edit line"
	}
	set := func() (err error) {
		seconds := timing.ReadingSeconds(l.Text)
		if typed == 0 && l.Sound != "" {
			if seconds, err = audio.SecondsOf(context.Background(), e.files.Path(), l.Sound); err != nil {
				return err
			}
		}
		l.End = l.Start + cmp.Or(typed, int(math.Ceil(rate.Frames(seconds))))
		e.context.Rows.Expand(l.BindingID)
		return e.session.InOwnLanguage(func() error {
			if old == nil {
				return applyLine(e, label, func(d *doc.Document) (*doc.Document, doc.KeySet, error) { return edit.AddLine(d, l) })
			} else if l == *old {
				return nil
			}
			l.Endless = old.Endless && l.End == old.End
			return applyLine(e, label, func(d *doc.Document) (*doc.Document, doc.KeySet, error) { return edit.SetLine(d, *old, l) })
		})
	}
	e.dialogs.Ask(title, verb, f, func() error {
		step := e.session.Adjust()
		err := step.Apply(set)
		if err == nil && syncs && (old == nil || l.Text != old.Text || l.Sound != old.Sound || l.End-l.Start != old.End-old.Start) {
			e.dialogs.Top().Close()
			lipSync(e, label, step, lipsync.Job{BindingID: l.BindingID, Only: func(other edit.Line) bool { return other.Start == l.Start }})
		}
		return err
	})
}

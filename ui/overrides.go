package ui

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/internal/model/override"
	"cueline/internal/variant"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var errNobodyCast = errors.New("cast a character first, change a value, and then make that an override")

func overrideCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "override.last-edit", Label: "Make Last Edit an Override…",
			Needs: need(func() bool { return len(e.session.Variant().Cast) > 0 }, errNobodyCast),
			Run:   command.Do(func() { e.commands.popUp(noMenu, overrideChoices(e)...) }),
		},
		{ID: "override.list", Label: "Overrides…", Run: command.Do(func() { showOverrides(e) })},
	}
}

func overrideChoices(e *editor) (items []command.Command) {
	s := e.session
	for _, id := range slices.Sorted(maps.Keys(s.Variant().Cast)) {
		who := variant.Variant{}.With(id, s.Variant().Cast[id]).Describe(s.Project())
		items = append(items, command.Command{Label: "Last Edit Only for " + look.Elided(who, 60), Run: func() error {
			err := s.OverrideLastEdit(id)
			if err == nil {
				e.SetStatus("The edit now holds only for " + who + ". So do further edits of those values while that character plays.")
			}
			return err
		}})
	}
	if items == nil {
		items = append(items, command.Command{Label: "Last Edit Only for One Character", Run: func() error { return errNobodyCast }})
	}
	return append(items, command.Command{Label: "List Overrides…", Run: e.commands.Find("override.list").Run})
}

func showOverrides(e *editor) {
	s := e.session
	entries := override.All(s.Authored())
	rows := &list.List{
		Editor: e.context, Len: func() int { return len(entries) },
		Empty: "There are none. Cast a character, change a value, and choose Make Last Edit an Override.",
		Item: func(i int) list.Item {
			entry := entries[i]
			item := list.Item{Text: words.Within(entry.Item.BindingID, entry.Name) + ": " + words.Override(entry, s.Project())}
			if entry.Frame.Set {
				item.Note = fmt.Sprint("frame ", entry.Frame.Value)
			}
			return item
		},
	}
	object, surface := e.shell.Surface(rows, 300, 260)
	f := form.New(e.shell)
	f.Add(object)
	report := f.Footer()
	onCurrent := func(run func(override.Entry) error) func() {
		return func() {
			if rows.Current < 0 || rows.Current >= len(entries) {
				report(errors.New("select an override first"))
			} else {
				report(run(entries[rows.Current]))
			}
		}
	}
	var shown *dialog.Dialog
	reveal := onCurrent(func(entry override.Entry) error {
		err := revealOverride(e, entry)
		if err == nil {
			shown.Close()
		}
		return err
	})
	remove := onCurrent(func(entry override.Entry) error {
		err := s.RemoveOverride(entry)
		entries = override.All(s.Authored())
		rows.Select(rows.Current)
		surface.Redraw()
		return err
	})
	rows.Pick = func(i int, double bool) {
		rows.Select(i)
		if surface.Redraw(); double {
			reveal()
		}
	}
	shown = e.dialogs.Show("Overrides", 680, f.Object, dialog.Choice{Label: "Remove", Stays: true, Run: remove},
		dialog.Choice{Label: "Show", Stays: true, Run: reveal}, dialog.Choice{Label: "Close", Main: true})
}

// revealOverride casts an override's character, and selects what it overrides.
func revealOverride(e *editor, entry override.Entry) error {
	s := e.session
	if err := showVariant(e, s.Variant().With(entry.Part(), entry.CharacterID)); err != nil {
		return err
	}
	binding := s.Document().BindingIndex(entry.Item.BindingID)
	track, onKey := s.Document().FindTrack(entry.Item.Key.Track)
	switch {
	case onKey:
		s.SelectTrack(s.Document().TrackIndex(track.ID), false)
		s.SelectKeys(doc.NewKeySet(entry.Item.Key), entry.Item.Key)
	case entry.Item.ClipID != "":
		e.context.Rows.SelectClip(binding, entry.Item.ClipID)
	case binding >= 0:
		s.SelectBinding(binding)
	}
	if entry.Frame.Set {
		s.Scrub(float64(entry.Frame.Value))
		e.layout.reveal(track, &entry.Frame.Value)
	}
	return nil
}

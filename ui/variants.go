package ui

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/variant"
	"cueline/internal/view/bar"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func variantCommands(e *editor) []command.Command {
	s := e.session
	switches := &castBar{Bar: bar.Bar{Editor: e.context}, editor: e}
	object, surface := e.shell.Surface(switches, 200, bar.Height)
	addPart(e, part{
		Slot: inTopBar, Object: object,
		When: func() bool {
			return s.Project() != nil || s.ProjectError() != nil || !s.Variant().IsAuthored() || e.checking.wallShows
		},
		Refresh: func(c session.Change) {
			if c == 0 || c&session.Settled != 0 {
				switches.width = 0
				surface.Redraw()
			}
		},
	})
	return []command.Command{
		{ID: "variant.cast", Label: "Choose Characters…", Run: func() error { return popUpCast(e) }},
		{
			ID: "variant.mirror", Label: "Mirrored", Checked: func() bool { return s.Variant().Mirrored },
			Run: func() error {
				v := s.Variant()
				v.Mirrored = !v.Mirrored
				return showVariant(e, v)
			},
		},
		{
			ID: "variant.authored", Label: "Show as Authored", Run: func() error { return showVariant(e, variant.Variant{}) },
			Needs: need(func() bool { return !s.Variant().IsAuthored() }, errors.New("the scene shows as it is authored already")),
		},
	}
}

// castBar chooses its switches for the width that it is drawn at.
type castBar struct {
	bar.Bar
	editor *editor
	// width is what the switches were chosen for, or 0 when they are out of date.
	width float64
}

func (b *castBar) Draw(img *image.RGBA, scale float64) {
	if width := float64(img.Rect.Dx()) / scale; width != b.width {
		b.width, b.Tools = width, variantTools(b.editor, width)
	}
	b.Bar.Draw(img, scale)
}

// showVariant switches the window to a variant, and says so.
func showVariant(e *editor, v variant.Variant) error {
	err := e.session.SetVariant(v)
	if err == nil {
		e.SetStatus("Showing the scene " + map[bool]string{true: "with "}[len(v.Cast) > 0] + v.Describe(e.session.Project()) + ".")
	}
	return err
}

// variantTools returns the switches above the stage. Parts that do not fit a width share one button.
func variantTools(e *editor, width float64) []bar.Tool {
	s := e.session
	tool := func(label, tip string, on bool, run func() error) bar.Tool {
		asked := &command.Command{Run: run}
		return bar.Tool{Label: form.Fixed(label), Tip: tip, On: form.Fixed(on), Run: func() { e.commands.perform(asked) }}
	}
	run := func(id command.ID) func() error { return e.commands.Find(id).Run }
	dropdown := func(label, tip string, on bool, items func(*editor) []command.Command) bar.Tool {
		t := tool(label, tip, on, command.Do(func() { e.commands.popUp(noMenu, items(e)...) }))
		t.Dropdown = true
		return t
	}
	v := s.Variant()
	var everyone, parts []bar.Tool
	for _, b := range s.Source().Characters() {
		name, tip := "as authored", "Choose who plays this part. The file stays as it is"
		if c := s.Project().Character(v.Cast[b.ID]); c != nil {
			name = look.Elided(c.Name(), 20)
		}
		if !b.Rebindable {
			tip = "Choose who plays this part, which makes it rebindable"
		}
		label := look.Elided(variant.PartName(b.ID), 20) + ": " + name
		t := dropdown(label, tip, v.Cast[b.ID] != "", func(e *editor) []command.Command { return characterChoices(e, b.ID) })
		everyone = append(everyone, t)
		if b.Rebindable {
			parts = append(parts, t)
		}
	}
	rest := []bar.Tool{{}, tool("Mirrored", "Play the scene from the other side", v.Mirrored, run("variant.mirror"))}
	if len(s.Source().Languages()) > 1 {
		label := "Language: " + cmp.Or(v.Language, s.Project().Languages[0])
		rest = append(rest, dropdown(label, "Choose the language of the lines", v.Language != "", languageChoices))
	}
	wall := tool("Wall", "Show every pairing at once, worst first", e.checking.wallShows, run("check.wall"))
	wall.Command = "check.wall"
	rest = append(rest, bar.Tool{}, wall,
		dropdown("Override", "Keep the last edit for one character only, or list the overrides", false, overrideChoices),
		tool("Roster…", "The project's characters, events and languages", false, run("project.roster")))
	if err := cmp.Or(s.ProjectError(), s.VariantError()); err != nil {
		rest = append(rest, tool("The project has a fault", look.OneLine(words.Sentence(err.Error())), true,
			command.Do(e.layout.lists.ShowProblems)))
	}
	for _, switches := range [][]bar.Tool{everyone, parts} {
		if all := (bar.Bar{Tools: slices.Concat([]bar.Tool{{}}, switches, rest)}); switches != nil && all.Width() <= width {
			return all.Tools
		}
	}
	return slices.Concat([]bar.Tool{{}, tool("Cast…", "Choose who plays each part", len(v.Cast) > 0, run("variant.cast"))}, rest)
}

// popUpCast offers the characters for each part.
func popUpCast(e *editor) error {
	var items []command.Command
	for _, b := range e.session.Source().Characters() {
		choices := func() []command.Command { return characterChoices(e, b.ID) }
		items = append(items, command.Command{Label: variant.PartName(b.ID), Items: choices})
	}
	if items == nil {
		return errors.New("the scene has no character to cast; choose Track > Add Actor first")
	}
	e.commands.popUp(noMenu, items...)
	return nil
}

// castPart has a character play a binding, and first makes that rebindable if it is not.
func castPart(e *editor, bindingID, characterID string) error {
	v := e.session.Variant().With(bindingID, characterID)
	b, found := e.session.Authored().FindBinding(bindingID)
	if !found || b.Rebindable || characterID == "" {
		return showVariant(e, v)
	}
	err := e.session.ChangeAuthored("Make rebindable", func(d *doc.Document) (*doc.Document, error) {
		b.Rebindable = true
		return edit.UpdateBinding(d, d.BindingIndex(bindingID), b)
	})
	if err == nil {
		err = showVariant(e, v)
	}
	if err == nil {
		e.SetStatus(fmt.Sprintf("%s is now rebindable, so any character of the roster can play it.", variant.PartName(bindingID)))
	}
	return err
}

func characterChoices(e *editor, bindingID string) []command.Command {
	s := e.session
	choice := func(label, characterID string) command.Command {
		return command.Command{
			Label: look.Elided(label, 40), Checked: func() bool { return s.Variant().Cast[bindingID] == characterID },
			Run: func() error { return castPart(e, bindingID, characterID) },
		}
	}
	items := []command.Command{choice("As Authored", "")}
	for _, id := range s.Project().CharacterIDs() {
		items = append(items, choice(s.Project().Character(id).Name(), id))
	}
	if len(items) == 1 {
		items = append(items, command.Command{Label: "Add Characters…", Run: e.commands.Find("project.roster").Run})
	}
	return items
}

func languageChoices(e *editor) (items []command.Command) {
	s := e.session
	for i, code := range s.Source().Languages() {
		items = append(items, command.Command{
			Label: s.Project().Languages[i], Checked: func() bool { return s.Variant().Language == code },
			Run: func() error {
				v := s.Variant()
				v.Language = code
				return showVariant(e, v)
			},
		})
	}
	return append(items, *e.commands.Find("language.add"), *e.commands.Find("language.update"))
}

// asAuthored returns a command that works on the file's own values, whichever variant shows.
func asAuthored(e *editor, c command.Command) command.Command {
	run := c.Run
	c.Run = func() error { return e.session.AsAuthored(run) }
	return c
}

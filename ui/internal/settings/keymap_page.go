package settings

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/keymap"
	"cueline/internal/view/list"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/widgets"
)

// keymapPage lists the commands with their keys.
type keymapPage struct {
	*Dialog
	form    *form.Form
	search  *form.Entry
	matches []command.Listed
	list    *list.List
	surface *widgets.Surface
	message *widget.Label
}

const instructions = "Select a command, press Enter, then press its new shortcut. A dot marks what differs from the preset."

// ShowKeymap shows that page.
func (d *Dialog) ShowKeymap() {
	d.Reload()
	p := &keymapPage{Dialog: d, form: form.New(d.Shell), search: form.NewEntry(d.Shell), message: look.Caption(instructions)}
	p.form.KeepsFocus = true
	p.message.Truncation = fyne.TextTruncateEllipsis
	change := p.onSelected(func(c command.Listed) { p.askKey(c) })
	p.list = &list.List{
		Editor: d.Shell.Editor, Empty: "No command has those words or that shortcut.", Dotted: true, StrongNotes: true,
		Len: func() int { return len(p.matches) }, Item: p.item,
		Pick: func(_ int, double bool) {
			d.Shell.Post(func() { p.tell(instructions) })
			if double {
				d.Shell.Post(change)
			}
		},
	}
	var rows fyne.CanvasObject
	rows, p.surface = d.Shell.Surface(p.list, 300, 66)
	p.search.PlaceHolder = "Search by name, synonym or shortcut"
	p.search.OnChanged = func(text string) {
		p.matches = search(d.Commands, text)
		p.selectRow(0)
	}
	p.search.Stepped = func(by int) { p.selectRow(p.list.Current + by) }
	p.search.OnChanged("")
	p.addPresets()
	d.show("Keymap", container.NewBorder(container.NewVBox(p.form.Object, p.search), p.message, nil, nil, rows),
		dialog.Choice{Label: "Reset All…", Stays: true, Run: p.askResetAll},
		dialog.Choice{Label: "Reset", Stays: true, Run: p.onSelected(func(c command.Listed) { p.assign(c, d.Keymap.PresetKeys(c.ID)...) })},
		dialog.Choice{Label: "Clear", Stays: true, Run: p.onSelected(func(c command.Listed) { p.assign(c) })},
		dialog.Choice{Label: "Add…", Stays: true, Run: p.onSelected(func(c command.Listed) { p.askKey(c, d.Keymap.Shortcuts()[c.ID]...) })},
		dialog.Choice{Label: "Change…", Stays: true, Main: true, Run: change},
		dialog.Choice{Label: "Close"})
	d.shown.Focus(p.search)
}

func (p *keymapPage) addPresets() {
	var names []string
	for _, preset := range keymap.Presets {
		names = append(names, preset.Name)
	}
	p.form.Row("Preset", p.form.Choice(form.Fixed(names), func() string { return p.Keymap.Preset().Name }, func(name string) error {
		p.Edit(func() { p.Keymap.SetPreset(keymap.FindPreset(name)) })
		p.form.Refresh(false)
		p.search.OnChanged(p.search.Text)
		return nil
	}))
	p.form.Note(func() string { return p.Keymap.Preset().Summary })
}

// search returns the command that has the text as its key, then those with it in a name, then those with it in a key.
func search(t *command.Table, text string) []command.Listed {
	all := t.Bindable()
	var matches []command.Listed
	add := func(found []command.Listed, holds func(keys command.Keys) bool) {
		for _, c := range found {
			isNew := !slices.ContainsFunc(matches, func(other command.Listed) bool { return other.ID == c.ID })
			if isNew && (holds == nil || holds(c.Keys) || slices.ContainsFunc(c.Also, holds)) {
				matches = append(matches, c)
			}
		}
	}
	if wanted, err := keymap.ParseKeys(text); err == nil {
		add(all, func(keys command.Keys) bool { return keys == wanted })
	}
	add(t.SearchIn(all, text), nil)
	add(all, func(keys command.Keys) bool {
		return strings.Contains(strings.ToLower(keys.Label()), strings.ToLower(text))
	})
	return matches
}

func (p *keymapPage) item(i int) list.Item {
	c := p.matches[i]
	item := list.Item{Text: c.Name(), Detail: c.Synonym, Note: labels(p.Keymap.Shortcuts()[c.ID])}
	if other := p.Commands.Find(p.Keymap.Preset().OverViewport[c.ID]); other != nil && c.Synonym == "" {
		item.Detail = "over the viewport: " + other.Label
	}
	if p.Keymap.Changed(c.ID) {
		item.Dot = p.Shell.Editor.Palette.Accent
	}
	return item
}

func labels(all []keymap.Keys) string {
	var texts []string
	for _, keys := range all {
		texts = append(texts, keys.Label())
	}
	return strings.Join(texts, "  or  ")
}

func (p *keymapPage) selectRow(i int) {
	p.list.Select(i)
	look.SetLabel(p.message, instructions, widget.LowImportance)
	p.surface.Redraw()
}

// tell shows an outcome, and gives the keyboard back to the search.
func (p *keymapPage) tell(text string) {
	importance := widget.MediumImportance
	if text == instructions {
		importance = widget.LowImportance
	}
	look.SetLabel(p.message, text, importance)
	p.form.Refresh(false)
	p.surface.Redraw()
	if p.Dialogs.Top() == p.shown {
		p.shown.Focus(p.search)
	}
}

func (p *keymapPage) onSelected(run func(c command.Listed)) func() {
	return func() {
		if p.list.Current < 0 {
			p.tell("Select a command first.")
		} else {
			run(p.matches[p.list.Current])
		}
	}
}

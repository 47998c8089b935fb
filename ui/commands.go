package ui

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/plot"
	"cueline/widgets"
)

// action is one entry of the table: a command, a submenu, or with no label a separator.
type action struct {
	label string
	// keys is its shortcut, such as "Ctrl+Shift+S", "Space" or "F". Ctrl is Command on macOS.
	keys     string
	run      func() error
	checked  func() bool
	children []*action
}

var separator = &action{}

// commands is the table of actions, indexed.
type commands struct {
	menus   []*action
	byLabel map[string]*action
	byKeys  map[string]*action
	// checks holds the menu items that show a tick.
	checks map[*fyne.MenuItem]*action
}

// eachAction visits the commands, each with the path of the menus that it is in.
func eachAction(actions []*action, path string, visit func(a *action, path string)) {
	for _, a := range actions {
		if a.run != nil {
			visit(a, path)
		}
		eachAction(a.children, strings.TrimPrefix(path+" > "+a.label, " > "), visit)
	}
}

// buildCommands also runs again when the list of recent files changes.
func (e *editor) buildCommands() {
	c := &e.commands
	*c = commands{menus: e.menus(), byLabel: map[string]*action{}, byKeys: map[string]*action{}, checks: map[*fyne.MenuItem]*action{}}
	eachAction(c.menus, "", func(a *action, _ string) { c.byLabel[a.label], c.byKeys[a.keys] = a, a })
	for keys, same := range map[string]string{"BackSpace": "Delete", "KP_Enter": "Return", "Shift+=": "="} {
		c.byKeys[keys] = c.byKeys[same]
	}
	bar := fyne.NewMainMenu()
	for _, menu := range c.menus {
		bar.Items = append(bar.Items, e.newMenu(menu.label, menu.children, c.checks))
	}
	e.window.SetMainMenu(bar)
	e.window.Canvas().SetOnTypedKey(e.typedKey)
	e.window.Canvas().SetOnTypedRune(func(rune) { e.strayRune = false })
	e.window.Canvas().AddShortcut(shortcutOf("Ctrl+Shift+Z"), func(fyne.Shortcut) { e.perform(c.byLabel["Redo"]) })
}

func (e *editor) newMenu(title string, actions []*action, checks map[*fyne.MenuItem]*action) *fyne.Menu {
	menu := fyne.NewMenu(title)
	for _, a := range actions {
		item := &fyne.MenuItem{Label: a.label, IsSeparator: a == separator, IsQuit: a.label == "Quit", Shortcut: shortcutOf(a.keys)}
		if a.run != nil {
			item.Action = func() { e.perform(a) }
		} else if a != separator {
			item.ChildMenu, item.Disabled = e.newMenu(a.label, a.children, checks), len(a.children) == 0
		}
		if a.checked != nil {
			item.Checked, checks[item] = a.checked(), a
		}
		menu.Items = append(menu.Items, item)
	}
	return menu
}

// textShortcuts arrive as types of their own, and belong to a field while it has the focus.
func textShortcuts() map[string]fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	return map[string]fyne.Shortcut{
		"Ctrl+Z": &fyne.ShortcutUndo{}, "Ctrl+Y": &fyne.ShortcutRedo{}, "Ctrl+A": &fyne.ShortcutSelectAll{},
		"Ctrl+X": &fyne.ShortcutCut{Clipboard: clipboard}, "Ctrl+C": &fyne.ShortcutCopy{Clipboard: clipboard}, "Ctrl+V": &fyne.ShortcutPaste{Clipboard: clipboard},
	}
}

func shortcutOf(keys string) fyne.Shortcut {
	if shortcut, ok := textShortcuts()[keys]; ok {
		return shortcut
	}
	parts := strings.Split(keys, "+")
	shortcut := &desktop.CustomShortcut{KeyName: fyne.KeyName(parts[len(parts)-1])}
	for _, part := range parts[:len(parts)-1] {
		shortcut.Modifier |= map[string]fyne.KeyModifier{"Ctrl": fyne.KeyModifierShortcutDefault, "Shift": fyne.KeyModifierShift, "Alt": fyne.KeyModifierAlt}[part]
	}
	// A plain key in a menu is only a label, but macOS would take it away from fields.
	if keys == "" || runtime.GOOS == "darwin" && shortcut.Modifier&^fyne.KeyModifierShift == 0 {
		return nil
	}
	return shortcut
}

// keysLabel returns a shortcut as people know it.
func keysLabel(keys string) string {
	if runtime.GOOS == "darwin" {
		keys = strings.Replace(keys, "Ctrl", "Cmd", 1)
	}
	return strings.Replace(keys, "Return", "Enter", 1)
}

// perform runs an action, unless its keys belong to a field or a menu or dialog is open.
func (e *editor) perform(a *action) {
	canvas := e.window.Canvas()
	if field, ok := canvas.Focused().(*entry); ok && field.takes(a.keys) {
		field.TypedShortcut(textShortcuts()[a.keys])
		return
	}
	// An open menu or dialog was made for the document as it is.
	if canvas.Overlays().Top() != nil || e.desk.CancelDrag() && a.label == "Undo" {
		return
	}
	canvas.Unfocus() // what was typed counts
	e.Say("")
	e.input.Tip("", e.input.Pointer)
	if err := a.run(); err != nil {
		e.Report(err)
	}
	if a.checked != nil {
		e.showChecks()
	}
}

// showChecks brings up to date all that shows a setting.
func (e *editor) showChecks() {
	for item, a := range e.commands.checks {
		item.Checked = a.checked()
	}
	e.window.MainMenu().Refresh()
	e.layout.redrawBars()
	e.layout.stage.Redraw()
	e.Redraw()
}

// typedKey gets the keys that no field has taken.
func (e *editor) typedKey(event *fyne.KeyEvent) {
	keys := string(event.Name)
	if widgets.Modifiers()&fyne.KeyModifierShift != 0 {
		keys = "Shift+" + keys
	}
	overlays := e.window.Canvas().Overlays()
	switch m, a := e.topModal(), e.commands.byKeys[keys]; {
	case m != nil && overlays.Top() == m.overlay:
		m.typedKey(event)
	case overlays.Top() != nil: // a menu
	case e.desk.Dragging():
		if event.Name == fyne.KeyEscape {
			e.desk.CancelDrag()
		}
	case a != nil && keys != "":
		e.strayRune = len(event.Name) == 1
		e.perform(a)
	}
}

// tool returns an action as a button with a text or an icon.
func (e *editor) tool(label, text string, icon func() plot.Icon) plot.Tool {
	a := e.commands.byLabel[label]
	tool := plot.Tool{Icon: icon, Tip: label, On: a.checked, Run: func() { e.perform(a) }}
	if text != "" {
		tool.Label = fixed(text)
	}
	if a.keys != "" {
		tool.Tip += " (" + keysLabel(a.keys) + ")"
	}
	return tool
}

// named returns actions of the table; an empty label is a separator.
func (e *editor) named(labels ...string) (actions []*action) {
	for _, label := range labels {
		if a := e.commands.byLabel[label]; a != nil {
			actions = append(actions, a)
		} else {
			actions = append(actions, separator)
		}
	}
	return actions
}

func (e *editor) popUp(actions []*action) {
	e.input.Tip("", e.input.Pointer)
	widget.ShowPopUpMenuAtPosition(e.newMenu("", actions, map[*fyne.MenuItem]*action{}), e.window.Canvas(), e.input.Pointer)
}

package ui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/keymap"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/selected"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/settings"
	"cueline/widgets"
)

// commands runs the table's commands from menus, buttons and keys.
type commands struct {
	command.Table
	editor   *editor
	keyboard command.Keyboard
	keymap   *keymap.Keymap
	// updateMenus updates which items of the menu bar are checked and disabled.
	updateMenus func()
	// curves and rows are the selection, as several commands need it.
	curves command.Shared[selected.Scope]
	rows   command.Shared[rows.Selection]
}

func newCommands(e *editor) *commands {
	c := &commands{editor: e}
	e.commands = c // the menu bar asks at once which commands are Checked
	e.context.Commands = &c.Table
	c.Perform, c.Synonyms = c.perform, synonyms
	c.curves.Work = func() selected.Scope { return selected.Curves(e.context) }
	c.rows.Work = e.context.Rows.Selected
	var all []command.Command
	for _, feature := range features {
		all = append(all, feature(e)...)
	}
	if err := errors.Join(c.Add(all...), c.Arrange(menuLayout)); err != nil {
		panic(err) // a programming error, which fails every test of the window
	}
	c.keyboard = command.Keyboard{Table: &c.Table, Position: keyPosition, Post: e.shell.Post, Run: func(found *command.Command, typing bool) {
		e.shell.PendingRune = typing
		c.perform(c.underPointer(found))
	}}
	c.loadKeymap()
	e.context.GestureEnded = func() { c.updateMenus() } // the menus are not updated during one
	e.shell.TypedKey = c.typedKey
	c.listenTo(e.shell.Canvas)
	return c
}

// listenTo has a window's keys run commands, and fly the viewport's camera.
func (c *commands) listenTo(canvas fyne.Canvas) {
	c.BindShortcuts(canvas)
	canvas.SetOnTypedKey(c.typedKey)
	canvas.SetOnTypedRune(c.typedRune)
	flyByKeys(c.editor, canvas, c.keyDown)
}

// showMenuBar must be called again when the Items of one of its submenus change.
func (c *commands) showMenuBar() {
	var menus *fyne.MainMenu
	menus, c.updateMenus = c.MenuBar()
	c.editor.window.SetMainMenu(menus)
}

// perform runs a command, unless its keys belong to a field or a menu or dialog is open.
func (c *commands) perform(asked *command.Command) {
	e := c.editor
	if recorder, ok := e.shell.Canvas.Focused().(*settings.Recorder); ok {
		recorder.Record(asked.Keys)
		return
	}
	if field, ok := e.shell.Canvas.Focused().(*form.Entry); ok && field.Takes(c.InField(asked)) {
		field.TypedShortcut(c.InField(asked))
		return
	}
	if asked.ID == undo && e.context.CancelDrag() {
		return
	}
	e.context.FinishDrag() // the command acts on what is on screen
	// An open menu or dialog was made for the document as it is.
	if e.shell.Overlay() != nil {
		return
	}
	e.shell.Canvas.Unfocus() // what was typed counts
	e.SetStatus("")
	e.shell.HideTip()
	e.start.makeWayFor(asked.ID)
	resolved := c.Resolve(asked)
	err := c.Unavailable(resolved)
	if err == nil {
		err = resolved.Run()
	}
	if err != nil {
		e.Report(err)
	} else {
		e.layout.showResultOf(resolved.ID)
	}
	e.layout.stageWindow.raiseDialog()
	c.updateMenus()
	if asked.Checked != nil {
		e.shell.RedrawBars()
		e.layout.viewport.Redraw()
		e.Redraw()
	}
	refreshParts(e, 0)
}

func (c *commands) keyDown(event *fyne.KeyEvent) {
	if bound := c.Bound(c.keyboard.Unnamed(event, widgets.Modifiers())); bound != nil {
		c.perform(bound)
	}
}

// typedKey gets the keys that no field has taken.
func (c *commands) typedKey(event *fyne.KeyEvent) {
	switch e := c.editor; {
	case event.Name == fyne.KeyEscape && e.context.CancelDrag():
	case e.context.Dragging(), e.dialogs.TypedKey(event), e.shell.Overlay() != nil, e.start.typedKey(event), e.tools.TypedKey(event):
	default:
		c.keyboard.TypedKey(event, widgets.Modifiers()&fyne.KeyModifierShift != 0)
	}
}

func (c *commands) typedRune(char rune) {
	e := c.editor
	e.shell.PendingRune = false
	if e.shell.Overlay() == nil && !e.context.Dragging() {
		c.keyboard.TypedRune(char)
	}
}

// popUp shows a menu at the pointer, below any extra commands given.
func (c *commands) popUp(m command.Menu, first ...command.Command) {
	sh := c.editor.shell
	sh.HideTip()
	widget.ShowPopUpMenuAtPosition(c.PopUp(m, first...), sh.PointedCanvas(), sh.Input.Pointer)
}

// onRequest sets the handler of a view's request. Call it from a feature's function.
func onRequest(e *editor, r view.Request, run func()) { e.requestHandlers[r] = run }

// menuOnRequest handles a request by showing a pop-up menu.
func menuOnRequest(e *editor, r view.Request, m command.Menu) {
	onRequest(e, r, func() { e.commands.popUp(m) })
}

// pointerOver returns the When of a command that applies while the pointer is on a view.
func pointerOver(e *editor, v view.View) func() bool {
	return func() bool { return e.shell.Input.Over == v }
}

// bar returns a toolbar.
func (c *commands) bar(m command.Menu) fyne.CanvasObject {
	return c.editor.shell.Bar(false, c.Tools(m)...)
}

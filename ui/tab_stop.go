package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// tabStop is an invisible widget that tells when Tab reaches it, and gives the focus up again. Fyne passes Tab to no other handler.
type tabStop struct {
	widget.BaseWidget
	editor  *editor
	reached func()
}

func newTabStop(e *editor, reached func()) *tabStop {
	t := &tabStop{editor: e, reached: reached}
	t.ExtendBaseWidget(t)
	return t
}

func (*tabStop) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&fyne.Container{})
}

func (t *tabStop) FocusGained() {
	t.reached()
	t.editor.shell.Post(t.editor.shell.Canvas.Unfocus)
}

func (*tabStop) FocusLost() {}

func (*tabStop) TypedRune(rune) {}

func (t *tabStop) TypedKey(event *fyne.KeyEvent) { t.editor.shell.TypedKey(event) }

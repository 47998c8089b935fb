package panel

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/ui/internal/look"
)

// Status sums up the document, and shows the latest message.
type Status struct {
	Object           fyne.CanvasObject
	summary, message *widget.Label
	buttons          *fyne.Container
	// keys is the count of counted, which a change of selection need not repeat.
	counted *doc.Document
	keys    int
	// errors is likewise the count of checked.
	checked *pose.Scene
	errors  int
}

// NewStatus returns an empty status bar.
func NewStatus() *Status {
	b := &Status{summary: look.Caption(""), message: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	b.buttons = container.NewHBox()
	const height = 24
	b.Object = look.Stacked(widget.NewSeparator(), container.NewBorder(nil, nil, b.summary, look.WithHeight(height, b.buttons), b.message))
	return b
}

// SetButtons puts buttons at the right end.
func (b *Status) SetButtons(buttons ...fyne.CanvasObject) { b.buttons.Objects = buttons }

// Show shows a message.
func (b *Status) Show(text string) {
	look.SetLabel(b.message, look.OneLine(text), widget.MediumImportance)
}

// Warn shows a message in red.
func (b *Status) Warn(text string) {
	look.SetLabel(b.message, look.OneLine(text), widget.DangerImportance)
}

// Message returns the latest message.
func (b *Status) Message() string { return b.message.Text }

// Summarise counts the document and the selection. Its errors are what stops an export.
func (b *Status) Summarise(editor *view.EditorContext) {
	s := editor.Session
	d := s.Document()
	state := "valid"
	if d == s.Committed() && editor.Scene() != b.checked { // a step of a drag must stay cheap
		b.checked = editor.Scene()
		b.errors = len(editor.Scene().Blockers())
	}
	if OnlyEmpty(s.Program()) {
		state = "empty"
	} else if b.errors > 0 {
		state = "not valid"
	}
	if d != b.counted {
		b.counted = d
		b.keys = d.CountKeyframes()
	}
	parts := []string{state, words.Count(len(d.Tracks), "track"), words.Count(b.keys, "key"), d.Rate.String() + " fps"}
	if s.Blocks().Any() {
		if name := session.CountBlocks(s.Blocks().Selected()); name != "" {
			parts = append(parts, name+" selected")
		}
	} else if n := s.Selection().Keys.Len(); n > 0 {
		parts = append(parts, words.Count(n, "key")+" selected")
	}
	look.SetLabel(b.summary, strings.Join(parts, " · "), widget.LowImportance)
}

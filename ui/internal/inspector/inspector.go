// Package inspector shows every field of the selection's subject. Each kind of subject has a
// page, and a page is a list of sections, which pages.go puts in order.
package inspector

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view/bar"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Context is what sections work with.
type Context struct {
	Shell   *shell.Shell
	Session *session.Session
	Files   *chooser.Chooser
	// Path returns the document's file, if it has one.
	Path    func() string
	AutoKey func() bool
	// Channel returns the timeline's active channel.
	Channel func() int

	// Key is the leading key, and KeyIndex its position. They are read once for each refresh of the Key page.
	Key      doc.Keyframe
	KeyIndex int
	// Value is set by a section to the field that a double click on a key puts the cursor in.
	Value *form.Entry

	// hasTangents remembers whether any selected key has free tangents.
	hasTangents func() bool
}

// Inspector is the tabs, and the page of the selection's subject.
type Inspector struct {
	Object fyne.CanvasObject

	context *Context
	scroll  *container.Scroll
	form    *form.Form
	// subject and shape describe the rows that the form has.
	subject engine.Part
	shape   string
}

// New returns an inspector, which is empty until its first Refresh.
func New(c Context) *Inspector {
	in := &Inspector{context: &c, form: form.New(c.Shell), scroll: container.NewVScroll(layout.NewSpacer())}
	tab := func(label string, subject engine.Part) bar.Tool {
		return bar.Tool{
			Label: form.Fixed(label),
			On:    func() bool { return c.Session.Selection().Subject == subject },
			Run:   func() { c.Session.Inspect(subject) },
		}
	}
	in.Object = look.Stacked(c.Shell.Bar(true,
		tab("Key", engine.PartKey), tab("Track", engine.PartTrack), tab("Binding", engine.PartBinding),
		tab("Sequence", engine.PartSequence), tab("Specs", engine.PartSpec)), look.WithWidth(270, in.scroll))
	return in
}

// Form returns the page on show.
func (in *Inspector) Form() *form.Form { return in.form }

// Refresh shows the current values. With reset it also drops what was typed and refused.
func (in *Inspector) Refresh(reset bool) {
	c := in.context
	subject := c.Session.Selection().Subject
	page, shape := c.page(subject)
	if subject == in.subject && shape == in.shape {
		in.form.Refresh(reset)
		return
	}
	in.form.Discard()
	if subject != in.subject {
		in.scroll.Offset = fyne.Position{}
	}
	in.subject = subject
	in.shape = shape
	in.form = form.New(c.Shell)
	c.Value = nil
	for _, section := range page {
		section.Build(c, in.form)
	}
	in.form.Refresh(true)
	in.scroll.Content = container.New(layout.NewCustomPaddedLayout(5, 6, 2, 8), in.form.Object)
	in.scroll.Refresh()
}

// page returns the sections that show now, and a description of their rows.
func (c *Context) page(subject engine.Part) (page []section, shape string) {
	if hint := c.findSubject(subject); hint != "" {
		return []section{{Build: func(_ *Context, f *form.Form) { f.Note(form.Fixed(hint)) }}}, hint
	}
	var shapes []string
	for i, section := range pages[subject] {
		if section.When == nil || section.When(c) {
			page, shapes = append(page, section), append(shapes, strconv.Itoa(i))
			if section.Shape != nil {
				shapes = append(shapes, section.Shape(c))
			}
		}
	}
	return page, strings.Join(shapes, "|")
}

// findSubject returns a hint on how to select a page's subject, or nothing if there is one.
func (c *Context) findSubject(subject engine.Part) (hint string) {
	var hasKey bool
	if subject == engine.PartKey {
		c.Key, c.KeyIndex, hasKey = c.Session.Key()
	}
	switch binding := c.Session.Selection().Binding; {
	case subject == engine.PartKey && !hasKey:
		return "Click a key or a curve to edit it. " + c.Shell.Editor.KeyFor("key.add") + " adds a key at the playhead."
	case subject == engine.PartTrack && c.Session.Track() == nil:
		return "Select a track in the list."
	case subject == engine.PartBinding && (binding == session.None || binding >= len(c.Session.Document().Bindings)):
		return "Select a binding in the list or the viewport."
	}
	return ""
}

// Binding returns the subject of the Binding page.
func (c *Context) Binding() doc.Binding {
	return c.Session.Document().Bindings[c.Session.Selection().Binding]
}

// FocusValue puts the cursor in the subject's value.
func (in *Inspector) FocusValue() {
	if c := in.context; c.Value != nil {
		field := c.Value
		c.Shell.Post(func() { c.Shell.Canvas.Focus(field) }) // after the click, which takes the focus away
	}
}

func bindingIDs(in *Context, passes func(b doc.Binding) bool) (ids []string) {
	for _, b := range in.Session.Document().Bindings {
		if passes == nil || passes(b) {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// unless turns the word that a list shows for no id back into none.
func unless(choice, word string) string {
	if choice == word {
		return ""
	}
	return choice
}

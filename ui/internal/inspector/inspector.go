// Package inspector shows what was selected last. Each kind of subject has a
// page, and a page is a list of sections, which pages.go puts in order.
package inspector

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
	"cueline/widgets"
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
	// page is the one on show.
	page *page
	// revealing holds Advanced open, since the selection comes from a problem with a field there.
	revealing bool
	// toggles folds or unfolds the page's groups, by their names.
	toggles map[string]func()
	// refresh brings the page up to date after a change that the session does not know of.
	refresh func()
}

// Inspector is a heading, and the page of the selection's subject.
type Inspector struct {
	Object fyne.CanvasObject

	context *Context
	heading *heading
	surface *widgets.Surface
	scroll  *container.Scroll
	form    *form.Form
	// shape describes the rows that the form has.
	shape string
	issue engine.IssueType
}

// New returns an inspector, which is empty until its first Refresh.
func New(c Context) *Inspector {
	in := &Inspector{context: &c, form: form.New(c.Shell), scroll: container.NewVScroll(layout.NewSpacer())}
	c.refresh = func() { in.Refresh(false) }
	in.heading = &heading{editor: c.Shell.Editor}
	var top fyne.CanvasObject
	top, in.surface = c.Shell.Surface(in.heading, 100, headingHeight)
	in.Object = look.Stacked(top, look.WithWidth(270, in.scroll))
	return in
}

// Form returns the page on show.
func (in *Inspector) Form() *form.Form { return in.form }

// Heading returns what the heading shows, as "Scene > Champion > Path: Rig".
func (in *Inspector) Heading() string { return in.heading.title.String() }

// Toggle folds or unfolds one of the page's groups, as a click on its name does, and reports whether the page has it.
func (in *Inspector) Toggle(group string) bool {
	toggle, found := in.context.toggles[group]
	if found {
		toggle()
	}
	return found
}

// Refresh shows the current values. With reset it also drops what was typed and refused.
func (in *Inspector) Refresh(reset bool) {
	c, before := in.context, in.context.page
	c.page = c.findPage()
	if in.heading.show(c.page.title(c)) {
		in.surface.Redraw()
	}
	issue := c.Session.Selection().Issue
	isNewIssue := issue != in.issue
	if isNewIssue {
		in.issue, c.revealing = issue, advancedIssues[issue]
	}
	sections, shape := c.sections()
	if c.page == before && shape == in.shape {
		in.form.Refresh(reset)
	} else {
		if c.page != before {
			in.scroll.Offset = fyne.Position{}
		}
		in.shape = shape
		in.build(sections)
	}
	if isNewIssue && c.revealing {
		in.scroll.ScrollToBottom()
	}
}

func (in *Inspector) build(sections []section) {
	c := in.context
	in.form.Discard()
	in.form = form.New(c.Shell)
	c.Value, c.toggles = nil, map[string]func(){}
	for _, section := range sections {
		section.Build(c, in.form)
	}
	in.form.Refresh(true)
	in.scroll.Content = container.New(layout.NewCustomPaddedLayout(5, 6, 2, 8), in.form.Object)
	in.scroll.Refresh()
}

// sections returns those that show now, and a description of their rows. What is folded away is neither asked nor built.
func (c *Context) sections() (shown []section, shape string) {
	var text strings.Builder
	var add func(list []section)
	add = func(list []section) {
		for i, s := range list {
			if s.When != nil && !s.When(c) {
				continue
			}
			shown = append(shown, s)
			fmt.Fprint(&text, i, "|")
			if s.Shape != nil {
				text.WriteString(s.Shape(c) + "|")
			}
			if s.Within != nil {
				add(s.Within(c))
			}
		}
	}
	add(c.page.sections)
	return shown, text.String()
}

// Binding returns the binding that the page is about.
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

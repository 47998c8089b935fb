package ui

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/editor/session"
	"cueline/internal/project"
	"cueline/internal/view/bar"
	"cueline/internal/view/list"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/widgets"
)

func projectCommands(e *editor) []command.Command {
	d := &projectDialog{editor: e}
	d.pages = append([]projectPage{d.rosterPage(), d.eventsPage()}, d.namePages()...)
	e.session.Listen(func(c session.Change) {
		if c&session.Opened != 0 { // which closes all dialogs
			d.shown = nil
		} else if c&session.Settled != 0 {
			d.refresh()
		}
	})
	e.models.listeners = append(e.models.listeners, d.refresh)
	e.dropHandlers = append(e.dropHandlers, d.dropped)
	open := func(page int) func() error { return command.Do(func() { e.project.require(func() { d.show(page) }) }) }
	return []command.Command{
		{ID: "project.roster", Label: "Roster…", Run: open(0)},
		{ID: "project.lists", Label: "Events, Names and Languages…", Run: open(1)},
	}
}

// projectPage is one list of the project file.
type projectPage struct {
	title, empty string
	items        func(p *project.Project) []list.Item
	// adding makes the rows under the list, and details those beside it: of the selected item, if there is one.
	adding, details func(f *form.Form)
	// remove takes item i out of a project that is being edited. Losing, if set, says what goes with it.
	remove func(p *project.Project, i int)
	losing string
}

// projectDialog edits the project file. Each change is written at once.
type projectDialog struct {
	editor *editor
	pages  []projectPage
	page   int

	// These are set while it shows.
	shown       *dialog.Dialog
	rows        *list.List
	items       []list.Item
	surfaces    []*widgets.Surface
	under, side *fyne.Container
	forms       []*form.Form
	report      func(error)
	// builtFor is what decided the rows of the forms.
	builtFor projectRows
}

type projectRows struct {
	page, current int
	model         string
	loaded        bool
}

func (d *projectDialog) show(page int) {
	e := d.editor
	d.page, d.builtFor = page, projectRows{page: -1}
	d.rows = &list.List{
		Editor: e.context, Len: func() int { return len(d.items) }, Item: func(i int) list.Item { return d.items[i] },
		Pick: func(i int, _ bool) { d.turnTo(d.page, i) },
	}
	tabs := &bar.Bar{Editor: e.context, Tabs: true}
	for i, page := range d.pages {
		tabs.Tools = append(tabs.Tools, bar.Tool{
			Label: form.Fixed(page.title), On: func() bool { return d.page == i }, Run: func() { d.turnTo(i, 0) },
		})
	}
	header, tabSurface := e.shell.Surface(tabs, 300, bar.Height)
	listed, listSurface := e.shell.Surface(d.rows, 200, 200)
	d.surfaces, d.under, d.side = []*widgets.Surface{tabSurface, listSurface}, container.NewStack(), container.NewStack()
	f := form.New(e.shell)
	left := look.WithWidth(270, container.NewBorder(nil, d.under, nil, nil, listed))
	f.Add(header, look.WithHeight(460, container.NewBorder(nil, nil, left, nil, container.NewVScroll(d.side))))
	where := "Each change is saved at once in " + look.Elided(e.session.Project().Path, 100) + "."
	if e.files.Path() == "" {
		where = "This is the example's project. Saving the sequence writes it, with your changes, in the same folder."
	}
	f.Note(form.Fixed(where))
	d.report = f.Footer()
	done := func() {
		e.shell.Canvas.Unfocus() // what was typed counts
		d.shown = nil
	}
	d.shown = e.dialogs.Show("Project", 860, f.Object, dialog.Choice{Label: "Close", Stays: true, Run: func() {
		if d.commit() {
			d.shown.Close()
			done()
		}
	}})
	d.shown.Dismissed = done
	d.refresh()
}

// commit takes what is being typed, and reports whether all of it was accepted.
func (d *projectDialog) commit() bool {
	return !slices.ContainsFunc(d.forms, func(f *form.Form) bool { return !f.Commit() })
}

func (d *projectDialog) turnTo(page, item int) {
	if d.commit() {
		d.page, d.rows.Current = page, item
		d.report(nil)
		d.refresh()
	}
}

func (d *projectDialog) refresh() {
	e, page := d.editor, d.pages[d.page]
	if d.shown == nil {
		return
	} else if e.session.Project() == nil {
		d.shown.Close()
		d.shown = nil
		return
	}
	d.items, d.rows.Empty = page.items(e.session.Project()), page.empty
	d.rows.Select(d.rows.Current)
	for _, surface := range d.surfaces {
		surface.Redraw()
	}
	rows := projectRows{page: d.page, current: d.rows.Current}
	if d.page == 0 {
		model, err := d.model()
		rows.model, rows.loaded = d.character().Model, model != nil || err != nil
	}
	if rows != d.builtFor {
		d.build(page, rows.page != d.builtFor.page)
		d.builtFor = rows
	}
	for _, f := range d.forms {
		f.Refresh(false)
	}
}

// build makes the details anew, and for another page the rows under the list too.
func (d *projectDialog) build(page projectPage, turned bool) {
	fill := func(holder *fyne.Container, i int, rows func(*form.Form)) {
		if i < len(d.forms) {
			d.forms[i].Discard()
			d.forms[i] = form.New(d.editor.shell)
		} else {
			d.forms = append(d.forms, form.New(d.editor.shell))
		}
		rows(d.forms[i])
		holder.Objects = []fyne.CanvasObject{d.forms[i].Object}
		holder.Refresh()
	}
	if turned {
		fill(d.under, 0, func(f *form.Form) {
			page.adding(f)
			f.Wide(f.Button("Remove", d.remove))
		})
	}
	fill(d.side, 1, page.details)
	d.editor.shell.FitDialogs()
}

// editCurrent changes the selected item, wherever the file has it now.
func (d *projectDialog) editCurrent(change func(p *project.Project, i int)) error {
	page := d.pages[d.page]
	if d.rows.Current < 0 {
		return errors.New("the list is empty")
	}
	text := d.items[d.rows.Current].Text
	return d.editor.project.edit(func(p *project.Project) error {
		i := slices.IndexFunc(page.items(p), func(item list.Item) bool { return item.Text == text })
		if i < 0 {
			return errors.New("the project file no longer has " + text)
		}
		change(p, i)
		return nil
	})
}

// add changes the project, and selects the last item.
func (d *projectDialog) add(change func(p *project.Project)) error {
	err := d.editor.project.edit(func(p *project.Project) error {
		change(p)
		return nil
	})
	if err == nil {
		d.rows.Current = len(d.items) - 1
		d.refresh()
	}
	return err
}

func (d *projectDialog) remove() error {
	page := d.pages[d.page]
	if page.losing == "" || d.rows.Current < 0 {
		return d.editCurrent(page.remove)
	}
	d.editor.dialogs.Choose("Remove "+d.items[d.rows.Current].Text+"?", page.losing, dialog.Choice{Label: "Cancel"},
		dialog.Choice{Label: "Remove", Main: true, Run: func() { d.report(d.editCurrent(page.remove)) }})
	return nil
}

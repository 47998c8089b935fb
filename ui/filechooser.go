package ui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/plot"
	"cueline/widgets"
)

// fileChooser picks a path, and touches no file. Fyne's own empties the file
// chosen for a save before saying which it is, and takes no typed path.
type fileChooser struct {
	editor     *editor
	saving     bool
	extensions []string
	chosen     func(path string)

	dialog  *modal
	folder  string
	items   []fileItem
	list    *plot.List
	surface *widgets.Surface
	where   *widget.Label
	problem *widget.Label
	name    *entry
}

type fileItem struct {
	name   string
	folder bool
}

// chooseFile asks for a file to read or, given a suggested name, to write.
func (e *editor) chooseFile(verb, suggested string, extensions []string, chosen func(path string)) {
	c := &fileChooser{editor: e, saving: suggested != "", extensions: extensions, chosen: chosen, where: caption(""), name: e.newEntry()}
	c.where.Truncation = fyne.TextTruncateEllipsis
	c.problem = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	c.list = &plot.List{
		Desk: e.desk, Empty: "No folders or " + strings.Join(extensions, ", ") + " files here.",
		Len: func() int { return len(c.items) }, Item: c.item, Pick: c.pick,
	}
	var files fyne.CanvasObject
	files, c.surface = widgets.NewSurface(e.input, c.list, fyne.NewSize(300, 286))
	c.name.PlaceHolder = "a name, or a whole path"
	c.name.SetText(suggested)
	c.name.stepped = func(by int) {
		if c.list.Choose(c.list.Current + by); c.list.Current >= 0 {
			c.name.SetText(c.items[c.list.Current].name)
			c.surface.Redraw()
		}
	}
	home, _ := os.UserHomeDir() // without one, the button stays where it is
	places := container.NewHBox(widget.NewButton("Up", func() { c.enter(filepath.Dir(c.folder)) }), widget.NewButton("Home", func() { c.enter(cmp.Or(home, c.folder)) }))
	body := container.NewBorder(container.NewBorder(nil, nil, places, nil, c.where),
		container.NewVBox(container.NewBorder(nil, nil, caption("Name"), nil, c.name), c.problem), nil, nil, files)
	c.dialog = e.showModal(verb, 600, body, choice{label: "Cancel"}, choice{label: verb, main: true, stays: true, run: c.accept})

	working, _ := os.Getwd()
	folders := []string{e.app.Preferences().String(prefFolder), working, home}
	if path := e.session.Path(); path != "" {
		folders = slices.Insert(folders, 0, filepath.Dir(path))
	}
	_ = slices.ContainsFunc(folders, c.enter)
	c.name.selectAll()
}

func (c *fileChooser) item(i int) plot.Item {
	if c.items[i].folder {
		return plot.Item{Text: c.items[i].name, Note: "folder", Dot: c.editor.desk.Palette.Dim}
	}
	return plot.Item{Text: c.items[i].name, Dot: c.editor.desk.Palette.Accent}
}

func (c *fileChooser) refuse(err error) {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	setLabel(c.problem, oneLine(plot.Sentence(err.Error())), widget.DangerImportance)
}

// enter lists a folder, and reports whether it could.
func (c *fileChooser) enter(folder string) bool {
	defer c.editor.window.Canvas().Focus(c.name)
	entries, err := os.ReadDir(folder)
	if err != nil {
		c.refuse(err)
		return false
	}
	var folders, files []fileItem
	for _, entry := range entries {
		name, isFolder := entry.Name(), entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(folder, name))
			isFolder = err == nil && info.IsDir()
		}
		switch {
		case strings.HasPrefix(name, "."):
		case isFolder:
			folders = append(folders, fileItem{name, true})
		case hasExtension(name, c.extensions...):
			files = append(files, fileItem{name, false})
		}
	}
	c.folder, c.items = folder, slices.Concat(folders, files)
	c.list.Choose(0)
	c.list.Current = -1
	c.where.SetText(folder)
	c.problem.SetText("")
	c.surface.Redraw()
	return true
}

func (c *fileChooser) pick(i int, double bool) {
	switch item := c.items[i]; {
	case item.folder && double:
		c.enter(filepath.Join(c.folder, item.name))
	case !item.folder:
		if c.name.SetText(item.name); double {
			c.accept()
		}
	}
}

func (c *fileChooser) accept() {
	path := strings.TrimSpace(c.name.Text)
	if i := c.list.Current; i >= 0 && c.items[i].folder && path == "" {
		path = c.items[i].name
	}
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = home + path[1:]
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.folder, path)
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		c.name.SetText("")
		c.enter(filepath.Clean(path))
		return
	}
	if c.saving && err != nil && !hasExtension(path, c.extensions...) {
		path += c.extensions[0]
		_, err = os.Stat(path)
	}
	finish := func() {
		c.editor.app.Preferences().SetString(prefFolder, filepath.Dir(path))
		c.dialog.close()
		c.chosen(filepath.Clean(path))
	}
	_, folderErr := os.Stat(filepath.Dir(path))
	switch {
	case folderErr != nil:
		c.refuse(folderErr)
	case !c.saving && err != nil:
		c.refuse(err)
	case c.saving && err == nil:
		c.editor.choose("Replace "+filepath.Base(path)+"?", "A file with this name is already in "+filepath.Dir(path)+".",
			choice{label: "Cancel"}, choice{label: "Replace", main: true, run: finish})
	default:
		finish()
	}
}

package chooser

import (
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

	"cueline/internal/sys/places"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/widgets"
)

// browser is the dialog of one request.
type browser struct {
	*Chooser
	Request

	dialog, confirming *dialog.Dialog
	folder             string
	items              []fileItem
	list               *list.List
	surface            *widgets.Surface
	where              *widget.Label
	problem            *widget.Label
	name               *form.Entry
	side               *list.List
	showShortcut       func()
}

func (c *browser) show() {
	c.where = look.Caption("")
	c.name = form.NewEntry(c.Shell)
	c.where.Truncation = fyne.TextTruncateEllipsis
	c.problem = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	c.list = &list.List{
		Editor: c.Shell.Editor, Empty: emptyText(c.Extensions),
		Len: func() int { return len(c.items) }, Item: c.item, Pick: c.pick,
	}
	var files fyne.CanvasObject
	files, c.surface = c.Shell.Surface(c.list, 300, 286)
	c.name.PlaceHolder = "A name, or a whole path"
	c.name.Stepped = func(by int) {
		c.list.Select(c.list.Current + by)
		if c.list.Current >= 0 {
			c.name.SetText(c.items[c.list.Current].name)
			c.surface.Redraw()
		}
	}
	up := widget.NewButton("Up", func() { c.enter(filepath.Dir(c.folder)) })
	body := container.NewBorder(container.NewBorder(nil, nil, up, widget.NewButton("New Folder…", c.askNewFolder), c.where),
		container.NewVBox(container.NewBorder(nil, nil, look.Caption("Name"), nil, c.name), c.problem), c.sidebar(), nil, files)
	c.dialog = c.Dialogs.Show(strings.TrimSpace(c.Verb+" "+c.Noun), 720, body, dialog.Choice{Label: "Cancel", Run: c.Cancelled},
		dialog.Choice{Label: c.Verb, Main: true, Stays: true, Run: c.accept})
	c.dialog.Dismissed = c.Cancelled

	_ = slices.ContainsFunc(c.startFolders(), c.enter)
	c.name.SetText(c.suggestion())
	c.name.SelectAll()
}

type fileItem struct {
	name   string
	folder bool
}

func (c *browser) item(i int) list.Item {
	if c.items[i].folder {
		return list.Item{Text: c.items[i].name, Note: "folder", Dot: c.Shell.Editor.Palette.Dim}
	}
	return list.Item{Text: c.items[i].name, Dot: c.Shell.Editor.Palette.Accent}
}

func (c *browser) refuse(err error) {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	look.SetLabel(c.problem, look.OneLine(words.Sentence(err.Error())), widget.DangerImportance)
}

// enter lists a folder, and reports whether it could.
func (c *browser) enter(folder string) bool {
	defer c.dialog.Focus(c.name)
	defer c.showShortcut()
	entries, err := os.ReadDir(folder)
	if err != nil {
		c.refuse(err)
		return false
	}
	var folders, files []fileItem
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
	for _, entry := range entries {
		name := entry.Name()
		isFolder := entry.IsDir()
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a junction on Windows is irregular
			info, err := os.Stat(filepath.Join(folder, name))
			isFolder = err == nil && info.IsDir()
		}
		switch {
		case places.Hidden(entry):
		case isFolder:
			folders = append(folders, fileItem{name, true})
		case HasExtension(name, c.Extensions...):
			files = append(files, fileItem{name, false})
		}
	}
	c.folder = folder
	c.items = slices.Concat(folders, files)
	c.list.Select(0)
	c.list.Current = -1
	c.where.SetText(folder)
	c.problem.SetText("")
	c.surface.Redraw()
	return true
}

func (c *browser) pick(i int, double bool) {
	switch item := c.items[i]; {
	case item.folder && double:
		c.browse(filepath.Join(c.folder, item.name))
	case item.folder && c.Folder:
		c.name.SetText(item.name)
	case !item.folder:
		c.name.SetText(item.name)
		if double {
			c.accept()
		}
	}
}

// emptyText lists the extensions only where they fit on a line.
func emptyText(extensions []string) string {
	if len(extensions) == 0 {
		return "No folders here."
	}
	if len(extensions) > 4 {
		return "No folders or suitable files here."
	}
	return "No folders or " + strings.Join(extensions, ", ") + " files here."
}

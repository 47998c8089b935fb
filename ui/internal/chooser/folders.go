package chooser

import (
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/internal/sys/places"
	"cueline/internal/view/list"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
)

const (
	prefRecentFolders = "recentFolders"
	maxRecentFolders  = 8
)

// shortcut is a folder in the list beside the files.
type shortcut struct{ name, note, path string }

// shortcuts lists home, the sequence's folder, the recent folders and the drives. It opens none, so one that is offline causes no wait.
func (c *Chooser) shortcuts() (all []shortcut) {
	add := func(name, note, path string) {
		if filepath.IsAbs(path) && !slices.ContainsFunc(all, func(s shortcut) bool { return s.path == path }) {
			all = append(all, shortcut{name, note, path})
		}
	}
	home, _ := os.UserHomeDir() // with none, the list lacks it
	add("Home", "", home)
	near := filepath.Dir(c.Near())
	add(filepath.Base(near), "sequence", near)
	for _, drive := range places.Drives() {
		add(drive, "drive", drive+string(filepath.Separator))
	}
	for _, folder := range c.Preferences.StringList(prefRecentFolders) {
		add(filepath.Base(folder), "recent", folder)
	}
	return all
}

func (c *Chooser) remember(folder string) {
	others := slices.DeleteFunc(slices.Clone(c.Preferences.StringList(prefRecentFolders)), func(other string) bool { return other == folder })
	c.Preferences.SetStringList(prefRecentFolders, slices.Insert(others[:min(len(others), maxRecentFolders-1)], 0, folder))
	c.Preferences.SetString(prefFolder, folder)
}

// sidebar makes the list of shortcuts, in which showShortcut highlights the folder on show.
func (c *browser) sidebar() fyne.CanvasObject {
	all := c.shortcuts()
	c.side = &list.List{
		Editor: c.Shell.Editor, Len: func() int { return len(all) },
		Item: func(i int) list.Item { return list.Item{Text: all[i].name, Note: all[i].note} },
		Pick: func(i int, _ bool) { c.browse(all[i].path) },
	}
	object, surface := c.Shell.Surface(c.side, 180, 100)
	c.showShortcut = func() {
		c.side.Current = slices.IndexFunc(all, func(s shortcut) bool { return s.path == c.folder })
		surface.Redraw()
	}
	return object
}

// browse enters a folder. Where a folder is wanted, that is then the answer, and not a name typed for another.
func (c *browser) browse(folder string) {
	if c.enter(folder) && c.Folder {
		c.name.SetText("")
	}
}

func (c *browser) askNewFolder() {
	var name string
	f := form.New(c.Shell)
	f.Row("Name", f.Text(form.Var(&name)))
	f.Note(form.Fixed("In " + places.Short(c.folder)))
	var asking *dialog.Dialog
	asking = c.Dialogs.Ask("New Folder", "Create", f, func() error {
		made, err := places.NewFolder(c.folder, name)
		if err == nil {
			asking.Close()
			c.browse(made)
		}
		return err
	})
	asking.Dismissed = func() { c.dialog.Focus(c.name) }
	c.confirming = asking
}

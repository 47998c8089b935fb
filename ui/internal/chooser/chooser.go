// Package chooser picks a path, and changes no file. Fyne's own chooser empties the
// file chosen for a save before saying which it is, and takes no typed path.
package chooser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"cueline/internal/model/sources"
	"cueline/internal/sys/places"
	"cueline/internal/view/words"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/shell"
)

const prefFolder = "folder"

// Chooser asks for paths.
type Chooser struct {
	Shell   *shell.Shell
	Dialogs *dialog.Stack
	// Preferences keep the folders used last.
	Preferences fyne.Preferences
	// Near returns a file whose folder to start in, or nothing.
	Near func() string
	// Inputs returns the files that output may not replace. It may be nil.
	Inputs func() sources.Guard
}

// Request describes the file wanted.
type Request struct {
	// Verb is the main button, and the title unless there is a Noun, such as "a Sound", to follow it.
	Verb, Noun string
	// Extensions lists those offered. A name to write that has none gets the first.
	Extensions []string
	// Suggested is a name to write. With none, the file is one to read.
	Suggested string
	// Folder is true when a folder is wanted, which need not exist yet.
	Folder bool
	// Beside is a file whose folder to start in where the Chooser has none that is Near. It may be empty.
	Beside string
	// Writes returns the files that writing to a path makes, where that is not the path alone. It may be nil.
	Writes func(path string) ([]string, error)
	// WholeSequence is true when the file to write is a sequence, which may replace the open one.
	WholeSequence bool
	Chosen        func(path string)
	// Cancelled may be nil.
	Cancelled func()
}

// Choose shows the dialog. It asks before it gives a path by which a file would be replaced.
// The function returned closes it unanswered.
func (c *Chooser) Choose(r Request) (withdraw func()) {
	b := &browser{Chooser: c, Request: r}
	b.show()
	return func() {
		if b.confirming != nil {
			b.confirming.Close()
		}
		b.dialog.Close()
	}
}

// startFolders lists where to look first, best first.
func (c *browser) startFolders() []string {
	working, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	folders := []string{c.Preferences.String(prefFolder), working, home}
	if path := cmp.Or(c.Near(), c.Beside); path != "" {
		folders = slices.Insert(folders, 0, filepath.Dir(path))
	}
	return folders
}

// Default returns the path to write that the dialog would offer.
func (c *Chooser) Default(r Request) string {
	b := &browser{Chooser: c, Request: r}
	for _, b.folder = range b.startFolders() {
		if info, err := os.Stat(b.folder); err == nil && info.IsDir() {
			break
		}
	}
	return filepath.Join(b.folder, b.suggestion())
}

// Check refuses a path to write that the dialog would refuse, since it is one of the inputs.
func (c *Chooser) Check(r Request, path string) error {
	_, err := (&browser{Chooser: c, Request: r}).outputs(path)
	return err
}

// HasExtension reports whether a path has one of those extensions, in any case.
func HasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// formatExtension matches what reads as a kind of file, such as .mp4, and not the .v2 or .03 of a version.
var formatExtension = regexp.MustCompile(`(?i)^\.([a-z]{2}[a-z0-9]{0,2}|[a-z0-9]{2}[a-z]{1,2}|[a-uw-z][0-9]{2,3})$`)

// nameToWrite adds the extension that a name lacks, and refuses one that asks for another format.
func nameToWrite(path string, extensions []string) (string, error) {
	switch ending := filepath.Ext(path); {
	case HasExtension(path, extensions...):
		return path, nil
	case formatExtension.MatchString(ending):
		return "", fmt.Errorf("this cannot write a %s file; end the name with %s", ending, strings.Join(extensions, " or "))
	default:
		return strings.TrimSuffix(path, ".") + extensions[0], nil
	}
}

func (c *browser) typedPath() string {
	path := strings.TrimSpace(c.name.Text)
	if i := c.list.Current; i >= 0 && c.items[i].folder && path == "" {
		path = c.items[i].name
	}
	return places.Typed(c.folder, path)
}

func (c *browser) accept() {
	path := c.typedPath()
	info, err := os.Stat(path)
	switch {
	case c.Folder && err == nil && !info.IsDir():
		c.refuse(fmt.Errorf("%s is a file; choose a folder", filepath.Base(path)))
	case c.Folder:
		c.finish(path)
	case err == nil && info.IsDir():
		c.name.SetText("")
		c.enter(path)
	case c.Suggested != "":
		c.acceptToWrite(path)
	case err != nil:
		c.refuse(err)
	default:
		c.finish(path)
	}
}

// outputs returns the files that writing to path makes, and refuses if one of them is an input.
func (c *browser) outputs(path string) (files []string, err error) {
	files = []string{path}
	if c.Writes != nil {
		files, err = c.Writes(path)
	}
	if err != nil || c.Inputs == nil {
		return files, err
	}
	guard := c.Inputs()
	if c.WholeSequence {
		return files, guard.CheckSequence(files...)
	}
	return files, guard.Check(files...)
}

// suggestion returns the suggested name, or a variant of it if that would replace an input in this folder.
func (c *browser) suggestion() string {
	name := c.Suggested
	extension := filepath.Ext(c.Suggested)
	for name != "" {
		_, err := c.outputs(filepath.Join(c.folder, name))
		if _, replaces := errors.AsType[*sources.ReplacesError](err); !replaces {
			break
		}
		name = strings.TrimSuffix(name, extension) + ".export" + extension
	}
	return name
}

func (c *browser) acceptToWrite(typed string) {
	path, err := nameToWrite(typed, c.Extensions)
	if err == nil {
		err = places.CheckName(filepath.Base(path))
	}
	if err == nil {
		_, err = os.Stat(filepath.Dir(path))
	}
	var taken []string
	if err == nil {
		taken, err = c.outputs(path)
	}
	if err != nil {
		c.refuse(err)
		return
	}
	taken = slices.DeleteFunc(taken, func(file string) bool {
		_, err := os.Lstat(file)
		return err != nil
	})
	if len(taken) == 0 {
		c.finish(path)
		return
	}
	what := filepath.Base(taken[0])
	text := "A file with this name is"
	if len(taken) > 1 {
		what, text = words.Count(len(taken), "file"), "Files from "+what+" to "+filepath.Base(taken[len(taken)-1])+" are"
	}
	c.confirming = c.Dialogs.Choose("Replace "+what+"?", text+" already in "+filepath.Dir(path)+".",
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Replace", Main: true, Run: func() { c.finish(path) }})
}

func (c *browser) finish(path string) {
	c.remember(filepath.Dir(path))
	c.dialog.Close()
	c.Chosen(path)
}

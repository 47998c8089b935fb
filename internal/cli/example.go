package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cueline/assets"
	"cueline/internal/project"
)

type exampleCommand struct {
	Name   string `arg:"" default:"council-intro" help:"Which example; council-intro by default."`
	List   bool   `help:"Print the names of the examples instead."`
	Output string `short:"o" placeholder:"OUT" default:"-" help:"A file or a folder/ to write, with its project beside it; else standard output."`
}

func (c *exampleCommand) Run(e *env) error {
	if c.List {
		_, err := fmt.Fprintln(e.stdout, strings.Join(assets.ExampleNames(), "\n"))
		return err
	}
	d, err := assets.Example(c.Name)
	if err != nil {
		return err
	}
	path, files := c.Output, assets.ExampleProject(d.ID)
	if namesFolder(path) {
		if err := os.MkdirAll(path, 0o777); err != nil {
			return fmt.Errorf("cannot %w", err)
		}
		path = filepath.Join(path, c.Name+".json")
	}
	if !hasFolder(path) {
		return e.save(path, d)
	}
	e.guard.ProtectUsed(d, path) // which covers the project that is there
	if err := e.save(path, d); err != nil || files == nil {
		return err
	}
	_, note, err := project.CopyBeside(path, files)
	if err == nil {
		e.report("Wrote %s. %s", path, note)
	}
	return err
}

// namesFolder reports whether an output is a folder, or ends in a separator.
func namesFolder(path string) bool {
	info, err := os.Stat(path)
	return path != standardStream && err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(path), "/")
}

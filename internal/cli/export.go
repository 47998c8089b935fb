package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/editor/cast"
	"cueline/internal/export"
	"cueline/internal/export/variantset"
)

type exportCommand struct {
	Files       []string `arg:"" name:"file" help:"The sequences, folders of them, or - for standard input."`
	Output      string   `short:"o" placeholder:"OUT" default:"-" help:"The file, whose extension gives the format, or the folder."`
	Format      string   `placeholder:"EXTENSION" help:"The format of exports into a folder, such as cueb or glb; by default json."`
	AllVariants bool     `help:"Export every variant that --cast, --[no-]mirror and --language leave, with an index."`
	Check       bool     `help:"Write nothing, and fail if an output is missing or stale."`
	Strict      bool     `help:"Fail on a warning, and write nothing for that sequence."`
	JSON        bool     `help:"Print one JSON object a sequence."`
	variantFlags
	toleranceFlags
	Space      *doc.Space `enum:"world,local" placeholder:"world|local" help:"world bakes parents and rest poses into tracks; local leaves them to the game. By default the sequence's setting, or world."`
	Oversample *int       `placeholder:"N" help:"Fix the tick rate at N times the frame rate. By default export picks one that holds the tolerance."`
	Bind       []string   `sep:"none" placeholder:"BINDING=ENTITY" help:"Have a rebindable binding drive another entity in the export. Repeat it for more."`
}

// recast returns d with the entities of --bind.
func (c *exportCommand) recast(d *doc.Document, path string) (_ *doc.Document, err error) {
	done := map[int]bool{}
	for _, pair := range c.Bind {
		id, entity, _ := strings.Cut(pair, "=")
		i := d.BindingIndex(id)
		if i < 0 {
			i = d.BindingIndex("Binding." + id) // as the window shows it
		}
		switch {
		case strings.TrimSpace(entity) == "":
			return nil, misuse{fmt.Errorf("--bind %q names no entity; write BINDING=ENTITY", pair)}
		case i < 0:
			return nil, refusal{fmt.Errorf("%s was not exported: it has no binding %q", path, id)}
		case done[i]:
			return nil, misuse{fmt.Errorf("--bind names the binding %q twice", id)}
		}
		if d, err = cast.Rebind(d, i, entity); err != nil {
			return nil, refusal{fmt.Errorf("%s was not exported: %w", path, err)}
		}
		done[i] = true
	}
	return d, nil
}

// settings returns the sequence's own, under those of the flags.
func (c *exportCommand) settings(s doc.ExportSettings) (_ doc.ExportSettings, err error) {
	if c.Space != nil {
		s.Space = *c.Space
	}
	if c.Oversample != nil {
		s.Oversample = *c.Oversample
		if s.Oversample < 1 || s.Oversample > bake.MaxOversample {
			return s, bake.ErrOversample
		}
	}
	s.Tolerance, err = c.over(s.Tolerance)
	return s, err
}

// intoFolder reports whether OUT is a folder.
func (c *exportCommand) intoFolder() bool {
	endsInSlash := c.Output != "" && os.IsPathSeparator(c.Output[len(c.Output)-1])
	return c.AllVariants || c.Format != "" || len(c.Files) > 1 || isFolder(c.Files[0]) || isFolder(c.Output) || endsInSlash
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != standardStream && err == nil && info.IsDir()
}

// extension returns that of the exports in a folder.
func (c *exportCommand) extension() string {
	if c.Format == "" {
		return export.JSON.Extensions[0]
	}
	return "." + strings.ToLower(strings.TrimPrefix(c.Format, "."))
}

func (c *exportCommand) checkFlags(e *env) error {
	asked, err := c.settings(doc.ExportSettings{})
	if err != nil {
		return err
	}
	name := c.Output
	if c.intoFolder() {
		name, err = c.extension(), c.checkFolder()
	} else {
		err = c.checkFile(e)
	}
	if err != nil {
		return err
	}
	format, err := export.FormatOf(name)
	if err != nil {
		return err
	}
	return format.Accept(asked)
}

func (c *exportCommand) checkFile(e *env) error {
	info, err := os.Stat(c.Output)
	toStdout := slices.Contains([]string{standardStream, "/dev/stdout", "/dev/fd/1"}, c.Output) || err == nil && isFile(e.stdout, info)
	switch {
	case c.JSON && toStdout:
		return errors.New("--json prints its results to standard output, so the export needs a file of its own; give -o OUT")
	case c.Check && !hasFolder(c.Output):
		return errors.New("--check compares the export with a file, so it needs -o OUT")
	}
	return nil
}

func (c *exportCommand) checkFolder() error {
	known, what := variantset.Extensions(), "the exports"
	if c.AllVariants {
		what = "the variants"
	}
	_, err := os.Stat(c.Output)
	switch {
	case c.Output == standardStream || c.Output == "":
		return errors.New("an export of many files, with --format or with --all-variants goes into a folder, so it needs -o FOLDER")
	case err == nil && !isFolder(c.Output):
		return fmt.Errorf("%s is a file; %s need a folder", c.Output, what)
	case err != nil && slices.Contains(known, strings.ToLower(filepath.Ext(c.Output))):
		return fmt.Errorf("%s is the name of a file; %s need a folder, and --format chooses their format", c.Output, what)
	case c.AllVariants && c.Bind != nil:
		return errors.New("--bind does not apply to --all-variants, whose entities come from the roster; leave it out")
	case !slices.Contains(known, c.extension()):
		return fmt.Errorf("--format %q is no format; choose from %s", c.Format, strings.ReplaceAll(strings.Join(known, ", "), ".", ""))
	}
	return nil
}

func (c *exportCommand) Run(e *env) error {
	if err := c.checkFlags(e); err != nil {
		return err
	}
	run := &exportRun{exportCommand: c}
	if err := run.plan(e); err != nil {
		return err
	}
	paths := make([]string, len(run.jobs))
	for i, job := range run.jobs {
		paths[i] = job.path
	}
	err := e.forEach(paths, func(e *env, i int) error { return run.jobs[i].run(e) })
	if run.many && !c.JSON && e.ctx.Err() == nil {
		status := e.status(err)
		e.report("%s", run.summary())
		return exitStatus(status)
	}
	return err
}

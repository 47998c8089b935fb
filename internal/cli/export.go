package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/editor/cast"
	"cueline/internal/export"
	"cueline/internal/export/flatten"
)

type exportCommand struct {
	inputFile
	outputFile
	toleranceFlags
	Space      *doc.Space `enum:"world,local" placeholder:"world|local" help:"world bakes parents and rest poses into tracks; local leaves them to the game. By default the sequence's choice, or local."`
	Oversample *int       `placeholder:"N" help:"Multiply the export's rate and frames by N, for motion that whole frames cannot say."`
	Bind       []string   `sep:"none" placeholder:"BINDING=ENTITY" help:"Have a rebindable binding drive another entity in the export. Repeat it for more."`
}

// recast returns d with the entities of --bind.
func (c *exportCommand) recast(d *doc.Document) (_ *doc.Document, err error) {
	done := map[int]bool{}
	for _, pair := range c.Bind {
		id, entity, _ := strings.Cut(pair, "=")
		i := d.BindingIndex(id)
		if i < 0 {
			i = d.BindingIndex("Binding." + id) // as the window shows it
		}
		switch {
		case strings.TrimSpace(entity) == "":
			return nil, fmt.Errorf("--bind %q names no entity; write BINDING=ENTITY", pair)
		case i < 0:
			return nil, refusal{fmt.Errorf("%s was not exported: it has no binding %q", c.File, id)}
		case done[i]:
			return nil, fmt.Errorf("--bind names the binding %q twice", id)
		}
		if d, err = cast.Rebind(d, i, entity); err != nil {
			return nil, refusal{fmt.Errorf("%s was not exported: %w", c.File, err)}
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
		if s.Oversample = *c.Oversample; s.Oversample < 1 || s.Oversample > flatten.MaxOversample {
			return s, flatten.ErrOversample
		}
	}
	s.Tolerance, err = c.over(s.Tolerance)
	return s, err
}

func (c *exportCommand) Run(e *env) error {
	if _, err := c.settings(doc.ExportSettings{}); err != nil {
		return err
	}
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	if d, err = c.recast(d); err != nil {
		return err
	}
	// The flags are sound, so a fault here is the file's own, which validation names.
	settings, _ := c.settings(d.Export)
	scene := pose.Compile(engine.Compile(d), pose.Files(c.File))
	var notes []string
	ctx, done := e.progress("Exporting")
	err = e.write(c.Output, func(w io.Writer) (err error) {
		notes, err = export.Write(ctx, w, c.Output, scene, settings)
		return err
	})
	done()
	if invalid, ok := errors.AsType[*bake.InvalidError](err); ok {
		return errors.Join(
			e.printIssues(e.stderr, c.File, slices.Collect(invalid.Report.All())),
			refusal{fmt.Errorf("%s has errors, so nothing was exported", c.File)})
	} else if _, missing := errors.AsType[*bake.MissingError](err); missing || errors.Is(err, bake.ErrNothingToExport) {
		return refusal{fmt.Errorf("%s was not exported: %w", c.File, err)}
	} else if err != nil {
		return err
	}
	for _, note := range notes {
		e.say("%s", note)
	}
	return nil
}

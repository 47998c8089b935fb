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
	"cueline/internal/editor/cast"
	"cueline/internal/export"
	"cueline/internal/export/variantset"
	"cueline/internal/pose"
)

type exportCommand struct {
	inputFile
	outputFile
	variantFlags
	allVariantsFlags
	toleranceFlags
	Space      *doc.Space `enum:"world,local" placeholder:"world|local" help:"world bakes parents and rest poses into tracks; local leaves them to the game. By default the sequence's setting, or world."`
	Oversample *int       `placeholder:"N" help:"Fix the tick rate at N times the frame rate. By default export picks one that holds the tolerance."`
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
		s.Oversample = *c.Oversample
		if s.Oversample < 1 || s.Oversample > bake.MaxOversample {
			return s, bake.ErrOversample
		}
	}
	s.Tolerance, err = c.over(s.Tolerance)
	return s, err
}

func (c *exportCommand) checkFlags() error {
	asked, err := c.settings(doc.ExportSettings{})
	if err != nil {
		return err
	}
	format, err := c.format()
	if err != nil {
		return err
	}
	return format.Accept(asked)
}

func (c *exportCommand) Run(e *env) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	if c.AllVariants {
		return c.exportVariants(e)
	}
	v, err := e.openVariant(c.File, &c.variantFlags)
	if err != nil {
		return err
	}
	d, err := c.recast(v.document)
	if err != nil {
		return err
	}
	// The flags are valid, so an error here is the file's own, which validation names.
	settings, _ := c.settings(d.Export)
	scene := pose.Compile(engine.Compile(d), v.models)
	var notes []string
	ctx, done := e.progress("Exporting")
	var failure error // apart from what writing the file adds to it
	err = e.write(c.Output, func(w io.Writer) error {
		notes, failure = export.Write(ctx, w, export.Request{Scene: scene, Path: c.File, Output: c.Output, Settings: settings, Variant: v.label})
		return failure
	})
	done()
	if refused := c.refused(e, failure); refused != nil {
		return refused
	} else if err != nil {
		return err
	}
	for _, note := range notes {
		e.report("%s", note)
	}
	return nil
}

// refused returns the refusal that an export's failure is, having printed the sequence's errors. For any other it is nil.
func (c *exportCommand) refused(e *env, failure error) error {
	switch invalid, isInvalid := errors.AsType[*bake.InvalidError](failure); {
	case isInvalid:
		where := ""
		if one, ok := errors.AsType[*variantset.VariantError](failure); ok {
			where = fmt.Sprintf(" in the variant %q", one.Description)
		}
		return errors.Join(
			e.printIssues(e.stderr, c.File, slices.Collect(invalid.Report.All())),
			refusal{fmt.Errorf("%s has errors%s, so nothing was exported", c.File, where)})
	case errors.As(failure, new(*bake.MissingError)), errors.As(failure, new(*bake.RefusedError)),
		errors.Is(failure, bake.ErrNothingToExport):
		return refusal{fmt.Errorf("%s was not exported: %w", c.File, failure)}
	}
	return nil
}

package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"cueline/engine/bake"
	"cueline/internal/export"
)

type exportCommand struct {
	inputFile
	outputFile
	toleranceFlag
}

type toleranceFlag struct {
	Tolerance float64 `placeholder:"FRACTION" default:"0.001" help:"How far a whole frame may move, as a share of its channel's range; 0.001 by default."`
}

func (c *exportCommand) Run(e *env) error {
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	var notes []string
	ctx, done := e.progress("Exporting")
	err = e.write(c.Output, func(w io.Writer) (err error) {
		notes, err = export.Write(ctx, w, c.Output, d, c.Tolerance)
		return err
	})
	done()
	if invalid := (*bake.InvalidError)(nil); errors.As(err, &invalid) {
		return errors.Join(
			e.printIssues(e.stderr, c.File, slices.Collect(invalid.Report.All())),
			refusal{fmt.Errorf("%s has errors, so nothing was exported", c.File)})
	}
	for _, note := range notes {
		e.say("%s", note)
	}
	return err
}

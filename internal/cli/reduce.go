package cli

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
)

type reduceCommand struct {
	inputFile
	outputFile
	toleranceFlags
}

func (c *reduceCommand) Run(e *env) error {
	tolerance, err := c.over(doc.Tolerance{})
	if err != nil {
		return err
	}
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	ctx, done := e.progress("Reducing")
	reduced, report, err := bake.ReduceWithin(ctx, d, nil, tolerance)
	done()
	if err != nil {
		return refusal{err}
	}
	if err := e.saveAs(c.File, c.Output, reduced); err != nil {
		return err
	}
	e.report("Removed %d of %d keys. %s", report.KeysRemoved, d.CountKeyframes(), report.Worst)
	problems := engine.Validate(reduced)
	for i, t := range d.Tracks {
		if t.Locked {
			e.report("%q is locked, and stays as it is.", t.Label())
		} else if !problems.TrackValid(i) {
			e.report("%q has errors, and stays as it is; see cueline validate.", t.Label())
		}
	}
	return nil
}

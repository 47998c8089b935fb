package cli

import (
	"errors"

	"cueline/engine"
	"cueline/engine/bake"
)

type reduceCommand struct {
	inputFile
	outputFile
	toleranceFlag
}

func (c *reduceCommand) Run(e *env) error {
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	ctx, done := e.progress("Reducing")
	reduced, report, err := bake.Reduce(ctx, d, nil, c.Tolerance)
	done()
	if errors.Is(err, bake.ErrTolerance) {
		return err
	} else if err != nil {
		return refusal{err}
	}
	if err := e.save(c.Output, reduced); err != nil {
		return err
	}
	e.say("Removed %d of %d keys. The largest error is %.4f %% of a channel's range.", report.KeysRemoved, d.CountKeyframes(), 100*report.LargestError)
	problems := engine.Validate(reduced)
	for i, t := range d.Tracks {
		if t.Locked {
			e.say("%q is locked, and stays as it is.", t.Label())
		} else if !problems.TrackValid(i) {
			e.say("%q has errors, and stays as it is; see cueline validate.", t.Label())
		}
	}
	return nil
}

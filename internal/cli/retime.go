package cli

import (
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
)

type retimeCommand struct {
	inputFile
	outputFile
	From       *int     `placeholder:"A" help:"The first frame of the range."`
	To         *int     `placeholder:"B" help:"The last frame of the range; equal to --from, time is inserted after it."`
	Length     *int     `placeholder:"N" help:"How many frames the range should last."`
	FPS        *float64 `name:"fps" placeholder:"F" help:"Change the frame rate instead, and keep the timing."`
	Replace    bool     `help:"Where two keys land on one frame, keep the later and delete the other."`
	KeepMotion bool     `default:"true" negatable:"" help:"Add and refit keys so that the old motion plays under the new timing; the default. --no-keep-motion moves the keys alone."`
	toleranceFlags
}

func (c *retimeCommand) timing() (timing edit.Timing, err error) {
	switch {
	case c.FPS != nil && c.From == nil && c.To == nil && c.Length == nil:
		timing.Rate = doc.NewFrameRate(*c.FPS)
		if !timing.Rate.Valid() {
			return timing, fmt.Errorf("--fps must be a finite number above zero, not %v", *c.FPS)
		}
	case c.FPS == nil && c.From != nil && c.To != nil && c.Length != nil:
		if *c.From < 0 || *c.To < *c.From || *c.Length < 0 {
			return timing, errors.New("--from and --length must be 0 or more, and --to no less than --from")
		}
		timing.From, timing.To, timing.Length = *c.From, *c.To, *c.Length
	default:
		return timing, errors.New("give either --from, --to and --length, or --fps")
	}
	timing.KeepMotion = c.KeepMotion
	timing.Tolerance, err = c.over(doc.Tolerance{})
	return timing, err
}

func (c *retimeCommand) Run(e *env) error {
	timing, err := c.timing()
	if err != nil {
		return err
	}
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	d, deviations, err := edit.ChangeTiming(d, timing, edit.OnCollision(c.Replace))
	if err != nil {
		return refusal{fmt.Errorf("nothing was changed: %w", err)}
	}
	if err := e.saveAs(c.File, c.Output, d); err != nil {
		return err
	}
	const most = 8
	for _, deviation := range deviations[:min(len(deviations), most)] {
		e.report("Warning: %s.", deviation)
	}
	if len(deviations) > most {
		e.report("The motion of %d more has changed.", len(deviations)-most)
	}
	switch {
	case len(deviations) == 0 || deviations[len(deviations)-1].TrackID == "":
	case c.KeepMotion:
		e.report("The motion changes faster than the frame rate can represent.")
	default:
		e.report("Without --no-keep-motion, keys are added that keep it.")
	}
	return nil
}

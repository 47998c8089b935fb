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
	From    *int     `placeholder:"A" help:"The first frame of the range."`
	To      *int     `placeholder:"B" help:"The last frame of the range; equal to --from, time is inserted after it."`
	Length  *int     `placeholder:"N" help:"How many frames the range should last."`
	FPS     *float64 `name:"fps" placeholder:"F" help:"Change the frame rate instead, and keep the timing."`
	Replace bool     `help:"Where two keys land on one frame, keep the later and delete the other."`
}

func (c *retimeCommand) Run(e *env) error {
	var retime func(d *doc.Document) (*doc.Document, error)
	policy := edit.OnCollision(c.Replace)
	switch {
	case c.FPS != nil && c.From == nil && c.To == nil && c.Length == nil:
		rate := doc.NewFrameRate(*c.FPS)
		if !rate.Valid() {
			return fmt.Errorf("--fps must be a finite number above zero, not %v", *c.FPS)
		}
		retime = func(d *doc.Document) (*doc.Document, error) { return edit.ChangeFrameRate(d, rate, policy) }
	case c.FPS == nil && c.From != nil && c.To != nil && c.Length != nil:
		if *c.From < 0 || *c.To < *c.From || *c.Length < 0 {
			return errors.New("--from and --length must be 0 or more, and --to no less than --from")
		}
		retime = func(d *doc.Document) (*doc.Document, error) { return edit.Retime(d, *c.From, *c.To, *c.Length, policy) }
	default:
		return errors.New("give either --from, --to and --length, or --fps")
	}
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	if d, err = retime(d); err != nil {
		return refusal{fmt.Errorf("nothing was changed: %w", err)}
	}
	return e.save(c.Output, d)
}

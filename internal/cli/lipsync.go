package cli

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc/edit"
	"cueline/internal/editor/lipsync"
	"cueline/internal/pose"
)

type lipsyncCommand struct {
	inputFile
	outputFile
	Binding []string `placeholder:"ID" sep:"none" help:"Sync only this speaker's lines. May be repeated."`
	Frame   *int     `placeholder:"N" help:"Sync only the lines that show on this frame."`
}

func (c *lipsyncCommand) Run(e *env) error {
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	job := lipsync.Job{Path: c.File, Models: pose.Files(c.File), Only: func(l edit.Line) bool {
		return c.Frame == nil || l.Start <= *c.Frame && *c.Frame < l.End
	}}
	speakers := c.Binding
	if speakers == nil {
		for _, b := range d.Bindings {
			if slices.ContainsFunc(lipsync.Lines(d, b.ID), job.Only) {
				speakers = append(speakers, b.ID)
			}
		}
	}
	var reports []lipsync.Report
	for _, job.BindingID = range speakers {
		ctx, done := e.progress("Syncing")
		synced, report, err := job.Run(ctx, d)
		done()
		switch {
		case errors.Is(err, lipsync.ErrNoMouth) && c.Binding == nil: // a narrator, say
			e.report("%v.", err)
		case err != nil:
			return refusal{err}
		case report.FromSound+report.FromText > 0:
			d = synced
			reports = append(reports, report)
		}
	}
	if reports == nil && c.Frame != nil {
		return refusal{fmt.Errorf("no speaker with a mouth has a line on frame %d", *c.Frame)}
	} else if reports == nil {
		return refusal{errors.New("no speaker with a mouth has a line")}
	}
	if err := e.saveAs(c.File, c.Output, d); err != nil {
		return err
	}
	for _, report := range reports {
		e.report("%s", report)
	}
	return nil
}

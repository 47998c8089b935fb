package ui

import (
	"context"
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/lipsync"
	"cueline/internal/editor/session"
	"cueline/ui/internal/command"
)

func lipSyncCommands(e *editor) []command.Command {
	lineSelected := func() bool {
		_, _, ok := e.context.Line()
		return ok
	}
	speaker := func() string { return e.document().Bindings[e.session.SelectedBinding()].ID }
	hasLines := func() bool {
		return e.session.SelectedBinding() != session.None && len(lipsync.Lines(e.document(), speaker())) > 0
	}
	return []command.Command{
		{
			ID: "line.lip-sync", Label: "Lip Sync",
			Needs: need(lineSelected, errors.New("select one line first")),
			Run: command.Do(func() {
				line, _, _ := e.context.Line()
				lipSync(e, lipsync.Job{BindingID: line.BindingID, Only: func(l edit.Line) bool { return l.TextKey == line.TextKey }})
			}),
		},
		{
			ID: "binding.lip-sync", Label: "Lip Sync All Lines",
			Needs: need(hasLines, errors.New("select a binding that has lines first")),
			Run:   command.Do(func() { lipSync(e, lipsync.Job{BindingID: speaker()}) }),
		},
	}
}

func lipSync(e *editor, job lipsync.Job) {
	job.Path = e.files.Path()
	job.Models = e.models.loaded()
	before := e.session.Authored() // every other character follows that mouth
	isCast := e.session.Variant().Cast[job.BindingID] != ""
	var synced *doc.Document
	var report lipsync.Report
	e.dialogs.Attempt("Lip Sync", func(ctx context.Context) (err error) {
		synced, report, err = job.Run(ctx, before)
		if isCast && errors.Is(err, lipsync.ErrNoMouth) {
			return fmt.Errorf("lip sync is stored for the authored model, whoever plays the part, and %w; "+
				"show the scene as authored, and give the binding a model that has a mouth", err)
		}
		return err
	}, func() {
		err := e.session.ChangeAuthored("Lip sync", func(d *doc.Document) (*doc.Document, error) {
			if d != before {
				return nil, errors.New("the sequence changed meanwhile; run Lip Sync again")
			}
			return synced, nil
		})
		e.Report(err)
		if err == nil {
			e.SetStatus(report.String())
		}
	})
}

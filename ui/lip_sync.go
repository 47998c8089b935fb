package ui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/lipsync"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/command"
)

func lipSyncCommands(e *editor) []command.Command {
	selected := func() []edit.Line { return edit.LinesAmong(e.document(), e.session.Selection().Keys) }
	speaker := func() string { return e.document().Bindings[e.session.SelectedBinding()].ID }
	hasLines := func() bool {
		isSubtitles := func(i int) bool { return kinds.Of(e.document().Tracks[i]) == kinds.Subtitle }
		return slices.ContainsFunc(e.context.Rows.TracksOf(e.session.SelectedBinding()), isSubtitles) &&
			len(lipsync.Lines(e.document(), speaker())) > 0
	}
	return []command.Command{
		{
			ID: "line.lip-sync", Label: "Lip Sync",
			Needs: need(func() bool { return len(e.session.Selection().Keys) > 0 && len(selected()) > 0 }, errors.New("select a line first")),
			Run:   command.Do(func() { lipSync(e, "Lip sync", e.session.Adjust(), lipsync.JobsOf(selected())...) }),
		},
		{
			ID: "binding.lip-sync", Label: "Lip Sync All Lines",
			Needs: need(hasLines, errors.New("select a binding that has lines first")),
			Run:   command.Do(func() { lipSync(e, "Lip sync", e.session.Adjust(), lipsync.Job{BindingID: speaker()}) }),
		},
	}
}

// lipSync makes one undo step of its keys and of what step has already applied.
func lipSync(e *editor, label string, step *session.Adjustment, jobs ...lipsync.Job) {
	path, models, cast := e.files.Path(), e.models.loaded(), e.session.Variant().Cast
	before := e.session.Authored() // every other character follows that mouth
	synced := before
	var reports []string
	e.dialogs.Attempt("Lip Sync", func(ctx context.Context) error {
		for _, job := range jobs {
			job.Path, job.Models = path, models
			out, report, err := job.Run(ctx, synced)
			if cast[job.BindingID] != "" && errors.Is(err, lipsync.ErrNoMouth) {
				return fmt.Errorf("lip sync is stored for the authored model, whoever plays the part, and %w; "+
					"show the scene as authored, and give the binding a model that has a mouth", err)
			} else if err != nil {
				return err
			}
			synced, reports = out, append(reports, report.String())
		}
		return nil
	}, func() {
		err := step.Apply(func() error {
			return e.session.ChangeAuthored(label, func(d *doc.Document) (*doc.Document, error) {
				if d != before {
					return nil, errors.New("the sequence changed meanwhile; run Lip Sync again")
				}
				return synced, nil
			})
		})
		e.Report(err)
		if err == nil {
			e.SetStatus(strings.Join(reports, " "))
		}
	})
}

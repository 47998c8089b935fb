package ui

import (
	"context"
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine/bake"
	"cueline/internal/model/metric"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func reduceCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.reduce", Label: "Reduce Keys…",
			Needs: needTracks(e),
			Run:   command.Do(func() { askReduce(e) }),
		},
	}
}

// askReduce previews on the canvas, over an overlay of the original curves.
func askReduce(e *editor) {
	s := e.session
	f := form.New(e.shell)
	scope := selected.Curves(e.context)
	subject := "all tracks"
	partly := s.Selection().Keys.Len() > 1 || e.context.Rows.Selected().Picked && len(scope.Tracks) > 0
	if partly {
		subject = scope.String()
	}
	percent, distance, angle := 100*metric.DefaultFraction, metric.DefaultMaxDistance, metric.DefaultMaxAngle
	summary, done, ready := "Working…", "", false
	preview := func() {
		var reduced *doc.Document
		var keys doc.KeySet
		var report bake.Report
		d := s.Committed()
		tolerance := doc.Tolerance{Share: doc.Some(percent / 100), MaxDistance: doc.Some(distance), MaxAngle: doc.Some(angle)}
		ready = false
		e.dialogs.Attempt("Reducing", func(ctx context.Context) (err error) {
			reduce := func(d *doc.Document, among doc.KeySet) (out *doc.Document, err error) {
				out, report, err = bake.ReduceWithin(ctx, d, among, tolerance)
				return out, err
			}
			if partly {
				reduced, keys, err = scope.Edit(reduce)(d, edit.Refuse)
			} else {
				reduced, err = reduce(d, nil)
			}
			return err
		}, func() {
			e.Report(s.Preview(func(*doc.Document, edit.OnCollision) (*doc.Document, doc.KeySet, error) { return reduced, keys, nil }))
			ready, summary = true, fmt.Sprintf("From %s, this removes %s and leaves %s in the sequence. %s",
				subject, words.Count(report.KeysRemoved, "key"), words.Grouped(reduced.CountKeyframes()), report.Worst)
			done = fmt.Sprintf("Removed %s. %s", words.Count(report.KeysRemoved, "key"), report.Worst)
			f.Refresh(false)
			e.shell.FitDialogs()
		})
	}
	limit := func(unit form.Unit, value *float64, most float64) *form.Entry {
		return f.Measure(unit, func() float64 { return *value }, func(to float64) error {
			if to < 0 || to > most {
				return fmt.Errorf("this must be from 0 to %s %s", words.Short(most, 7), unit)
			}
			*value = to
			preview()
			return nil
		})
	}
	scale := func(by float64) func() error {
		return command.Do(func() {
			percent = min(max(percent*by, 1e-4), 100)
			distance = min(max(distance*by, 1e-4), maxErrorLimit)
			angle = min(max(angle*by, 1e-4), maxErrorLimit)
			f.Refresh(true)
			preview()
		})
	}
	f.Row("Tolerance", limit("% of range", &percent, 100))
	f.Row("At most", limit(form.Centimetres, &distance, maxErrorLimit), limit(form.Degrees, &angle, maxErrorLimit))
	f.Row("", f.Button("Finer", scale(0.5)), f.Button("Coarser", scale(2)))
	f.Note(func() string { return summary })
	e.dialogs.Ask("Reduce Keys", "Reduce", f, func() error {
		if !ready {
			if !e.dialogs.Busy() { // it was cancelled
				preview()
			}
			return errors.New("see the preview first, then press Reduce again")
		}
		err := selected.KeepShown(e.context, func() error { return s.Commit("Reduce keys") })
		e.SetStatus(done)
		return err
	})
	preview()
}

// maxErrorLimit is beyond any distance or angle that could serve as a cap.
const maxErrorLimit = 1e6

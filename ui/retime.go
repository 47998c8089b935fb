package ui

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func retimeCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "time.retime", Label: "Ripple Retime…", Keys: "Ctrl+R",
			Run: command.Do(func() { askRetime(e) }),
		},
		{
			ID: "time.insert", Label: "Insert Time…",
			Run: command.Do(func() { askInsertTime(e) }),
		},
		{
			ID: "time.delete", Label: "Delete Time…",
			Run: command.Do(func() { askDeleteTime(e) }),
		},
		{ID: "time.frame-rate", Label: "Change Frame Rate…", Run: command.Do(func() { askFrameRate(e) })},
	}
}

// rangeRows adds the ends of a range, which starts as the span of the selected keys, or else as given.
func rangeRows(e *editor, f *form.Form, r doc.FrameRange) *doc.FrameRange {
	if first, last, ok := query.Span(e.document(), e.session.Selection().Keys); ok && last > first {
		r = doc.FrameRange{Start: first, End: last}
	}
	f.Row("From frame", f.Whole(form.Var(&r.Start)))
	f.Row("To frame", f.Whole(form.Var(&r.End)))
	return &r
}

func askRetime(e *editor) {
	f := form.New(e.shell)
	r := rangeRows(e, f, e.session.Range())
	length := r.End - r.Start
	f.Row("New length", f.FrameCount(form.Var(&length)))
	f.Note(form.Fixed("All tracks are stretched within the range. Later keys, events, cuts, markers and the duration follow."))
	askTiming(e, f, "Ripple Retime", "Retime", "Ripple retime", func() (edit.Timing, error) {
		return edit.Timing{From: r.Start, To: r.End, Length: length}, nil
	})
}

func askInsertTime(e *editor) {
	after := e.session.Frame()
	length := 30
	f := form.New(e.shell)
	f.Row("Length", f.FrameCount(form.Var(&length)))
	f.Row("After frame", f.Whole(form.Var(&after)))
	f.Note(form.Fixed("Everything later is shifted. With the motion kept, everything holds still meanwhile."))
	askTiming(e, f, "Insert Time", "Insert", "Insert time", func() (edit.Timing, error) {
		return edit.Timing{From: after, To: after, Length: length}, nil
	})
}

func askFrameRate(e *editor) {
	fps := e.document().Rate.Nominal()
	f := form.New(e.shell)
	f.Row("Frame rate", f.Measure("fps", func() float64 { return fps }, func(value float64) error {
		fps = value
		return nil
	}))
	f.Note(form.Fixed("Everything moves to the frame nearest its time, so the timing is kept."))
	askTiming(e, f, "Change Frame Rate", "Change", "Change frame rate", func() (edit.Timing, error) {
		if rate := doc.NewFrameRate(fps); rate.Valid() {
			return edit.Timing{Rate: rate}, nil
		}
		return edit.Timing{}, errors.New("the frame rate must be above 0")
	})
}

func askDeleteTime(e *editor) {
	f := form.New(e.shell)
	r := e.session.Range()
	if duration := e.document().Duration; r.Start == 0 && r.End == duration { // nobody means to cut it all
		r.Start = max(min(e.session.Frame(), duration-1), 0)
		r.End = min(r.Start+30, duration)
	}
	cut := rangeRows(e, f, r)
	f.Note(form.Fixed("The range is cut out of all tracks, and the gap closes. What is left plays as it did."))
	e.dialogs.AskWork("Delete Time", "Delete", f, func(finish func(error)) {
		from, to := cut.Start, cut.End
		timeEdit{e, "Delete time", "", func(ctx context.Context, d *doc.Document, _ edit.OnCollision) (*doc.Document, []edit.Deviation, error) {
			return edit.DeleteTimeContext(ctx, d, from, to)
		}}.run(edit.Refuse, finish)
	})
}

func askTiming(e *editor, f *form.Form, title, verb, step string, read func() (edit.Timing, error)) {
	keep := true
	get, set := form.Var(&keep)
	f.Wide(f.Check("Keep the motion, with more keys where it needs them", get, set))
	e.dialogs.AskWork(title, verb, f, func(finish func(error)) {
		timing, err := read()
		if err != nil {
			finish(err)
			return
		}
		advice := "Undo, and tick Keep the motion, to add the keys that keep it."
		timing.KeepMotion = keep
		if keep {
			advice = "The motion changes faster than the frame rate can represent; a higher frame rate keeps more of it."
		}
		timeEdit{e, step, advice, func(ctx context.Context, d *doc.Document, policy edit.OnCollision) (*doc.Document, []edit.Deviation, error) {
			return edit.ChangeTimingContext(ctx, d, timing, policy)
		}}.run(edit.Refuse, finish)
	})
}

// timeEdit is an edit of all the sequence, which may take long and may leave some motion changed.
type timeEdit struct {
	e            *editor
	step, advice string
	change       func(ctx context.Context, d *doc.Document, policy edit.OnCollision) (*doc.Document, []edit.Deviation, error)
}

func (t timeEdit) run(policy edit.OnCollision, finish func(error)) {
	s := t.e.session
	before := s.Program()
	var after *engine.Program
	var drifts []edit.Deviation
	t.e.dialogs.Compute(t.step, func(ctx context.Context) error {
		d, found, err := t.change(ctx, before.Document(), policy)
		if err != nil {
			return err
		}
		if !reflect.DeepEqual(d, before.Document()) {
			after = before.Update(d)
			after.Report() // or the window would wait for it
			drifts = found
		}
		return nil
	}, func(err error) {
		switch conflict := session.Replaceable(err); {
		case conflict != nil:
			finish(&session.ReplaceError{ConflictError: conflict, Replace: func() error {
				t.e.shell.Post(func() { t.run(edit.Replace, t.failed) })
				return nil
			}})
		case err != nil:
			finish(err)
		case s.Committed() != before.Document():
			finish(session.ErrChangedMeanwhile)
		case after == nil:
			finish(nil)
			t.e.SetStatus("The timing is as it was.")
		default:
			err := s.Adopt(t.step, after)
			if finish(err); err == nil {
				t.report(after.Document().CountKeyframes()-before.Document().CountKeyframes(), drifts)
			}
		}
	})
}

func (t timeEdit) failed(err error) {
	if err != nil {
		t.e.dialogs.Report(err)
	}
}

func (t timeEdit) report(keysAdded int, drifts []edit.Deviation) {
	status := fmt.Sprintf("%s: the sequence lasts %s", t.step, words.Count(t.e.document().Duration, "frame"))
	if keysAdded > 0 {
		status += ", with " + words.Count(keysAdded, "more key")
	} else if keysAdded < 0 {
		status += ", with " + words.Count(-keysAdded, "key") + " fewer"
	}
	t.e.SetStatus(status + ".")
	if len(drifts) == 0 {
		return
	}
	const most = 8
	var lines []string
	for _, drift := range drifts[:min(len(drifts), most)] {
		lines = append(lines, "• "+words.Deviation(t.e.document(), drift))
	}
	if len(drifts) > most {
		lines = append(lines, fmt.Sprintf("• The motion of %d more has changed.", len(drifts)-most))
	}
	if slices.ContainsFunc(drifts, func(d edit.Deviation) bool { return d.TrackID != "" }) {
		lines = append(lines, "", t.advice)
	}
	t.e.dialogs.Tell("Some motion has changed", strings.Join(lines, "\n"))
}

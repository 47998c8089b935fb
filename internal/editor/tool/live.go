package tool

import (
	"cmp"
	"context"
	"slices"
	"time"

	"cueline/internal/editor/session"
	"cueline/internal/sys/parallel"
)

// Host is what an open tool needs of a window.
type Host struct {
	// Go runs a function on another goroutine, and Post on the session's.
	Go, Post func(func())
	// Await runs a job on another goroutine while the user can only wait or cancel, and then done on the session's.
	Await func(title string, job func(ctx context.Context) error, done func(err error))
	// Report is told why Apply is refused. A *session.ReplaceError asks for the user's consent.
	Report func(error)
	// Changed is called when the tool has another Status, and Closed once, with a sentence on how it ended.
	Changed func()
	Closed  func(status string)
}

// Live is an open tool. It belongs to the session's goroutine, and closes when the session's trial ends.
type Live struct {
	Tool
	session *session.Session
	trial   *session.Trial
	host    Host
	values  []float64
	// pending is the job for the latest values until its outcome shows, and else nil.
	pending *job
	shown   outcome
	// applying tells an Apply that changes nothing from a Cancel.
	applying bool
}

// Open applies any tool that is open, and starts on this one's result.
func Open(s *session.Session, t Tool, host Host) *Live {
	l := &Live{Tool: t, session: s, host: host}
	for _, p := range t.Parameters {
		l.values = append(l.values, p.Start)
	}
	l.trial = s.BeginTrial(t.Step, l.ended)
	l.update()
	return l
}

func (l *Live) isOpen() bool { return l.session.Trial() == l.trial }

// Value returns parameter i.
func (l *Live) Value(i int) float64 { return l.values[i] }

// Set changes parameter i. It refuses only a value that the parameter cannot have: the tool's own refusal is its Status.
func (l *Live) Set(i int, value float64) error {
	err := l.Parameters[i].Check(value)
	if err == nil && value != l.values[i] && l.isOpen() {
		l.values[i] = value
		l.update()
	}
	return err
}

// Press runs one of the tool's buttons.
func (l *Live) Press(b Button) {
	for i, p := range l.Parameters {
		l.values[i] = p.limited(b.Change(l.values[i]))
	}
	l.update()
}

// update starts on the result for the latest values, once the job before has given up.
func (l *Live) update() {
	earlier, j := l.pending, &job{done: make(chan struct{})}
	ctx, cancel := context.WithCancel(parallel.WithProgress(context.Background(), func(fraction float64) {
		if percent := int32(100 * fraction); j.percent.Swap(percent) != percent {
			l.host.Post(l.host.Changed)
		}
	}))
	j.cancel, l.pending = cancel, j
	if earlier != nil {
		earlier.cancel()
	}
	start, values := l.trial.Origin(), slices.Clone(l.values)
	l.host.Go(func() {
		if earlier != nil {
			<-earlier.done
		}
		j.outcome = compute(ctx, l.Tool, start, values)
		close(j.done)
		l.host.Post(func() { l.show(j) })
	})
	if earlier == nil { // a quick result shows with its value, so that a slider never outruns its curves
		const atOnce = 40 * time.Millisecond
		select {
		case <-j.done:
			l.show(j)
		case <-time.After(atOnce):
		}
	}
	l.host.Changed()
}

// show shows the outcome of a job that is done, unless it is stale.
func (l *Live) show(j *job) {
	if j != l.pending {
		return
	}
	j.cancel()
	l.pending, l.shown = nil, j.outcome
	l.shown.refusal = cmp.Or(l.trial.Show(l.shown.program, l.shown.Keys), l.shown.refusal)
	l.host.Changed()
}

// Apply closes the tool, and makes the result for the latest values one undo step. If that is refused, the tool stays open.
func (l *Live) Apply() {
	keep := func() error {
		if l.isOpen() {
			l.applying = true
			l.session.KeepTrial()
		}
		return nil
	}
	switch j := l.pending; {
	case !l.isOpen():
	case j != nil:
		l.host.Await(l.Name, j.wait, func(err error) {
			if err != nil {
				l.Cancel()
				return
			}
			l.show(j)
			l.Apply()
		})
	case l.shown.refusal != nil:
		l.host.Report(l.shown.refusal)
	case l.shown.conflict != nil:
		l.host.Report(&session.ReplaceError{ConflictError: l.shown.conflict, Replace: keep})
	default:
		_ = keep() // it cannot fail
	}
}

// Cancel closes the tool, and leaves the document, the selection and the history as they were.
func (l *Live) Cancel() {
	if l.isOpen() {
		l.session.DropTrial()
	}
}

func (l *Live) ended(kept bool) {
	unfinished := l.pending != nil
	if unfinished {
		l.pending.cancel()
		l.pending = nil
	}
	switch {
	case kept && unfinished:
		l.host.Closed("Applied " + l.Name + " as it showed, since the result for the latest values was not ready.")
	case kept:
		l.host.Closed("Applied " + l.Name + " to " + l.summary())
	case l.applying:
		l.host.Closed("Nothing changed: " + l.NoChange + ".")
	default:
		l.host.Closed("Cancelled " + l.Name + ".")
	}
}

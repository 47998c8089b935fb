package session

import (
	"cmp"
	"context"
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// Worker runs a session's long work where it does not block the user. With none, the work runs at once.
type Worker interface {
	// Compute runs a job that changes nothing on another goroutine, and then done on the session's, which may be before it returns.
	Compute(title string, job func(ctx context.Context) error, done func(err error))
	// Report is given the error of work that outlasted the call which started it.
	Report(err error)
}

// ErrChangedMeanwhile is the refusal of a result that was made from an earlier document.
var ErrChangedMeanwhile = errors.New("the sequence changed meanwhile; try again")

// Compute runs a job that reads only what is immutable and, if that succeeds and the document is still the same, then.
// It returns the error of work that is over at once. Otherwise it returns nil, and the Worker is given any error.
func (s *Session) Compute(title string, job func(ctx context.Context) error, then func() error) (err error) {
	s.settle()
	if s.Worker == nil {
		if err := job(context.Background()); err != nil {
			return err
		}
		return then()
	}
	v, before, returned := s.Variant(), s.Committed(), false
	s.Worker.Compute(title, job, func(failure error) {
		if failure == nil {
			failure = s.showing(v, func() error { // the caller may have shown it only for the call
				if s.Committed() != before {
					return ErrChangedMeanwhile
				}
				return then()
			})
		}
		if !returned {
			err = failure
		} else if failure != nil {
			s.Worker.Report(failure)
		}
	})
	returned = true
	return err
}

// LongEdit is an Edit that runs off the session's goroutine, so it reads only what is immutable. It may stop when cancelled.
type LongEdit func(ctx context.Context) Edit

// Uninterrupted makes a LongEdit of an edit that runs to its end. After a cancel its result is dropped.
func Uninterrupted(e Edit) LongEdit { return func(context.Context) Edit { return e } }

// mostSteppedAtOnce is the most selected keys that a step of a field changes on the session's goroutine.
const mostSteppedAtOnce = 50_000

// ApplyLong is Apply by way of Compute. Then, if not nil, is called once the step is made.
func (s *Session) ApplyLong(label string, e LongEdit, then func()) error {
	if s.adjusting == nil || !s.adjusting.previewing() && s.selection.Keys.Len() > mostSteppedAtOnce {
		return s.applyLong(label, e, edit.Refuse, then)
	}
	err := s.Apply(label, e(context.Background())) // a run of changes previews and merges only what is applied at once
	if err == nil && then != nil {
		then()
	}
	return err
}

func (s *Session) applyLong(label string, e LongEdit, policy edit.OnCollision, then func()) error {
	s.settle()
	start, v := s.program, s.Variant()
	var result *engine.Program
	var keys doc.KeySet
	return s.Compute(label, func(ctx context.Context) error {
		d, made, err := e(ctx)(start.Document(), policy)
		if conflict := Replaceable(err); conflict != nil && policy == edit.Refuse {
			return &ReplaceError{conflict, func() error {
				return s.showing(v, func() error { return s.applyLong(label, e, edit.Replace, then) })
			}}
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		result, keys = start.Update(changedFrom(start.Document(), d)), made
		if ctx.Err() == nil {
			result.Report() // or the window would wait for it
		}
		return ctx.Err()
	}, func() error {
		s.program = result
		err := s.commit(label, result.Document(), keys)
		if err == nil && then != nil {
			then()
		}
		return err
	})
}

// Package review checks the open document in the background: the variant that shows, and on request every other.
// A Review belongs to the session's goroutine. Its work sees only immutable documents, and posts back what it finds.
package review

import (
	"context"
	"reflect"
	"time"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// Host is what a Review needs of its window.
type Host struct {
	// Post runs a function on the session's goroutine.
	Post func(func())
	// Models returns models that are waited for, and a number that changes when any of them does.
	Models func() (models pose.Models, version uint64)
	// Changed is called when findings have arrived or gone out of date.
	Changed func()
}

// Review holds the findings of a session's document.
type Review struct {
	// Delay is how long the document must rest before it is checked.
	Delay time.Duration

	session *session.Session
	host    Host
	inputs  inputs
	source  variant.Source
	// version counts the inputs. A result is current only if it has this one.
	version int
	// checker is nil if refusal says why there can be none.
	checker *check.Checker
	refusal error

	shown shown
	every every
	// picked is the fault that is marked on the stage.
	picked check.Identity

	dragging, closed bool
	// cancel ends the work that is under way or waiting. It is nil if there is none.
	cancel context.CancelFunc
}

// inputs is all that findings depend on, but for sounds and translations.
type inputs struct {
	document *doc.Document
	project  *project.Project
	path     string
	models   uint64
}

// shown is the variant on the stage.
type shown struct {
	variant  variant.Variant
	document *doc.Document
	version  int
	findings []check.Finding
	err      error
}

// New returns the Review of a session. Nothing is checked before Update.
func New(s *session.Session, host Host) *Review {
	return &Review{Delay: 250 * time.Millisecond, session: s, host: host}
}

// Update follows a change of the session, or of its models.
func (r *Review) Update(c session.Change) {
	if c&(session.Edited|session.Settled) == 0 {
		return
	}
	if r.Paused() {
		r.stop()
		return
	}
	s := r.session
	if c&session.Opened != 0 {
		r.shown, r.picked, r.every = shown{}, check.Identity{}, every{on: r.every.on}
	}
	_, models := r.host.Models()
	if r.inputs.project != s.Project() && reflect.DeepEqual(r.inputs.project, s.Project()) { // it was only read again
		r.inputs.project = s.Project()
	}
	switched := !s.Variant().Equal(r.shown.variant)
	switch {
	case r.inputs != inputs{s.Authored(), s.Project(), s.Source().Path, models}, !switched && s.Committed() != r.shown.document:
		r.Outdate()
	case switched:
		r.stop()
		r.followVariant()
		r.start(0)
		r.host.Changed()
	default:
		r.start(r.Delay)
	}
}

// Outdate has everything checked again, as when a sound has changed.
func (r *Review) Outdate() {
	r.stop()
	r.source = r.session.Source()
	r.inputs = inputs{document: r.source.Document, project: r.source.Project, path: r.source.Path}
	r.source.Models, r.inputs.models = r.host.Models()
	r.source.Compiled = r.session.Program()
	r.version++
	r.checker, r.refusal = check.New(r.source)
	r.listCells()
	r.followVariant()
	r.start(r.Delay)
	r.host.Changed()
}

func (r *Review) followVariant() {
	if v := r.session.Variant(); !v.Equal(r.shown.variant) {
		r.shown = shown{variant: v}
	}
	r.shown.document = r.session.Committed()
}

// SetDragging stops the work for as long as a drag lasts.
func (r *Review) SetDragging(dragging bool) {
	r.dragging = dragging
	r.Update(session.Settled)
}

// Paused reports whether a drag or a preview keeps the check from running.
func (r *Review) Paused() bool { return r.dragging || r.closed || r.session.BeforeGesture() != nil }

// Busy reports whether work is under way, or waits for its Delay.
func (r *Review) Busy() bool { return r.cancel != nil }

// Close ends the work for good.
func (r *Review) Close() {
	r.closed = true
	r.stop()
}

// Source returns what is checked, with Models that wait, and a number that changes whenever that does.
func (r *Review) Source() (source variant.Source, version int) { return r.source, r.version }

// isCurrent reports whether a result is of the document that shows, which a preview is not.
func (r *Review) isCurrent(version int) bool {
	return version == r.version && r.session.BeforeGesture() == nil && r.session.Authored() == r.source.Document
}

// Findings returns those of the variant that shows, less the waived ones. There are none while it is still to be checked.
func (r *Review) Findings() []check.Finding {
	if !r.isCurrent(r.shown.version) {
		return nil
	}
	return unwaived(r.shown.findings)
}

func unwaived(findings []check.Finding) (open []check.Finding) {
	for _, f := range findings {
		if !f.Waived {
			open = append(open, f)
		}
	}
	return open
}

// GoTo shows a finding's variant on its worst frame, and picks it.
func (r *Review) GoTo(f *check.Finding) error {
	s := r.session
	if !f.Variant.Equal(s.Variant()) {
		if err := s.SetVariant(f.Variant); err != nil {
			return err
		}
	}
	r.picked = f.Identity
	s.Transport().Pause()
	s.Transport().SeekEdit(float64(f.Frame))
	return nil
}

// Picked returns the finding that was gone to last, for as long as the variant that shows has it.
func (r *Review) Picked() *check.Finding {
	for _, f := range r.Findings() {
		if f.Identity == r.picked {
			return &f
		}
	}
	return nil
}

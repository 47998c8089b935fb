package review

import (
	"context"
	"errors"
	"slices"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/editor/session"
)

// Entry is a line of the list of faults. It has a Fault, or else an Err that says why some variants were not checked.
type Entry struct {
	Fault *check.Fault
	Err   error
	// Current is false for one of an earlier document, which is listed only so that the list holds still until the next check.
	Current bool
}

// Entries lists the faults of the variant that shows. While every variant is checked, it lists theirs, grouped.
func (r *Review) Entries() (entries []Entry) {
	if r.refusal != nil {
		return []Entry{{Err: r.refusal, Current: true}}
	}
	grouped := map[check.Identity]bool{}
	failed := map[string]bool{}
	shownIsCurrent := r.isCurrent(r.shown.version)
	if e := &r.every; e.on && e.result != nil {
		current := r.isCurrent(e.version)
		for _, failure := range e.result.Failures {
			entries, failed[failure.Cause.Error()] = append(entries, Entry{Err: failure, Current: current}), current
		}
		for _, f := range e.result.Faults {
			entries, grouped[f.Worst.Identity] = append(entries, Entry{Fault: f, Current: current}), true
		}
	}
	if err := r.shown.err; err != nil && shownIsCurrent && !failed[err.Error()] {
		entries = append(entries, Entry{Err: err, Current: true})
	}
	for _, f := range unwaived(r.shown.findings) {
		if !grouped[f.Identity] {
			entries = append(entries, Entry{Fault: r.checker.FaultOf(&f), Current: shownIsCurrent})
		}
	}
	return entries
}

// FaultOf returns a current finding with all the variants that are known to have it.
func (r *Review) FaultOf(f *check.Finding) *check.Fault {
	if e := &r.every; e.on && e.result != nil && r.isCurrent(e.version) {
		if i := slices.IndexFunc(e.result.Faults, func(fault *check.Fault) bool { return fault.Worst.Identity == f.Identity }); i >= 0 {
			return e.result.Faults[i]
		}
	}
	return r.checker.FaultOf(f)
}

// ErrOutdated is the refusal of a fix or a waiver that was made for an earlier document.
var ErrOutdated = errors.New("the sequence has changed since that was found; wait for the check, and try again")

// Remedies are the ways to deal with one current fault.
type Remedies struct {
	Fault *check.Fault
	// Fixes is filled by Find.
	Fixes []check.Fix

	session *session.Session
	checker *check.Checker
}

// Remedies returns those of a current fault.
func (r *Review) Remedies(f *check.Fault) *Remedies {
	return &Remedies{Fault: f, session: r.session, checker: r.checker}
}

// Find tries the fixes on the fault's worst variant. It may run on any goroutine.
func (m *Remedies) Find(ctx context.Context) (err error) {
	m.Fixes, err = m.checker.Fixes(ctx, &m.Fault.Worst)
	return err
}

// Apply makes a fix, as one undo step.
func (m *Remedies) Apply(fix check.Fix) error { return m.replace(fix.Label, fix.Document) }

// Waiver returns the one that Waive would add.
func (m *Remedies) Waiver() doc.Waiver { return m.checker.Waiver(m.Fault) }

// Waive accepts the fault at its present amount, as one undo step.
func (m *Remedies) Waive(reason string) error {
	d, err := m.checker.Waive(m.Fault, reason)
	if err != nil {
		return err
	}
	return m.replace("Waive finding", d)
}

func (m *Remedies) replace(label string, d *doc.Document) error {
	if m.session.Authored() != m.checker.Source().Document {
		return ErrOutdated
	}
	return m.session.ChangeAuthored(label, func(*doc.Document) (*doc.Document, error) { return d, nil })
}

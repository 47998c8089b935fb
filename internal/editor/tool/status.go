package tool

import (
	"fmt"
	"strings"

	"cueline/internal/view/words"
)

// State is how an open tool stands.
type State uint8

// The states.
const (
	// Ready has a result that Apply takes.
	Ready State = iota
	// Unchanged has a result that is the document as it was.
	Unchanged
	// Working still shows the result of earlier values.
	Working
	// Replacing has a result that deletes keys in the way, which Apply asks about.
	Replacing
	// Refused shows the document as it was.
	Refused
)

// Status returns the tool's state, and its result or the reason for none in a sentence or two.
func (l *Live) Status() (State, string) {
	switch {
	case l.pending != nil && l.pending.percent.Load() > 0:
		return Working, fmt.Sprintf("Working on %s: %d%%", l.Subject, l.pending.percent.Load())
	case l.pending != nil:
		return Working, "Working on " + l.Subject + "…"
	case l.shown.refusal != nil:
		return Refused, words.Sentence(l.shown.refusal.Error())
	case l.shown.Document == nil:
		return Unchanged, "No change: " + l.NoChange + "."
	case l.shown.conflict != nil:
		return Replacing, "On " + l.summary()
	default:
		return Ready, "On " + l.summary()
	}
}

// summary names the subject, and says what the result does to it.
func (l *Live) summary() string {
	parts := []string{l.Subject + "."}
	before, after := l.trial.Origin().Document().CountKeyframes(), l.shown.program.Document().CountKeyframes()
	if conflict := l.shown.conflict; conflict != nil {
		parts = append(parts, "This replaces "+words.Count(len(conflict.Collisions), "key")+" in the way.")
	} else if before != after {
		parts = append(parts, fmt.Sprintf("From %s to %s in all.", words.Grouped(before), words.Count(after, "key")))
	}
	return strings.TrimSpace(strings.Join(append(parts, l.shown.Note), " "))
}

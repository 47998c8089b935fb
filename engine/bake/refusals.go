package bake

import (
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
	"cueline/internal/export/flatten"
	"cueline/internal/model/fit"
	evaluator "cueline/internal/pose"
)

// MaxOversample is the most ticks that an export has in a frame.
const MaxOversample = fit.FinestTicks

// ErrOversample is the answer to an oversampling that means nothing.
var ErrOversample = fmt.Errorf("the oversampling must be a whole number from 1 to %d", MaxOversample)

// ErrNothingToExport is the refusal of a scene that gives no track, which a runtime would refuse in turn.
var ErrNothingToExport = errors.New("nothing in the sequence gives the game a track to play; add a track, a clip or a rig")

// InvalidError is the refusal to export a sequence with errors.
type InvalidError struct{ Report *engine.Report }

// Error counts the errors, and gives the first.
func (e *InvalidError) Error() string {
	for issue := range e.Report.All() {
		if issue.Severity() == engine.SeverityError {
			return fmt.Sprintf("a sequence with errors cannot be exported; the first of %d: %s", e.Report.Errors(), issue.Message)
		}
	}
	return "a sequence with errors cannot be exported"
}

// MissingError is the refusal to export a scene in which a binding's place depends on what is not there.
type MissingError struct{ engine.Issue }

// Error names what is missing.
func (e *MissingError) Error() string {
	return "the export would put a binding in the wrong place. " + e.Message
}

// RefusedError is the refusal of a valid sequence that would not play as the editor shows it.
type RefusedError struct{ Cause error }

func (e *RefusedError) Error() string { return e.Cause.Error() }

func (e *RefusedError) Unwrap() error { return e.Cause }

// refusal returns the refusal of a track that could not be fitted.
func refusal(t *doc.Track, failed *fit.SignalError) error {
	return &RefusedError{fmt.Errorf("%s, %w", flatten.Name(t), failed)}
}

// Check returns the refusal of a scene that cannot be exported in any format.
func Check(compiled *pose.Scene) error {
	scene := (*evaluator.Scene)(compiled)
	if report := scene.Program().Report(); !report.Valid() {
		return &InvalidError{report}
	}
	blockers := scene.Blockers()
	switch {
	case blockers == nil:
		return nil
	case blockers[0].Type == engine.UnsettledConflict:
		return &RefusedError{errors.New("a merge conflict is not settled, so both sides would play. " + blockers[0].Message)}
	}
	return &MissingError{blockers[0]}
}

package variant

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cueline/engine"
	"cueline/internal/locale"
)

// lineProblem is why a line cannot be played in a language: the state of its translation, or another cause.
// One with no line is a fault of the PO file.
type lineProblem struct {
	line  locale.Line
	state locale.State
	cause error
}

func (p lineProblem) subject() string {
	return fmt.Sprintf("“%.60s” on frame %d", strings.Join(strings.Fields(p.line.Text), " "), p.line.Start)
}

// LanguageError is the refusal of a language in which some lines cannot be played.
type LanguageError struct {
	Code string
	// Lines has a text for each, which names it and the cause.
	Lines []string
	// Advice says what to do on the command line. It may be empty.
	Advice string
}

func (e *LanguageError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the lines are not ready in %s:\n  %s\n%s", e.Code, strings.Join(e.Lines, "\n  "), e.Advice))
}

func (t *translation) refusal() error {
	refusal := &LanguageError{Code: t.code}
	slices.SortStableFunc(t.problems, func(a, b lineProblem) int { return a.line.Start - b.line.Start })
	for _, p := range t.problems {
		text := fmt.Sprintf("%s (%s): %v", p.line.Context(), p.subject(), p.cause)
		if p.cause == nil {
			text = fmt.Sprintf("%s (%s) is %s", p.line.Context(), p.subject(), p.state)
			refusal.Advice = fmt.Sprintf("Update %s with cueline strings, then translate or review those lines in it.",
				locale.File(t.source.Project, t.code))
		}
		refusal.Lines = append(refusal.Lines, text)
	}
	return refusal
}

// Issues returns a warning for each line of a Draft that cannot be played in its language.
func (sh *Shown) Issues() (issues []engine.Issue) {
	if sh == nil || sh.translation == nil {
		return nil
	}
	code := sh.translation.code
	for _, p := range sh.translation.problems {
		issue := engine.Issue{Type: engine.ProjectProblem, SequenceID: sh.Document.ID, BindingID: p.line.BindingID}
		switch fault, ofFile := errors.AsType[*locale.Error](p.cause); {
		case ofFile:
			brief := locale.Error{Path: filepath.Base(fault.Path), Line: fault.Line, Cause: fault.Cause}
			issue.Message = brief.Error() + ". Correct it in a text editor."
		case p.cause != nil:
			issue.Message = fmt.Sprintf("%s in %s: %v.", p.subject(), code, p.cause)
		default:
			issue.Message = fmt.Sprintf("%s is %s in %s. Click here, and type its translation in the inspector.", p.subject(), p.state, code)
		}
		if i := sh.Document.TrackIndex(p.line.TextKey.Track); i >= 0 && p.line.Text != "" {
			if key := sh.Document.Tracks[i].Keys.Index(p.line.TextKey.Key); key >= 0 {
				issue.TrackID, issue.KeyframeID = p.line.TextKey.Track, p.line.TextKey.Key
				issue.Place = engine.Place{Part: engine.PartKey, Index: i, Key: key}
			}
		}
		issues = append(issues, issue)
	}
	return issues
}

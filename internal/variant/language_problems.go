package variant

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/engine"
	"cueline/internal/locale"
	"cueline/internal/sys/input"
)

// lineProblem is why a line cannot be played in a language: the state of its translation, or another cause.
// One with no line is a fault of the PO file.
type lineProblem struct {
	line  locale.Line
	state locale.State
	cause error
}

// describe names the line and what is wrong with it.
func (p lineProblem) describe(code string) string {
	const longest = 26 // a row of Problems has room for little
	text := []rune(strings.Join(strings.Fields(p.line.Text), " "))
	if len(text) > longest {
		text = append(text[:longest-1], '…')
	}
	subject := fmt.Sprintf("“%s” on frame %d", string(text), p.line.Start)
	if p.cause != nil {
		return fmt.Sprintf("%s: %v", subject, p.cause)
	}
	return fmt.Sprintf("%s is %s in %s", subject, p.state, code)
}

// RefusedLine is a line by its msgctxt, and a phrase that says why it cannot be played.
type RefusedLine struct{ Context, Cause string }

// LanguageError is the refusal of a language in which some lines cannot be played.
type LanguageError struct {
	Code  string
	Lines []RefusedLine
	// Advice says what to do on the command line. It may be empty.
	Advice string
}

func (e *LanguageError) Error() string {
	rows := []string{"the lines are not ready in " + e.Code + ":"}
	for _, l := range e.Lines {
		rows = append(rows, "  "+l.Context+": "+l.Cause)
	}
	return strings.TrimSpace(strings.Join(append(rows, e.Advice), "\n"))
}

func (t *translation) refusal() error {
	refusal := &LanguageError{Code: t.code}
	slices.SortStableFunc(t.problems, func(a, b lineProblem) int { return a.line.Start - b.line.Start })
	for _, p := range t.problems {
		if p.cause == nil {
			refusal.Advice = fmt.Sprintf("Update %s with cueline strings, then translate or review those lines in it.",
				locale.File(t.source.Project, t.code))
		}
		refusal.Lines = append(refusal.Lines, RefusedLine{p.line.Context(), p.describe(t.code)})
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
		switch fault, ofFile := errors.AsType[*input.Error](p.cause); {
		case ofFile:
			issue.Message = fault.Brief().Error() + ". Correct it in a text editor."
		case p.cause != nil:
			issue.Message = p.describe(code) + "."
		default:
			issue.Message = p.describe(code) + ". Click here, and translate it in the inspector."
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

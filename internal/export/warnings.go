package export

import (
	"fmt"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/project"
	"cueline/internal/project/names"
)

// Warning is a way in which the game may differ from the editor.
type Warning struct {
	// Type is for programs, and does not change. Where validation finds the same, it is the issue's.
	Type    engine.IssueType
	Message string
}

// The types of warning that only an export gives.
const (
	ToleranceExceeded engine.IssueType = "ToleranceExceeded"
	NamesNotChecked   engine.IssueType = "NamesNotChecked"
	OutdatedFileKept  engine.IssueType = "OutdatedFileKept"
)

// Note returns the warning as a line for people.
func (w Warning) Note() string { return "warning: " + w.Message }

// WarningsOf returns issues as warnings.
func WarningsOf(issues []engine.Issue) (warnings []Warning) {
	for _, issue := range issues {
		warnings = append(warnings, Warning{issue.Type, issue.Message})
	}
	return warnings
}

// nameWarnings lists the events, entities and properties that the project of the sequence at a path does not know.
func nameWarnings(d *doc.Document, path string) (warnings []Warning) {
	p, err := project.Find(path)
	if err != nil {
		return []Warning{{NamesNotChecked, fmt.Sprintf("Names were not checked against the project: %v.", err)}}
	}
	for _, finding := range names.Check(d, p) {
		warnings = append(warnings, Warning{finding.Type, finding.Message})
	}
	return warnings
}

// warn hands warnings to the request's Warn, or with none returns them as notes.
func (r Request) warn(warnings []Warning) (notes []string) {
	for _, warning := range warnings {
		if r.Warn != nil {
			r.Warn(warning)
		} else {
			notes = append(notes, warning.Note())
		}
	}
	return notes
}

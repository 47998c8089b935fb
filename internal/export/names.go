package export

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/project"
	"cueline/internal/project/names"
)

// nameWarnings lists the events, entities and properties that the project of the sequence at a path does not know.
func nameWarnings(d *doc.Document, path string) (warnings []string) {
	p, err := project.Find(path)
	if err != nil {
		return []string{fmt.Sprintf("Names were not checked against the project: %v.", err)}
	}
	for _, finding := range names.Check(d, p) {
		warnings = append(warnings, finding.Message)
	}
	return warnings
}

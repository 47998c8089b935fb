package variant

import (
	"errors"
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/override"
	"cueline/internal/sys/input"
)

// Issues returns warnings about the project, and about overrides for characters that its roster lacks.
func (s Source) Issues() (issues []engine.Issue) {
	if s.Project == nil {
		return nil
	}
	warn := func(bindingID, message string) {
		issues = append(issues, engine.Issue{Type: engine.ProjectProblem, Message: message, SequenceID: s.Document.ID, BindingID: bindingID})
	}
	for _, warning := range s.Project.Warnings() {
		warn("", Brief(warning))
	}
	for _, e := range override.All(s.Document) {
		if s.Project.Character(e.CharacterID) == nil {
			warn(e.Item.BindingID, fmt.Sprintf("%s has an override for %q, who is not in the roster. Remove it, or add that character.",
				doc.BindingLabel(e.Item.BindingID)+" "+e.Name, e.CharacterID))
		}
	}
	return issues
}

// Brief returns an error as the message of an issue, which has no room for the project's folder.
func Brief(err error) string {
	if fault := (*input.Error)(nil); errors.As(err, &fault) {
		err = fault.Brief()
	}
	if strings.HasSuffix(err.Error(), "?") {
		return err.Error()
	}
	return err.Error() + "."
}

package cli

import (
	"cueline/engine"
	"cueline/internal/model/quickfix"
	"cueline/internal/project"
	"cueline/internal/project/names"
)

type fixCommand struct {
	inputFile
	outputFile
}

// Run writes its result even if errors are left, so that the repairs are kept.
func (c *fixCommand) Run(e *env) error {
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	d, done := quickfix.ApplyLossless(d)
	if err := e.saveAs(c.File, c.Output, d); err != nil {
		return err
	}
	for _, label := range done {
		e.report("fixed: %s.", label)
	}
	left := engine.Validate(d)
	p, _ := project.Find(c.File) // validate reports one that cannot be read
	for issue := range left.All() {
		if !names.Dismisses(p, d, issue) {
			e.report("left: %s: %s [%s]", issue.Severity(), issue.Message, issue.Type)
		}
	}
	if !left.Valid() {
		return errReported
	}
	return nil
}

package cli

import (
	"cueline/assets"
	"cueline/internal/project"
)

type schemaCommand struct {
	Project bool `help:"Print that of the project file."`
}

func (c schemaCommand) Run(e *env) error {
	schema := assets.Schema
	if c.Project {
		schema = project.Schema
	}
	_, err := e.stdout.Write(schema)
	return err
}

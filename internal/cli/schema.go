package cli

import "cueline/assets"

type schemaCommand struct{}

func (schemaCommand) Run(e *env) error {
	_, err := e.stdout.Write(assets.Schema)
	return err
}

package cli

import (
	"fmt"
	"strings"

	"cueline/assets"
)

type exampleCommand struct {
	Name string `arg:"" default:"council-intro" help:"Which example; council-intro by default."`
	List bool   `help:"Print the names of the examples instead."`
	outputFile
}

func (c *exampleCommand) Run(e *env) error {
	if c.List {
		_, err := fmt.Fprintln(e.stdout, strings.Join(assets.ExampleNames(), "\n"))
		return err
	}
	d, err := assets.Example(c.Name)
	if err != nil {
		return err
	}
	return e.save(c.Output, d)
}

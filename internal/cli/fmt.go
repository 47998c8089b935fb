package cli

type fmtCommand struct {
	inputFile
	outputFile
}

func (c *fmtCommand) Run(e *env) error {
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	return e.saveAs(c.File, c.Output, d)
}

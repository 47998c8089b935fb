package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/internal/export"
	"cueline/internal/export/variantset"
)

// allVariantsFlags are those of an export of every variant.
type allVariantsFlags struct {
	AllVariants bool   `help:"Export every variant that --cast, --[no-]mirror and --language leave into the folder OUT, with an index."`
	Format      string `placeholder:"EXTENSION" help:"The format of --all-variants, such as glb; by default json."`
}

// format returns the format that the flags and the output's name ask for.
func (c *exportCommand) format() (*export.Format, error) {
	switch {
	case !c.AllVariants && c.Format != "":
		return nil, errors.New("--format is for --all-variants; one export takes its format from the extension of OUT")
	case !c.AllVariants:
		return export.FormatOf(c.Output)
	case c.Output == standardStream || c.Output == "":
		return nil, errors.New("--all-variants writes many files, so it needs -o FOLDER")
	case c.Bind != nil:
		return nil, errors.New("--bind does not apply to --all-variants, whose entities come from the roster; leave it out")
	case c.Format != "" && !slices.Contains(variantset.Extensions(), c.extension()):
		known := strings.ReplaceAll(strings.Join(variantset.Extensions(), ", "), ".", "")
		return nil, fmt.Errorf("--format %q is no format; choose from %s", c.Format, known)
	}
	return export.FormatOf(c.extension())
}

func (f *allVariantsFlags) extension() string {
	if f.Format == "" {
		return ""
	}
	return "." + strings.ToLower(strings.TrimPrefix(f.Format, "."))
}

func (c *exportCommand) exportVariants(e *env) error {
	source, only, err := e.openVariants(c.File, &c.variantFlags)
	if err != nil {
		return err
	}
	settings, _ := c.settings(source.Document.Export) // as for one export
	set := variantset.Set{Source: source, Only: only, Settings: settings, Extension: c.extension()}
	ctx, done := e.progress("Exporting")
	written, err := set.Write(ctx, c.Output)
	done()
	if errors.As(err, new(*variantset.TooManyError)) {
		return refusal{fmt.Errorf("%s was not exported: %w, with --cast, --[no-]mirror or --language", c.File, err)}
	} else if refused := c.refused(e, err); refused != nil {
		return refused
	} else if err != nil {
		return err
	}
	for _, note := range written.Notes() {
		e.report("%s", note)
	}
	return nil
}

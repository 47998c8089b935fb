package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/merge"
	"cueline/internal/model/sources"
	"cueline/persistence"
)

type mergeCommand struct {
	Base   string `arg:"" help:"The sequence that both sides started from; an empty file if there is none."`
	Ours   string `arg:"" help:"Our version."`
	Theirs string `arg:"" help:"Their version."`
	Output string `short:"o" placeholder:"OUT" default:"-" help:"Write here rather than to standard output, with conflicts too. If an input cannot be read it is left untouched, except under git."`
	Path   string `placeholder:"PATH" help:"For git's driver line: the file's real path (%P), which messages then name."`
}

// conflictsShown keeps a clash of two captures from flooding the terminal.
const conflictsShown = 1000

// underGit also knows a driver line with no --path, by the names that git gives its temporary files.
func (c *mergeCommand) underGit() bool {
	return c.Path != "" || c.Output == c.Ours && strings.HasPrefix(filepath.Base(c.Ours), ".merge_file_")
}

func (c *mergeCommand) Run(e *env) error {
	base, baseErr := e.openOrEmpty(c.Base)
	ours, ourErr := e.open(c.Ours)
	theirs, theirErr := e.open(c.Theirs)
	if err := errors.Join(c.named("the base", baseErr), c.named("ours", ourErr), c.named("theirs", theirErr)); err != nil {
		if c.underGit() && e.ctx.Err() == nil {
			return errors.Join(err, c.leaveBothSides(e))
		}
		return err
	}
	return c.merge(e, base, ours, theirs)
}

// home returns the file that our side's relative paths start from. Version control hands over copies in a temporary
// folder, whose paths are right for the output already; none of the files that such a copy names is there.
func (c *mergeCommand) home(ours *doc.Document) string {
	found := func(f sources.File) bool {
		_, err := os.Stat(f.Path)
		return err == nil && !filepath.IsAbs(f.Name)
	}
	if !c.underGit() && slices.ContainsFunc(sources.Of(ours, c.Ours), found) {
		return c.Ours
	}
	return c.Output
}

// named puts the real path and the side in place of a temporary file's name.
func (c *mergeCommand) named(side string, err error) error {
	if refusal := (*persistence.ReadError)(nil); c.underGit() && errors.As(err, &refusal) {
		refusal.File = side
		if c.Path != "" {
			refusal.File = c.Path + " (" + side + ")"
		}
	}
	return err
}

// leaveBothSides writes both texts between git's markers. Git shows whatever is
// in the output, and ours alone would look like a merge that went well.
func (c *mergeCommand) leaveBothSides(e *env) error {
	err := e.writeSequence(c.Output, func(w io.Writer) error {
		for _, side := range [...]struct{ marker, path string }{{"<<<<<<< ours\n", c.Ours}, {"\n=======\n", c.Theirs}} {
			err := e.withInput(side.path, func(data io.ReaderAt, size int64) error {
				_, err := io.Copy(w, io.MultiReader(strings.NewReader(side.marker), io.NewSectionReader(data, 0, size)))
				return err
			})
			if err != nil {
				return err
			}
		}
		_, err := fmt.Fprint(w, "\n>>>>>>> theirs\n")
		return err
	})
	if err == nil {
		err = errors.New("nothing is merged: the file holds both sides whole, between conflict markers")
	}
	return err
}

func (c *mergeCommand) merge(e *env, base, ours, theirs *doc.Document) error {
	ctx, done := e.progress("Merging")
	result, err := merge.Documents(ctx, base, ours, theirs)
	done()
	if err != nil {
		return err
	}
	if err := e.saveAs(c.home(ours), c.Output, result.Document); err != nil || len(result.Conflicts) == 0 {
		return err
	}
	place, subject := "", "The merged sequence"
	if c.Path != "" {
		place, subject = c.Path+": ", c.Path
	}
	for _, conflict := range result.Conflicts[:min(len(result.Conflicts), conflictsShown)] {
		e.report("%sconflict: %s", place, conflict.Message)
	}
	if more := len(result.Conflicts) - conflictsShown; more > 0 {
		e.report("%sconflict: %d more are not shown", place, more)
	}
	e.report("%s holds both sides. Open it in Cueline, and settle each marker that starts with %q.", subject, merge.MarkerPrefix)
	return errReported
}

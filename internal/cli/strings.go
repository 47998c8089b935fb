package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"cueline/internal/locale"
	"cueline/internal/project"
)

type stringsCommand struct {
	Files  []string `arg:"" name:"file" help:"The sequences, folders of them, or - for standard input."`
	Output string   `short:"o" placeholder:"CODE.po" default:"-" help:"The PO file to write or update; by default a template is printed."`
}

func (c *stringsCommand) Run(e *env) error {
	paths, err := e.sequencePaths(c.Files)
	if err != nil {
		return err
	}
	scripts, err := e.scriptsOf(paths)
	if err != nil {
		return err
	}
	if !hasFolder(c.Output) {
		return e.write(c.Output, func(w io.Writer) error {
			_, err := w.Write(locale.Template(scripts...).Bytes())
			return err
		})
	}
	if err := e.guard.CheckTranslations(c.Output); err != nil {
		return err
	}
	catalog, err := locale.Edit(c.Output, func(catalog *locale.Catalog) error {
		catalog.Update(scripts...)
		return e.ctx.Err()
	})
	if err != nil {
		return err
	}
	e.report("%s: %s", c.Output, catalog.Count(scripts...))
	if filepath.Ext(c.Output) == ".po" && !isProjectLanguage(paths[0], c.Output) {
		e.report("note: --language reads locale/CODE.po beside %s, for each of its languages but the first; this file is none of those",
			project.FileName)
	}
	return nil
}

// scriptsOf reads the lines of sequences. It reports every file that cannot be read, and every repeated id.
func (e *env) scriptsOf(paths []string) (scripts []locale.Script, err error) {
	files, worst := map[string]string{}, statusDone
	read := func(path string) error {
		defer e.closeInputs()
		d, err := e.open(path)
		if err != nil {
			return err
		}
		script, err := locale.ScriptOf(d)
		if err != nil {
			return refusal{fmt.Errorf("%s: %w", path, err)}
		} else if earlier, repeated := files[d.ID]; repeated {
			return refusal{fmt.Errorf("%s: the sequence id %.200q is also that of %s; give one of them another", path, d.ID, earlier)}
		}
		files[d.ID], scripts = path, append(scripts, script)
		return nil
	}
	for _, path := range paths {
		if worst = max(worst, e.status(read(path))); e.ctx.Err() != nil {
			break
		}
	}
	if worst != statusDone {
		return nil, exitStatus(worst)
	}
	return scripts, nil
}

func isProjectLanguage(sequencePath, file string) bool {
	p, _ := project.Find(sequencePath)
	return slices.ContainsFunc(p.Translated(), func(code string) bool { return realPath(locale.File(p, code)) == realPath(file) })
}

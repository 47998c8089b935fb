package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cueline/internal/editor/session"
	"cueline/internal/locale"
	"cueline/internal/project"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func languageCommands(e *editor) []command.Command {
	s := e.session
	s.Listen(func(c session.Change) {
		if c&session.Settled == 0 {
			return
		}
		files := s.Source().LanguageFiles(s.Variant().Language)
		for _, code := range s.Project().Translated() { // the inspector shows them all
			files = append(files, locale.File(s.Project(), code))
		}
		e.project.translations.Follow(files)
	})
	return []command.Command{
		{ID: "language.add", Label: "Add Language…", Run: command.Do(func() { e.project.require(func() { askLanguage(e) }) })},
		{
			ID: "language.update", Label: "Update PO Files",
			Run:   command.Do(func() { updateTranslations(e, s.Project().Translated()...) }),
			Needs: need(func() bool { return len(s.Project().Translated()) > 0 }, errors.New("choose Cast > Add Language first")),
		},
	}
}

// askLanguage adds a language to the project, writes its PO file and shows it.
func askLanguage(e *editor) {
	s, f := e.session, form.New(e.shell)
	own, code := "en", ""
	field := f.Text(form.Var(&code))
	field.PlaceHolder = "A code, such as fr or pt-BR"
	f.Row("Language", field)
	if len(s.Project().Languages) == 0 {
		f.Row("Written in", f.Text(form.Var(&own)))
	}
	f.Note(form.Fixed("The lines go to a PO file in the project's locale folder. Translate them in the inspector, or in a PO editor."))
	e.dialogs.Ask("Add Language", "Add", f, func() error {
		code, own = strings.TrimSpace(code), strings.TrimSpace(own)
		if code == "" {
			return errors.New("type the language's code, such as fr")
		}
		err := e.project.edit(func(p *project.Project) error { return addLanguage(p, own, code) })
		if err != nil {
			return err
		}
		v := s.Variant()
		if v.Language, err = s.Source().FindLanguage(code); err != nil {
			return err
		}
		if err := s.SetVariant(v); err != nil {
			return err
		}
		e.shell.Post(func() { updateTranslations(e, v.Language) }) // once the dialog has cleared the status bar
		return nil
	})
}

func addLanguage(p *project.Project, own, code string) error {
	if len(p.Languages) == 0 {
		p.Languages = []string{own}
	}
	switch slices.IndexFunc(p.Languages, func(known string) bool { return locale.SameCode(known, code) }) {
	case 0:
		return fmt.Errorf("the sequences are written in %s; type the language to translate them into", p.Languages[0])
	case -1:
		p.Languages = append(p.Languages, code)
	}
	return nil
}

// updateTranslations does for the open sequence what cueline strings does. A cancel leaves each file whole, old or new.
func updateTranslations(e *editor, codes ...string) {
	d, p := e.session.Authored(), e.session.Project()
	var results []string
	e.dialogs.Work("Updating PO files", func(ctx context.Context) error {
		script, err := locale.ScriptOf(d)
		if err != nil {
			return err
		}
		for i, code := range codes {
			file := locale.File(p, code)
			catalog, err := locale.Edit(file, func(c *locale.Catalog) error {
				c.Update(script)
				return ctx.Err()
			})
			if err != nil {
				return err
			}
			results = append(results, fmt.Sprintf("locale/%s: %s.", filepath.Base(file), catalog.Count(script)))
			parallel.Report(ctx, float64(i+1)/float64(len(codes)))
		}
		return nil
	}, func(err error) {
		e.session.RefreshLanguage()
		if e.dialogs.Report(err); err == nil {
			e.SetStatus("Updated " + strings.Join(results, " "))
		}
	})
}

// languageIsReady reports whether the language that shows can leave the editor, and otherwise says why not.
func languageIsReady(e *editor) bool {
	const most = 5
	_, err := e.session.FinalProgram()
	if err == nil {
		return true
	}
	lines := []string{words.Sentence(err.Error())}
	if refusal, ok := errors.AsType[*variant.LanguageError](err); ok {
		lines = nil
		for _, line := range refusal.Lines[:min(len(refusal.Lines), most)] {
			lines = append(lines, "• "+look.Elided(line.Cause, 240)+".")
		}
		lines = append(lines, "", "Problems lists them all. Click one to go to its line.")
	}
	e.layout.lists.ShowProblems()
	e.dialogs.Tell("The lines are not ready in "+e.session.Variant().Language, strings.Join(lines, "\n"))
	return false
}

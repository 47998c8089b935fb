package workspace

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/library"
	"cueline/internal/editor/diskfile"
)

// consent is the unsaved document that the user agreed to lose, if any. It covers no later edit.
type consent struct{ toLose *doc.Document }

// safe reports whether the document may go.
func (w *Workspace) safe(c consent) bool {
	w.host.FinishEditing()
	return !w.session.Dirty() && !w.example.edited() || w.session.Authored() == c.toLose
}

// whenSafe runs next once no work would be lost by it, asking if need be.
func (w *Workspace) whenSafe(c consent, next func(consent)) {
	if w.safe(c) {
		next(c)
		return
	}
	shown := consent{w.session.Authored()}
	w.ask(Question{
		Topic: UnsavedChanges, Text: w.Title() + " has changes that are not saved.",
		Choices: []Choice{DontSave, Cancel, Save}, Default: Save,
	}, func(choice Choice) {
		switch choice {
		case DontSave:
			w.whenSafe(shown, next)
		case Save:
			w.save(func() { w.whenSafe(consent{}, next) })
		default:
		}
	})
}

// install is the one place where another document takes the session.
func (w *Workspace) install(p *engine.Program, f *file) {
	w.clearDialogs()
	w.use(f)
	w.unpackExample(p.Document(), f.path)
	if f.holds == p.Document() {
		w.session.Open(p)
	} else {
		w.session.Recover(p)
	}
}

// prepared does in the background what the first look at a large document would do in the window.
func prepared(d *doc.Document) *engine.Program {
	program := engine.Compile(d)
	program.Report()
	return program
}

// Replace starts on a small document with no file: session.Untitled for File ▸ New, or an example.
func (w *Workspace) Replace(d *doc.Document) {
	w.enqueue(func() {
		w.whenSafe(consent{}, func(consent) { w.install(engine.Compile(d), &file{holds: d}) })
	})
}

// Open opens a sequence, or imports a glTF or VRM file. If that fails, the open document stays as it was.
func (w *Workspace) Open(path string) {
	path = absolute(path)
	load := w.open
	if slices.Contains(library.Extensions, strings.ToLower(filepath.Ext(path))) {
		load = w.openGLTF
	}
	w.enqueue(func() { w.whenSafe(consent{}, func(c consent) { load(path, c) }) })
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func (w *Workspace) open(path string, c consent) {
	var program *engine.Program
	var stamp diskfile.Stamp
	w.work("Opening "+filepath.Base(path), func(ctx context.Context) error {
		d, read, err := diskfile.Open(ctx, path)
		if err == nil {
			program, stamp = prepared(d), read
		}
		return err
	}, func(err error) {
		switch {
		case err != nil:
			w.host.Notify(Notice{Kind: Failure, Title: "Cannot open " + filepath.Base(path), Cause: err})
		case w.safe(c):
			w.install(program, holding(path, program.Document(), stamp))
		default: // read anew, since the answer may be to save to this very file
			w.whenSafe(c, func(c consent) { w.open(path, c) })
		}
	})
}

// Quit calls the host's Quit once the work is saved or given up.
func (w *Workspace) Quit() {
	w.enqueue(func() {
		w.clearDialogs()
		w.whenSafe(consent{}, func(consent) {
			w.ended = true
			_ = w.autosave.Drop() // at worst the next start offers the work again
			w.host.Quit()
		})
	})
}

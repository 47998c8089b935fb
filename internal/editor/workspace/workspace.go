// Package workspace is the one owner of the open file: its path, its stamp, the
// base of a merge, the watcher, the autosave and the questions to ask. Everything
// that replaces the document goes through it, so that no work is lost unasked.
//
// It knows no window. One implements [Host], and then:
//
//	w := workspace.New(s, host, recovery.DefaultFolder())
//	defer w.Close()
//	w.Start(path) // once the window shows
//
// Menus call [Workspace.Replace], [Workspace.Open], [Workspace.Import], [Workspace.Save],
// [Workspace.SaveAs] and [Workspace.Quit]. Whenever the path changes the session's
// listeners hear session.Settled, and [Workspace.Path] and [Workspace.Title] are
// already new: that is the time for the window's title and its list of recent files.
//
// A Workspace belongs to the session's goroutine. It runs one job at a time, and
// commands and answers that come meanwhile wait their turn. Edits need not wait.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"cueline/internal/editor/diskfile"
	"cueline/internal/editor/recovery"
	"cueline/internal/editor/session"
)

// Workspace ties a session to its file.
type Workspace struct {
	session *session.Session
	host    Host
	file    *file
	watch   func(path string, known diskfile.Stamp, notify func(diskfile.Status, diskfile.Stamp)) (stop func())

	// example is nil unless the document is an example with a project, and has no file.
	example *exampleProject

	autosave       *recovery.Autosaver
	recoveryFolder string
	// orphans is the work from crashes that is still to be offered.
	orphans []recovery.Orphan

	// imported holds the glTF files that keys have been taken from.
	imported []string

	questions []*asked
	waiting   []func()
	// stepping says that a step is under way, and working that a job is.
	stepping, working, ended bool
	// firstExampleFault waits for Start, since the host can show nothing while New runs.
	firstExampleFault error
}

// New takes charge of a session whose document has no file, and autosaves it to recoveryFolder.
func New(s *session.Session, host Host, recoveryFolder string) *Workspace {
	w := &Workspace{session: s, host: host, file: &file{}, watch: watchDisk, recoveryFolder: recoveryFolder}
	w.autosave = recovery.Start(recoveryFolder, func(err error) {
		host.Post(func() { host.Notify(Notice{Kind: Failure, Title: "Your latest work has no recovery copy", Cause: err}) })
	})
	w.firstExampleFault = w.tryUnpackExample(s.Authored(), "")
	s.Listen(func(c session.Change) {
		if c&session.Settled != 0 && !w.ended {
			w.autosave.Update(recovery.State{Document: s.Applied(), Path: w.file.path, Stamp: w.file.stamp, Base: w.file.base, Dirty: s.Dirty()})
		}
	})
	return w
}

// Start opens or imports the file at path, if one is given, and then offers any work that a crash left.
func (w *Workspace) Start(path string) {
	if path != "" {
		w.Open(path)
	} else {
		w.reportExample(w.firstExampleFault)
	}
	w.findWork(func() {})
}

// Path returns the absolute path of the document's file; empty if it has none.
func (w *Workspace) Path() string { return w.file.path }

// Imported returns the glTF files whose keys have been imported since the editor started.
func (w *Workspace) Imported() []string { return w.imported }

// Title returns the name of the document for people.
func (w *Workspace) Title() string {
	if w.file.path != "" {
		return filepath.Base(w.file.path)
	}
	return cmp.Or(w.session.Document().Name, "Untitled")
}

// FileName suggests a name, with that ending, for a file made from the document.
func (w *Workspace) FileName(ending string) string {
	const mostLetters = 80
	name := []rune(w.Title())
	if w.file.path != "" {
		name = []rune(stem(w.file.path))
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || r < ' ' {
			return '-'
		}
		return r
	}, string(name[:min(len(name), mostLetters)])) + ending
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Flush brings the autosaved copy up to date, for a signal or a panic. Any goroutine may call it.
func (w *Workspace) Flush() error { return w.autosave.Flush() }

// Close stops watching and autosaving. Unsaved work is offered at the next start, unless Quit dropped it.
func (w *Workspace) Close() error {
	w.ended = true
	w.file.release()
	w.dropExample()
	return w.autosave.Close()
}

// enqueue runs a step once no other step or job is under way.
func (w *Workspace) enqueue(step func()) {
	w.waiting = append(w.waiting, step)
	w.advance()
}

func (w *Workspace) advance() {
	if w.stepping {
		return
	}
	w.stepping = true
	defer func() { w.stepping = false }()
	for !w.working && !w.ended {
		switch {
		case len(w.waiting) > 0:
			step := w.waiting[0]
			w.waiting = w.waiting[1:]
			step()
		case len(w.questions) > 0: // what the user did not ask for never covers another question
			return
		case w.file.unanswered:
			w.askAboutDisk(KeepMine, w.keepMine)
		case len(w.orphans) > 0:
			w.offer(w.orphans[0])
		default:
			return
		}
	}
}

// work runs a job in the background and then, unless it was cancelled, done ahead of the steps that wait.
func (w *Workspace) work(title string, job func(ctx context.Context) error, done func(err error)) {
	w.working = true
	w.host.Work(title, func(ctx context.Context) error {
		defer func() {
			if failure := recover(); failure != nil {
				_ = w.Flush() // the program is about to end
				panic(failure)
			}
		}()
		return job(ctx)
	}, func(err error) {
		finish := func() { done(err) }
		if errors.Is(err, context.Canceled) {
			finish = func() { w.host.Notify(Notice{Kind: Status, Text: "Cancelled."}) }
		}
		w.working = false
		w.waiting = append([]func(){finish}, w.waiting...)
		w.advance()
	})
}

// attempt is work that tells the user if it fails, and calls done only if it does not.
func (w *Workspace) attempt(title string, job func(ctx context.Context) error, done func()) {
	w.work(title, job, func(err error) {
		if err != nil {
			w.host.Notify(Notice{Kind: Failure, Title: title + " failed", Cause: err})
		} else {
			done()
		}
	})
}

package workspace

import (
	"context"
	"fmt"
	"path/filepath"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/diskfile"
	"cueline/internal/model/merge"
)

// file is what the editor knows of the document's file. Each agreement with the
// disk makes a new one, which outdates all that was noticed or asked about the last.
type file struct {
	path  string
	stamp diskfile.Stamp
	// holds is the document that stamp represents, if known: the one that needs no saving.
	holds *doc.Document
	// base is where a merge starts from.
	base *doc.Document

	stopWatching func()
	// seen is the latest content noticed on disk, and unanswered says that the user is still to decide about it.
	seen       diskfile.Stamp
	unanswered bool
}

func holding(path string, d *doc.Document, stamp diskfile.Stamp) *file {
	return &file{path: path, stamp: stamp, holds: d, base: d}
}

func (f *file) release() {
	if f.stopWatching != nil {
		f.stopWatching()
	}
}

func watchDisk(path string, known diskfile.Stamp, notify func(diskfile.Status, diskfile.Stamp)) func() {
	return diskfile.Watch(path, known, notify).Close
}

// use makes f the document's file.
func (w *Workspace) use(f *file) {
	w.file.release()
	w.withdraw(ChangedOnDisk)
	w.file, f.seen = f, f.stamp
	if f.path == "" {
		return
	}
	f.stopWatching = w.watch(f.path, f.stamp, func(status diskfile.Status, now diskfile.Stamp) {
		w.host.Post(func() {
			w.enqueue(func() {
				if w.file == f && now != f.seen {
					w.notice(status, now)
				}
			})
		})
	})
}

func (w *Workspace) markSaved(d *doc.Document) { w.session.MarkSaved(d) }

func (w *Workspace) notice(status diskfile.Status, now diskfile.Stamp) {
	w.withdraw(ChangedOnDisk)
	w.file.seen, w.file.unanswered = now, status == diskfile.Changed
	switch status {
	case diskfile.Changed: // asked about once no other question is open
	case diskfile.Deleted:
		w.markSaved(nil)
		w.host.Notify(Notice{Kind: Warning, Text: filepath.Base(w.file.path) + " is no longer on disk. Save writes it again."})
	case diskfile.Unchanged:
		w.markSaved(w.file.holds)
	}
}

// askAboutDisk offers to reload, merge or keep. Only keep lets a save overwrite the other change.
func (w *Workspace) askAboutDisk(keep Choice, kept func()) {
	w.host.FinishEditing()
	q := Question{Topic: ChangedOnDisk, Text: "Another program has changed " + w.file.path + ".",
		Choices: []Choice{keep, Reload, Merge}, Default: Reload}
	if w.session.Dirty() {
		q.Text += "\nYou have unsaved changes too. Merging keeps both; reloading can be undone."
		q.Default = Merge
	}
	shown := w.session.Authored()
	w.ask(q, func(choice Choice) {
		w.file.unanswered = false
		switch choice {
		case keep:
			kept()
		case Reload:
			w.takeFromDisk(Reload, shown)
		case Merge:
			w.takeFromDisk(Merge, w.session.Authored())
		default:
		}
	})
}

// keepMine reads the version that the user turned down, so that a later merge brings in only what came after it.
func (w *Workspace) keepMine() {
	old := *w.file
	var theirs *doc.Document
	var stamp diskfile.Stamp
	w.work("Reading "+filepath.Base(old.path), func(ctx context.Context) (err error) {
		theirs, stamp, err = diskfile.Open(ctx, old.path)
		return err
	}, func(err error) {
		if err == nil && stamp == old.seen {
			w.use(holding(old.path, theirs, stamp))
		} else { // it is no sequence, or is gone already, and the old base is the best there is
			w.use(&file{path: old.path, stamp: old.seen, base: old.base})
		}
		w.markSaved(nil)
	})
}

// takeFromDisk reloads or merges as one step of the history, so that nothing is lost either way.
func (w *Workspace) takeFromDisk(how Choice, ours *doc.Document) {
	path, base := w.file.path, w.file.base
	var theirs *doc.Document
	var stamp diskfile.Stamp
	var result merge.Result
	var program *engine.Program
	w.attempt(string(how), func(ctx context.Context) (err error) {
		theirs, stamp, err = diskfile.Open(ctx, path)
		result.Document = theirs
		if err == nil && how == Merge && ours != base {
			result, err = merge.Documents(ctx, base, ours, theirs)
		}
		if err == nil {
			program = prepared(result.Document)
		}
		return err
	}, func() {
		w.host.FinishEditing()
		if w.session.Authored() != ours { // the answer did not cover this edit
			w.file.unanswered = true
			return
		}
		w.clearDialogs()
		w.use(holding(path, theirs, stamp))
		w.session.AdoptAuthored(string(how), program)
		w.markSaved(theirs)
		if n := len(result.Conflicts); n > 0 {
			title := fmt.Sprintf("Merged, with %d conflict", n)
			if n > 1 {
				title += "s"
			}
			w.host.Notify(Notice{Kind: Conflicts, Title: title,
				Text: "Both sides' work is kept. The problems panel lists each conflict, and a marker shows its place."})
		}
	})
}

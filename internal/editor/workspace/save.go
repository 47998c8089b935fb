package workspace

import (
	"context"
	"errors"
	"path/filepath"

	"cueline/doc"
	"cueline/internal/editor/diskfile"
	"cueline/internal/project"
)

// Save writes what is on screen to the document's file, and asks for one if it has none.
func (w *Workspace) Save() { w.enqueue(func() { w.save(func() {}) }) }

// SaveThen is Save that goes on to more, if the file is written.
func (w *Workspace) SaveThen(more func()) { w.enqueue(func() { w.save(more) }) }

// SaveAs asks for a file, writes what is on screen to it, and makes it the document's file.
// Relative paths follow to the new folder, in every state of the history.
func (w *Workspace) SaveAs() { w.enqueue(func() { w.saveAs(func() {}) }) }

// save calls after only if the file was written. If not, the document stays open and dirty.
func (w *Workspace) save(after func()) {
	if w.file.path == "" {
		w.saveAs(after)
	} else {
		w.saveTo(w.file.path, w.file.stamp, after)
	}
}

func (w *Workspace) saveAs(after func()) {
	w.host.FinishEditing() // the dialog would drop a drag
	showDialog(w, whereToSave, func(answer func(string)) func() { return w.host.AskSavePath(w.FileName(".json"), answer) }, func(path string) {
		switch {
		case path == "":
		case absolute(path) == w.file.path:
			w.save(after)
		default:
			w.saveTo(absolute(path), diskfile.Stamp{}, after)
		}
	})
}

// saveTo replaces only the known content; with the zero Stamp, any.
func (w *Workspace) saveTo(path string, known diskfile.Stamp, after func()) {
	w.host.FinishEditing()
	shown, from := w.onScreen(), w.file.path
	var written *doc.Document
	var stamp diskfile.Stamp
	example, notice := w.example, Notice{Kind: Status, Text: "Saved " + path + "."}
	if from != "" && project.Locate(from) != "" && project.Locate(path) == "" {
		notice = Notice{Kind: Warning, Text: "Saved outside the project, so without its roster and languages: " + path + "."}
	}
	w.work("Saving "+filepath.Base(path), func(ctx context.Context) (err error) {
		written = moved(shown, from, path)
		if stamp, err = diskfile.Save(ctx, path, written, known); err != nil || example == nil {
			return err
		}
		copied, note, err := example.saveBeside(path)
		if notice.Text += " " + note; !copied {
			notice.Kind = Warning
		}
		return err
	}, func(err error) {
		var changed *diskfile.ChangedError
		switch {
		case errors.As(err, &changed) && changed.Status == diskfile.Deleted: // there is nothing to overwrite
			w.saveTo(path, changed.Now, after)
		case errors.As(err, &changed):
			w.file.seen, w.file.unanswered = changed.Now, true
			w.askAboutDisk(Overwrite, func() { w.saveTo(path, changed.Now, after) })
		case err != nil:
			w.askAfterFailure(err, after)
		default:
			w.withdraw(UnsavedChanges, SaveFailed)
			w.use(holding(path, written, stamp))
			w.dropExample()
			if path != from {
				w.session.Rewrite(func(d *doc.Document) *doc.Document {
					if d == shown {
						return written
					}
					return moved(d, from, path)
				})
			}
			w.markSaved(written)
			w.host.Notify(notice)
			after()
		}
	})
}

func (w *Workspace) askAfterFailure(err error, after func()) {
	w.ask(Question{
		Topic: SaveFailed, Cause: err, Text: "Your work is still open, and unsaved.",
		Choices: []Choice{SaveAs, OK}, Default: OK,
	}, func(choice Choice) {
		if choice == SaveAs {
			w.saveAs(after)
		}
	})
}

// onScreen returns the document to save. A gesture's preview is part of it, unless that is of a variant.
func (w *Workspace) onScreen() *doc.Document {
	if w.session.Variant().IsAuthored() {
		return w.session.Document()
	}
	return w.session.Authored()
}

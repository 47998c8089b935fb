package project

import (
	"context"
	"io/fs"
	"os"
	"sync"

	"cueline/internal/sys/filewatch"
)

// Watcher notices when the project of a sequence appears, changes or goes.
type Watcher struct {
	poller *filewatch.Poller

	lock         sync.Mutex
	sequencePath string
	// seen is the project file as it was when last read; nil for none.
	seen fs.FileInfo
}

// Watch returns a watcher that calls changed, on a goroutine of its own, when Find would give another answer.
func Watch(changed func()) *Watcher {
	w := new(Watcher)
	w.poller = filewatch.Start(func(ctx context.Context) {
		if w.look(nil) && ctx.Err() == nil {
			changed()
		}
	})
	return w
}

// Find is the function of that name, for the sequence to watch from now on.
func (w *Watcher) Find(sequencePath string) (*Project, error) {
	w.look(&sequencePath) // before reading, so that a change meanwhile is seen afterwards
	return Find(sequencePath)
}

// look notes how the project file is, of another sequence if one is given, and reports whether that is new.
func (w *Watcher) look(sequencePath *string) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	if sequencePath != nil {
		w.sequencePath = *sequencePath
	}
	was := w.seen
	w.seen, _ = os.Stat(Locate(w.sequencePath)) // reading it reports what is wrong
	return !filewatch.Unchanged(was, w.seen)
}

// Close ends the watching.
func (w *Watcher) Close() { w.poller.Stop() }

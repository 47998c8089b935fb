package filewatch

import (
	"context"
	"io/fs"
	"os"
	"sync"
)

// Watcher notices when any of a set of files appears, changes or goes.
type Watcher struct {
	poller *Poller

	lock sync.Mutex
	// seen holds each file as it last was; nil for a missing one.
	seen map[string]fs.FileInfo
}

// Watch returns a watcher that calls changed on a goroutine of its own.
func Watch(changed func()) *Watcher {
	w := new(Watcher)
	w.poller = Start(func(ctx context.Context) {
		if w.Look() && ctx.Err() == nil {
			changed()
		}
	})
	return w
}

// Follow gives the files to watch from now on. A change that has not been told yet still is, if its file stays among them.
func (w *Watcher) Follow(paths []string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	seen := make(map[string]fs.FileInfo, len(paths))
	for _, path := range paths {
		info, known := w.seen[path]
		if !known {
			info, _ = os.Stat(path) // reading it reports what is wrong
		}
		seen[path] = info
	}
	w.seen = seen
}

// Look reports whether a file has changed since the last look. Call it before reading the files, to be told only of later changes.
func (w *Watcher) Look() (changed bool) {
	w.lock.Lock()
	defer w.lock.Unlock()
	for path, was := range w.seen {
		w.seen[path], _ = os.Stat(path)
		changed = changed || !Unchanged(was, w.seen[path])
	}
	return changed
}

// Close ends the watching.
func (w *Watcher) Close() { w.poller.Stop() }

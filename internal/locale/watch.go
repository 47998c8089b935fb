package locale

import (
	"context"
	"io/fs"
	"os"
	"sync"

	"cueline/internal/sys/filewatch"
)

// Watcher notices when PO files or voices appear, change or go.
type Watcher struct {
	poller *filewatch.Poller

	lock sync.Mutex
	// seen holds each file as it last was; nil for a missing one.
	seen map[string]fs.FileInfo
}

// Watch returns a watcher that calls changed on a goroutine of its own.
func Watch(changed func()) *Watcher {
	w := new(Watcher)
	w.poller = filewatch.Start(func(ctx context.Context) {
		if w.look() && ctx.Err() == nil {
			changed()
		}
	})
	return w
}

// Follow gives the files to watch from now on.
func (w *Watcher) Follow(paths []string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	seen := make(map[string]fs.FileInfo, len(paths))
	for _, path := range paths {
		info, known := w.seen[path]
		if !known {
			info, _ = os.Stat(path)
		}
		seen[path] = info
	}
	w.seen = seen
}

func (w *Watcher) look() (changed bool) {
	w.lock.Lock()
	defer w.lock.Unlock()
	for path, was := range w.seen {
		w.seen[path], _ = os.Stat(path)
		changed = changed || !filewatch.Unchanged(was, w.seen[path])
	}
	return changed
}

// Close ends the watching.
func (w *Watcher) Close() { w.poller.Stop() }

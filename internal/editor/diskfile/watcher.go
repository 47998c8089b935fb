package diskfile

import (
	"context"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/filewatch"
)

const (
	// settleTime lets a tool finish: git deletes a file and then writes it again.
	settleTime = 200 * time.Millisecond
	// pollTime covers what sends no events: network drives, and a folder that was replaced.
	pollTime = 2 * time.Second
	// onlyPolls is for Windows, where a watch on a folder keeps git and Explorer from replacing it, or moving any above it.
	onlyPolls = runtime.GOOS == "windows"
)

// Watcher tells when a file stops being the known one. After a save, make a new one.
type Watcher struct {
	path            string
	notify          func(Status, Stamp)
	stop            context.CancelFunc
	known, reported Stamp
}

// Watch calls notify, on another goroutine, once for each new content that the
// file takes, with that content's stamp. The status is Unchanged when the file
// has come back to the known content.
func Watch(path string, known Stamp, notify func(Status, Stamp)) *Watcher {
	return watch(path, known, notify, pollTime)
}

func watch(path string, known Stamp, notify func(Status, Stamp), poll time.Duration) *Watcher {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if onlyPolls {
		poll = 2 * settleTime
	}
	ctx, stop := context.WithCancel(context.Background())
	w := &Watcher{path: path, notify: notify, stop: stop, known: known, reported: known}
	go w.run(ctx, poll)
	return w
}

// Close stops watching. It does not wait, so a call of notify may be under way.
func (w *Watcher) Close() { w.stop() }

func (w *Watcher) run(ctx context.Context, pollEvery time.Duration) {
	folders := newFolderEvents()
	defer folders.close()
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	settled := time.NewTimer(0) // the file may have changed since it was opened
	defer settled.Stop()
	var seen fs.FileInfo
	failed := false
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-folders.events:
			if slices.Contains(folders.names, filepath.Clean(event.Name)) {
				settled.Reset(settleTime)
			}
		case <-folders.errors: //nolint:errcheck // whichever it is, events may have been dropped
			settled.Reset(settleTime)
		case <-poll.C:
			if failed || !filewatch.SameContent(seen, stat(w.path)) {
				settled.Reset(settleTime)
			}
		case <-settled.C:
			folders.follow(w.path)
			seen = stat(w.path)
			failed = w.check(ctx) != nil
		}
	}
}

func (w *Watcher) check(ctx context.Context) error {
	now, err := StampOf(ctx, w.path)
	if err == nil && now != w.reported && ctx.Err() == nil {
		w.reported = now
		w.notify(now.StatusAgainst(w.known), now)
	}
	return err
}

// folderEvents watches folders, since a watch on a file ends when it is
// replaced. If the system has no watches to spare, its channels stay silent.
type folderEvents struct {
	watcher *fsnotify.Watcher
	events  <-chan fsnotify.Event
	errors  <-chan error
	// names holds the file, each link on the way to it, and their folders.
	names []string
}

func newFolderEvents() *folderEvents {
	if onlyPolls {
		return &folderEvents{}
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return &folderEvents{}
	}
	return &folderEvents{watcher: watcher, events: watcher.Events, errors: watcher.Errors}
}

func (f *folderEvents) follow(path string) {
	if f.watcher == nil {
		return
	}
	f.names = nil
	for _, link := range atomicfile.Links(path) {
		folder := filepath.Dir(link)
		f.names = append(f.names, link, folder)
		_ = f.watcher.Add(folder) // polling finds a missing folder when it is back
	}
}

func (f *folderEvents) close() {
	if f.watcher != nil {
		_ = f.watcher.Close()
	}
}

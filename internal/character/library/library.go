package library

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"cueline/internal/character"
	"cueline/internal/sys/filewatch"
)

// ErrMissing is the answer for a file that is not there.
var ErrMissing = errors.New("is missing")

// Library keeps models, so that all who name a file share one. It is safe for concurrent use.
// The zero Library is ready, needs no Close, and loads each model when it is first asked for.
type Library struct {
	// Only a watching library has these.
	changed func()
	poller  *filewatch.Poller
	// announced is the version that changed was last called for. Only the poller uses it.
	announced uint64

	version atomic.Uint64
	mu      sync.Mutex
	entries map[string]*entry
}

// entry is what is known of one path.
type entry struct {
	// loading lets one goroutine read the file while others wait for it.
	loading sync.Mutex
	result  atomic.Pointer[result]
}

// Watch returns a library that loads in the background and follows its files. It calls
// changed, on a goroutine of its own, when a model has loaded, failed, changed or gone.
func Watch(changed func()) *Library {
	l := &Library{changed: changed}
	l.poller = filewatch.Start(l.refresh)
	return l
}

// Close ends the watching. It does not wait for a load that is under way, whose news it drops.
func (l *Library) Close() {
	if l.watching() {
		l.poller.Stop()
	}
}

func (l *Library) watching() bool { return l.changed != nil }

// Version grows whenever an answer of Model has changed, so it serves as the key of a cache.
func (l *Library) Version() uint64 { return l.version.Load() }

// Model returns the model that the sequence at a path names. It is the same pointer until the
// file changes. A watching library never waits: it starts the work, and gives neither model nor error.
func (l *Library) Model(sequencePath, name string) (*character.Model, error) {
	return l.find(sequencePath, name, !l.watching())
}

// Load is Model that always waits, as a render or an export must.
func (l *Library) Load(sequencePath, name string) (*character.Model, error) {
	return l.find(sequencePath, name, true)
}

func (l *Library) find(sequencePath, name string, wait bool) (*character.Model, error) {
	r := &result{}
	if path, err := Resolve(sequencePath, name); err != nil {
		r.err = err
	} else if e := l.entry(path); e.result.Load() != nil {
		r = e.result.Load()
	} else {
		if wait {
			l.update(path, e)
			r = e.result.Load()
		}
		if l.watching() {
			l.poller.Wake() // even after waiting, since others may have been given nothing
		}
	}
	if r.err != nil {
		return nil, fmt.Errorf("%.200s: %w", name, r.err)
	}
	return r.model, nil
}

func (l *Library) entry(path string) *entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries == nil {
		l.entries = map[string]*entry{}
	}
	if l.entries[path] == nil {
		l.entries[path] = &entry{}
	}
	return l.entries[path]
}

// Keep forgets every model but the named ones.
func (l *Library) Keep(sequencePath string, names []string) {
	wanted := map[string]bool{}
	for _, name := range names {
		if path, err := Resolve(sequencePath, name); err == nil {
			wanted[path] = true
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.entries, func(path string, _ *entry) bool { return !wanted[path] })
}

// update loads a path unless what is known of it still holds.
func (l *Library) update(path string, e *entry) {
	e.loading.Lock()
	defer e.loading.Unlock()
	if old := e.result.Load(); old == nil || old.stale() {
		loaded := load(path)
		if l.watching() && loaded.model != nil {
			loaded.model.FindEdges() // so that the window does not stall on a large set
		}
		e.result.Store(&loaded)
		l.version.Add(1)
	}
}

// refresh brings every model up to date with the disk.
func (l *Library) refresh(ctx context.Context) {
	l.mu.Lock()
	entries := maps.Clone(l.entries)
	l.mu.Unlock()
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		l.update(path, entries[path])
		if ctx.Err() != nil {
			return
		}
		if version := l.Version(); version != l.announced {
			l.announced = version
			l.changed()
		}
	}
}

package library

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cueline/internal/character"
)

// pollEvery is how often a watching library looks at its files for changes.
const pollEvery = time.Second

// ErrMissing is the answer for a file that is not there.
var ErrMissing = errors.New("is missing")

// Library keeps models, so that all who name a file share one. It is safe for concurrent use.
// The zero Library is ready, needs no Close, and loads each model when it is first asked for.
type Library struct {
	// Only a watching library has these.
	changed func()
	wake    chan struct{}
	stop    context.CancelFunc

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
	ctx, stop := context.WithCancel(context.Background())
	l := &Library{changed: changed, wake: make(chan struct{}, 1), stop: stop}
	go l.run(ctx)
	return l
}

// Close ends the watching. It does not wait for a load that is under way, whose news it drops.
func (l *Library) Close() {
	if l.stop != nil {
		l.stop()
	}
}

// Version grows whenever an answer of Model has changed, so it serves as the key of a cache.
func (l *Library) Version() uint64 { return l.version.Load() }

// Model returns the model that the sequence at a path names. It is the same pointer until the
// file changes. A watching library never waits: it starts the work, and gives neither model nor error.
func (l *Library) Model(sequencePath, name string) (*character.Model, error) {
	return l.find(sequencePath, name, l.wake == nil)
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
		select { // even after waiting, since others may have been given nothing
		case l.wake <- struct{}{}:
		default:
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
		if watching := l.wake != nil; watching && loaded.model != nil {
			loaded.model.FindEdges() // so that the window does not stall on a large set
		}
		e.result.Store(&loaded)
		l.version.Add(1)
	}
}

func (l *Library) run(ctx context.Context) {
	var announced uint64
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.wake:
		case <-time.After(pollEvery):
		}
		l.mu.Lock()
		entries := maps.Clone(l.entries)
		l.mu.Unlock()
		for _, path := range slices.Sorted(maps.Keys(entries)) {
			l.update(path, entries[path])
			if ctx.Err() != nil {
				return
			}
			if version := l.Version(); version != announced {
				announced = version
				l.changed()
			}
		}
	}
}

// Package recovery keeps a copy of unsaved work outside the user's files, and
// finds it again after a crash. It never writes to the original.
package recovery

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"cueline/doc"
	"cueline/internal/editor/diskfile"
	"cueline/persistence"
)

// delay is how long an edit waits to be written. Later edits do not put it off,
// so the copy is behind by at most this and the time that writing takes.
const delay = 1500 * time.Millisecond

// State is what the editor has open.
type State struct {
	Document *doc.Document
	// Path is empty for an untitled document.
	Path string
	// Stamp is that of the file as it was opened or last saved. If it is zero, the
	// file is taken as it is at the first autosave.
	Stamp diskfile.Stamp
	// Base is what that file held, or nil. It is kept too, so that recovered work can be merged with a file that has changed since.
	Base  *doc.Document
	Dirty bool
}

// Autosaver keeps one editor's copy. Its methods may be called from any goroutine.
type Autosaver struct {
	entry  entry
	failed func(error)

	mu      sync.Mutex // never held while the disk is used
	latest  State      // zero when there is nothing to keep
	timer   *time.Timer
	claims  []*claim
	failing bool
	closed  bool

	writing sync.Mutex
	written State
	origin  diskfile.Stamp // of the file at written.Path
	lock    *flock.Flock
}

// Start returns an Autosaver that writes to folder, making it when first needed.
// When autosave fails, failed is called once, on another goroutine; autosave
// keeps trying, and reports again only if it has worked in between.
func Start(folder string, failed func(error)) *Autosaver {
	return &Autosaver{entry: entry(filepath.Join(folder, doc.NewID())), failed: failed}
}

// Update hands over the latest state, and returns at once. A clean state removes the copy.
func (a *Autosaver) Update(s State) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !s.Dirty || s.Document == nil {
		s = State{}
	}
	adopting := false
	for _, c := range a.claims {
		if c.document == s.Document && !c.adopted {
			c.adopted, adopting = true, true
		}
	}
	if a.closed || s == a.latest && !adopting {
		return
	}
	a.latest = s
	if !s.Dirty || adopting {
		a.schedule(0) // a crash now would offer work that is saved, or is offered twice
	} else if a.timer == nil {
		a.schedule(delay)
	}
}

func (a *Autosaver) schedule(wait time.Duration) {
	if a.timer != nil {
		a.timer.Stop()
	}
	a.timer = time.AfterFunc(wait, a.autosave)
}

func (a *Autosaver) autosave() {
	err := a.Flush()
	a.mu.Lock()
	news := err != nil && !a.failing && !a.closed
	a.failing = err != nil
	a.mu.Unlock()
	if news {
		a.failed(err)
	}
}

// Flush brings the copy up to date before it returns: for a signal or a panic.
func (a *Autosaver) Flush() error {
	a.writing.Lock()
	defer a.writing.Unlock()
	return a.flush()
}

func (a *Autosaver) flush() error {
	a.mu.Lock()
	if a.timer != nil {
		a.timer.Stop()
	}
	a.timer = nil
	s, closed := a.latest, a.closed
	adopted := slices.DeleteFunc(slices.Clone(a.claims), func(c *claim) bool { return !c.adopted })
	a.mu.Unlock()
	if closed {
		return nil
	}

	err := a.store(s)
	if err == nil {
		for _, c := range adopted {
			err = errors.Join(err, c.entry.removeData())
			c.entry.release(c.lock)
		}
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		if a.timer == nil {
			a.schedule(delay)
		}
		return fmt.Errorf("autosave failed: %w", err)
	}
	a.claims = slices.DeleteFunc(a.claims, func(c *claim) bool { return slices.Contains(adopted, c) })
	a.failing = false
	return nil
}

func (a *Autosaver) store(s State) error {
	if !s.Dirty {
		if a.lock == nil {
			return nil // nothing was ever written
		}
		a.written = s
		return a.entry.removeData()
	}
	if s == a.written && a.entry.hasData() {
		return nil
	}
	if err := a.holdLock(); err != nil {
		return err
	}
	path := s.Path
	if absolute, err := filepath.Abs(path); err == nil && path != "" {
		path = absolute
	}
	if s.Stamp != (diskfile.Stamp{}) || path == "" {
		a.origin = s.Stamp
	} else if s.Path != a.written.Path {
		a.origin, _ = diskfile.StampOf(context.Background(), path) // with no stamp, any file counts as changed
	}
	// A crash between these writes must not pair work with another's base, which would merge wrongly. No base is safe.
	newBase := s.Base != a.written.Base || !a.entry.hasData()
	if newBase {
		a.written = State{Path: a.written.Path}
		if err := remove(a.entry.base()); err != nil {
			return err
		}
	}
	h := header{Name: s.Document.Name, Path: []byte(path), Stamp: a.origin, Time: time.Now()}
	if err := a.entry.write(h, s.Document); err != nil {
		return err
	}
	if newBase && s.Base != nil {
		if err := persistence.Save(context.Background(), a.entry.base(), s.Base); err != nil {
			return err
		}
	}
	a.written = s
	return nil
}

// holdLock takes the lock anew if someone has cleared the folder.
func (a *Autosaver) holdLock() error {
	if a.lock != nil && exists(a.lock.Path()) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(a.entry)), 0o700); err != nil {
		return err
	}
	lock := a.entry.lock()
	if err := lockSoon(context.Background(), lock); err != nil {
		return err
	}
	if a.lock != nil {
		_ = a.lock.Unlock()
	}
	a.lock = lock
	return nil
}

// Drop removes the copy before it returns: the user chose to lose the changes.
func (a *Autosaver) Drop() error {
	a.Update(State{})
	return a.Flush()
}

// Close flushes and stops. Work that is still dirty is offered at the next start.
func (a *Autosaver) Close() error {
	a.writing.Lock()
	defer a.writing.Unlock()
	err := a.flush()
	a.mu.Lock()
	claims := a.claims
	a.closed, a.claims = true, nil
	a.mu.Unlock()
	for _, c := range claims {
		c.entry.release(c.lock)
	}
	if a.lock != nil {
		a.entry.release(a.lock)
		a.lock = nil
	}
	return err
}

package recovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"cueline/doc"
	"cueline/internal/editor/diskfile"
	"cueline/persistence"
)

// Orphan is unsaved work that no running editor holds.
type Orphan struct {
	// Name is the sequence's display name, else its file's name, else "Untitled".
	Name string
	// Path is the original's, and is empty for an untitled document.
	Path string
	Time time.Time
	// Original says whether that file has changed since the work began.
	Original diskfile.Status
	// File holds the work, as an ordinary sequence file.
	File string
	// Damage says why the details above are missing. Recover may still succeed.
	Damage error

	entry entry
	stamp diskfile.Stamp
}

// ErrTaken means that another editor recovered or discarded the work first.
var ErrTaken = errors.New("another Cueline window has taken this work")

// Orphans lists the work left in folder, the newest first.
func Orphans(ctx context.Context, folder string) ([]Orphan, error) {
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot look for unsaved work: %w", err)
	}
	var orphans []Orphan
	for _, file := range files {
		info, err := file.Info()
		if err != nil {
			continue // removed since it was listed
		}
		extension := filepath.Ext(file.Name())
		switch e := entry(filepath.Join(folder, strings.TrimSuffix(file.Name(), extension))); extension {
		case dataExtension:
			if o, found := e.orphan(ctx, info.ModTime()); found {
				orphans = append(orphans, o)
			}
		case lockExtension:
			e.sweepLock(info.ModTime())
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Time.Compare(a.Time) })
	return orphans, ctx.Err()
}

func (e entry) orphan(ctx context.Context, modified time.Time) (Orphan, bool) {
	// A shared lock, so that two editors that start together both see the entry.
	lock := e.lock()
	free, lockErr := lock.TryRLock()
	if lockErr == nil && !free {
		return Orphan{}, false
	}
	h, err := e.readHeader()
	e.release(lock)
	if errors.Is(err, fs.ErrNotExist) {
		return Orphan{}, false
	}
	o := Orphan{Name: h.Name, Path: string(h.Path), Time: modified, File: e.data(),
		Damage: errors.Join(lockErr, err), entry: e, stamp: h.Stamp}
	if !h.Time.IsZero() {
		o.Time = h.Time
	}
	if o.Path != "" {
		o.Name, o.Original = cmp.Or(o.Name, filepath.Base(o.Path)), diskfile.Changed
		if now, err := diskfile.StampOf(ctx, o.Path); err == nil {
			o.Original = now.StatusAgainst(h.Stamp)
		}
	}
	o.Name = cmp.Or(o.Name, "Untitled")
	return o, true
}

// sweepLock deletes the lock of an editor that died with nothing unsaved. A new
// lock is spared, since its editor may be about to take it.
func (e entry) sweepLock(made time.Time) {
	if time.Since(made) > time.Minute && !e.hasData() {
		lock := e.lock()
		if free, _ := lock.TryLock(); free {
			e.release(lock)
		}
	}
}

// lockSoon waits only as long as another editor may need to list the entry.
func lockSoon(ctx context.Context, lock *flock.Flock) error {
	soon, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	_, err := lock.TryLockContext(soon, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return ErrTaken
	}
	return err
}

func (e entry) take(ctx context.Context) (*flock.Flock, error) {
	lock := e.lock()
	if err := lockSoon(ctx, lock); err != nil {
		return nil, err
	}
	if !e.hasData() {
		e.release(lock)
		return nil, ErrTaken
	}
	return lock, nil
}

// claim is an orphan that this editor has loaded.
type claim struct {
	entry    entry
	lock     *flock.Flock
	document *doc.Document
	adopted  bool // the editor has opened the document
}

// Recover loads an orphan, and hides it from other editors. The orphan is
// deleted only when the returned Document has been passed to Update as dirty, and
// this editor's own copy is written. One that does not load stays where it is.
func (a *Autosaver) Recover(ctx context.Context, o Orphan) (State, error) {
	lock, err := o.entry.take(ctx)
	if err != nil {
		return State{}, err
	}
	d, err := persistence.Open(ctx, o.File)
	if err != nil {
		o.entry.release(lock)
		return State{}, fmt.Errorf("cannot recover %q, which is left in place: %w", o.Name, err)
	}
	base, _ := persistence.Open(ctx, o.entry.base()) // without one, a merge finds more conflicts but loses nothing
	a.mu.Lock()
	defer a.mu.Unlock()
	a.claims = append(a.claims, &claim{entry: o.entry, lock: lock, document: d})
	return State{Document: d, Base: base, Path: o.Path, Stamp: o.stamp, Dirty: true}, nil
}

// Return gives back an orphan whose document, from Recover, was not opened after all.
func (a *Autosaver) Return(d *doc.Document) {
	a.mu.Lock()
	i := slices.IndexFunc(a.claims, func(c *claim) bool { return c.document == d && !c.adopted })
	if i < 0 {
		a.mu.Unlock()
		return
	}
	c := a.claims[i]
	a.claims = slices.Delete(a.claims, i, i+1)
	a.mu.Unlock()
	c.entry.release(c.lock)
}

// Discard deletes the work for good.
func (o Orphan) Discard(ctx context.Context) error {
	lock, err := o.entry.take(ctx)
	if err != nil {
		return err
	}
	defer o.entry.release(lock)
	return o.entry.removeData()
}

package variantset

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
	"sync"

	"cueline/internal/export"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/view/words"
)

// Written says what Write did to a folder.
type Written struct {
	*Result
	Folder string
	// Outputs lists the set's files, its index and what was removed, sorted by path.
	Outputs []export.Output
	// Removed lists the files of the earlier index that the new one lacks. Kept lists those of them
	// that were left, since they have been changed or the sequence uses them.
	Removed, Kept []string
	// Others is the number of earlier variants that the filter rules out, which stay in the folder and the index.
	Others int
}

// Summary says what was done.
func (w *Written) Summary() []string {
	contents := words.Count(w.Variants, "variant")
	if w.ClipFiles > 0 {
		contents += " and " + words.Count(w.ClipFiles, "shared clip file")
	}
	notes := []string{fmt.Sprintf("Exported %s to %s, with the index %s.", contents, w.Folder, w.Index)}
	if w.Others > 0 {
		notes = append(notes, fmt.Sprintf("The index keeps %s of an earlier export.", words.Count(w.Others, "other variant")))
	}
	if w.Removed != nil {
		notes = append(notes, fmt.Sprintf("Removed %s of an earlier export.", words.Count(len(w.Removed), "outdated file")))
	}
	return append(notes, w.Common...)
}

// Notes returns the summary and the warnings.
func (w *Written) Notes() []string {
	notes := w.Summary()
	for _, warning := range w.Warnings {
		notes = append(notes, warning.Note())
	}
	return notes
}

// Options adjust WriteWith.
type Options struct {
	// Check compares the set with the folder, and writes nothing.
	Check bool
	// Allow, if not nil, can refuse that a file be written or removed. Several goroutines call it at once.
	Allow func(path string) error
	// Approve, if not nil, sees the warnings, and can refuse the whole set before the folder changes.
	Approve func([]export.Warning) error
}

// Write puts the set in a folder, which it makes if need be, in place of the earlier variants that its filter leaves.
// No file appears until all are complete, and on failure the folder is as it was. Only files that the earlier index lists are replaced.
func (s Set) Write(ctx context.Context, folder string) (*Written, error) {
	return s.WriteWith(ctx, folder, Options{})
}

// WriteWith is Write with options.
func (s Set) WriteWith(ctx context.Context, folder string, options Options) (*Written, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	f, err := s.destination(folder, options)
	if err != nil {
		return nil, err
	}
	if !f.Options.Check {
		var discard func()
		if f.batch, discard, err = startBatch(folder); err != nil {
			return nil, err
		}
		defer discard()
	}
	written, err := f.stageAll(ctx)
	if err == nil && f.Approve != nil {
		err = f.Approve(written.Warnings)
	}
	if err == nil && f.batch != nil {
		err = f.batch.Commit(written.Removed)
	}
	if err != nil {
		return nil, err
	}
	return written, nil
}

// stageAll works out all that is to change in the folder.
func (f *destination) stageAll(ctx context.Context) (*Written, error) {
	result, err := f.generate(ctx, f.stage)
	if err != nil {
		return nil, err
	}
	x := f.indexOf(result)
	written := &Written{Result: result, Folder: f.folder, Others: f.keepOthers(x)}
	text, err := x.encode()
	if err != nil {
		return nil, err
	}
	if err := f.stage(result.Index, text); err != nil {
		return nil, err
	}
	written.Removed, written.Kept = f.outdated(x)
	for _, name := range written.Removed {
		f.record(name, export.Obsolete, export.Removed)
	}
	if written.Kept != nil {
		const message = "%s of an earlier export had been changed or put to use, and stayed: %.300s"
		kept := fmt.Sprintf(message, words.Count(len(written.Kept), "outdated file"), strings.Join(written.Kept, ", "))
		result.Warnings = append(result.Warnings, export.Warning{Type: export.OutdatedFileKept, Message: kept})
	}
	written.Outputs = slices.SortedFunc(slices.Values(f.outputs), func(a, b export.Output) int { return cmp.Compare(a.Path, b.Path) })
	return written, ctx.Err()
}

// folders keeps a set that fails from removing a new folder that another is about to use.
var folders sync.Mutex

// startBatch makes a folder with its parents, and a batch in it. Discard also removes the folders that it made, if they are empty.
func startBatch(folder string) (batch *atomicfile.Batch, discard func(), err error) {
	folders.Lock()
	defer folders.Unlock()
	var made []string
	for path := filepath.Clean(folder); path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = append(made, path)
	}
	unmake := func() {
		for _, path := range made {
			_ = os.Remove(path)
		}
	}
	if err = export.MakeFolder(folder); err == nil {
		batch, err = atomicfile.NewBatch(folder)
	}
	if err != nil {
		unmake()
		return nil, nil, err
	}
	return batch, func() {
		batch.Discard()
		folders.Lock()
		defer folders.Unlock()
		unmake()
	}, nil
}

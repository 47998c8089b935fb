package variantset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/internal/model/sources"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/view/words"
)

// Written says what Write did to a folder.
type Written struct {
	*Result
	Folder string
	// Removed lists the files of the earlier index that the set no longer has. Kept lists those of them
	// that were left, since they have been changed or the sequence uses them.
	Removed, Kept []string
}

// Notes returns what the user should know.
func (w *Written) Notes() []string {
	contents := words.Count(w.Variants, "variant")
	if w.ClipFiles > 0 {
		contents += " and " + words.Count(w.ClipFiles, "shared clip file")
	}
	notes := []string{fmt.Sprintf("Exported %s to %s, with the index %s.", contents, w.Folder, w.Index)}
	if w.Removed != nil {
		notes = append(notes, fmt.Sprintf("Removed %s of an earlier export.", words.Count(len(w.Removed), "outdated file")))
	}
	if w.Kept != nil {
		const message = warningLabel + "%s of an earlier export had been changed or put to use, and stayed: %.300s"
		notes = append(notes, fmt.Sprintf(message, words.Count(len(w.Kept), "outdated file"), strings.Join(w.Kept, ", ")))
	}
	notes = append(notes, w.Common...)
	for _, warning := range w.Warnings {
		notes = append(notes, warningLabel+warning)
	}
	return notes
}

// Write puts the set in a folder, which it makes if need be, in place of an earlier export of the sequence.
// No file appears until all are complete, and on failure the folder is as it was. Only files that the earlier index lists are replaced.
func (s Set) Write(ctx context.Context, folder string) (_ *Written, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; the variants need a folder", folder)
	}
	f := &destination{Set: s, folder: folder}
	f.guard.Protect(sources.Sequence, s.Source.Path)
	f.guard.ProtectUsed(s.Source.Document, s.Source.Path)
	if err := f.guard.Check(f.path(s.IndexName())); err != nil {
		return nil, err
	}
	if f.earlier, err = s.readIndex(f.path(s.IndexName())); err != nil {
		return nil, err
	}
	unmake, err := makeFolder(folder)
	defer unmake()
	if err != nil {
		return nil, err
	}
	batch, err := atomicfile.NewBatch(folder)
	if err != nil {
		return nil, err
	}
	defer batch.Discard()
	result, err := s.Generate(ctx, func(name string, data []byte) error { return f.stage(batch, name, data) })
	if err != nil {
		return nil, err
	}
	written := &Written{Result: result, Folder: folder}
	written.Removed, written.Kept = f.outdated(result.Files)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return written, batch.Commit(written.Removed)
}

// makeFolder makes a folder with its parents. Unmake removes those that it made, if they are still empty.
func makeFolder(folder string) (unmake func(), err error) {
	var made []string
	for path := filepath.Clean(folder); path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = append(made, path)
	}
	unmake = func() {
		for _, path := range made {
			_ = os.Remove(path)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return unmake, fmt.Errorf("cannot make the folder %s: %w", folder, errors.Unwrap(err))
	}
	return unmake, nil
}

// destination is a folder that a set is being written to.
type destination struct {
	Set
	folder string
	guard  sources.Guard
	// earlier holds the digest of each file that the folder's index lists.
	earlier map[string]string
}

func (f *destination) path(name string) string { return filepath.Join(f.folder, name) }

// stage adds a file to the batch, unless the folder has it already: a game then need not import it again.
func (f *destination) stage(batch *atomicfile.Batch, name string, data []byte) error {
	path := f.path(name)
	if _, err := os.Lstat(path); err == nil {
		if digestOf(path) == hexOf(sha256.Sum256(data)) {
			return nil
		}
		if err := f.guard.Check(path); err != nil {
			return err
		}
		if name != f.IndexName() && !f.isEarlier(name) {
			return fmt.Errorf("%s is in the way, and is not from an earlier export of all variants; %s", path, moveIt)
		}
	}
	return batch.Add(name, data)
}

// isEarlier reports whether the earlier index lists a file. Some disks take its name in another case for the same.
func (f *destination) isEarlier(name string) bool {
	if _, listed := f.earlier[name]; listed {
		return true
	}
	for earlier := range f.earlier {
		if strings.EqualFold(earlier, name) && sameFile(f.path(earlier), f.path(name)) {
			return true
		}
	}
	return false
}

// outdated returns the earlier files that the set lacks: those that can go, and those that must stay.
func (f *destination) outdated(files []File) (removed, kept []string) {
	current := map[string]string{}
	for _, file := range files {
		current[strings.ToLower(file.Name)] = file.Name
	}
	shared := f.listedElsewhere()
	for _, name := range slices.Sorted(maps.Keys(f.earlier)) {
		path := f.path(name)
		info, err := os.Lstat(path)
		now, has := current[strings.ToLower(name)]
		switch {
		case err != nil || shared[name] || has && (now == name || sameFile(path, f.path(now))):
		case info.Mode().IsRegular() && digestOf(path) == f.earlier[name] && f.guard.Check(path) == nil:
			removed = append(removed, name)
		default:
			kept = append(kept, name)
		}
	}
	return removed, kept
}

// listedElsewhere returns the files in the indexes of the sequence's other formats, which share its clip files.
func (f *destination) listedElsewhere() map[string]bool {
	listed := map[string]bool{}
	for _, extension := range Extensions() {
		other := f.Set
		if other.Extension = extension; other.IndexName() != f.IndexName() {
			digests, _ := other.readIndex(f.path(other.IndexName())) // one that cannot be read lists nothing
			for name := range digests {
				listed[name] = true
			}
		}
	}
	return listed
}

func sameFile(a, b string) bool {
	first, _ := os.Lstat(a)
	second, _ := os.Lstat(b)
	return first != nil && second != nil && os.SameFile(first, second)
}

// digestOf returns that of an ordinary file, or nothing.
func digestOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hexOf([sha256.Size]byte(hash.Sum(nil)))
}

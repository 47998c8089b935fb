// Package atomicfile replaces a file so that a crash leaves it whole, old or new.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Write fills a temporary file beside path, syncs it and renames it over path.
// It keeps the target's permissions and access list, and follows a symlink. A pipe
// or a device cannot be replaced, and is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	return WriteIf(path, fill, func() error { return nil })
}

// WriteIf is Write, but calls check just before it replaces the file, and leaves
// the file as it is if that fails.
func WriteIf(path string, fill func(io.Writer) error, check func() error) error {
	return WriteWith(path, func(w io.Writer) ([]File, error) { return nil, fill(w) }, check)
}

// File is one that belongs with another, in the same folder.
type File struct {
	Name string
	Data []byte
}

// WriteWith is WriteIf for a file that needs others beside it, which fill returns. It replaces them all, or none.
func WriteWith(path string, fill func(io.Writer) (beside []File, err error), check func() error) error {
	var beside []File
	err := write(path, func(w io.Writer) (err error) {
		beside, err = fill(w)
		return err
	}, check, func(replace func() error) error { return replaceAll(filepath.Dir(path), beside, check, replace) })
	if err != nil && !errors.As(err, new(*writeError)) {
		return &writeError{path, err}
	}
	return err
}

// write leaves it to commit to call the function that replaces the file.
func write(path string, fill func(io.Writer) error, check func() error, commit func(replace func() error) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errIsFolder
	case old.Mode().Type()&^fs.ModeIrregular != 0: // on Windows a file that a sync service manages may be irregular
		if err := writeDirectly(path, fill); err != nil {
			return err
		}
		return commit(func() error { return nil })
	case isReadOnly(path):
		return errReadOnlyFile // a rename would get round a lock such as Perforce's
	}
	links := Links(path)
	target := links[len(links)-1]
	sweep(filepath.Dir(target))
	temp, err := createTemp(filepath.Dir(target), old)
	if err != nil {
		return err
	}
	defer temp.discard()
	if err := fill(temp.file); err != nil {
		return err
	}
	if err := temp.finish(target); err != nil {
		return err
	}
	return commit(func() error {
		return whileBlocked(isBlocked, patience, func() error {
			if err := check(); err != nil { // anew, since what blocks the file may be writing to it
				return err
			}
			return temp.moveTo(target)
		})
	})
}

// Open is os.Open, but waits for a file that is being replaced, which Windows does not let others open.
func Open(path string) (file *os.File, err error) {
	err = whileBlocked(isInUse, patience, func() (err error) {
		file, err = os.Open(path)
		return err
	})
	return file, err
}

// patience is how long a virus scanner or an indexer may keep a file from being replaced.
const patience = 2 * time.Second

// whileBlocked tries again, ever less often, until try is not blocked or the pauses add up to limit.
func whileBlocked(blocked func(error) bool, limit time.Duration, try func() error) error {
	for waited, pause := time.Duration(0), time.Millisecond; ; waited, pause = waited+pause, 2*pause {
		if err := try(); !blocked(err) || waited >= limit {
			return err
		}
		time.Sleep(pause)
	}
}

func writeDirectly(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// Links returns path and each file that its symlinks lead to, the real one last.
// That one need not exist.
func Links(path string) []string {
	const mostLinks = 40 // as the kernel has it; a loop ends here
	var links []string
	for range mostLinks {
		// Not Dir, which would cancel a ".." against a folder that is itself a link.
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder); err == nil && folder != "" {
			folder, path = resolved+string(filepath.Separator), filepath.Join(resolved, name)
		}
		links = append(links, path)
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = next
		if !filepath.IsAbs(next) {
			path = folder + next
		}
	}
	return links
}

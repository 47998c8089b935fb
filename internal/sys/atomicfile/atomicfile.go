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
	if err := write(path, fill, check); err != nil {
		return &writeError{path, err}
	}
	return nil
}

func write(path string, fill func(io.Writer) error, check func() error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errIsFolder
	case old.Mode().Type()&^fs.ModeIrregular != 0: // on Windows a file that a sync service manages may be irregular
		return writeDirectly(path, fill)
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
	return whileBlocked(isBlocked, patience, func() error {
		if err := check(); err != nil { // anew, since what blocks the file may be writing to it
			return err
		}
		return temp.moveTo(target)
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

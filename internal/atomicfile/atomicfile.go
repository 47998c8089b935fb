// Package atomicfile replaces a file so that a crash leaves it whole, old or new.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write fills a temporary file beside path, syncs it and renames it over path.
// It keeps the target's permissions and follows a symlink.
func Write(path string, fill func(io.Writer) error) (err error) {
	target, mode := path, fs.FileMode(0o644)
	if resolved, linkErr := filepath.EvalSymlinks(path); linkErr == nil {
		target = resolved
	}
	if info, statErr := os.Stat(target); statErr == nil {
		mode = info.Mode().Perm()
	}
	temp, err := os.CreateTemp(filepath.Dir(target), ".cueline-*.tmp")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temp.Name())
			err = fmt.Errorf("cannot write %s: %w", path, err)
		}
	}()
	if err := errors.Join(fill(temp), temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}

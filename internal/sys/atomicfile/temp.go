package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
)

const tempPrefix, tempSuffix = ".cueline-", ".tmp"

func isTemp(path string) bool {
	matched, _ := filepath.Match(tempPrefix+"*"+tempSuffix, filepath.Base(path))
	return matched
}

// tempFile is a file being written, which sweep leaves alone while its writer lives.
type tempFile struct {
	file    *os.File
	discard func()      // removes the file unless it was moved
	old     fs.FileInfo // of the file to replace; nil for a new one
}

func createTemp(folder string, old fs.FileInfo) (*tempFile, error) {
	mode := fs.FileMode(0o666) // less the umask, as for any new file
	if old != nil {
		mode = 0o600 // the old file may be private
	}
	var file *os.File
	discard, err := track(func() (_ func(), err error) {
		name, release := reserve(folder)
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			release()
			return nil, err
		}
		return func() {
			_ = file.Close()
			_ = os.Remove(name)
			release()
		}, nil
	})
	if err != nil {
		return nil, err
	}
	return &tempFile{file: file, discard: discard, old: old}, nil
}

func (t *tempFile) finish(target string) error {
	if t.old != nil {
		copyAccess(t.file, target, t.old)
		_ = t.file.Chmod(t.old.Mode().Perm()) // FAT and some network disks have none to keep
	}
	if err := t.file.Sync(); err != nil {
		return err
	}
	return t.file.Close()
}

func (t *tempFile) moveTo(target string) error {
	if err := os.Rename(t.file.Name(), target); err != nil {
		return err
	}
	// Syncing the folder makes the rename outlast a power cut, where the system allows it.
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

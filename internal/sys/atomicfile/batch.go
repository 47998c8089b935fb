package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Batch replaces many files of one folder, or none. They wait in a hidden folder within it until Commit.
type Batch struct {
	folder, waiting string
	remove          func()

	lock  sync.Mutex
	names []string
}

const newFiles, oldFiles = "new", "old"

// NewBatch starts a batch in a folder that exists. Call Discard when done, after Commit too.
func NewBatch(folder string) (*Batch, error) {
	waiting, remove, err := TempDir(folder, tempPrefix+"*"+tempSuffix)
	if err != nil {
		return nil, &writeError{folder, err}
	}
	if err := errors.Join(os.Mkdir(filepath.Join(waiting, newFiles), 0o777), os.Mkdir(filepath.Join(waiting, oldFiles), 0o777)); err != nil {
		remove()
		return nil, &writeError{folder, err}
	}
	return &Batch{folder: folder, waiting: waiting, remove: remove}, nil
}

// Discard removes whatever has not been committed.
func (b *Batch) Discard() { b.remove() }

// Add writes a file that is to have that name in the folder. Several goroutines may call it at once.
func (b *Batch) Add(name string, data []byte) error {
	target := filepath.Join(b.folder, name)
	if err := writeNew(filepath.Join(b.waiting, newFiles, name), target, data); err != nil {
		return &writeError{target, err}
	}
	b.lock.Lock()
	defer b.lock.Unlock()
	b.names = append(b.names, name)
	return nil
}

func writeNew(path, target string, data []byte) error {
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errIsFolder
	case isReadOnly(target):
		return errReadOnlyFile
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return (&tempFile{file: file, old: old}).finish(target)
}

// Commit moves the files into the folder in the order in which they were added, and takes others out.
// If any step fails, it undoes the rest.
func (b *Batch) Commit(removed []string) error {
	return b.commit(removed, func() error { return nil })
}

// commit is Commit with a last step of the caller's.
func (b *Batch) commit(removed []string, last func() error) (err error) {
	type move struct{ from, to string }
	var done []move
	rename := func(from, to string) error {
		err := whileBlocked(isBlocked, patience, func() error { return os.Rename(from, to) })
		if err == nil {
			done = append(done, move{from, to})
		}
		return err
	}
	// Abandon must not take the old files away while they may have to go back.
	pending.Lock()
	defer pending.Unlock()
	if pending.abandoned {
		return errEnding
	}
	defer func() {
		if err != nil {
			for _, m := range slices.Backward(done) {
				_ = os.Rename(m.to, m.from)
			}
		}
	}()
	for i, name := range slices.Concat(b.names, removed) {
		target := filepath.Join(b.folder, name)
		if err = rename(target, filepath.Join(b.waiting, oldFiles, name)); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		if err == nil && i < len(b.names) {
			err = rename(filepath.Join(b.waiting, newFiles, name), target)
		}
		if err != nil {
			return &writeError{target, err}
		}
	}
	return last()
}

// replaceAll puts files in a folder if check passes, and takes them back unless last succeeds too.
func replaceAll(folder string, files []File, check, last func() error) error {
	if len(files) == 0 {
		return last()
	}
	batch, err := NewBatch(folder)
	if err != nil {
		return err
	}
	defer batch.Discard()
	for _, file := range files {
		if err := batch.Add(file.Name, file.Data); err != nil {
			return err
		}
	}
	if err := check(); err != nil {
		return err
	}
	return batch.commit(nil, last)
}

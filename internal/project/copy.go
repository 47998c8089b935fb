package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cueline/internal/sys/atomicfile"
)

// CopyBeside copies the files of a project into a sequence's folder, unless the sequence has a project already.
// It replaces no file, and its note tells the user what became of them.
func CopyBeside(sequencePath string, files fs.FS) (copied bool, note string, err error) {
	if own := Locate(sequencePath); own != "" {
		return false, fmt.Sprintf("The example's project was not written, since the sequence is in that of %s.", own), nil
	}
	var written, kept []string
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err == nil {
			err = writeNew(filepath.Join(filepath.Dir(sequencePath), filepath.FromSlash(name)), data)
		}
		if errors.Is(err, errTaken) {
			kept = append(kept, name)
			return nil
		}
		written = append(written, name)
		return err
	})
	if err != nil {
		return false, "", err
	}
	note = "Its project is beside it, in " + strings.Join(written, " and ") + "."
	if kept != nil {
		note += " What was there already stays as it is: " + strings.Join(kept, ", ") + "."
	}
	return true, note, nil
}

var errTaken = errors.New("there is a file of that name already")

// writeNew writes a file and its folders, unless the file exists.
func writeNew(path string, data []byte) error {
	free := func() error {
		if _, err := os.Lstat(path); err == nil {
			return errTaken
		}
		return nil
	}
	if err := free(); err != nil { // or else a link or a read-only file would get another error
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	return atomicfile.WriteIf(path, writing(data), free)
}

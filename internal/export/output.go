package export

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
)

// Output is one file of an export.
type Output struct {
	Path   string `json:"file"`
	Status Status `json:"status"`
}

// Status is what an export did to a file, or what a check found of it.
type Status string

// The statuses. A check gives Unchanged and the last three.
const (
	Written   Status = "written"
	Removed   Status = "removed"
	Unchanged Status = "unchanged"
	Missing   Status = "missing"
	Stale     Status = "stale"
	Obsolete  Status = "obsolete"
)

// Compare says whether the file at a path is Missing, Stale, or Unchanged by that data. The line ends of text do not count.
func Compare(path string, data []byte) Status {
	info, err := os.Stat(path)
	if err != nil {
		return Missing
	}
	if !info.Mode().IsRegular() || info.Size() > 2*int64(len(data)) {
		return Stale
	}
	stored, err := os.ReadFile(path)
	if err == nil && (bytes.Equal(stored, data) || IsText(path) && bytes.Equal(WithLF(stored), WithLF(data))) {
		return Unchanged
	}
	return Stale
}

// IsText reports whether an exported file is one whose line ends version control may convert.
func IsText(name string) bool { return !slices.Contains([]string{".cueb", ".glb"}, extensionOf(name)) }

// WithLF returns text with LF in place of each CRLF.
func WithLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// MakeFolder makes a folder for exports, with its parents.
func MakeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", folder, errors.Unwrap(err))
	}
	return nil
}

// InTheWayError is the refusal to replace a file that no export of the sequence wrote.
type InTheWayError struct{ Path, Reason string }

func (e *InTheWayError) Error() string {
	return fmt.Sprintf("%s is in the way, and %s; move it, or choose another folder", e.Path, e.Reason)
}

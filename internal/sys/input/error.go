package input

import (
	"fmt"
	"path/filepath"
)

// Error is a fault in a text file. Line is 0 for one of the whole file.
type Error struct {
	Path  string
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Cause
	}
	return fmt.Sprintf("%s, line %d: %s", e.Path, e.Line, e.Cause)
}

// Brief returns the fault without its file's folder.
func (e *Error) Brief() *Error { return &Error{filepath.Base(e.Path), e.Line, e.Cause} }

// Package input makes a file, a pipe or standard input readable more than once, and locates faults in one.
package input

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// inMemory is how much of a pipe is held in memory; a longer one goes to a temporary file.
const inMemory = 32 << 20

// Data is all that a stream held.
type Data struct {
	io.ReaderAt
	Size  int64
	spool *os.File
}

// Of returns the content of a stream. A file is read in place, so it must stay
// open. A pipe is read to its end, or to one byte past the limit.
func Of(stream io.Reader, limit int64) (*Data, error) {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return &Data{ReaderAt: file, Size: info.Size()}, nil
		}
	}
	head, err := io.ReadAll(io.LimitReader(stream, inMemory))
	if err != nil || len(head) < inMemory {
		return &Data{ReaderAt: bytes.NewReader(head), Size: int64(len(head))}, err
	}
	spool, err := os.CreateTemp("", "cueline-input-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(spool.Name()) // an open file outlives its name, so no signal can leave it behind; on Windows, Close removes it
	d := &Data{ReaderAt: spool, spool: spool}
	if d.Size, err = io.Copy(spool, io.LimitReader(io.MultiReader(bytes.NewReader(head), stream), limit+1)); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close removes any temporary file.
func (d *Data) Close() {
	if d.spool != nil {
		_ = errors.Join(d.spool.Close(), os.Remove(d.spool.Name()))
	}
}

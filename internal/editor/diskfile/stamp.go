package diskfile

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/filewatch"
)

// Stamp represents the content of a file: equal stamps mean equal bytes, whatever
// the file's times. It means the same in every process, so it can be stored.
// The zero Stamp represents no file.
type Stamp struct {
	Size int64
	// Sum is two 32-bit checksums, since processors compute those at the speed of memory.
	Sum uint64
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// emptyFile is the stamp of no bytes, and differs from that of no file.
var emptyFile = Stamp{Sum: 1}

// stamper is a writer that keeps only the stamp of what it is given.
type stamper struct{ Stamp }

func (s *stamper) Write(p []byte) (int, error) {
	high, low := crc32.Update(uint32(s.Sum>>32), castagnoli, p), crc32.Update(uint32(s.Sum), crc32.IEEETable, p)
	s.Stamp = Stamp{Size: s.Size + int64(len(p)), Sum: uint64(high)<<32 | uint64(low)}
	return len(p), nil
}

func stampContent(ctx context.Context, file io.ReaderAt) (Stamp, error) {
	s, block := stamper{emptyFile}, make([]byte, 128<<10)
	for ctx.Err() == nil {
		n, err := file.ReadAt(block, s.Size)
		_, _ = s.Write(block[:n])
		if errors.Is(err, io.EOF) {
			return s.Stamp, nil
		} else if err != nil {
			return Stamp{}, err
		}
	}
	return Stamp{}, ctx.Err()
}

// StampOf returns the stamp of the file at path now; the zero Stamp if there is none.
func StampOf(ctx context.Context, path string) (Stamp, error) {
	for range readAttempts {
		before := stat(path)
		if before != nil && !before.Mode().IsRegular() {
			return Stamp{}, nil // opening a pipe would wait for its writer
		}
		file, err := atomicfile.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			return Stamp{}, nil
		} else if err != nil {
			return Stamp{}, err
		}
		stamp, err := stampContent(ctx, file)
		_ = file.Close()
		if err != nil || filewatch.SameContent(before, stat(path)) {
			return stamp, err
		}
	}
	return Stamp{}, stillChanging(path)
}

// readAttempts is how often a file that is being written is read again.
const readAttempts = 3

func stillChanging(path string) error {
	return fmt.Errorf("cannot read %s: another program keeps writing to it", path)
}

// stat returns nil if there is no file to be seen.
func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

// Status says how a file compares with a stamp.
type Status uint8

// The statuses.
const (
	Unchanged Status = iota
	Changed
	Deleted
)

// StatusAgainst says how a file whose stamp is now s compares with the known one.
func (s Stamp) StatusAgainst(known Stamp) Status {
	switch s {
	case known:
		return Unchanged
	case Stamp{}:
		return Deleted
	default:
		return Changed
	}
}

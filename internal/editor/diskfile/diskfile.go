// Package diskfile knows whether the open file has changed on disk, so that
// saving never silently overwrites someone else's change.
package diskfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"cueline/doc"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/filewatch"
	"cueline/persistence"
)

// Open reads the file at path, and returns the stamp of the bytes that it read.
// What is not an ordinary file, such as a pipe, has the zero Stamp.
func Open(ctx context.Context, path string) (*doc.Document, Stamp, error) {
	for range readAttempts {
		file, info := openRegular(path)
		if file == nil {
			d, err := persistence.Open(ctx, path)
			if now := stat(path); err == nil && now != nil && now.Mode().IsRegular() {
				continue // it was being replaced, and without a stamp a save would overwrite any later change
			}
			return d, Stamp{}, err
		}
		d, stamp, err := readStamped(ctx, file, info)
		_ = file.Close()
		if !errors.Is(err, errTorn) {
			return d, stamp, err
		}
	}
	return nil, Stamp{}, stillChanging(path)
}

// openRegular leaves it to persistence to say why a file does not open.
func openRegular(path string) (*os.File, fs.FileInfo) {
	if info := stat(path); info == nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := atomicfile.Open(path)
	if err != nil {
		return nil, nil
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, nil
	}
	return file, info
}

var errTorn = errors.New("the file was written to while it was read")

// coarsestClock is the most that a file system rounds times by.
const coarsestClock = 2 * time.Second

// readStamped reads one open file twice over, so that a rename cannot come
// between the document and its stamp. Only a write in place can.
func readStamped(ctx context.Context, file *os.File, before fs.FileInfo) (d *doc.Document, stamp Stamp, err error) {
	// A second write within one tick of the file's clock would leave its time as it is.
	fresh := time.Since(before.ModTime()).Abs() < coarsestClock
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		stamp, err = stampContent(groupCtx, file)
		return err
	})
	group.Go(func() (err error) {
		d, err = persistence.Read(groupCtx, file.Name(), file, before.Size())
		return err
	})
	err = group.Wait()
	if after, statErr := file.Stat(); statErr == nil && !filewatch.SameContent(before, after) {
		return nil, Stamp{}, errTorn
	}
	if err != nil {
		return nil, Stamp{}, err
	}
	if fresh {
		if again, err := stampContent(ctx, file); err != nil {
			return nil, Stamp{}, err
		} else if again != stamp {
			return nil, Stamp{}, errTorn
		}
	}
	return d, stamp, nil
}

// ChangedError is Save's refusal to replace a file that is not the one it knew.
type ChangedError struct {
	Path   string
	Status Status
	// Now is the stamp of what is there. Saving against it overwrites that change and no later one.
	Now Stamp
}

func (e *ChangedError) Error() string {
	if e.Status == Deleted {
		return e.Path + " was deleted or moved since it was opened"
	}
	return e.Path + " was changed by another program since it was opened"
}

// Save writes d to path and returns its new stamp. It refuses with a
// *ChangedError if the file there is not the known one. With the zero Stamp it
// saves regardless.
func Save(ctx context.Context, path string, d *doc.Document, known Stamp) (Stamp, error) {
	written := stamper{emptyFile}
	var refusal *ChangedError
	// The check comes last, since writing and syncing a large file takes a while.
	err := atomicfile.WriteIf(path,
		func(w io.Writer) error { return persistence.Encode(ctx, io.MultiWriter(w, &written), d) },
		func() error {
			if known == (Stamp{}) {
				return nil
			}
			now, err := StampOf(ctx, path)
			if err != nil {
				return fmt.Errorf("cannot tell whether it has changed: %w", err)
			}
			if now != known {
				return &ChangedError{Path: path, Status: now.StatusAgainst(known), Now: now}
			}
			return nil
		})
	switch {
	case errors.As(err, &refusal):
		return Stamp{}, refusal
	case err != nil:
		return Stamp{}, err
	}
	return written.Stamp, nil
}

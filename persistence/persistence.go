// Package persistence turns the sequence file into a document and back. The
// reader forgives what people and other tools do to JSON; the writer gives the
// same bytes for the same document, one key a line.
package persistence

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"cueline/doc"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/input"
)

// Format and Version are the envelope of an export. A saved file has version 2 or 3
// once it holds channels, cycles, models, clips, rigs, shots, an origin or export settings.
const (
	Format  = "cueline.sequence"
	Version = 1
)

// The limits of a file.
const (
	MaxFileBytes   = 2 << 30
	MaxKeys        = 10_000_000
	MaxDepth       = 64
	MaxStringBytes = 1 << 20
	// MaxItems limits each list of tracks, bindings, tags, markers, curves, points, clips, rigs or shots.
	MaxItems = 1_000_000
)

// ReadError describes where and why a file was refused.
type ReadError struct {
	File string
	// Line and Column count from 1, in characters. Both are 0 for an error of the whole file.
	Line, Column int
	Cause        string
}

// Error returns "file:line:column: cause".
func (e *ReadError) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause)
}

// Open reads the file at path. A document with validation errors opens as it is.
func Open(ctx context.Context, path string) (*doc.Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := input.Of(file, MaxFileBytes)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer data.Close()
	return Read(ctx, path, data, data.Size)
}

// Decode reads a file held in memory; name serves in errors.
func Decode(ctx context.Context, name string, data []byte) (*doc.Document, error) {
	return Read(ctx, name, bytes.NewReader(data), int64(len(data)))
}

// Read reads a file of that size, a piece at a time; name serves in errors.
func Read(ctx context.Context, name string, data io.ReaderAt, size int64) (*doc.Document, error) {
	if size > MaxFileBytes {
		return nil, &ReadError{File: name, Cause: "the file is over the limit of 2 GiB"}
	}
	src := source{data, size}
	d, err := readDocument(ctx, src, nil)
	var refusal *problem
	switch {
	case errors.As(err, &refusal):
		at := src.positions([]int64{refusal.offset})[0]
		return nil, &ReadError{File: name, Line: at.line, Column: at.column, Cause: refusal.cause}
	case err != nil:
		return nil, cannotRead(name, err)
	}
	return d, nil
}

func cannotRead(name string, err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err // it would repeat the name
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// Save writes all of d to path, errors included. If it fails, the old file stays whole.
func Save(ctx context.Context, path string, d *doc.Document) error {
	return atomicfile.Write(path, func(w io.Writer) error { return Encode(ctx, w, d) })
}

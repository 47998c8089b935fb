// Package cueb writes an export in the binary form that the C and JavaScript players read. docs/runtime.md has its layout.
package cueb

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export/flatten"
)

const (
	magic      = "CUEB"
	version    = 1
	headerSize = 16
	// maxTickRate bounds how many laps of a loop one tick of a game can make.
	maxTickRate = 1e8
)

// table is one of the lists whose sizes start the file, so that a player can lay out its memory at once.
type table int

const (
	textBytes table = iota
	pooledStrings
	names
	curves
	bindings
	clips
	joints
	morphs
	tracks
	keys
	numbers
	events
	parameters
	markers
	attaches
	tableCount
)

// Encode returns the .cueb file of an export. Every number keeps its exact value.
func Encode(export *doc.Document) ([]byte, error) {
	if err := check(export); err != nil {
		return nil, err
	}
	manifest, err := manifestOf(export)
	if err != nil {
		return nil, err
	}
	e := newEncoder(export, manifest)
	e.contents() // finds the strings and the curves, which come first in the file
	if err := e.sortStrings(); err != nil {
		return nil, err
	}
	e.data, e.sizes = nil, [tableCount]int{}
	e.stringTable()
	e.contents()

	body := e.data
	e.data = nil
	for _, size := range e.sizes {
		e.whole(size)
	}
	return withHeader(append(e.data, body...))
}

// Recognizes reports whether a file starts as a .cueb does.
func Recognizes(file io.ReaderAt) bool {
	var start [len(magic)]byte
	n, _ := file.ReadAt(start[:], 0) // whoever goes on to read it reports a failure
	return string(start[:n]) == magic
}

func check(export *doc.Document) error {
	for issue := range engine.Validate(export).All() {
		if issue.Severity() == engine.SeverityError {
			return errors.New(issue.Message)
		}
	}
	if rate := export.Rate.Nominal(); rate > maxTickRate {
		return fmt.Errorf("its tick rate is %g a second, and a .cueb holds at most %g; lower the frame rate", rate, maxTickRate)
	}
	return nil
}

func manifestOf(export *doc.Document) (manifest flatten.Manifest, err error) {
	if i := slices.IndexFunc(export.FileUnknown, doc.Member.IsManifest); i >= 0 {
		if err := json.Unmarshal([]byte(export.FileUnknown[i].JSON), &manifest); err != nil {
			return manifest, fmt.Errorf("its manifest cannot be read: %w", err)
		}
	}
	return manifest, nil
}

func withHeader(body []byte) ([]byte, error) {
	size := headerSize + len(body)
	if size >= math.MaxInt32 {
		return nil, errors.New("a .cueb holds less than 2 GiB; shorten the sequence")
	}
	file := append(make([]byte, 0, size), magic...)
	for _, field := range [...]uint32{version, uint32(size), crc32.ChecksumIEEE(body)} {
		file = binary.LittleEndian.AppendUint32(file, field)
	}
	return append(file, body...), nil
}

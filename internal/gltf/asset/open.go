package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"sync/atomic"
)

// File is a file's JSON, and the way to its buffers. Buffers are read only where
// an accessor is asked for, so meshes and textures cost nothing and may be absent.
// It is safe for concurrent use.
type File struct {
	Root
	folder  string // empty for bytes that came from no file
	text    span   // the JSON
	binary  *span  // the binary chunk of a GLB
	buffers []func() (span, error)
	// decoded gives the content of each compressed view.
	decoded      map[Whole]func() (span, error)
	decodedBytes atomic.Int64
}

// The layout of a GLB: a header, then chunks that each start with a length and a type.
const (
	glbMagic        = "glTF"
	glbVersion      = 2
	glbHeaderSize   = 12
	chunkHeaderSize = 8
	chunkJSON       = "JSON"
	chunkBinary     = "BIN\x00"
)

// Open reads the JSON of a .gltf or .glb file; its content says which it is.
func Open(path string) (*File, error) { return open(path, 0) }

// Load is Open for a caller that will read most accessors: a file of ordinary size is read in one go.
func Load(path string) (*File, error) { return open(path, 64<<20) }

func open(path string, inMemory int64) (*File, error) {
	whole, err := fileSpan(path)
	if err != nil {
		return nil, err
	}
	if whole.size < inMemory {
		data, err := whole.bytes()
		if err != nil {
			return nil, err
		}
		whole = memorySpan(data)
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	return load(whole, folder)
}

// Read is Open for bytes with no folder, whose buffers must lie within them.
func Read(data io.ReaderAt, size int64) (*File, error) { return load(span{data, 0, size}, "") }

func load(whole span, folder string) (*File, error) {
	if whole.size > maxFileBytes {
		return nil, errors.New("is larger than the limit of 2 GiB a file")
	}
	head, err := whole.slice(0, min(whole.size, 512)).bytes()
	if err != nil {
		return nil, err
	}
	f, text := &File{folder: folder}, whole
	switch {
	case len(head) == 0:
		return nil, errors.New("is empty")
	case bytes.HasPrefix(head, []byte(lfsPointer)):
		return nil, errLFSPointer
	case bytes.HasPrefix(head, []byte(glbMagic)):
		if text, f.binary, err = splitGLB(whole, head); err != nil {
			return nil, err
		}
	}
	if text.size > maxJSONBytes {
		return nil, errors.New("has more JSON than the limit of 256 MiB; save it as .glb, or with its buffers in files")
	}
	f.text = text
	data, err := text.bytes()
	if err != nil {
		return nil, err
	}
	if err := parse(data, &f.Root); err != nil {
		return nil, err
	}
	f.buffers = make([]func() (span, error), len(f.Buffers))
	for i := range f.buffers {
		f.buffers[i] = sync.OnceValues(func() (span, error) { return f.findBuffer(i) })
	}
	f.decoded = map[Whole]func() (span, error){}
	for i := range Whole(len(f.BufferViews)) {
		if f.BufferViews[i].compression() != nil {
			f.decoded[i] = sync.OnceValues(func() (span, error) { return f.decompress(i) })
		}
	}
	return f, nil
}

// splitGLB finds the JSON chunk and the binary chunk, which is optional.
func splitGLB(whole span, head []byte) (text span, data *span, err error) {
	if len(head) < glbHeaderSize+chunkHeaderSize {
		return span{}, nil, errors.New("is cut off within its GLB header")
	}
	if version := binary.LittleEndian.Uint32(head[4:]); version != glbVersion {
		return span{}, nil, fmt.Errorf("is a GLB of version %d; only version 2 can be read", version)
	}
	size := int64(binary.LittleEndian.Uint32(head[8:]))
	if size > whole.size {
		return span{}, nil, fmt.Errorf("is cut off: its header promises %d bytes, and it has %d", size, whole.size)
	}
	kind, text, err := readChunk(whole, glbHeaderSize)
	if err != nil {
		return span{}, nil, err
	}
	if kind != chunkJSON {
		return span{}, nil, errors.New("is a GLB whose first chunk is not JSON")
	}
	next := glbHeaderSize + chunkHeaderSize + text.size
	if next+chunkHeaderSize > size {
		return text, nil, nil
	}
	kind, second, err := readChunk(whole, next)
	if err != nil || kind != chunkBinary {
		return text, nil, err
	}
	return text, &second, nil
}

func readChunk(whole span, at int64) (kind string, content span, err error) {
	header, err := whole.slice(at, chunkHeaderSize).bytes()
	if err != nil {
		return "", span{}, err
	}
	size, left := int64(binary.LittleEndian.Uint32(header)), whole.size-at-chunkHeaderSize
	if size > left {
		return "", span{}, fmt.Errorf("is cut off: the chunk at byte %d promises %d bytes, and %d follow", at, size, left)
	}
	return string(header[4:]), whole.slice(at+chunkHeaderSize, size), nil
}

// span is a stretch of bytes in memory or on disk.
type span struct {
	source       io.ReaderAt
	offset, size int64
}

func memorySpan(data []byte) span { return span{source: bytes.NewReader(data), size: int64(len(data))} }

func (s span) slice(offset, size int64) span { return span{s.source, s.offset + offset, size} }

func (s span) bytes() ([]byte, error) {
	data := make([]byte, s.size)
	return data, s.fill(data)
}

// fill reads the start of the span into data.
func (s span) fill(data []byte) error {
	if n, err := s.source.ReadAt(data, s.offset); n < len(data) {
		return err
	}
	return nil
}

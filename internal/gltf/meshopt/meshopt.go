// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Format is how a view was compressed, in the extension's own terms.
type Format struct {
	Mode, Filter string
	// Count is the number of elements, and Stride the bytes of each.
	Count, Stride int
}

var (
	errDamaged   = errors.New("its data is damaged")
	littleEndian = binary.LittleEndian
)

// Decode returns the Count × Stride bytes that data holds. The caller limits that size.
func Decode(data []byte, f Format) ([]byte, error) {
	var decode func(data []byte, count, stride int) ([]byte, error)
	strideFits := f.Stride == 2 || f.Stride == 4
	switch f.Mode {
	case "ATTRIBUTES":
		decode, strideFits = decodeAttributes, f.Stride%4 == 0 && f.Stride > 0 && f.Stride <= 256
	case "TRIANGLES":
		decode = decodeTriangles
	case "INDICES":
		decode = decodeIndices
	default:
		return nil, fmt.Errorf("its mode %.40q is unknown", f.Mode)
	}
	if !strideFits {
		return nil, fmt.Errorf("its stride of %d does not suit the mode %s", f.Stride, f.Mode)
	}
	out, err := decode(data, f.Count, f.Stride)
	if err != nil {
		return nil, err
	}
	return out, unfilter(out, f)
}

// stream reads bytes in order. Past its end it gives zeros, and remembers that it did.
type stream struct {
	rest    []byte
	overrun bool
}

func (s *stream) take(n int) []byte {
	if n > len(s.rest) {
		s.overrun = true
		return make([]byte, n)
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *stream) varint() uint32 {
	value, n := binary.Uvarint(s.rest)
	if n <= 0 {
		s.overrun = true
		return 0
	}
	s.rest = s.rest[n:]
	return uint32(value)
}

// finish fails unless the stream was read exactly to its end.
func (s *stream) finish() error {
	if s.overrun || len(s.rest) > 0 {
		return errDamaged
	}
	return nil
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }

package asset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The component types, by their OpenGL numbers.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

type component struct {
	size int64
	one  float64 // what a normalised 1 is stored as
	read func([]byte) float64
}

var components = map[Whole]component{
	typeInt8:    {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	typeUint8:   {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	typeInt16:   {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	typeUint16:  {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	typeUint32:  {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	typeFloat32: {4, 1, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

// typeNames gives an accessor's type by the numbers in each element.
var typeNames = [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

// List is an accessor whose data is known to be there, but has not been read.
type List struct {
	Index int64
	// Count is the number of elements. Only the caller's limits bound it, since
	// an accessor with no buffer view takes no room in the file.
	Count int64

	width           int
	normalized      bool
	dense           run
	indices, values run
}

// run is evenly spaced elements within a span. The zero run has none.
type run struct {
	span
	component
	count, stride, width int64
}

// List checks that accessor i exists, has elements of that many numbers, and
// claims no more data than the file has.
func (f *File) List(i Whole, width int) (*List, error) {
	if i >= Whole(len(f.Accessors)) {
		return nil, fmt.Errorf("accessor %d does not exist", i)
	}
	list, err := f.locate(&f.Accessors[i], width)
	if err != nil {
		return nil, fmt.Errorf("accessor %d %w", i, err)
	}
	list.Index = int64(i)
	return list, nil
}

func (f *File) locate(a *Accessor, width int) (list *List, err error) {
	switch _, known := components[a.ComponentType]; {
	case !known:
		return nil, fmt.Errorf("has the unknown component type %d", a.ComponentType)
	case a.Type != typeNames[width]:
		return nil, fmt.Errorf("is of type %.20q, where %s is needed", a.Type, typeNames[width])
	case a.Count == 0:
		return nil, errors.New("is empty")
	}
	list = &List{Count: int64(a.Count), width: width, normalized: a.Normalized && a.ComponentType != typeFloat32}
	list.dense.component = components[a.ComponentType]
	if a.BufferView != nil {
		if list.dense, err = f.run(*a.BufferView, a.ByteOffset, a.ComponentType, a.Count, width); err != nil {
			return nil, err
		}
	}
	s := a.Sparse
	if s == nil || s.Count == 0 {
		return list, nil
	}
	if t := s.Indices.ComponentType; t != typeUint8 && t != typeUint16 && t != typeUint32 {
		return nil, fmt.Errorf("has sparse indices of component type %d, which is not an unsigned integer", t)
	}
	if s.Count > a.Count {
		return nil, fmt.Errorf("replaces %d of its %d elements", s.Count, a.Count)
	}
	if list.indices, err = f.run(s.Indices.BufferView, s.Indices.ByteOffset, s.Indices.ComponentType, s.Count, 1); err != nil {
		return nil, err
	}
	list.values, err = f.run(s.Values.BufferView, s.Values.ByteOffset, a.ComponentType, s.Count, width)
	return list, err
}

// maxStride is glTF's own bound.
const maxStride = 252

func (f *File) run(viewIndex, offset, componentType, count Whole, width int) (run, error) {
	if viewIndex >= Whole(len(f.BufferViews)) {
		return run{}, fmt.Errorf("is in buffer view %d, which does not exist", viewIndex)
	}
	view := &f.BufferViews[viewIndex]
	r := run{component: components[componentType], count: int64(count), width: int64(width)}
	elementSize := r.component.size * r.width
	r.stride = int64(view.ByteStride)
	if r.stride == 0 {
		r.stride = elementSize
	}
	if r.stride < elementSize || r.stride > maxStride {
		return run{}, fmt.Errorf("has elements of %d bytes, which the stride of %d in buffer view %d does not suit",
			elementSize, r.stride, viewIndex)
	}
	size := (r.count-1)*r.stride + elementSize
	if end := int64(offset) + size; end > int64(view.ByteLength) {
		return run{}, fmt.Errorf("claims more data than the file has: %d elements need %d bytes, and buffer view %d holds %d",
			count, end, viewIndex, view.ByteLength)
	}
	content, err := f.view(viewIndex)
	if err != nil {
		return run{}, fmt.Errorf("cannot be read: %w", err)
	}
	r.span = content.slice(int64(offset), size)
	return r, nil
}

func (f *File) view(i Whole) (span, error) {
	v := &f.BufferViews[i]
	content, err := f.stretch(fmt.Sprint("buffer view ", i), v.Buffer, v.ByteOffset, v.ByteLength)
	// A compressed view's own buffer is an uncompressed copy, where there is one.
	if err != nil && v.compression() != nil {
		return f.decoded[i]()
	}
	return content, err
}

// stretch returns part of a buffer, for the claimant that its error names.
func (f *File) stretch(claimant string, index, offset, length Whole) (span, error) {
	if index >= Whole(len(f.buffers)) {
		return span{}, fmt.Errorf("buffer %d does not exist", index)
	}
	buffer, err := f.buffers[index]()
	if err != nil {
		return span{}, err
	}
	if end := int64(offset + length); end > buffer.size {
		return span{}, fmt.Errorf("%s claims more data than the file has: it ends at byte %d, and buffer %d holds %d",
			claimant, end, index, buffer.size)
	}
	return buffer.slice(int64(offset), int64(length)), nil
}

// Stored returns how many elements the file spells out; the rest are zeros.
func (l *List) Stored() int64 { return max(l.dense.count, l.values.count) }

// Read returns the list's numbers, element after element. All are finite.
func (l *List) Read() ([]float32, error) {
	numbers := make([]float32, l.Count*int64(l.width))
	number := func(stored float64) float32 {
		if l.normalized {
			return float32(max(stored/l.dense.one, -1))
		}
		return float32(stored)
	}
	width := int64(l.width)
	indices := make([]int64, l.indices.count)
	err := errors.Join(
		l.dense.each(func(i int64, v float64) { numbers[i] = number(v) }),
		l.indices.each(func(i int64, v float64) { indices[i] = int64(v) }))
	for _, index := range indices {
		if index >= l.Count {
			return nil, fmt.Errorf("accessor %d replaces element %d, but has only %d", l.Index, index, l.Count)
		}
	}
	if err == nil {
		err = l.values.each(func(i int64, v float64) { numbers[indices[i/width]*width+i%width] = number(v) })
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", l.Index, err)
	}
	for i, n := range numbers {
		if !(n >= -math.MaxFloat32 && n <= math.MaxFloat32) {
			return nil, fmt.Errorf("accessor %d holds %v in element %d, which is not a finite number", l.Index, n, i/l.width)
		}
	}
	return numbers, nil
}

// each visits the run's numbers in order. It reads in blocks, since a wide stride
// makes the span many times the size of what is wanted from it.
func (r run) each(visit func(i int64, v float64)) error {
	const blockElements = 1 << 14
	block := make([]byte, min(r.span.size, blockElements*r.stride))
	for first := int64(0); first < r.count; first += blockElements {
		rest := r.slice(first*r.stride, r.span.size-first*r.stride)
		if err := rest.fill(block[:min(int64(len(block)), rest.size)]); err != nil {
			return err
		}
		for e := range min(blockElements, r.count-first) {
			for c := range r.width {
				visit((first+e)*r.width+c, r.read(block[e*r.stride+c*r.component.size:]))
			}
		}
	}
	return nil
}

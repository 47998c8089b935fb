package asset

import (
	"cmp"
	"errors"
	"fmt"

	"cueline/internal/gltf/meshopt"
)

// maxDecodedBytes bounds all of a file's compressed views, once decoded.
const maxDecodedBytes = 1 << 30

// compression returns nil for a view that is not compressed.
func (v *BufferView) compression() *Meshopt {
	if v.Extensions == nil {
		return nil
	}
	return cmp.Or(v.Extensions.KhronosMeshopt, v.Extensions.Meshopt)
}

func (f *File) decompress(i Whole) (span, error) {
	data, err := f.decodeView(&f.BufferViews[i])
	if err != nil {
		return span{}, fmt.Errorf("buffer view %d is compressed with meshopt, and %w", i, err)
	}
	return memorySpan(data), nil
}

func (f *File) decodeView(v *BufferView) ([]byte, error) {
	m := v.compression()
	switch {
	case m.ByteStride == 0 || m.Count != v.ByteLength/m.ByteStride || v.ByteLength%m.ByteStride != 0:
		return nil, fmt.Errorf("its %d elements of %d bytes do not make its length of %d", m.Count, m.ByteStride, v.ByteLength)
	case f.decodedBytes.Add(int64(v.ByteLength)) > maxDecodedBytes:
		return nil, errors.New("the file's views are over the limit of 1 GiB when decoded")
	}
	content, err := f.stretch("it", m.Buffer, m.ByteOffset, m.ByteLength)
	if err != nil {
		return nil, err
	}
	data, err := content.bytes()
	if err != nil {
		return nil, err
	}
	return meshopt.Decode(data, meshopt.Format{Mode: m.Mode, Filter: m.Filter, Count: int(m.Count), Stride: int(m.ByteStride)})
}

package asset

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Builder gathers a file with one buffer. Fill in its Root, adding accessors with its methods.
type Builder struct {
	Root
	data   []byte
	copies *copies
}

// AddValues adds an accessor whose elements have that many numbers.
func (b *Builder) AddValues(numbers []float32, width int) Whole {
	return add(b, numbers, typeFloat32, width)
}

func add[T float32 | uint8 | uint16 | uint32](b *Builder, numbers []T, componentType Whole, width int) Whole {
	return Append(&b.Accessors, Accessor{
		BufferView: new(b.addView(numbers)), ComponentType: componentType,
		Count: Whole(len(numbers) / width), Type: typeNames[width],
	})
}

// addView adds a buffer view of a slice of bytes or other numbers of fixed size.
func (b *Builder) addView(numbers any) Whole {
	start := len(b.data)
	b.data, _ = binary.Append(b.data, binary.LittleEndian, numbers) // it fails only for other types
	view := BufferView{ByteOffset: Whole(start), ByteLength: Whole(len(b.data) - start)}
	b.data = append(b.data, make([]byte, -len(b.data)&3)...)
	return Append(&b.BufferViews, view)
}

// AddTimes adds the input of a sampler.
func (b *Builder) AddTimes(seconds []float32) Whole { return b.addBounded(seconds, 1) }

// AddPositions adds the vertices of a mesh, three numbers each.
func (b *Builder) AddPositions(numbers []float32) Whole {
	return b.aim(b.addBounded(numbers, 3), vertexBuffer)
}

// AddAttribute adds other data of a mesh's vertices, such as normals.
func (b *Builder) AddAttribute(numbers []float32, width int) Whole {
	return b.aim(b.AddValues(numbers, width), vertexBuffer)
}

// AddJoints adds the joints of a mesh's vertices, four each.
func (b *Builder) AddJoints(joints []uint16) Whole {
	return b.aim(add(b, joints, typeUint16, 4), vertexBuffer)
}

// AddIndices adds the corners of a mesh's triangles.
func (b *Builder) AddIndices(corners []uint32) Whole {
	return b.aim(add(b, corners, typeUint32, 1), indexBuffer)
}

// What a buffer view holds, by OpenGL's numbers.
const vertexBuffer, indexBuffer = 34962, 34963

func (b *Builder) aim(accessor, target Whole) Whole {
	b.BufferViews[*b.Accessors[accessor].BufferView].Target = target
	return accessor
}

func (b *Builder) addBounded(numbers []float32, width int) Whole {
	i := b.AddValues(numbers, width)
	b.Accessors[i].Min, b.Accessors[i].Max = bounds(numbers, width)
	return i
}

func bounds(numbers []float32, width int) (low, high []float64) {
	low, high = slices.Repeat([]float64{math.Inf(1)}, width), slices.Repeat([]float64{math.Inf(-1)}, width)
	for j, n := range numbers {
		low[j%width], high[j%width] = min(low[j%width], float64(n)), max(high[j%width], float64(n))
	}
	return low, high
}

// WriteText writes a .gltf file that holds its buffer as a data URI.
func (b *Builder) WriteText(w io.Writer) error {
	text, err := b.marshal("data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(b.data), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	if len(text) >= maxJSONBytes {
		return errors.New("a .gltf file would pass the limit of 256 MiB of JSON; export to .glb")
	}
	_, err = w.Write(append(text, '\n'))
	return err
}

// WriteBinary writes a .glb file.
func (b *Builder) WriteBinary(w io.Writer) error {
	text, err := b.marshal("")
	if err != nil {
		return err
	}
	text = append(text, "   "[:-len(text)&3]...) // chunks end on a multiple of four
	chunkHeader := func(kind string, content []byte) []byte {
		return append(binary.LittleEndian.AppendUint32(nil, uint32(len(content))), kind...)
	}
	parts := [][]byte{chunkHeader(chunkJSON, text), text}
	if len(b.data) > 0 {
		parts = append(parts, chunkHeader(chunkBinary, b.data), b.data)
	}
	size := int64(glbHeaderSize)
	for _, part := range parts {
		size += int64(len(part))
	}
	if size > maxFileBytes {
		return errors.New("the file would pass the limit of 2 GiB")
	}
	header := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(glbMagic), glbVersion), uint32(size))
	for _, part := range slices.Insert(parts, 0, header) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) marshal(uri string, options ...json.Options) ([]byte, error) {
	root := b.Root
	root.Asset = cmp.Or(root.Asset, &Info{Version: "2.0", Generator: generator})
	if len(b.data) > 0 {
		root.Buffers = []Buffer{{ByteLength: Whole(len(b.data)), URI: uri}}
	}
	options = append(options, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if b.copies == nil {
		return json.Marshal(&root, options...)
	}
	// The copied lists are less deeply embedded than Root's, and so take their place.
	type typed struct{ Root }
	return json.Marshal(&struct {
		typed
		appearance
	}{typed{root}, b.copies.appearance}, options...)
}

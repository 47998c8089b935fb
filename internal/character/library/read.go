// Package library loads models from glTF files, and keeps those of an open document.
package library

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// The limits of a model. Vertices and triangles count once for each node that shows them.
const (
	maxVertices      = 4_000_000
	maxTriangles     = 8_000_000
	maxNumbers       = 100_000_000
	maxTexturePixels = 512 << 20
)

var errTooManyNumbers = errors.New("has more numbers in its meshes and animations than the limit of 100 million")

// Read returns the model in the bytes of a glTF file that names no other file.
func Read(data []byte) (*character.Model, error) {
	file, err := asset.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return convert(file)
}

// reader converts one file. It reads each thing once, however often the file uses it.
type reader struct {
	*asset.File
	notes []string
	// numbers and pixels are how many the model has taken so far.
	numbers, pixels int64
	// indexOf gives the model's index of each of the file's nodes.
	indexOf []int

	meshes    memo[asset.Whole, *shape]
	skins     memo[asset.Whole, *character.Skin]
	materials memo[asset.Whole, *surface]
	images    memo[asset.Whole, mipChain]
	times     memo[asset.Whole, []float32]
	values    memo[valuesKey, []float64]
}

type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, read func(K) (V, error)) (V, error) {
	if value, known := (*m)[key]; known {
		return value, nil
	}
	value, err := read(key)
	if *m == nil {
		*m = memo[K, V]{}
	}
	if err == nil {
		(*m)[key] = value
	}
	return value, err
}

func convert(file *asset.File) (*character.Model, error) {
	r := &reader{File: file}
	if err := r.checkSize(); err != nil {
		return nil, err
	}
	nodes, err := r.nodes()
	if err != nil {
		return nil, err
	}
	model := character.New(nodes)
	model.DeclareRoles(r.declaredRoles())
	for i := range r.Animations {
		if err := r.animation(model, i); err != nil {
			return nil, fmt.Errorf("animation %d, %w", i, err)
		}
	}
	model.Notes = r.notes
	model.File = file
	return model, nil
}

// maxNotes keeps a file with a thousand missing textures from filling the inspector.
const maxNotes = 20

func (r *reader) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(r.notes) < maxNotes && !slices.Contains(r.notes, text) {
		r.notes = append(r.notes, text)
	}
}

// checkSize refuses an oversized model by what it claims, before any of it is read.
func (r *reader) checkSize() error {
	count := func(i asset.Whole) int64 {
		if i < 0 || i >= asset.Whole(len(r.Accessors)) {
			return 0 // the reading names the error
		}
		return int64(r.Accessors[i].Count)
	}
	var vertices, triangles int64
	for _, node := range r.Nodes {
		if node.Mesh == nil || *node.Mesh >= asset.Whole(len(r.Meshes)) {
			continue
		}
		for _, p := range r.Meshes[*node.Mesh].Primitives {
			corners := count(p.Attributes.Position)
			vertices += max(corners, 1)
			if p.Indices != nil {
				corners = count(*p.Indices)
			}
			if modeOf(&p) == asset.Triangles {
				corners /= 3
			}
			triangles += corners
			switch {
			case vertices > maxVertices:
				return errors.New("has more vertices than the limit of 4 million")
			case triangles > maxTriangles:
				return errors.New("has more triangles than the limit of 8 million")
			}
		}
	}
	return nil
}

// spend counts numbers that the model is about to hold.
func (r *reader) spend(numbers int64) error {
	r.numbers += numbers
	if r.numbers > maxNumbers {
		return errTooManyNumbers
	}
	return nil
}

// anyCount lets read take an accessor of any length.
const anyCount = -1

// read returns the numbers of an accessor that has count elements of that width.
func (r *reader) read(accessor asset.Whole, width, count int) ([]float32, error) {
	list, err := r.List(accessor, width)
	if err != nil {
		return nil, err
	}
	if count != anyCount && list.Count != int64(count) {
		return nil, fmt.Errorf("accessor %d has %d elements, where %d are needed", accessor, list.Count, count)
	}
	if err := r.spend(list.Count * int64(width)); err != nil {
		return nil, err
	}
	return list.Read()
}

// item returns one of a file's things, which it calls kind.
func item[T any](list []T, i asset.Whole, kind string) (*T, error) {
	if i >= asset.Whole(len(list)) {
		return nil, fmt.Errorf("%s %d does not exist", kind, i)
	}
	return &list[i], nil
}

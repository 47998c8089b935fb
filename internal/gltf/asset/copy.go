package asset

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// object is JSON that is copied without being understood.
type object = map[string]any

// appearance holds materials and what they use with all their members, where Root has only those that are drawn.
type appearance struct {
	Materials          []object `json:"materials,omitempty"`
	Textures           []object `json:"textures,omitempty"`
	Samplers           []object `json:"samplers,omitempty"`
	Images             []object `json:"images,omitempty"`
	ExtensionsRequired []string `json:"extensionsRequired,omitempty"`
}

// copies is what Copiers have put in a Builder.
type copies struct {
	appearance
	// imageByContent lets models share a texture, as those of one kit do.
	imageByContent map[[sha256.Size]byte]Whole
}

// Copier copies parts of one file into a Builder, each part once. The Builder must have no materials of its own.
type Copier struct {
	// Omitted says what could not be copied, and why.
	Omitted []string

	from   *File
	to     *Builder
	source appearance
	copied map[part]Whole
}

// part is an item of the source, in one of the forms in which it may be copied.
type part struct {
	list  string
	index Whole
	form  string
}

// Copier returns a copier from a file into b.
func (b *Builder) Copier(from *File) (*Copier, error) {
	c := &Copier{from: from, to: b, copied: map[part]Whole{}}
	if b.copies == nil {
		b.copies = &copies{imageByContent: map[[sha256.Size]byte]Whole{}}
	}
	data, err := from.text.bytes()
	if err != nil {
		return nil, err
	}
	text, err := plainJSON(data)
	if err != nil {
		return nil, err
	}
	return c, json.Unmarshal(text, &c.source, jsontext.AllowInvalidUTF8(true))
}

// once returns the index that add gave when the part was first copied.
func (c *Copier) once(p part, add func() (Whole, error)) (Whole, error) {
	if index, done := c.copied[p]; done {
		return index, nil
	}
	index, err := add()
	if err == nil {
		c.copied[p] = index
	}
	return index, err
}

func (c *Copier) omit(format string, args ...any) {
	const most = 20
	if text := fmt.Sprintf(format, args...); len(c.Omitted) < most && !slices.Contains(c.Omitted, text) {
		c.Omitted = append(c.Omitted, text)
	}
}

// Skin copies a skin, whose joints are those nodes of the Builder.
func (c *Copier) Skin(index Whole, joints []Whole) (Whole, error) {
	skin := Skin{Joints: joints}
	if source := c.from.Skins[index].InverseBindMatrices; source != nil {
		matrices, err := c.once(part{"accessors", *source, "matrices"}, func() (Whole, error) {
			numbers, err := c.read(*source, 16, anyCount)
			if err != nil {
				return 0, fmt.Errorf("skin %d: %w", index, err)
			}
			for m := range slices.Chunk(numbers, 16) {
				m[3], m[7], m[11], m[15] = 0, 0, 0, 1 // glTF demands exactly this last row
			}
			return c.to.AddValues(numbers, 16), nil
		})
		if err != nil {
			return 0, err
		}
		skin.InverseBindMatrices = &matrices
	}
	return Append(&c.to.Skins, skin), nil
}

const anyCount = -1

func (c *Copier) read(accessor Whole, width int, count int64) ([]float32, error) {
	list, err := c.from.List(accessor, width)
	if err != nil {
		return nil, err
	}
	if count != anyCount && list.Count != count {
		return nil, fmt.Errorf("accessor %d has %d elements, where %d are needed", accessor, list.Count, count)
	}
	return list.Read()
}

// Append adds an item to one of a file's lists, and returns its index.
func Append[T any](list *[]T, item T) Whole {
	*list = append(*list, item)
	return Whole(len(*list) - 1)
}

// Use declares an extension.
func (r *Root) Use(extension string) {
	if !slices.Contains(r.ExtensionsUsed, extension) {
		r.ExtensionsUsed = append(r.ExtensionsUsed, extension)
	}
}

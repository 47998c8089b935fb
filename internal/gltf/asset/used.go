package asset

import (
	"bufio"
	"image"
	"io"
	"slices"
)

// UsedCompanions returns the files that a reader of the model needs, as paths from its folder: buffers that hold its meshes,
// skins, animations or textures, and the images of its textures that decode. A file that is only named is not among them.
func (f *File) UsedCompanions() (names []string) {
	add := func(uri string) {
		if name, err := f.localName(uri); err == nil {
			names = append(names, name)
		}
	}
	views := f.meshAndAnimationViews()
	for _, i := range f.textureImages() {
		switch view := f.Images[i].BufferView; {
		case view == nil:
			if _, err := f.localName(f.Images[i].URI); err == nil && f.isPicture(i) {
				add(f.Images[i].URI)
			}
		case slices.ContainsFunc(f.buffersOf(*view), f.isSeparate) && f.isPicture(i):
			views = append(views, *view)
		}
	}
	for _, view := range distinct(views, len(f.BufferViews)) {
		for _, buffer := range f.buffersOf(view) {
			add(f.Buffers[buffer].URI)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *File) isSeparate(buffer Whole) bool {
	_, err := f.localName(f.Buffers[buffer].URI)
	return err == nil
}

// buffersOf returns the buffers that really hold a view, plain or compressed.
func (f *File) buffersOf(view Whole) (buffers []Whole) {
	if view >= Whole(len(f.BufferViews)) {
		return nil
	}
	v := &f.BufferViews[view]
	if _, err := f.stretch("", v.Buffer, v.ByteOffset, v.ByteLength); err == nil {
		buffers = append(buffers, v.Buffer)
	}
	if m := v.compression(); m != nil {
		if _, err := f.decoded[view](); err == nil {
			buffers = append(buffers, m.Buffer)
		}
	}
	return buffers
}

// distinct returns the indices that are within a list of that length, each once.
func distinct(indices []Whole, length int) []Whole {
	slices.Sort(indices)
	return slices.DeleteFunc(slices.Compact(indices), func(i Whole) bool { return i < 0 || i >= Whole(length) })
}

// given appends the indices that are not nil.
func given(list []Whole, indices ...*Whole) []Whole {
	for _, i := range indices {
		if i != nil {
			list = append(list, *i)
		}
	}
	return list
}

func (a *Attributes) appendAccessors(list []Whole) []Whole {
	for _, accessor := range a.Others {
		list = append(list, accessor)
	}
	return append(list, a.Position)
}

func (f *File) meshAndAnimationViews() (views []Whole) {
	var meshes, skins, accessors []Whole
	for i := range f.Nodes {
		node := &f.Nodes[i]
		meshes, skins = given(meshes, node.Mesh), given(skins, node.Skin)
		if instances := node.Extensions.Instancing; instances != nil {
			for _, accessor := range instances.Attributes {
				accessors = append(accessors, accessor)
			}
		}
	}
	for _, mesh := range distinct(meshes, len(f.Meshes)) {
		for _, p := range f.Meshes[mesh].Primitives {
			accessors = given(p.Attributes.appendAccessors(accessors), p.Indices)
			for _, target := range p.Targets {
				accessors = target.appendAccessors(accessors)
			}
			if draco := p.Extensions.Draco; draco != nil {
				views = given(views, draco.BufferView)
			}
		}
	}
	for _, skin := range distinct(skins, len(f.Skins)) {
		accessors = given(accessors, f.Skins[skin].InverseBindMatrices)
	}
	for _, animation := range f.Animations {
		for _, sampler := range animation.Samplers {
			accessors = given(accessors, sampler.Input, sampler.Output)
		}
	}
	for _, i := range distinct(accessors, len(f.Accessors)) {
		a := &f.Accessors[i]
		views = given(views, a.BufferView)
		if a.Sparse != nil {
			views = append(views, a.Sparse.Indices.BufferView, a.Sparse.Values.BufferView)
		}
	}
	return views
}

func (f *File) textureImages() (images []Whole) {
	for _, texture := range f.Textures {
		images = given(images, texture.Source)
		for _, other := range [...]*TextureSource{texture.Extensions.WebP, texture.Extensions.KTX2} {
			if other != nil {
				images = append(images, other.Source)
			}
		}
	}
	return distinct(images, len(f.Images))
}

// MaxTextureSide is the most pixels across of an image that is decoded.
const MaxTextureSide = 8192

const ktx2Signature = "\xabKTX 20\xbb\r\n\x1a\n"

// isPicture reports whether an image decodes. KTX2, which only a game can decode, goes by its signature.
func (f *File) isPicture(i Whole) bool {
	content, err := f.Image(i)
	if err != nil {
		return false
	}
	head := make([]byte, len(ktx2Signature))
	if _, err := content.ReadAt(head, 0); err == nil && string(head) == ktx2Signature {
		return true
	}
	size, _, err := image.DecodeConfig(Buffered(content))
	if err != nil || max(size.Width, size.Height) > MaxTextureSide {
		return false
	}
	_, _, err = image.Decode(Buffered(content))
	return err == nil
}

// Buffered reads an image from its start, and spares the disk a decoder's many small reads.
func Buffered(content *io.SectionReader) io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(content, 0, content.Size()), 1<<16)
}

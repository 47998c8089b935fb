package asset

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	_ "image/jpeg" // a format of textures
	_ "image/png"  // a format of textures
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	_ "golang.org/x/image/webp" // a format of textures
)

// material copies a material. A primitive with no texture coordinates needs one with no textures.
func (c *Copier) material(index Whole, textured bool) (Whole, error) {
	return c.once(part{"materials", index, fmt.Sprint(textured)}, func() (Whole, error) {
		source, err := member(c.source.Materials, float64(index), "material")
		if err != nil {
			return 0, err
		}
		return Append(&c.to.copies.Materials, c.rewritten(source, func(name string, value any) (any, bool) {
			use, isObject := value.(object)
			if !isObject || !strings.HasSuffix(name, "Texture") {
				return value, true
			}
			if !textured {
				return nil, false
			}
			texture, err := c.texture(use["index"])
			if err != nil {
				c.omit("a texture is left out: %v", err)
				return nil, false
			}
			use = maps.Clone(use)
			use["index"] = texture
			return use, true
		})), nil
	})
}

func member(list []object, index any, kind string) (object, error) {
	i, isNumber := index.(float64)
	if !isNumber || i < 0 || i >= float64(len(list)) {
		return nil, fmt.Errorf("%s %v does not exist", kind, index)
	}
	return list[int(i)], nil
}

// copyMember copies an item of one of the source's lists, once.
func (c *Copier) copyMember(list []object, index any, kind string, add func(Whole, object) (Whole, error)) (Whole, error) {
	source, err := member(list, index, kind)
	if err != nil {
		return 0, err
	}
	number, _ := index.(float64)
	return c.once(part{list: kind, index: Whole(number)}, func() (Whole, error) { return add(Whole(number), source) })
}

func (c *Copier) texture(index any) (Whole, error) {
	return c.copyMember(c.source.Textures, index, "texture", func(_ Whole, source object) (Whole, error) {
		var failure error
		texture := c.rewritten(source, func(name string, value any) (any, bool) {
			var err error
			switch name {
			case "source": // the texture's own, or an extension's in another format
				value, err = c.copyMember(c.source.Images, value, "image", c.addImage)
			case "sampler":
				value, err = c.copyMember(c.source.Samplers, value, "sampler", c.addSampler)
			}
			if err != nil {
				failure = err
			}
			return value, true
		})
		if failure != nil {
			return 0, failure
		}
		return Append(&c.to.copies.Textures, texture), nil
	})
}

func unchanged(_ string, value any) (any, bool) { return value, true }

func (c *Copier) addSampler(_ Whole, source object) (Whole, error) {
	return Append(&c.to.copies.Samplers, c.rewritten(source, unchanged)), nil
}

func (c *Copier) addImage(index Whole, source object) (Whole, error) {
	content, err := c.from.Image(index)
	if err != nil {
		return 0, err
	}
	mimeType, err := imageType(content)
	if err != nil {
		return 0, fmt.Errorf("image %d is no PNG, JPEG, WebP or KTX2", index)
	}
	encoded, err := io.ReadAll(io.NewSectionReader(content, 0, content.Size()))
	if err != nil {
		return 0, fmt.Errorf("image %d: %w", index, err)
	}
	copies, digest := c.to.copies, sha256.Sum256(encoded)
	if _, known := copies.imageByContent[digest]; !known {
		picture := object{"mimeType": mimeType, "bufferView": c.to.addView(encoded)}
		if name, named := source["name"].(string); named {
			picture["name"] = withoutFolder(name)
		}
		copies.imageByContent[digest] = Append(&copies.Images, picture)
	}
	return copies.imageByContent[digest], nil
}

// imageType goes by the content, so that a model cannot have some other file copied into an export.
func imageType(content *io.SectionReader) (string, error) {
	const ktx2 = "\xabKTX 20\xbb\r\n\x1a\n"
	head := make([]byte, len(ktx2))
	if _, err := content.ReadAt(head, 0); err == nil && bytes.Equal(head, []byte(ktx2)) {
		return "image/ktx2", nil
	}
	_, format, err := image.DecodeConfig(io.NewSectionReader(content, 0, content.Size()))
	return "image/" + format, err
}

// rewritten returns a deep copy of an object, in which change has replaced or dropped each member
// outside extras. It declares the extensions that it keeps.
func (c *Copier) rewritten(source object, change func(name string, value any) (any, bool)) object {
	out := object{}
	for _, name := range slices.Sorted(maps.Keys(source)) {
		value, keep := change(name, source[name])
		inner, isObject := value.(object)
		switch {
		case !keep:
		case name == "extras" || !isObject:
			out[name] = withoutFolders(value)
		case name == "extensions":
			out[name] = c.rewritten(c.keptExtensions(inner), change)
		default:
			out[name] = c.rewritten(inner, change)
		}
	}
	return out
}

// keptExtensions keeps those of materials and textures. Others may point into lists that are not copied.
func (c *Copier) keptExtensions(extensions object) object {
	kept, required := object{}, &c.to.copies.ExtensionsRequired
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		if !strings.Contains(name, "_materials_") && !strings.Contains(name, "_texture_") {
			c.omit("the extension %.80q is left out", name)
			continue
		}
		kept[name] = extensions[name]
		c.to.Use(name)
		if slices.Contains(c.source.ExtensionsRequired, name) && !slices.Contains(*required, name) {
			*required = append(*required, name)
		}
	}
	return kept
}

var absolutePath = regexp.MustCompile(`^(?:file:|[A-Za-z]:[\\/]|\\\\|~?/[^/]*/)`)

// withoutFolder shortens an absolute path to its file's name. Converters leave such paths in names and extras.
func withoutFolder(text string) string {
	if !absolutePath.MatchString(text) {
		return text
	}
	return text[strings.LastIndexAny(text, `/\`)+1:]
}

// withoutFolders is withoutFolder for every string in a JSON value.
func withoutFolders(value any) any {
	switch value := value.(type) {
	case string:
		return withoutFolder(value)
	case []any:
		out := make([]any, len(value))
		for i := range value {
			out[i] = withoutFolders(value[i])
		}
		return out
	case object:
		out := object{}
		for name := range value {
			out[name] = withoutFolders(value[name])
		}
		return out
	}
	return value
}

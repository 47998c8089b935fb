package variantset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cueline/internal/export/flatten"
	"cueline/internal/variant"
)

const (
	indexSuffix  = ".variants.json"
	indexFormat  = "cueline.variants"
	indexVersion = 1
)

// File is one file of a set, other than its index.
type File struct {
	Name   string `json:"file"`
	SHA256 string `json:"sha256"`
}

// indexHeader is the members of an index that come before its lists.
type indexHeader struct {
	Format     string `json:"format"`
	Version    int    `json:"version"`
	SequenceID string `json:"sequenceId"`
	// Source is the sequence's path within its project, if it has one.
	Source string `json:"source,omitempty"`
}

type indexVariant struct {
	Cast     map[string]string `json:"cast"`
	Mirrored bool              `json:"bMirrored"`
	Language string            `json:"language,omitempty"`
	File
	ClipFiles []string `json:"clipFiles,omitempty"`
}

// index lists the files of one sequence and format in a folder.
type index struct {
	indexHeader
	Variants  []indexVariant `json:"variants"`
	ClipFiles []File         `json:"clipFiles"`
}

func (s Set) header() indexHeader {
	header := indexHeader{Format: indexFormat, Version: indexVersion, SequenceID: s.Source.Document.ID}
	if p := s.Source.Project; p != nil && s.Source.Path != "" && s.Source.Path != "-" {
		whole, _ := filepath.Abs(s.Source.Path)
		root, _ := filepath.Abs(filepath.Dir(p.Path))
		if relative, err := filepath.Rel(root, whole); err == nil && filepath.IsLocal(relative) {
			header.Source = filepath.ToSlash(relative)
		}
	}
	return header
}

// owns reports whether an index is this sequence's. A copy has its original's id, so the path counts too, unless the file has moved.
func (s Set) owns(x *index) bool {
	own := s.header()
	if own.SequenceID != x.SequenceID || own.Source == "" || x.Source == "" {
		return own.SequenceID == x.SequenceID
	}
	other := filepath.Join(filepath.Dir(s.Source.Project.Path), filepath.FromSlash(x.Source))
	_, err := os.Stat(other)
	return err != nil || own.Source == x.Source || sameFile(other, s.Source.Path)
}

// languageCode returns what an index calls a variant's language.
func (s Set) languageCode(language string) string {
	if p := s.Source.Project; language == "" && p != nil && len(p.Languages) > 0 {
		return p.Languages[0]
	}
	return language
}

func (s Set) entryOf(v variant.Variant, clipFiles []string) indexVariant {
	return indexVariant{v.Cast, v.Mirrored, s.languageCode(v.Language), File{Name: s.FileName(v)}, clipFiles}
}

// covers reports whether the set's filter leaves a variant of an index, which need not be possible any more.
func (s Set) covers(v indexVariant) bool {
	for part, character := range s.Only.Cast {
		if v.Cast[part] != character {
			return false
		}
	}
	side, language := s.Only.Mirrored, s.Only.Language
	return (!side.Set || side.Value == v.Mirrored) && (!language.Set || s.languageCode(language.Value) == s.languageCode(v.Language))
}

func (s Set) indexOf(result *Result) *index {
	x := &index{indexHeader: s.header(), Variants: slices.Clone(result.variants)}
	for _, file := range result.Files {
		if strings.HasSuffix(file.Name, flatten.ClipFileSuffix) {
			x.ClipFiles = append(x.ClipFiles, file)
		}
	}
	return x
}

// digests returns that of each file, by its name.
func (x *index) digests() map[string]string {
	digests := map[string]string{}
	for _, v := range x.Variants {
		digests[v.Name] = v.SHA256
	}
	for _, file := range x.ClipFiles {
		digests[file.Name] = file.SHA256
	}
	return digests
}

// encode sorts the lists and writes an item on each line, so that version control shows which variants changed.
func (x *index) encode() ([]byte, error) {
	slices.SortFunc(x.Variants, func(a, b indexVariant) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(x.ClipFiles, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	var out bytes.Buffer
	err := appendJSON(&out, x.indexHeader)
	out.Truncate(max(out.Len()-1, 0)) // its closing brace
	err = errors.Join(err, appendList(&out, "variants", x.Variants), appendList(&out, "clipFiles", x.ClipFiles))
	out.WriteString("}\n")
	return out.Bytes(), err
}

func appendList[T indexVariant | File](out *bytes.Buffer, name string, items []T) (err error) {
	out.WriteString(",\n\"" + name + "\":[")
	separator := "\n"
	for _, item := range items {
		out.WriteString(separator)
		err, separator = errors.Join(err, appendJSON(out, item)), ",\n"
	}
	out.WriteString("\n]")
	return err
}

func appendJSON[T indexHeader | indexVariant | File](out *bytes.Buffer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out.Truncate(out.Len() - 1) // the encoder's line break
	return nil
}

var errNoIndex = errors.New("is no index of variants that this version reads")

// readIndex returns the index at a path, less any file that cannot be the set's. Where there is no file, it is nil.
func (s Set) readIndex(path string) (*index, error) {
	const longest = 256 << 20
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNoIndex
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	x, text := new(index), transform.NewReader(io.LimitReader(file, longest), unicode.BOMOverride(transform.Nop))
	if json.NewDecoder(text).Decode(x) != nil || x.Format != indexFormat || x.Version != indexVersion {
		return nil, errNoIndex
	}
	foreign := func(f File) bool { return f.Name != filepath.Base(f.Name) || !strings.HasPrefix(f.Name, s.stem()+".") }
	x.Variants = slices.DeleteFunc(x.Variants, func(v indexVariant) bool { return foreign(v.File) })
	x.ClipFiles = slices.DeleteFunc(x.ClipFiles, foreign)
	return x, nil
}

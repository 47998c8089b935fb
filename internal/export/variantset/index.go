package variantset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cueline/internal/export/flatten"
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
}

type indexVariant struct {
	Cast     map[string]string `json:"cast"`
	Mirrored bool              `json:"bMirrored"`
	Language string            `json:"language,omitempty"`
	File
}

// encodeIndex writes an item on each line, so that version control shows which variants changed.
func (s Set) encodeIndex(files []File) ([]byte, error) {
	var out bytes.Buffer
	var failure error
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	write := func(before string, err func() error) {
		out.WriteString(before)
		failure = errors.Join(failure, err())
		out.Truncate(max(out.Len()-1, 0)) // the encoder's line break
	}
	write("", func() error { return encoder.Encode(indexHeader{indexFormat, indexVersion, s.Source.Document.ID}) })
	out.Truncate(out.Len() - 1) // its closing brace

	ownLanguage, separator := "", "\n"
	if p := s.Source.Project; p != nil && len(p.Languages) > 0 {
		ownLanguage = p.Languages[0]
	}
	out.WriteString(",\n\"variants\":[")
	for _, v := range s.All() {
		at, _ := slices.BinarySearchFunc(files, s.FileName(v), func(f File, name string) int { return strings.Compare(f.Name, name) })
		write(separator, func() error {
			return encoder.Encode(indexVariant{v.Cast, v.Mirrored, cmp.Or(v.Language, ownLanguage), files[at]})
		})
		separator = ",\n"
	}
	out.WriteString("\n],\n\"clipFiles\":[")
	separator = "\n"
	for _, file := range files {
		if s.isClipFile(file.Name) {
			write(separator, func() error { return encoder.Encode(file) })
			separator = ",\n"
		}
	}
	out.WriteString("\n]}\n")
	return out.Bytes(), failure
}

func (s Set) isClipFile(name string) bool { return strings.HasSuffix(name, flatten.ClipFileSuffix) }

// storedIndex is what a later export needs of an index.
type storedIndex struct {
	indexHeader
	Variants  []File `json:"variants"`
	ClipFiles []File `json:"clipFiles"`
}

// readIndex returns the digest of each file that an index lists. With no index there are none.
func (s Set) readIndex(path string) (digests map[string]string, err error) {
	const longest = 256 << 20
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var index storedIndex
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		text := transform.NewReader(io.LimitReader(file, longest), unicode.BOMOverride(transform.Nop))
		if json.NewDecoder(text).Decode(&index) != nil {
			index.Format = ""
		}
	}
	switch id := s.Source.Document.ID; {
	case index.Format != indexFormat || index.Version != indexVersion:
		return nil, fmt.Errorf("%s is in the way, and is no index of variants that this version reads; %s", path, moveIt)
	case index.SequenceID != id:
		return nil, fmt.Errorf("%s is the index of the sequence %q, and this one is %q; %s", path, index.SequenceID, id, moveIt)
	}
	digests = map[string]string{}
	for _, file := range slices.Concat(index.Variants, index.ClipFiles) {
		if file.Name == filepath.Base(file.Name) && strings.HasPrefix(file.Name, s.stem()+".") {
			digests[file.Name] = file.SHA256
		}
	}
	return digests, nil
}

const moveIt = "move it, or choose another folder"

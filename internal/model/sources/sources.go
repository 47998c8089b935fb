// Package sources lists the files that a sequence uses, and keeps output from replacing them.
package sources

import (
	"path"
	"path/filepath"
	"strings"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/refs"
)

// Kind is what a file is to the sequence.
type Kind string

// The kinds.
const (
	Sequence     Kind = "sequence"
	Project      Kind = "project file"
	Model        Kind = "model" // a binding's model, or a clip's source
	Companion    Kind = "buffer or texture"
	Sound        Kind = "sound"
	Translations Kind = "file of translations"
)

// File is one file that a sequence uses. It need not exist.
type File struct {
	Kind Kind
	// Path is where the file is opened from.
	Path string
	// Name is the sequence's first name for the file; for a companion, that of its model.
	Name string
}

// IsAssetName reports whether a sound is named as a game's own asset, such as /Game/Voice/Line.Line, and not as a file.
func IsAssetName(name string) bool {
	base, extension, _ := strings.Cut(path.Base(name), ".")
	return strings.HasPrefix(name, "/") && (extension == "" || extension == base)
}

// Of lists the files that d uses when it is at sequencePath, once each and in order of first use:
// models and clip sources, each followed by its buffers and images, then sounds.
// Built-in models are not files, and are left out. It reads the JSON of each model.
func Of(d *doc.Document, sequencePath string) []File {
	return list(d, sequencePath, func(model *asset.File, _ string) []string { return model.Companions() })
}

func list(d *doc.Document, sequencePath string, companions func(model *asset.File, path string) []string) (files []File) {
	listed := map[string]bool{}
	add := func(f File) (added bool) {
		if listed[f.Path] {
			return false
		}
		listed[f.Path] = true
		files = append(files, f)
		return true
	}
	for ref := range refs.All(d, refs.Files) {
		path, err := refs.Locate(filepath.Dir(sequencePath), ref.To)
		switch {
		case err != nil: // a network share, which is never opened
		case ref.Role == refs.Sound:
			add(File{Sound, path, ref.To})
		case !strings.HasPrefix(ref.To, builtin.Prefix) && add(File{Model, path, ref.To}):
			model, err := asset.Open(path)
			if err != nil {
				continue // whoever loads the model reports that
			}
			for _, companion := range companions(model, path) {
				add(File{Companion, companion, ref.To})
			}
		}
	}
	return files
}

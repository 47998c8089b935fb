package bake

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/audio"
	"cueline/internal/character/library"
	"cueline/internal/export/flatten"
	"cueline/internal/model/refs"
	"cueline/internal/model/sources"
)

// fileList is the files of a sequence, under the names that an export has for them.
type fileList struct {
	// uses is what the rest was worked out from.
	uses  []fileUse
	names map[string]string
	// models lists the models and their buffers and images.
	models []string
}

type fileUse struct {
	role refs.Role
	name string
}

func (l *fileList) update(d *doc.Document, sequencePath string) {
	var uses []fileUse
	for r := range refs.All(d, refs.Files) {
		uses = append(uses, fileUse{r.Role, r.To})
	}
	if l.names != nil && slices.Equal(uses, l.uses) {
		return
	}
	*l = fileList{uses: uses, names: map[string]string{}}
	if whole, err := filepath.Abs(sequencePath); err == nil && sequencePath != "" {
		sequencePath = whole
	}
	taken := map[string]bool{}
	for _, use := range uses {
		taken[use.name] = true
	}
	for _, use := range uses {
		if _, done := l.names[use.name]; !done {
			l.names[use.name] = portableName(use, sequencePath, taken)
		}
	}
	modelPath := ""
	for _, file := range sources.Of(d, sequencePath) {
		switch file.Kind {
		case sources.Model:
			modelPath, l.models = file.Path, append(l.models, l.names[file.Name])
		case sources.Companion:
			if relative, err := filepath.Rel(filepath.Dir(modelPath), file.Path); err == nil {
				l.models = append(l.models, path.Join(path.Dir(l.names[file.Name]), filepath.ToSlash(relative)))
			}
		default:
		}
	}
}

var wholePath = regexp.MustCompile(`^(/|[A-Za-z]:/|~/)`)

// portableName returns a file's name with forward slashes and nothing of the author's machine. A file
// that cannot be named from the sequence's folder keeps its base name, in a folder of its own if that is taken.
func portableName(use fileUse, sequencePath string, taken map[string]bool) string {
	name := strings.ReplaceAll(use.name, `\`, "/")
	if !wholePath.MatchString(name) || use.role == refs.Sound && isAssetName(name) {
		return name
	}
	name = refs.FileName(sequencePath, filepath.FromSlash(name))
	if !wholePath.MatchString(name) {
		return name
	}
	folder := "."
	for taken[path.Join(folder, path.Base(name))] {
		folder = path.Join(folder, "other")
	}
	name = path.Join(folder, path.Base(name))
	taken[name] = true
	return name
}

// isAssetName reports whether a sound is named as a game's own asset, such as /Game/Voice/Line.Line, and not as a file.
func isAssetName(name string) bool {
	base, extension, _ := strings.Cut(path.Base(name), ".")
	return strings.HasPrefix(name, "/") && (extension == "" || extension == base)
}

func (l *fileList) forFlattening(ctx context.Context, sequencePath string) flatten.Files {
	names, lengths := l.names, map[string]float64{}
	return flatten.Files{
		Name: func(name string) string { return names[name] },
		Seconds: func(name string) float64 {
			if _, known := lengths[name]; !known {
				seconds, err := audio.SecondsOf(ctx, sequencePath, name)
				if err != nil { // the game may have it all the same
					seconds = math.Inf(1)
				}
				lengths[name] = seconds
			}
			return lengths[name]
		},
	}
}

// needed lists the files that a game needs to play an export.
func (l *fileList) needed(export *Result) []string {
	files := slices.Clone(l.models)
	for _, file := range export.ClipFiles {
		files = append(files, file.Name)
	}
	for r := range refs.All(export.Document, refs.Sound) {
		if !isAssetName(r.To) {
			files = append(files, r.To)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func encodeClipFiles(plan *flatten.Plan) (files []ClipFile, err error) {
	for _, file := range plan.ClipFiles {
		var data bytes.Buffer
		if err := library.WriteAnimations(&data, file.Animations, file.Names); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		files = append(files, ClipFile{file.Name, data.Bytes()})
	}
	return files, nil
}

func addManifest(export *doc.Document, manifest *flatten.Manifest) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(manifest); err != nil {
		return err
	}
	export.FileUnknown = slices.DeleteFunc(export.FileUnknown, doc.Member.IsManifest)
	export.FileUnknown = append(export.FileUnknown, doc.Member{Name: doc.ManifestMember, JSON: strings.TrimSpace(text.String())})
	return nil
}

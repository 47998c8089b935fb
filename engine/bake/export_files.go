package bake

import (
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/export/flatten"
	"cueline/internal/model/refs"
	"cueline/internal/model/sources"
)

// fileList is the files of a sequence, under the names that an export has for them.
type fileList struct {
	// uses is what the rest was worked out from.
	uses  []fileUse
	names map[string]string
	// models lists the file, buffers and images of each model, by the sequence's name for it.
	models map[string][]string
}

type fileUse struct {
	role refs.Role
	name string
}

func (l *fileList) update(d *doc.Document, sequencePath string, shared *Shared) {
	var uses []fileUse
	for r := range refs.All(d, refs.Files) {
		uses = append(uses, fileUse{r.Role, r.To})
	}
	if l.names != nil && slices.Equal(uses, l.uses) {
		return
	}
	*l = fileList{uses: uses, names: map[string]string{}, models: map[string][]string{}}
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
	for _, use := range uses {
		if _, done := l.models[use.name]; !done && use.role != refs.Sound {
			l.models[use.name] = exportedNames(l.names[use.name], shared.modelFiles(sequencePath, use.name))
		}
	}
}

// exportedNames returns the names in an export of a model's files, given that of the first.
func exportedNames(model string, files []sources.File) (names []string) {
	for _, file := range files {
		if file.Kind == sources.Model {
			names = append(names, model)
		} else if relative, err := filepath.Rel(filepath.Dir(files[0].Path), file.Path); err == nil {
			names = append(names, path.Join(path.Dir(model), filepath.ToSlash(relative)))
		}
	}
	return names
}

var wholePath = regexp.MustCompile(`^(/|[A-Za-z]:/|~/)`)

// portableName returns a file's name with forward slashes and nothing of the author's machine. A file
// that cannot be named from the sequence's folder keeps its base name, in a folder of its own if that is taken.
func portableName(use fileUse, sequencePath string, taken map[string]bool) string {
	name := strings.ReplaceAll(use.name, `\`, "/")
	if !wholePath.MatchString(name) || use.role == refs.Sound && sources.IsAssetName(name) {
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

func (l *fileList) forFlattening(ctx context.Context, sequencePath string, shared *Shared) flatten.Files {
	names := l.names
	return flatten.Files{
		Name:    func(name string) string { return names[name] },
		Seconds: func(name string) float64 { return shared.soundSeconds(ctx, sequencePath, name) },
	}
}

// needed lists the files that a game needs to play an export.
func (l *fileList) needed(plan *flatten.Plan, export *Result) (files []string) {
	for _, b := range plan.Document.Bindings {
		files = append(files, l.models[b.Model]...)
	}
	for source := range plan.ClipSources {
		files = append(files, l.models[source]...)
	}
	for _, file := range export.ClipFiles {
		files = append(files, file.Name)
	}
	for r := range refs.All(export.Document, refs.Sound) {
		if !sources.IsAssetName(r.To) {
			files = append(files, r.To)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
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

package sources

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/gltf/asset"
	"cueline/internal/locale"
	"cueline/internal/model/refs"
	"cueline/internal/project"
)

// Guard refuses output that would replace an input. It compares files and not paths, so links
// and other spellings are refused too. The zero Guard protects nothing.
type Guard struct {
	inputs []input
	// languages holds those of each project that is protected, but for its first.
	languages map[string][]string
}

type input struct {
	File
	info fs.FileInfo
}

// Protect adds one file, if it exists.
func (g *Guard) Protect(kind Kind, path string) { g.protect(File{kind, path, path}) }

// ProtectOpen adds a file that has no known path, such as standard input.
func (g *Guard) ProtectOpen(kind Kind, file *os.File) {
	if info, err := file.Stat(); err == nil {
		g.add(File{Kind: kind}, info)
	}
}

// ProtectUsed adds the files that d uses when it is at sequencePath, and its project, but not the sequence itself.
func (g *Guard) ProtectUsed(d *doc.Document, sequencePath string) {
	for _, f := range list(d, sequencePath, namedBy) {
		g.protect(f)
	}
	projectPath := project.Locate(sequencePath)
	g.protectProject(projectPath)
	if codes := g.languages[projectPath]; codes != nil {
		for _, voice := range locale.Voices(d, sequencePath, codes...) {
			g.Protect(Sound, voice)
		}
	}
}

// protectProject adds a project file, the models of its roster and its PO files. One that cannot be read has none, and stops nothing.
func (g *Guard) protectProject(path string) {
	if path == "" || slices.ContainsFunc(g.inputs, func(in input) bool { return in.Kind == Project && in.Path == path }) {
		return
	}
	g.Protect(Project, path)
	p, err := project.Open(path)
	if err != nil {
		return
	}
	if g.languages == nil {
		g.languages = map[string][]string{}
	}
	for _, code := range p.Translated() {
		g.Protect(Translations, locale.File(p, code))
		g.languages[path] = append(g.languages[path], code)
	}
	for _, c := range p.Characters {
		if model, err := refs.Locate(filepath.Dir(path), c.Model); err == nil && !strings.HasPrefix(c.Model, builtin.Prefix) {
			g.ProtectModel(model)
		}
	}
}

// ProtectModel adds a glTF file with its buffers and images.
func (g *Guard) ProtectModel(path string) {
	g.Protect(Model, path)
	if model, err := asset.Open(path); err == nil {
		for _, companion := range namedBy(model, path) {
			g.protect(File{Companion, companion, path})
		}
	}
}

// namedBy returns the files that a model names, with those outside its folder: other programs read them, though Cueline does not.
func namedBy(model *asset.File, path string) (paths []string) {
	add := func(uri string) {
		if name, err := url.PathUnescape(uri); err == nil {
			uri = name
		}
		if uri != "" && !strings.HasPrefix(uri, "data:") {
			paths = append(paths, filepath.Join(filepath.Dir(path), strings.ReplaceAll(uri, `\`, "/")))
		}
	}
	for _, buffer := range model.Buffers {
		add(buffer.URI)
	}
	for _, image := range model.Images {
		add(image.URI)
	}
	return paths
}

func (g *Guard) protect(f File) {
	if info, err := os.Stat(f.Path); err == nil {
		g.add(f, info)
	}
}

func (g *Guard) add(f File, info fs.FileInfo) {
	if info.Mode().IsRegular() { // writing to a terminal or a pipe replaces nothing
		g.inputs = append(g.inputs, input{f, info})
	}
}

// Check returns a *ReplacesError if any of the outputs is a protected file.
func (g *Guard) Check(outputs ...string) error { return g.check(outputs, "") }

// CheckSequence is Check for output that is a whole sequence, which may replace a sequence.
func (g *Guard) CheckSequence(outputs ...string) error { return g.check(outputs, Sequence) }

// CheckTranslations is Check for the update of a PO file.
func (g *Guard) CheckTranslations(outputs ...string) error { return g.check(outputs, Translations) }

func (g *Guard) check(outputs []string, replaceable Kind) error {
	for _, output := range outputs {
		info, err := os.Stat(output)
		if err != nil {
			continue // nothing is there, or the write reports what is wrong
		}
		for _, in := range g.inputs {
			if os.SameFile(info, in.info) && in.Kind != replaceable {
				return &ReplacesError{output, in.File}
			}
		}
	}
	return nil
}

// ReplacesError is the refusal to write Output, which is the same file as Input.
type ReplacesError struct {
	Output string
	Input  File
}

func (e *ReplacesError) Error() string {
	what := fmt.Sprintf("a %s that is in use", e.Input.Kind)
	switch name := filepath.Base(e.Input.Path); {
	case e.Input.Kind == Sequence:
		what = "the sequence itself"
	case e.Input.Path == "":
		what = "the input"
	case e.Input.Kind == Companion:
		what = fmt.Sprintf("a %s of the model %q", e.Input.Kind, filepath.Base(e.Input.Name))
	case name != filepath.Base(e.Output):
		what = fmt.Sprintf("the same file as the %s %q", e.Input.Kind, name)
	}
	return fmt.Sprintf("%s is %s; choose another name", filepath.Base(e.Output), what)
}

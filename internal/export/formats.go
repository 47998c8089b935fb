// Package export is the table of export formats, and words what the user should
// know of an export, for the window and the command line alike.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/export/subtitles"
	"cueline/internal/pose"
	"cueline/persistence/csv"
	"cueline/persistence/gltf"
)

// Format is one kind of exported file.
type Format struct {
	// Name is for menus and messages. In lower case, it ends the id of the window's command.
	Name string
	// Extensions has the usual one first.
	Extensions []string
	Honours    Setting
	Write      WriteFunc
	// Check, if set, refuses a scene that has nothing for the format, before a file is asked for.
	Check func(scene *pose.Scene) error
}

// WriteFunc writes a scene that has no blockers, and returns what the user should know.
type WriteFunc func(ctx context.Context, w io.Writer, r Request) (notes []string, err error)

// Setting is a set of the members of doc.ExportSettings.
type Setting uint8

// The settings.
const (
	Space Setting = 1 << iota
	Oversample
	Tolerance
)

// Request is one export.
type Request struct {
	Scene *pose.Scene
	// Path is the sequence's, and Output the name of the file to write. Either may be empty.
	Path, Output string
	// Settings that the format does not honour are ignored.
	Settings doc.ExportSettings
	// Variant says which variant of the sequence the scene is; nil for the sequence as it was authored.
	Variant *doc.Variant
	// Exporter, if not nil, has the work of earlier exports to reuse.
	Exporter *bake.Exporter
	// Beside takes the files that belong beside the output. If it is nil they go inside the export, as for a pipe.
	Beside func(name string, data []byte) error
	// Warn, if not nil, takes the warnings, which the notes then leave out.
	Warn func(Warning)
}

// JSON is the runtime's own format, and that of an output with no extension.
var JSON = &Format{Name: "JSON", Extensions: []string{".json"}, Honours: Space | Oversample | Tolerance, Write: writeJSON}

// Formats lists all, in the order of the menu.
var Formats = []*Format{
	JSON,
	{Name: "Binary", Extensions: []string{".cueb"}, Honours: Space | Oversample | Tolerance, Write: writeBinary},
	{Name: "glTF", Extensions: []string{".glb", ".gltf"}, Honours: Tolerance, Write: writeGLTF},
	{Name: "CSV", Extensions: []string{".csv"}, Honours: Space | Oversample | Tolerance, Write: writeCSV},
	{Name: "Subtitles", Extensions: []string{".srt", ".vtt"}, Write: writeSubtitles, Check: hasSubtitles},
}

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// FormatOf returns the format of a file's name.
func FormatOf(output string) (*Format, error) {
	extension := extensionOf(output)
	if extension == "" {
		return JSON, nil
	}
	var known []string
	for _, f := range Formats {
		if slices.Contains(f.Extensions, extension) {
			return f, nil
		}
		known = append(known, fmt.Sprintf("%s (%s)", f.Name, strings.Join(f.Extensions, ", ")))
	}
	return nil, fmt.Errorf("no export format has the extension %q; the formats are %s", extension, strings.Join(known, ", "))
}

// Accept refuses the flags of settings that the format cannot honour.
func (f *Format) Accept(asked doc.ExportSettings) error {
	for _, s := range [...]struct {
		setting Setting
		flag    string
		set     bool
	}{
		{Space, "--space", asked.Space != ""},
		{Oversample, "--oversample", asked.Oversample != 0},
		{Tolerance, "--tolerance", asked.Tolerance.Share.Set},
		{Tolerance, "--max-distance", asked.Tolerance.MaxDistance.Set},
		{Tolerance, "--max-angle", asked.Tolerance.MaxAngle.Set},
	} {
		if s.set && f.Honours&s.setting == 0 {
			return fmt.Errorf("%s does not apply to an export as %s; leave it out", s.flag, f.Name)
		}
	}
	return nil
}

// Write exports a scene to w in the format of the output's name, and returns what the user should know about it.
func Write(ctx context.Context, w io.Writer, r Request) (notes []string, err error) {
	f, err := FormatOf(r.Output)
	if err != nil {
		return nil, err
	}
	if err := bake.Check((*public.Scene)(r.Scene)); err != nil {
		return nil, err
	}
	return f.Write(ctx, w, r)
}

func writeJSON(ctx context.Context, w io.Writer, r Request) ([]string, error) {
	baked, err := Bake(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := baked.PlaceClipFiles(r); err != nil {
		return nil, err
	}
	return baked.notes(r), baked.Write(ctx, w)
}

func writeCSV(ctx context.Context, w io.Writer, r Request) ([]string, error) {
	baked, err := Bake(ctx, r)
	if err != nil {
		return nil, err
	}
	return r.warn(baked.warnings()), csv.Write(ctx, w, baked.Result)
}

func writeGLTF(ctx context.Context, w io.Writer, r Request) ([]string, error) {
	form := gltf.Binary
	if extensionOf(r.Output) == ".gltf" {
		form = gltf.Text
	}
	notes, err := gltf.ExportScene(ctx, w, (*public.Scene)(r.Scene), form, r.Settings.Tolerance)
	if err != nil {
		return nil, err
	}
	warnings := WarningsOf(r.Scene.Issues())
	notes = slices.DeleteFunc(notes, func(note string) bool { // its remarks have them too, with no type
		return slices.ContainsFunc(warnings, func(warning Warning) bool { return warning.Message == note })
	})
	return append(notes, r.warn(warnings)...), nil
}

func writeSubtitles(_ context.Context, w io.Writer, r Request) ([]string, error) {
	cues, err := subtitles.Cues(r.Scene)
	switch {
	case err != nil:
		return nil, err
	case extensionOf(r.Output) == ".vtt":
		return nil, subtitles.WriteVTT(w, cues)
	}
	return nil, subtitles.WriteSRT(w, cues)
}

func hasSubtitles(scene *pose.Scene) error {
	_, err := subtitles.Cues(scene)
	return err
}

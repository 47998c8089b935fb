package export

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/model/sources"
	"cueline/internal/sys/atomicfile"
	"cueline/persistence"
)

var errNoFolder = errors.New("its retargeted and mirrored clips are too large to go inside the export, " +
	"and a pipe has no folder for them; export to a file")

// WriteFile has write fill the request's output, and puts the clip files beside it: all of them, or after an error or a cancel none.
// It writes none if any would replace a file that the sequence uses.
func WriteFile(ctx context.Context, r Request, write WriteFunc) (notes []string, err error) {
	var files []atomicfile.File
	var names []string
	if !isStream(r.Output) {
		var guard sources.Guard
		r.Beside = func(name string, data []byte) error {
			if files == nil {
				guard.Protect(sources.Sequence, r.Path)
				guard.ProtectUsed(r.Scene.Program().Document(), r.Path)
			}
			files, names = append(files, atomicfile.File{Name: name, Data: data}), append(names, name)
			return guard.Check(filepath.Join(filepath.Dir(r.Output), name))
		}
	}
	err = atomicfile.WriteWith(r.Output, func(w io.Writer) (_ []atomicfile.File, err error) {
		notes, err = write(ctx, w, r)
		return files, err
	}, ctx.Err)
	if names != nil {
		notes = append(notes, ClipFilesNote(names))
	}
	return notes, err
}

// PlaceClipFiles gives the retargeted and mirrored clips to the request's Beside.
// With none it puts them in the export, so call it before Write.
func (b *Baked) PlaceClipFiles(r Request) (err error) {
	if len(b.ClipFiles) > 0 && r.Beside == nil {
		return b.embedClipFiles()
	}
	for _, file := range b.ClipFiles {
		err = errors.Join(err, r.Beside(file.Name, file.Data))
	}
	return err
}

// ClipFilesNote tells the user of the clip files beside an export.
func ClipFilesNote(names []string) string {
	return "Retargeted and mirrored clips are beside it, in " + strings.Join(names, ", ") + "."
}

// embedClipFiles names each clip file by a data URI of its bytes, so that the export needs nothing beside it.
func (b *Baked) embedClipFiles() error {
	d := b.Document.Clone()
	d.Tracks, d.FileUnknown = slices.Clone(d.Tracks), slices.Clone(d.FileUnknown)
	for _, file := range b.ClipFiles {
		uri := "data:model/gltf-binary;base64," + base64.StdEncoding.EncodeToString(file.Data)
		if len(uri) > persistence.MaxStringBytes {
			return &bake.RefusedError{Cause: errNoFolder}
		}
		for i, t := range d.Tracks {
			if strings.HasPrefix(t.Path, "Clip.") && t.Keys.Len() == 1 && t.Keys.At(0).Value == doc.StringValue(file.Name) {
				d.Tracks[i] = t.WithKeys(t.Keys.Replace([]doc.Keyframe{t.Keys.At(0).WithValue(doc.StringValue(uri))}))
			}
		}
		if i := slices.IndexFunc(d.FileUnknown, doc.Member.IsManifest); i >= 0 {
			// A clip file's name has nothing that JSON escapes.
			d.FileUnknown[i].JSON = strings.ReplaceAll(d.FileUnknown[i].JSON, `"`+file.Name+`"`, `"`+uri+`"`)
		}
	}
	b.Document = d
	return nil
}

// isStream reports whether an output is standard output, a pipe or a device.
func isStream(output string) bool {
	if output == "" || output == "-" || filepath.Dir(output) == "/dev" || filepath.Dir(output) == "/dev/fd" {
		return true
	}
	info, err := os.Stat(output)
	return err == nil && !info.Mode().IsRegular()
}

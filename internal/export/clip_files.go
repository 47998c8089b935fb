package export

import (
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

// WriteClipFiles writes the retargeted and mirrored clips beside the output of the request that b was baked from.
// For a pipe it puts them in the export, so call it before Write.
// It returns a note that names the files, and writes none if any would replace a file that the sequence uses.
func (b *Baked) WriteClipFiles(r Request) (notes []string, err error) {
	if len(b.ClipFiles) == 0 {
		return nil, nil
	}
	if r.Beside != nil {
		for _, file := range b.ClipFiles {
			err = errors.Join(err, r.Beside(file.Name, file.Data))
		}
		return nil, err
	}
	if isStream(r.Output) {
		return nil, b.embedClipFiles()
	}
	var names, paths []string
	for _, file := range b.ClipFiles {
		names, paths = append(names, file.Name), append(paths, filepath.Join(filepath.Dir(r.Output), file.Name))
	}
	var guard sources.Guard
	guard.Protect(sources.Sequence, r.Path)
	guard.ProtectUsed(b.Source.Program().Document(), r.Path)
	if err := guard.Check(paths...); err != nil {
		return nil, err
	}
	for i, file := range b.ClipFiles {
		err := atomicfile.Write(paths[i], func(w io.Writer) error {
			_, err := w.Write(file.Data)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return []string{ClipFilesNote(names)}, nil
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

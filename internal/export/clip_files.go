package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"cueline/engine/bake"
	"cueline/internal/model/sources"
	"cueline/internal/sys/atomicfile"
)

var errNoFolder = errors.New("its retargeted and mirrored clips go in a .glb beside the export, " +
	"and a pipe has no folder; export to a file")

// WriteClipFiles writes the retargeted and mirrored clips beside the output of the request that b was baked from.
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
		return nil, &bake.RefusedError{Cause: errNoFolder}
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

// isStream reports whether an output is standard output, a pipe or a device.
func isStream(output string) bool {
	if output == "" || output == "-" || filepath.Dir(output) == "/dev" || filepath.Dir(output) == "/dev/fd" {
		return true
	}
	info, err := os.Stat(output)
	return err == nil && !info.Mode().IsRegular()
}

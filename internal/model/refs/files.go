package refs

import (
	"errors"
	"path/filepath"
	"strings"

	"cueline/doc"
)

var errShare = errors.New("is on a network share, which a sequence may not name; map the share to a drive, or copy the file")

// Locate returns the path of a file that a sequence in that folder names. It refuses a
// network share, since opening a document must not contact a computer that it names.
func Locate(folder, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "//") || strings.HasPrefix(name, "/??/") { // on Windows the second reaches shares too
		return "", errShare
	}
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return filepath.Clean(name), nil
	}
	return filepath.Join(folder, name), nil
}

// FileName returns how the sequence at a path names a file: from its own folder, so that the two can
// move together. The file keeps its whole path while the sequence has none, or shares no folder with it but the root.
func FileName(sequencePath, file string) string {
	if sequencePath == "" || !filepath.IsAbs(file) || !sameName(topFolder(file), topFolder(sequencePath)) && topFolder(sequencePath) != "" {
		return filepath.ToSlash(file)
	}
	if relative, err := filepath.Rel(filepath.Dir(sequencePath), file); err == nil {
		file = relative // else it is on another drive
	}
	return filepath.ToSlash(file)
}

// sameName compares as the system's paths do: on Windows, in any case.
func sameName(a, b string) bool {
	relative, err := filepath.Rel(a, b)
	return err == nil && relative == "."
}

// topFolder returns the first folder of a whole path, or nothing for a file in the root.
func topFolder(path string) string {
	top, _, deeper := strings.Cut(strings.TrimPrefix(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/"), "/")
	if !deeper {
		return ""
	}
	return top
}

// Settle returns d as it is first saved at a path, with FileName's names for the files that had whole paths.
func Settle(d *doc.Document, sequencePath string) *doc.Document {
	return Rewriter{Files, func(r Ref) string {
		if r.Role == Sound && filepath.Ext(r.To) == "" || !filepath.IsAbs(r.To) {
			return r.To
		}
		return FileName(sequencePath, r.To)
	}}.Document(d)
}

// Unsettle returns d as a sequence with no file must hold it, with whole paths for those that start from a folder.
func Unsettle(d *doc.Document, folder string) *doc.Document {
	return Rewriter{Files, func(r Ref) string {
		if file, relative := r.fileFrom(folder); relative {
			return filepath.ToSlash(file)
		}
		return r.To
	}}.Document(d)
}

// fileFrom returns the file that a reference names from a folder, if it is a relative path.
func (r Ref) fileFrom(folder string) (file string, relative bool) {
	name := strings.ReplaceAll(r.To, `\`, "/")
	// A sound with no extension is an asset of the game, and a colon marks a drive or a scheme.
	if r.Role == Sound && filepath.Ext(name) == "" || strings.HasPrefix(name, "/") || strings.Contains(name, ":") {
		return "", false
	}
	return filepath.Join(folder, filepath.FromSlash(name)), true
}

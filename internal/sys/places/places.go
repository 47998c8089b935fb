// Package places reads paths as people type them, and lists drives and files, by the rules of each system.
package places

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Typed returns the whole path that a user means by typing or pasting some text while looking at a folder.
func Typed(folder, text string) string {
	if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' { // as Explorer's Copy as Path gives it
		text = text[1 : len(text)-1]
	}
	if home, err := os.UserHomeDir(); err == nil && (text == "~" || strings.HasPrefix(filepath.ToSlash(text), "~/")) {
		text = home + text[1:]
	}
	const root = string(filepath.Separator)
	switch drive := filepath.VolumeName(text); {
	case filepath.IsAbs(text):
		return filepath.Clean(text)
	case drive != "":
		return filepath.Join(drive+root, text[len(drive):])
	case text != "" && os.IsPathSeparator(text[0]):
		return filepath.Join(filepath.VolumeName(folder)+root, text)
	default:
		return filepath.Join(folder, text)
	}
}

// Hidden reports whether the system's file manager would leave an entry out.
func Hidden(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".") || markedHidden(entry)
}

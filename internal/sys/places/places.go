// Package places reads paths as people type them, and lists drives and files, by the rules of each system.
package places

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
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

// Short returns a folder's path for a narrow list: its last few names, from ~ if that is among them.
func Short(folder string) string {
	const most, separator = 3, string(filepath.Separator)
	if home, err := os.UserHomeDir(); err == nil {
		if inside, err := filepath.Rel(home, folder); err == nil && inside != "." && filepath.IsLocal(inside) {
			folder = filepath.Join("~", inside)
		}
	}
	if names := strings.Split(folder, separator); len(names) > most+1 {
		return "…" + separator + filepath.Join(names[len(names)-most:]...)
	}
	return folder
}

// NewFolder makes a folder of a name that a user typed, and returns its path. The errors are for that user.
func NewFolder(parent, name string) (string, error) {
	const longest = 255
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return "", errors.New("type a name for the folder")
	case strings.ContainsAny(name, `/\`):
		return "", errors.New(`a folder's name cannot have / or \ in it`)
	case strings.HasSuffix(name, "."): // Windows would drop it
		return "", errors.New("a folder's name cannot end with a dot")
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", errors.New("a folder's name cannot have a tab or another control character in it")
	case len(name) > longest:
		return "", errors.New("this name is too long for a folder")
	}
	if err := CheckName(name); err != nil {
		return "", err
	}
	path := filepath.Join(parent, name)
	switch err := os.Mkdir(path, 0o777); {
	case err == nil:
		return path, nil
	case errors.Is(err, fs.ErrExist):
		return "", fmt.Errorf("there is already a file or folder named %s here", name)
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("you have no permission to make a folder in %s", parent)
	default:
		return "", fmt.Errorf("no folder can be made in %s: %w", parent, errors.Unwrap(err))
	}
}

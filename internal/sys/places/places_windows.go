package places

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// Drives lists the drives, such as "C:". It opens none, so one that is offline causes no wait.
func Drives() (drives []string) {
	present, _ := windows.GetLogicalDrives() // on failure there are none to offer, and a path can still be typed
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present&(1<<(letter-'A')) != 0 {
			drives = append(drives, string(letter)+":")
		}
	}
	return drives
}

// CheckName returns why a new file cannot have a name, or nil. With a colon, NTFS would hide the data in a stream of another file.
func CheckName(name string) error {
	if i := strings.IndexAny(name, `<>:"|?*`); i >= 0 {
		return fmt.Errorf("a file's name cannot have %c in it on Windows", name[i])
	}
	if stem, _, _ := strings.Cut(name, "."); stem != "" && !filepath.IsLocal(stem) {
		return fmt.Errorf("the name %s is kept for a device on Windows; choose another", stem)
	}
	return nil
}

// Expand replaces each argument that has * or ? with the files that it matches, as no Windows shell does. One that matches none stays.
func Expand(arguments []string) (paths []string) {
	for _, argument := range arguments {
		var matches []string
		if strings.ContainsAny(argument, "*?") {
			matches, _ = filepath.Glob(strings.ReplaceAll(argument, "[", "[[]")) // a bracket is an ordinary character here
		}
		if len(matches) == 0 {
			matches = []string{argument}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func markedHidden(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&windows.FILE_ATTRIBUTE_HIDDEN != 0
}

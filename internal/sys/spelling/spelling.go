// Package spelling explains a missing file whose path differs from that of a real one only in case or Unicode form.
// Such paths open on Windows and macOS, and fail on Linux.
package spelling

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Mismatch is the error for such a path. Its text continues a sentence about the file.
type Mismatch struct {
	// Given and OnDisk are the two paths, from the first name in which they differ.
	Given, OnDisk string
}

func (m *Mismatch) Error() string {
	difference := "case and Unicode form"
	switch {
	case strings.EqualFold(m.Given, m.OnDisk):
		difference = "case"
	case norm.NFC.String(m.Given) == norm.NFC.String(m.OnDisk):
		difference = "Unicode form (how its accents are encoded)"
	}
	return fmt.Sprintf("is named %q on disk, which differs only in %s", m.OnDisk, difference)
}

// Check returns a *Mismatch if path does not exist and another spelling of it does, and otherwise nil.
func Check(path string) error {
	var names []string
	folder := filepath.Clean(path)
	for !exists(folder) && folder != filepath.Dir(folder) {
		names = append([]string{filepath.Base(folder)}, names...)
		folder = filepath.Dir(folder)
	}
	if len(names) == 0 {
		return nil
	}
	// A folder may exist as it is spelt while the file is in one that differs only by case, so the search starts ever higher.
	for range 1 + maxTwinDepth {
		if onDisk, found := find(folder, names); found {
			return mismatch(names, onDisk)
		}
		names = append([]string{filepath.Base(folder)}, names...)
		folder = filepath.Dir(folder)
	}
	return nil
}

// maxTwinDepth bounds the folders that are listed for a file that is simply missing.
const maxTwinDepth = 2

func mismatch(given, onDisk []string) error {
	for i := range given {
		if given[i] != onDisk[i] {
			return &Mismatch{strings.Join(given[i:], "/"), strings.Join(onDisk[i:], "/")}
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// find returns the spelling on disk of the names that lead down from a folder.
func find(folder string, names []string) (onDisk []string, found bool) {
	if len(names) == 0 {
		return nil, true
	}
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed offers no other spelling
	wanted := norm.NFC.String(names[0])
	for _, entry := range entries {
		if !strings.EqualFold(norm.NFC.String(entry.Name()), wanted) {
			continue
		}
		if rest, found := find(filepath.Join(folder, entry.Name()), names[1:]); found {
			return append([]string{entry.Name()}, rest...), true
		}
	}
	return nil, false
}

package flatten

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character"
)

// ClipFile is the retargeted and mirrored animations of one binding, which go in a file beside the export.
type ClipFile struct {
	Name       string
	Animations []*character.Animation
	// Names holds the name of each animation in that file.
	Names []string

	binding int
}

// addGenerated returns the file and the name under which the export has an animation.
func (l *planner) addGenerated(binding int, a *character.Animation, mirrored bool) (source, name string) {
	if len(l.ClipFiles) == 0 || l.ClipFiles[len(l.ClipFiles)-1].binding != binding {
		l.ClipFiles = append(l.ClipFiles, &ClipFile{Name: l.clipFileName(binding), binding: binding})
	}
	file := l.ClipFiles[len(l.ClipFiles)-1]
	if i := slices.Index(file.Animations, a); i >= 0 {
		return file.Name, file.Names[i]
	}
	name = a.Name
	if mirrored {
		name += "_Mirrored"
	}
	name = doc.UniqueID(name, func(name string) bool { return slices.Contains(file.Names, name) })
	file.Animations, file.Names = append(file.Animations, a), append(file.Names, name)
	return file.Name, name
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.-]+|^\.+`)

// clipFileName returns a name that every file system takes, and that no other clip file has in any case.
func (l *planner) clipFileName(binding int) string {
	safe := func(name string) string {
		const longest = 28 // letters, of up to four bytes
		return fmt.Sprintf("%.*s", longest, unsafeInName.ReplaceAllString(name, "_"))
	}
	stem := safe(cmp.Or(l.source.ID, "export"))
	if name := l.files.Export; name != "" {
		stem = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	}
	const suffix = ".clips.glb"
	return doc.UniqueID(stem+"."+safe(l.source.Bindings[binding].Label()), func(name string) bool {
		return slices.ContainsFunc(l.ClipFiles, func(f *ClipFile) bool { return strings.EqualFold(f.Name, name+suffix) })
	}) + suffix
}

package flatten

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/pose"
)

// ClipFileSuffix ends the name of every clip file.
const ClipFileSuffix = ".clips.glb"

// ClipFile is the retargeted and mirrored animations of one binding, which go in a file beside the export.
type ClipFile struct {
	Name string
	// ModelName is the name of the model that they are for, fit to be part of a file's.
	ModelName  string
	Animations []*character.Animation
	// Names holds the name of each animation in that file.
	Names []string
}

// addClipFile returns the file of a binding's generated animations, or nil if it has none.
func (l *planner) addClipFile(binding int, layers []pose.Layer, playbacks map[*doc.Clip]pose.ClipPlayback) *ClipFile {
	file := new(ClipFile)
	for _, layer := range layers {
		for _, c := range layer.Clips {
			file.add(playbacks[c].Generated, c.Mirror)
		}
	}
	if file.Animations == nil {
		return nil
	}
	model := path.Base(l.files.Name(l.source.Bindings[binding].Model))
	file.ModelName = strings.ToLower(SafeName(strings.TrimSuffix(model, path.Ext(model))))
	if l.files.ClipFileName != nil {
		file.Name = l.files.ClipFileName(file)
	} else {
		file.Name = l.clipFileName(binding)
	}
	l.ClipFiles = append(l.ClipFiles, file)
	return file
}

func (f *ClipFile) add(a *character.Animation, mirrored bool) {
	if a == nil || slices.Contains(f.Animations, a) {
		return
	}
	name := a.Name
	if mirrored {
		name += "_Mirrored"
	}
	name = doc.UniqueID(name, func(name string) bool { return slices.Contains(f.Names, name) })
	f.Animations, f.Names = append(f.Animations, a), append(f.Names, name)
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.-]+|^\.+`)

// SafeName returns a text as a short part of a name that every file system takes.
func SafeName(text string) string {
	const longest = 28 // letters, of up to four bytes
	return fmt.Sprintf("%.*s", longest, unsafeInName.ReplaceAllString(text, "_"))
}

// clipFileName returns a name that no other clip file has in any case.
func (l *planner) clipFileName(binding int) string {
	stem := SafeName(cmp.Or(l.source.ID, "export"))
	if name := l.files.Export; name != "" {
		stem = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	}
	return doc.UniqueID(stem+"."+SafeName(l.source.Bindings[binding].Label()), func(name string) bool {
		return slices.ContainsFunc(l.ClipFiles, func(f *ClipFile) bool { return strings.EqualFold(f.Name, name+ClipFileSuffix) })
	}) + ClipFileSuffix
}

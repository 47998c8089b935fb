package edit

import (
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// MorphTemplate describes the track that sets a morph target.
func MorphTemplate(target string) Template {
	path := strings.Replace(kinds.Morph.Path, "*", target, 1)
	return Template{Name: "Morph " + target, Type: kinds.Morph.Type, Path: path, ValueType: doc.TypeFloat}
}

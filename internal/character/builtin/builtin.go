// Package builtin makes the models that Cueline carries with it: a jointed figure with a face, in three builds, and a sword.
//
// They are written in glTF's own space, in metres: y is up, the figure faces +z, and its left is +x.
package builtin

import (
	"bytes"
	"fmt"
	"strings"
	"sync"

	"cueline/internal/gltf/asset"
)

// The names by which a binding asks for these models. No file's name starts with Prefix.
const (
	Prefix = "cueline:"
	Figure = Prefix + "figure"
	Rival  = Prefix + "rival"
	Short  = Prefix + "short"
	Huge   = Prefix + "huge"
	Sword  = Prefix + "sword"
)

// Model is a built-in model.
type Model struct {
	Name, Label string
	// Character is set for a figure, and not for a prop.
	Character bool
	file      func() ([]byte, error)
}

// Models lists the built-in models, in the order in which they are offered.
var Models = []Model{
	{Figure, "Cueline's figure", true, once(func() *asset.Builder { return figure(blue, standardBuild) })},
	{Rival, "Cueline's rival", true, once(func() *asset.Builder { return figure(red, standardBuild) })},
	{Short, "Cueline's short figure", true, once(func() *asset.Builder { return figure(green, shortBuild) })},
	{Huge, "Cueline's huge figure", true, once(func() *asset.Builder { return figure(purple, hugeBuild) })},
	{Sword, "Cueline's sword", false, once(sword)},
}

func once(build func() *asset.Builder) func() ([]byte, error) {
	return sync.OnceValues(func() ([]byte, error) {
		var file bytes.Buffer
		model := build()
		model.Asset = &asset.Info{Version: "2.0", Generator: "Cueline built-in model"} // an export is a scene, and these are not
		err := model.WriteBinary(&file)
		return file.Bytes(), err
	})
}

// GLB returns a built-in model as a .glb file. The bytes are shared, and must not be changed.
func GLB(name string) ([]byte, error) {
	var names []string
	for _, model := range Models {
		if model.Name == name {
			return model.file()
		}
		names = append(names, model.Name)
	}
	return nil, fmt.Errorf("is not built in; the built-in models are %s", strings.Join(names, ", "))
}

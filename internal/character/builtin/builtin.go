// Package builtin makes the models that Cueline carries with it: a jointed figure in two costumes, and a sword.
//
// They are written in glTF's own space, in metres: y is up, the figure faces +z, and its left is +x.
package builtin

import (
	"bytes"
	"fmt"
	"sync"

	"cueline/internal/gltf/asset"
)

// The names by which a binding asks for these models. No file's name starts with Prefix.
const (
	Prefix = "cueline:"
	Figure = Prefix + "figure"
	Rival  = Prefix + "rival"
	Sword  = Prefix + "sword"
)

var files = map[string]func() ([]byte, error){Figure: once(blue.figure), Rival: once(red.figure), Sword: once(sword)}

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
	file, known := files[name]
	if !known {
		return nil, fmt.Errorf("is not built in; choose %s, %s or %s", Figure, Rival, Sword)
	}
	return file()
}

package persistence_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
	"cueline/persistence/gltf"
)

func Example_glTF() {
	scene := pose.Compile(engine.Compile(doc.New(doc.DefaultSequence())), nil)
	var file bytes.Buffer
	if _, err := gltf.ExportScene(context.Background(), &file, scene, gltf.Binary, doc.Tolerance{}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", file.Bytes()[:4])
	// Output: glTF
}

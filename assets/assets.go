// Package assets holds what the programs carry with them: examples, the icon and the JSON Schema.
package assets

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"cueline/doc"
	"cueline/persistence"
)

// An example's project, if it has one, is the folder of its name.
//
//go:embed examples
var examples embed.FS

// ExampleNames lists the built-in sequences.
func ExampleNames() (names []string) {
	entries, _ := examples.ReadDir("examples") // embedded, so it cannot fail
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
		}
	}
	return names
}

// ExampleProject returns the project file and translations of the built-in sequence with an id, or nil if it has none.
func ExampleProject(sequenceID string) fs.FS {
	entries, _ := examples.ReadDir("examples")
	for _, entry := range entries {
		if d, err := Example(entry.Name()); entry.IsDir() && err == nil && d.ID == sequenceID {
			files, _ := fs.Sub(examples, "examples/"+entry.Name())
			return files
		}
	}
	return nil
}

// Example returns a built-in sequence.
func Example(name string) (*doc.Document, error) {
	data, err := examples.ReadFile("examples/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("there is no example %q; choose one of %s", name, strings.Join(ExampleNames(), ", "))
	}
	return persistence.Decode(context.Background(), name, data)
}

// Icon is the application's icon, as a PNG.
//
//go:embed icon.png
var Icon []byte

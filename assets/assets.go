// Package assets holds what the programs carry with them: examples, the icon and the JSON Schema.
package assets

import (
	"context"
	"embed"
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/persistence"
)

//go:embed examples/*.json
var examples embed.FS

// ExampleNames lists the built-in sequences.
func ExampleNames() []string {
	entries, _ := examples.ReadDir("examples") // embedded, so it cannot fail
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".json")
	}
	return names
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

package ui

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/cli"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
)

// This follows the recipe in docs/architecture.md.
func TestANewExportFormatTakesOneFunctionAndOneRow(t *testing.T) {
	writeCount := func(ctx context.Context, w io.Writer, r export.Request) ([]string, error) {
		baked, err := export.Bake(ctx, r)
		if err == nil {
			_, err = fmt.Fprint(w, baked.Document.CountKeyframes(), " keys")
		}
		return nil, err
	}
	formats := export.Formats
	t.Cleanup(func() { export.Formats = formats })
	export.Formats = append(slices.Clip(formats), &export.Format{Name: "Count", Extensions: []string{".count"}, Write: writeCount})

	r, path := openHarness(t, testkit.Floats(0, 1, 10, 2))
	folder := filepath.Dir(path)
	r.do("export.count")
	r.enter(r.field(), "window")
	r.idle()
	require.Zero(t, cli.Run(t.Context(), []string{"export", path, "-o", filepath.Join(folder, "command.count")}, nil, io.Discard, t.Output()))
	for _, name := range []string{"window.count", "command.count"} {
		assert.Equal(t, "2 keys", string(testkit.ReadFile(t, filepath.Join(folder, name))))
	}
	var labels []string
	for _, item := range r.window.MainMenu().Items[0].Items {
		labels = append(labels, item.Label)
	}
	assert.Contains(t, labels, "Export Count…")
}

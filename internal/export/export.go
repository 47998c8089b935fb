// Package export picks an export's format by its file name, for the window and the command line alike.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/persistence"
	"cueline/persistence/csv"
	"cueline/persistence/gltf"
)

// Write exports d to w in the format of name's extension, and returns what the
// user should know about it. A sequence with errors gives a *bake.InvalidError.
func Write(ctx context.Context, w io.Writer, name string, d *doc.Document, tolerance float64) (notes []string, err error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gltf":
		return gltf.Export(ctx, w, d, gltf.Text, tolerance)
	case ".glb":
		return gltf.Export(ctx, w, d, gltf.Binary, tolerance)
	case ".csv":
		return nil, csv.Export(ctx, w, d)
	default:
		return writeJSON(ctx, w, d, tolerance)
	}
}

func writeJSON(ctx context.Context, w io.Writer, d *doc.Document, tolerance float64) (notes []string, err error) {
	baked, report, err := bake.Export(ctx, d, tolerance)
	if err != nil {
		return nil, err
	}
	if report != (bake.Report{}) {
		notes = append(notes, fmt.Sprintf("Keys added by baking: %d. The largest error is %.4f %% of a channel's range.", report.KeysAdded, 100*report.LargestError))
	}
	return notes, persistence.Encode(ctx, w, baked)
}

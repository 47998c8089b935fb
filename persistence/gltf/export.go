package gltf

import (
	"context"
	"io"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/export/flatten"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/metric"
	evaluator "cueline/internal/pose"
)

// Form is one of the two kinds of glTF file.
type Form uint8

// The forms. Both hold their buffer within them.
const (
	// Text is a .gltf file.
	Text Form = iota
	// Binary is a .glb file.
	Binary
)

// ExportScene writes a scene and its models as a file with one animation, in which every node is within the
// tolerance in world space. It returns a line for each thing that glTF cannot carry. A sequence with errors gives
// a *bake.InvalidError, and motion that glTF cannot hold a *bake.RefusedError. The same scene always gives the same bytes.
func ExportScene(ctx context.Context, w io.Writer, compiled *pose.Scene, form Form, tolerance doc.Tolerance) (remarks []string, err error) {
	scene := (*evaluator.Scene)(compiled)
	if err := metric.Check(tolerance); err != nil {
		return nil, err
	}
	if err := bake.Check(compiled); err != nil {
		return nil, err
	}
	ex := exporter{
		scene: scene, doc: scene.Program().Document(), timeline: flatten.TimelineOf(scene), tolerance: tolerance,
		names: map[string]bool{}, copiers: map[*asset.File]*asset.Copier{},
	}
	for _, missing := range scene.Missing() {
		ex.notes.add(strings.TrimSuffix(missing.Message, "."))
	}
	ex.sortTracks()
	for _, step := range [...]func(context.Context) error{ex.addBindings, ex.addModels, ex.addCutsCamera, ex.bake} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	ex.writeNodes()
	ex.writeAnimation()
	write := ex.file.WriteText
	if form == Binary {
		write = ex.file.WriteBinary
	}
	if err := write(w); err != nil {
		return nil, err
	}
	return append(ex.notes.lines(), ex.report()...), nil
}

// exporter turns one scene into a file.
type exporter struct {
	scene     *evaluator.Scene
	doc       *doc.Document
	timeline  *flatten.Timeline
	tolerance doc.Tolerance
	notes     notes
	file      asset.Builder

	// nodes go with those of the file.
	nodes []*node
	// nodeOf gives each binding's node, or nil.
	nodeOf []*node
	// names holds those of the bindings' nodes.
	names  map[string]bool
	groups []*group
	// morphs holds the Morph tracks of each binding that has no model, by target. A gap is evaluator.None.
	morphs  map[int][]int
	copiers map[*asset.File]*asset.Copier
}

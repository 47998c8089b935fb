package export

import (
	"context"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
)

// Live exports a sequence again after each edit, and redoes only what changed. The zero Live is ready to use.
type Live struct {
	lock     sync.Mutex
	exporter bake.Exporter
	scene    *pose.Scene
	// source finds models now, and models holds those that the scene and the exporter's work were made with.
	source pose.Models
	models map[string]*pose.Model
}

// Bake works out the export of a program with its own settings. It waits for an earlier call, so cancel that first.
// The variant, which may be nil, says which one the program is.
func (l *Live) Bake(ctx context.Context, program *engine.Program, path string, models pose.Models, variant *doc.Variant) (*Baked, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.models == nil || l.exporter.Path != path || (l.source == nil) != (models == nil) || !l.hasSameModels(program.Document(), models) {
		l.exporter, l.scene, l.models = bake.Exporter{Path: path}, nil, map[string]*pose.Model{}
	}
	l.source = models
	switch {
	case l.scene != nil && len(l.scene.Missing()) == 0: // else the reason may have changed
		l.scene = l.scene.Update(program)
	case models == nil:
		l.scene = pose.Compile(program, nil)
	default:
		l.scene = pose.Compile(program, l.record)
	}
	return Bake(ctx, Request{Scene: l.scene, Path: path, Settings: program.Document().Export, Variant: variant, Exporter: &l.exporter})
}

func (l *Live) record(name string) (*pose.Model, error) {
	model, err := l.source(name)
	l.models[name] = model
	return model, err
}

// hasSameModels reports whether each model of d that was asked for before is still that one.
func (l *Live) hasSameModels(d *doc.Document, models pose.Models) bool {
	checked := map[string]bool{}
	for r := range refs.All(d, refs.Files&^refs.Sound) {
		if known, seen := l.models[r.To]; seen && !checked[r.To] {
			if model, _ := models(r.To); model != known {
				return false
			}
			checked[r.To] = true
		}
	}
	return true
}

// Curves follows the export that a sequence's own curves would have with no shots, so that its frames line up with their keys.
type Curves struct {
	lock    sync.Mutex
	live    Live
	program *engine.Program
}

// Bake returns the exported curves of d, and their ticks in a frame. With nothing to export, the program has no tracks.
func (c *Curves) Bake(ctx context.Context, d *doc.Document) (curves *engine.Program, multiplier float64) {
	c.lock.Lock()
	defer c.lock.Unlock()
	bare := &doc.Document{Sequence: d.Sequence, Specs: d.Specs, Curves: d.Curves, Export: d.Export}
	bare.Export.Space, bare.Bindings = doc.SpaceLocal, slices.Clone(d.Bindings)
	for i := range bare.Bindings {
		b := &bare.Bindings[i]
		b.Model, b.Clips, b.Rigs = "", nil, nil
	}
	bare.Tracks = slices.DeleteFunc(slices.Clone(d.Tracks), func(t *doc.Track) bool {
		return t.OnEdit || t.ValueType().ChannelCount() == 0 || kinds.Of(t).Has(kinds.EditorOnly)
	})
	if c.program == nil {
		c.program = engine.Compile(bare)
	}
	c.program = c.program.Update(bare)
	baked, err := c.live.Bake(ctx, c.program, "", nil, nil)
	if err != nil {
		return engine.Compile(&doc.Document{}), 1
	}
	return engine.Compile(baked.Document), float64(baked.Multiplier)
}

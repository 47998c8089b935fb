package export

import (
	"context"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// Live exports a sequence again after each edit, and redoes only what changed. The zero Live is ready to use.
type Live struct {
	lock     sync.Mutex
	exporter bake.Exporter
	// models holds those that the exporter's work was done with.
	models map[string]*pose.Model
}

// Bake works out the export of a program with its own settings. It waits for an earlier call, so cancel that first.
func (l *Live) Bake(ctx context.Context, program *engine.Program, path string, models pose.Models) (*Baked, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.models == nil || l.exporter.Path != path {
		l.exporter, l.models = bake.Exporter{Path: path}, map[string]*pose.Model{}
	}
	var recorded pose.Models
	if models != nil {
		recorded = func(name string) (*pose.Model, error) {
			model, err := models(name)
			if known, seen := l.models[name]; seen && known != model {
				l.exporter = bake.Exporter{Path: path}
			}
			l.models[name] = model
			return model, err
		}
	}
	return bakeWith(ctx, &l.exporter, pose.Compile(program, recorded), program.Document().Export)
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
	baked, err := c.live.Bake(ctx, c.program, "", nil)
	if err != nil {
		return engine.Compile(&doc.Document{}), 1
	}
	return engine.Compile(baked.Document), float64(baked.Multiplier)
}

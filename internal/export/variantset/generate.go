package variantset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/export"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// Sink takes one file of a set, and does not keep its data. Several goroutines call it at once.
type Sink func(name string, data []byte) error

// Result says what a set holds.
type Result struct {
	// Index is the name of the index, and Files all else, sorted by name.
	Index               string
	Files               []File
	Variants, ClipFiles int
	// Warnings lists the ways in which the game may differ from the editor, once each.
	Warnings []export.Warning
	// Common lists what the format had to say of every variant.
	Common []string

	variants []indexVariant
}

// VariantError is the failure of one variant, which fails the set.
type VariantError struct {
	Variant variant.Variant
	// Description is the variant in words.
	Description string
	Cause       error
}

func (e *VariantError) Error() string {
	return fmt.Sprintf("the variant %q: %v", e.Description, e.Cause)
}

func (e *VariantError) Unwrap() error { return e.Cause }

// Generate exports the variants on all cores, and hands each file to the sink, the index last. It reports its progress to the
// context. The same set always gives the same bytes.
func (s Set) Generate(ctx context.Context, sink Sink) (*Result, error) {
	result, err := s.generate(ctx, sink)
	if err != nil {
		return nil, err
	}
	index, err := s.indexOf(result).encode()
	if err != nil {
		return nil, err
	}
	return result, errors.Join(ctx.Err(), sink(result.Index, index))
}

// cores has room for a worker on each, which bounds memory where many sets are exported at once.
var cores = make(chan struct{}, runtime.GOMAXPROCS(0))

// generate is Generate with no index.
func (s Set) generate(ctx context.Context, sink Sink) (*Result, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	g := &generator{
		Set: s, count: s.Count(), sink: sink, shared: &bake.Shared{Stem: s.stem()},
		digests: map[string][sha256.Size]byte{}, warnings: map[export.Warning]bool{},
	}
	group, working := errgroup.WithContext(ctx)
	workers := min(runtime.GOMAXPROCS(0), g.count)
	for i := range workers {
		group.Go(func() error {
			cores <- struct{}{}
			defer func() { <-cores }()
			return g.run(working, i*g.count/workers, (i+1)*g.count/workers)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := &Result{Index: s.IndexName(), Variants: g.count, ClipFiles: len(g.digests) - g.count}
	result.Common, result.variants = g.common, g.variants
	result.Warnings = slices.SortedFunc(maps.Keys(g.warnings), func(a, b export.Warning) int { return cmp.Compare(a.Message, b.Message) })
	for _, name := range slices.Sorted(maps.Keys(g.digests)) {
		result.Files = append(result.Files, File{name, hexOf(g.digests[name])})
	}
	for i := range result.variants {
		v := &result.variants[i]
		v.SHA256 = hexOf(g.digests[v.Name])
	}
	return result, nil
}

func hexOf(digest [sha256.Size]byte) string { return hex.EncodeToString(digest[:]) }

// generator is one call of Generate.
type generator struct {
	Set
	count  int
	sink   Sink
	shared *bake.Shared

	lock     sync.Mutex
	done     int
	digests  map[string][sha256.Size]byte
	warnings map[export.Warning]bool
	common   []string
	variants []indexVariant
}

// worker exports a run of variants. It makes each from the last, so it fits only the tracks that differ.
type worker struct {
	*generator
	shown    *variant.Shown
	program  *engine.Program
	exporter bake.Exporter
	buffer   bytes.Buffer
	// clipFiles names those of the variant in the buffer.
	clipFiles []string
}

func (g *generator) run(ctx context.Context, first, end int) error {
	w := worker{generator: g, exporter: bake.Exporter{Shared: g.shared}}
	quiet := parallel.Quiet(ctx)
	for i, v := range g.All() {
		if i < first {
			continue
		} else if i == end {
			break
		}
		notes, err := w.export(quiet, v)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if failure, ok := errors.AsType[sinkError](err); ok {
			return failure.error
		} else if err != nil {
			return &VariantError{v, v.Describe(g.Source.Project), err}
		}
		if err := g.add(g.FileName(v), w.buffer.Bytes()); err != nil {
			return err
		}
		g.finish(ctx, g.entryOf(v, w.clipFiles), notes)
	}
	return nil
}

// export leaves a variant's file in the buffer.
func (w *worker) export(ctx context.Context, v variant.Variant) (notes []string, err error) {
	if w.shown, err = w.Source.Show(v, w.shown); err != nil {
		return nil, &bake.RefusedError{Cause: err}
	}
	if w.program == nil {
		w.program = engine.Compile(w.shown.Document)
	}
	w.program = w.program.Update(w.shown.Document)
	w.buffer.Reset()
	w.clipFiles = nil
	return export.Write(ctx, &w.buffer, export.Request{
		Scene: pose.Compile(w.program, w.Source.Models), Path: w.Source.Path, Output: w.FileName(v), Settings: w.Settings,
		Variant: v.Label(), Exporter: &w.exporter, Beside: w.addClipFile, Warn: w.warn,
	})
}

func (w *worker) addClipFile(name string, data []byte) error {
	w.clipFiles = append(w.clipFiles, name)
	if err := w.add(name, data); err != nil {
		return sinkError{err}
	}
	return nil
}

// sinkError is a failure of the destination, and not of the variant.
type sinkError struct{ error }

func (g *generator) warn(warning export.Warning) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.warnings[warning] = true
}

// add hands a file to the sink, unless it has had it.
func (g *generator) add(name string, data []byte) error {
	g.lock.Lock()
	_, added := g.digests[name]
	if !added {
		g.digests[name] = [sha256.Size]byte{}
	}
	g.lock.Unlock()
	if added {
		return nil
	}
	digest := sha256.Sum256(data)
	g.lock.Lock()
	g.digests[name] = digest
	g.lock.Unlock()
	return g.sink(name, data)
}

func (g *generator) finish(ctx context.Context, entry indexVariant, notes []string) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.variants = append(g.variants, entry)
	if g.done == 0 {
		g.common = slices.Clone(notes)
	}
	g.common = slices.DeleteFunc(g.common, func(note string) bool { return !slices.Contains(notes, note) })
	g.done++
	parallel.Report(ctx, float64(g.done)/float64(g.count))
}

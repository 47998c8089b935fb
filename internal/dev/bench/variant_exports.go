package main

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"cueline/internal/character/builtin"
	"cueline/internal/export/variantset"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// duelVariants returns the duel on both sides, with one part fixed and a roster of that size in the other.
// No two characters have the same build, so no two variants have the same motion.
func (b *bench) duelVariants(characters int) variantset.Set {
	models := []string{builtin.Short, builtin.Huge, builtin.Rival, builtin.Figure}
	source := b.duelWith(characters, models, func(i float64) float64 { return 1 + i/400 })
	source.Models = pose.Files(source.Path) // loading them is part of the work
	return variantset.Set{Source: source, Only: variant.Filter{Cast: map[string]string{source.Parts()[0]: "C0"}}}
}

// variantExports writes 8 and 80 variants to a new folder, as the command does once the file is open.
func (b *bench) variantExports() {
	const few, many = 4, 40
	write := func(characters int, each func(float64)) {
		folder := filepath.Join(b.folder, "variants")
		must(b.duelVariants(characters).Write(parallel.WithProgress(b.ctx, each), folder))
		check(os.RemoveAll(folder))
	}
	cost := func(characters int) float64 { return processorTime(func() { write(characters, func(float64) {}) }) }
	tenth, whole := cost(few), cost(many)
	atMost("Exporting ten times the variants, processor time", duration(whole), "a tenth, "+duration(tenth), whole/tenth, 12)

	peak := func(characters int) (most float64) {
		var lock sync.Mutex
		before := liveHeap()
		write(characters, func(float64) {
			lock.Lock()
			defer lock.Unlock()
			most = max(most, liveHeap()-before)
		})
		return most
	}
	tenth, whole = peak(few), peak(many)
	atMost("Exporting ten times the variants, most memory in use", megabytes(whole), "a tenth, "+megabytes(tenth), whole/tenth, 1.5)
}

// liveHeap returns the bytes that are still in use after a collection.
func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// Command bench runs Cueline and its peers side by side on a million keys, checks
// that they give the same values, and prints the ratios. Run it through scripts/bench.sh.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"cueline/doc"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/pose"
	"cueline/persistence"
)

const tracks, keys, runs, rounds = 1000, 1000, 3, 4

// bench holds what the groups of rows share.
type bench struct {
	ctx    context.Context
	folder string
	linear *doc.Document
	file   string

	character fixture.Character
	models    pose.Models
}

func main() {
	log.SetFlags(0)
	b := &bench{ctx: context.Background(), folder: must(os.MkdirTemp("", "cueline-bench-")), linear: fixture.Sequence(tracks, keys, false)}
	defer func() { check(os.RemoveAll(b.folder)) }()
	b.file, b.character, b.models = b.save("linear.json", b.linear), b.findCharacter(), pose.Files("")
	fmt.Printf("%d tracks of %d keys, %d MB; %d cores; best of %d runs\n\n", tracks, keys,
		must(os.Stat(b.file)).Size()/1e6, runtime.NumCPU(), runs*rounds)
	fmt.Println("| Work | Cueline | Compared with | Ratio | Target | |\n|---|---|---|---|---|---|")
	for _, group := range []struct {
		name string
		run  func()
	}{
		{"sampling", b.sampling}, {"files", b.files}, {"editing", b.editing}, {"characters", b.characters},
		{"focus", b.depthOfField},
		{"window", b.window}, {"scaling", b.scaling}, {"shapes", b.shapes}, {"exports", b.exports}, {"live", b.liveExports},
		{"casting", b.casting},
		{"check", b.checking},
		{"variant-exports", b.variantExports},
		{"players", b.players},
	} {
		if len(os.Args) == 1 || slices.Contains(os.Args[1:], group.name) {
			group.run()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (b *bench) save(name string, d *doc.Document) string {
	path := filepath.Join(b.folder, name)
	check(persistence.Save(b.ctx, path, d))
	return path
}

// best returns the seconds of the fastest run.
func best(work func()) float64 {
	least := math.Inf(1)
	for range runs {
		least = min(least, once(work))
	}
	return least
}

// once returns the seconds of one run.
func once(work func()) float64 {
	runtime.GC()
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// inTurns takes two measures turn about, so that a slow spell of the machine falls on both, and returns the least of each.
func inTurns(first, second func() float64) (a, b float64) {
	a, b = math.Inf(1), math.Inf(1)
	for range rounds {
		a, b = min(a, first()), min(b, second())
	}
	return a, b
}

func timing(work func()) func() float64 { return func() float64 { return best(work) } }

// allocated returns the bytes that work allocates.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func atLeast(work, ours, theirs string, ratio, target float64) {
	printRow(work, ours, theirs, ratio, fmt.Sprintf("≥ %g×", target), ratio >= target)
}

func atMost(work, ours, theirs string, ratio, target float64) {
	printRow(work, ours, theirs, ratio, fmt.Sprintf("≤ %g×", target), ratio <= target)
}

func printRow(work, ours, theirs string, ratio float64, target string, met bool) {
	fmt.Printf("| %s | %s | %s | %.2f× | %s | %s |\n", work, ours, theirs, ratio, target,
		map[bool]string{true: "met", false: "**short**"}[met])
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-6:
		return fmt.Sprintf("%.1f ns", seconds*1e9)
	case seconds < 1e-4:
		return fmt.Sprintf("%.1f µs", seconds*1e6)
	case seconds < 0.01:
		return fmt.Sprintf("%.2f ms", seconds*1e3)
	}
	return fmt.Sprintf("%.0f ms", seconds*1e3)
}

func megabytes(bytes float64) string { return fmt.Sprintf("%.0f MB", bytes/1e6) }

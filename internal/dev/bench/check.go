package main

import (
	"fmt"
	"log"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/assets"
	"cueline/internal/character/builtin"
	checks "cueline/internal/check"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// duelRoster returns the duel with a roster of Cueline's figures, at scales from 0.85 to 1.3, so that many pairs have faults.
func (b *bench) duelRoster(characters int) variant.Source {
	return b.duelWith(characters, []string{builtin.Figure, builtin.Short, builtin.Huge, builtin.Rival}, func(i float64) float64 {
		return 0.85 + 0.45*i/float64(characters-1)
	})
}

// duelWith returns the duel with a roster of characters that take the models in turn.
func (b *bench) duelWith(characters int, models []string, scale func(i float64) float64) variant.Source {
	p := &project.Project{Path: filepath.Join(b.folder, project.FileName)}
	for i := range characters {
		p.Characters = append(p.Characters, project.Character{ID: fmt.Sprint("C", i), Model: models[i%len(models)], Scale: scale(float64(i))})
	}
	return variant.Source{Document: must(assets.Example("duel")), Path: filepath.Join(b.folder, "duel.json"), Project: p, Models: b.models}
}

func (b *bench) checking() {
	const few, many = 8, 24
	b.draggingWhileChecking(many)
	checkAll := func(characters int, progress func(float64)) {
		result := must(must(checks.New(b.duelRoster(characters))).All(parallel.WithProgress(b.ctx, progress), variant.Filter{}, nil))
		if len(result.Failures) > 0 || result.Variants != 2*characters*characters {
			log.Panic("not every variant was checked: ", result.Failures)
		}
	}
	checkAll(few, func(float64) {}) // which loads the models, and retargets their clips
	ours, posed := once(func() { checkAll(many, func(float64) {}) }), once(func() { poseVariants(b.duelRoster(many)) })
	atMost("Checking the duel for 24 × 24 characters on both sides", duration(ours), "posing those frames, "+duration(posed), ours/posed, 4)

	peak := func(characters int) (most float64) {
		before := liveHeap()
		checkAll(characters, func(float64) { most = max(most, liveHeap()-before) })
		return most
	}
	ninth, whole := peak(few), peak(many)
	atMost("Checking nine times the variants, most memory kept", fmt.Sprintf("%.0f kB", whole/1e3),
		fmt.Sprintf("a ninth, %.0f kB", ninth/1e3), whole/ninth, 3)
}

// poseVariants poses the live camera and every node of every model, on each frame of each variant's edit.
func poseVariants(source variant.Source) {
	all, _ := source.Variants(variant.Filter{})
	variants := slices.Collect(all)
	parallel.Each(len(variants), func(i int) {
		var nodes []mgl64.Mat4
		scene := must(source.Scene(variants[i]))
		poser, d := scene.Poser(), scene.Program().Document()
		for frame := range pose.EditLength(d) {
			now := scene.EditFrame(float64(frame))
			poser.LiveCamera(now)
			for binding := range d.Bindings {
				if scene.Model(binding) != nil {
					nodes = poser.WorldNodes(binding, now, nodes)
				}
			}
		}
	})
}

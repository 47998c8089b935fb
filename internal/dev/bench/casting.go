package main

import (
	"fmt"
	"log"
	"path/filepath"
	"slices"

	"cueline/assets"
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/builtin"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// casting times a switch of the cast against an edit of one key, each as far as the window's pictures.
func (b *bench) casting() {
	duel := must(assets.Example("duel"))
	long := duel.Clone()
	long.Duration = max(duel.Duration, b.linear.Duration)
	long.Bindings, long.Tracks = slices.Concat(duel.Bindings, b.linear.Bindings), slices.Concat(duel.Tracks, b.linear.Tracks)
	b.switching("Switching the duel's cast", duel, false)
	b.switching("The same, mirrored, with a million more keys", long, true)
}

func (b *bench) switching(name string, d *doc.Document, mirrored bool) {
	roster := &project.Project{Path: filepath.Join(b.folder, project.FileName), Characters: []project.Character{
		{ID: "Huge", Model: builtin.Huge, Scale: 1.25}, {ID: "Outside", Model: b.character.Model},
	}}
	p := newPanels(d)
	p.editor.SetModels(b.models)
	p.viewport.SetModels(b.models)
	s := p.session
	s.SetModels(b.file, b.models)
	s.SetProject(roster, nil)
	parts := s.Source().Parts()
	repeat := func(change func(step int) error) func() float64 {
		return timing(func() {
			for step := range switches {
				check(change(step))
				if !s.Program().Report().Valid() || p.editor.Scene().Missing() != nil {
					log.Panic("the variant has issues")
				}
				p.paint()
			}
		})
	}
	recast := func(step int) error {
		v := variant.Variant{Mirrored: mirrored}
		return s.SetVariant(v.With(parts[0], roster.Characters[step%2].ID).With(parts[1], roster.Characters[1-step%2].ID))
	}
	nudge := func(step int) error {
		return s.Change("Move", func(d *doc.Document) (*doc.Document, error) {
			t := d.Tracks[0]
			k := t.Keys.At(0)
			numbers := k.Value.Channels()
			numbers[0] += float64(step%2*2 - 1)
			d, _, err := edit.SetKey(d, t.ID, k.Frame, k.Value.WithChannels(numbers))
			return d, err
		})
	}
	// The edit is timed as authored, where it costs least.
	ours, base := inTurns(repeat(recast), func() float64 {
		check(s.SetVariant(variant.Variant{}))
		return repeat(nudge)()
	})
	atMost(name, duration(ours/switches), fmt.Sprint("a key edit, ", duration(base/switches)), ours/base, 3)
}

const switches = 10

package check

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/humanoid"
	"cueline/internal/editor/cast"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// FootSlide is a planted foot that moves further than its clips move it.
var FootSlide = &Type{
	Name: "FootSlide", Threshold: 2, Unit: Centimetres, OnStage: true, preposition: "by", severe: 20,
	phrase: "%s's foot slide",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(subject, _, _ string) string { return subject + "'s planted foot slides" }
		type walker struct {
			*solid
			slides []pose.Contact
		}
		var walkers []walker
		for i := range p.solids {
			if s := &p.solids[i]; s.humanoid && !s.standIn {
				walkers = append(walkers, walker{s, p.slidesOf(s.binding, r.threshold)})
			}
		}
		return func() {
			frame := p.now.time.Scene
			if p.before.shown && p.before.time.Scene == frame {
				return // nothing slides in a freeze
			}
			for _, w := range walkers {
				for _, slide := range w.slides {
					if slide.SlipFirst <= frame && frame <= math.Ceil(slide.SlipLast) && p.shows(w.solid) {
						foot := p.poser.Landmarks(w.binding, p.now.time).Feet[slices.Index(humanoid.Sides[:], slide.Side)]
						r.add(sample{culprits: culprits{subject: w.binding, other: pose.None}, amount: excess(slide), location: foot})
					}
				}
			}
		}
	},
	remedies: func(f *fixing) []remedy { return []remedy{matchStride(f)} },
}

// excess returns how much further than in its clips a foot moves.
func excess(c pose.Contact) float64 { return min(c.Drift-c.Own, c.Slip) }

// slidesOf returns the contacts of a binding's feet that pass the threshold. If they depend on one character alone, variants share them.
func (p *play) slidesOf(binding int, threshold float64) []pose.Contact {
	find := func() (slides []pose.Contact) {
		for _, span := range p.shownSpans() {
			slides = append(slides, p.probe.Contacts(binding, span[0], span[1])...)
		}
		return slices.Clip(slices.DeleteFunc(slides, func(c pose.Contact) bool { return excess(c) <= threshold }))
	}
	key, characters := fmt.Sprint(binding, p.variant.Mirrored), 0
	for _, id := range p.feetDependOn(binding) {
		if character := p.variant.Cast[id]; character != "" {
			key, characters = key+fmt.Sprintf("%q%q", id, character), characters+1
		}
		key += holding(p.checker.overridden().byBinding[id], p.variant)
	}
	if characters > 1 {
		return find()
	}
	return p.checker.slides.get(key, find)
}

// shownSpans returns the ranges of scene frames that the edit shows, with those that touch joined.
func (p *play) shownSpans() (spans [][2]float64) {
	if !p.scene.HasEdit() {
		return [][2]float64{{0, float64(p.doc.Duration)}}
	}
	for _, shot := range slices.SortedFunc(slices.Values(p.doc.Shots), func(a, b doc.Shot) int { return a.InFrame - b.InFrame }) {
		switch from, to, last := float64(shot.InFrame), float64(shot.OutFrame), len(spans)-1; {
		case shot.Disabled:
		case last >= 0 && from <= spans[last][1]:
			spans[last][1] = max(spans[last][1], to)
		default:
			spans = append(spans, [2]float64{from, to})
		}
	}
	return spans
}

// feetDependOn returns the ids of a binding and of all that can move its feet. What its hands and head turn to cannot.
func (p *play) feetDependOn(binding int) []string {
	found := map[string]bool{p.doc.Bindings[binding].ID: true}
	for pending := []int{binding}; len(pending) > 0; pending = pending[1:] {
		b := &p.doc.Bindings[pending[0]]
		for ref := range refs.OfBinding(*b, refs.Parent|refs.Target) {
			if found[ref.To] || pending[0] == binding && ref.Weak && !p.movesLeg(binding, &b.Rigs[ref.Item]) {
				continue
			}
			if i := p.scene.Find(ref.To); i != pose.None {
				found[ref.To], pending = true, append(pending, i)
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// movesLeg reports whether a rig may act outside the upper body.
func (p *play) movesLeg(binding int, r *doc.Rig) bool {
	if rigs.Of(r.Kind).Stage != rigs.JointStage {
		return true
	}
	model := p.scene.Model(binding)
	node, found := model.Node(rigs.Of(r.Kind).NodeOf(r))
	spine := model.Roles().Node(humanoid.Spine)
	return !found || spine == pose.None || !model.IsBelow(node, spine) || model.IsBelow(model.Roles().Node(humanoid.LeftFoot), spine)
}

// matchStride makes each walk that plays during the finding advance by the distance that it covers.
func matchStride(f *fixing) remedy {
	scene, frames := f.poser.Scene(), f.Frames()
	binding := scene.Find(f.BindingID)
	first, last := scene.EditFrame(float64(frames[0])).Scene, scene.EditFrame(float64(frames[1])).Scene
	return remedy{label: "Match the stride", strengths: once,
		edit: func(d *doc.Document, _ float64) (_ *doc.Document, err error) {
			for _, clip := range d.Bindings[binding].Clips {
				gait, _ := scene.Gait(binding, &clip)
				if !gait.Cycle || float64(clip.StartFrame) > last || float64(clip.EndFrame) < first {
					continue
				}
				if clip, err = cast.MatchStride(scene, binding, clip); err != nil {
					return nil, err
				}
				if d, err = edit.SetClip(d, binding, clip); err != nil {
					return nil, err
				}
			}
			return d, nil
		}}
}

package check

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/rigs"
	"cueline/internal/variant"
)

// ContactMissed is an IK at full weight that ends away from its target.
var ContactMissed = &Type{
	Name: "ContactMissed", Threshold: pose.ContactDistance, Unit: Centimetres, OnStage: true, preposition: "by", severe: 15,
	phrase: "%s's missed contact",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(subject, target, rig string) string {
			if target == "" || target == subject {
				target = "its target"
			}
			return fmt.Sprintf("%s's rig %q falls short of %s", subject, rig, target)
		}
		type reach struct {
			culprits
			// tested counts the latest tests in a row at full weight, and next is the frame of the next test.
			tested, next int
		}
		var reaches []*reach
		for binding := range p.doc.Bindings {
			for _, rig := range p.doc.Bindings[binding].Rigs {
				if rig.Kind == doc.RigIK {
					reaches = append(reaches, &reach{culprits: culprits{binding, p.scene.Find(rig.TargetBindingID), rig.ID}})
				}
			}
		}
		return func() {
			for _, reach := range reaches {
				if p.now.frame < reach.next {
					continue
				}
				end, target, full := p.poser.Reach(reach.subject, reach.item, p.now.time)
				if !full || !placementOf(p.poser, reach.subject, p.now.time).visible {
					reach.tested = 0
					continue
				}
				gap := target.Sub(end)
				r.add(sample{culprits: reach.culprits, amount: gap.Len(), location: end, offset: gap})
				if p.quick {
					const doubling = 100 // tests, after which the step is twice as long
					reach.tested, reach.next = reach.tested+1, p.now.frame+1<<(reach.tested/doubling)
				}
			}
		}
	},
	remedies: func(f *fixing) []remedy {
		closer := changeStop(f, f.BindingID, "Stop %s closer", -0.05, -0.1, -0.15, -0.2, -0.3, -0.4, -0.5, -0.65)
		return []remedy{closer, moveMeetingPoint(f), moveBinding(f, f.BindingID, "Move %s closer", f.Offset)}
	},
}

// moveMeetingPoint shifts the point that two or more hands reach for, towards the one that falls short.
func moveMeetingPoint(f *fixing) remedy {
	type reach struct {
		binding int
		rigID   string
	}
	d := f.poser.Scene().Program().Document()
	own := d.Bindings[d.BindingIndex(f.BindingID)].Rigs
	missed := own[slices.IndexFunc(own, func(r doc.Rig) bool { return r.ID == f.ItemID })]
	_, point, _ := f.poser.Reach(d.BindingIndex(f.BindingID), f.ItemID, f.time)
	var reaches []reach
	for binding := range d.Bindings {
		for _, r := range d.Bindings[binding].Rigs {
			const together = 30 // centimetres
			_, target, full := f.poser.Reach(binding, r.ID, f.time)
			if full && r.TargetBindingID == missed.TargetBindingID && target.Sub(point).Len() < together {
				reaches = append(reaches, reach{binding, r.ID})
			}
		}
	}
	if !slices.ContainsFunc(reaches, func(r reach) bool { return d.Bindings[r.binding].ID != f.BindingID }) {
		return remedy{} // moving the target of a lone hand would only hide the fault
	}
	shift := f.inSceneAxes(f.Offset.Mul(-1))
	return remedy{label: "Move the meeting point", forBinding: f.BindingID, strengths: []float64{1.05, 1.3, 1.7, 2.5},
		edit: func(d *doc.Document, by float64) (_ *doc.Document, err error) {
			for _, r := range reaches {
				for axis, number := range rigs.Offset {
					if d, err = changeNumber(d, r.binding, r.rigID, number, func(at float64) float64 { return at + by*shift[axis] }); err != nil {
						return nil, err
					}
				}
			}
			return d, nil
		}}
}

// OutOfReach returns a warning for each ContactMissed of a scene that no waiver accepts, quickly enough for every edit.
// The scene may be incomplete, and the project nil.
func OutOfReach(ctx context.Context, scene *pose.Scene, p *project.Project) (issues []engine.Issue, err error) {
	d := scene.Program().Document()
	hasIK := func(b doc.Binding) bool {
		return slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigIK })
	}
	if !slices.ContainsFunc(d.Bindings, hasIK) {
		return nil, nil
	}
	c := &Checker{thresholds: map[*Type]float64{ContactMissed: ContactMissed.Threshold}}
	if p != nil {
		if threshold, given := p.Thresholds[ContactMissed.Name]; given {
			c.thresholds[ContactMissed] = threshold
		}
	}
	pass := newPlay(c, scene, variant.Variant{})
	pass.quick = true
	findings, err := pass.run(ctx, []*Type{ContactMissed}, 0, MaxFrames)
	for i := range findings {
		f := &findings[i]
		if applyWaivers(d.Waivers, f, ""); !f.Waived {
			issues = append(issues, engine.Issue{
				Type: engine.TargetOutOfReach, Message: f.sentence("", fmt.Sprintf(" on frame %d; move what is out of reach nearer", f.Frame)),
				SequenceID: d.ID, BindingID: f.BindingID, Place: engine.Place{Part: engine.PartBinding, Index: scene.Find(f.BindingID)},
			})
		}
	}
	return issues, err
}

package check

import (
	"slices"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// SubjectOutOfFrame is the middle of a subject's head outside the picture. Its amount is the distance from the picture's edge.
var SubjectOutOfFrame = &Type{
	Name: "SubjectOutOfFrame", Unit: Centimetres, preposition: "by", severe: 30,
	phrase: "%s leaving the frame",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(subject, _, _ string) string { return subject + "'s head is outside the picture" }
		return func() {
			for i := range p.subjects {
				s, view := &p.subjects[i], p.pictureOf(&p.now)
				r.add(sample{culprits: culprits{subject: s.binding, other: pose.None}, amount: view.outside(s.Head), location: s.Head})
			}
		}
	},
	remedies: func(f *fixing) []remedy { return []remedy{widenShot(f, f.BindingID), aimAtHead(f)} },
}

// widenShot gives a Frame more room, or else the camera a wider lens.
func widenShot(f *fixing, forBinding string) remedy {
	camera := f.poser.Camera(f.time)
	rig, _ := f.poser.AimingRig(camera, f.time)
	return remedy{label: "Widen the shot", forBinding: forBinding, strengths: []float64{1.15, 1.3, 1.6, 2, 3},
		edit: func(d *doc.Document, by float64) (*doc.Document, error) {
			if rig != nil && rig.Kind == doc.RigFrame {
				return changeNumber(d, camera, rig.ID, rigs.Room, func(room float64) float64 { return room * by })
			}
			const widest = 120
			return changeProperty(d, camera, kinds.FieldOfView, func(_ int, degrees float64) float64 {
				return max(degrees, min(degrees*by, widest))
			})
		}}
}

// aimAtHead points a LookAt at the head, in place of a height that suits one build.
func aimAtHead(f *fixing) remedy {
	camera := f.poser.Camera(f.time)
	rig, _ := f.poser.AimingRig(camera, f.time)
	if rig == nil || rig.Kind != doc.RigLookAt {
		return remedy{}
	}
	return remedy{label: "Aim at the head", forBinding: f.BindingID, strengths: once,
		edit: func(d *doc.Document, _ float64) (*doc.Document, error) {
			return changeBinding(d, camera, func(b *doc.Binding) {
				r := &b.Rigs[slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == rig.ID })]
				r.TargetNode, r.Offset = humanoid.Head.Ref(), doc.Vector{}
			})
		}}
}

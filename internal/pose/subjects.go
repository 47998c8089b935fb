package pose

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/rigs"
)

// Measures returns the proportions of a binding: those of the parts of its model that show, or else of its stand-in.
func (s *Scene) Measures(binding int) *character.Measures {
	b := s.nodes[binding].binding
	if model := s.Model(binding); model != nil {
		if measures := model.Measures(b.HiddenNodes); measures != nil {
			return measures
		}
	}
	if StandsInAsFigure(b) {
		return character.FigureMeasures
	}
	if b.StandIn == doc.StandInSphere {
		return character.SphereMeasures
	}
	return character.SolidMeasures
}

// StandsInAsFigure reports whether a binding looks like a person while it has no model to draw.
func StandsInAsFigure(b *doc.Binding) bool {
	if slices.Contains(doc.StandIns(), b.StandIn) {
		return b.StandIn == doc.StandInFigure
	}
	if b.Kind == doc.BindingGlobal || b.Kind == doc.BindingCamera || b.Kind == doc.BindingComponent {
		return false
	}
	return strings.HasPrefix(b.EntityID, "Actor.") || b.Parent == "" && !NamedAfterNode(b)
}

// NamedAfterNode reports whether import made a binding from a node, which is more often a joint or a mesh than a person.
func NamedAfterNode(b *doc.Binding) bool {
	return b.EntityID != "" && strings.HasPrefix(b.ID, b.EntityID)
}

// Landmarks returns where a binding's head, chest, hips and feet are in the world.
func (p *Poser) Landmarks(binding int, t Time) character.Landmarks {
	return p.ownLandmarks(binding, p.scene.Measures(binding), t).Under(p.Pose(binding, t).Matrix())
}

// ownLandmarks returns a binding's landmarks in its own space.
func (p *Poser) ownLandmarks(binding int, measures *character.Measures, t Time) character.Landmarks {
	if !measures.Jointed() {
		return measures.Rest
	}
	return measures.In(&p.skeletonPose(binding, t).pose)
}

// Subjects returns the bindings that a camera is there to show at a moment: the subjects or the target of the last rig
// that aims it by half its weight or more. The partner of a Frame is no subject.
func (p *Poser) Subjects(camera int, t Time) []int {
	placeRigs := p.scene.nodes[camera].placeRigs
	for i := range slices.Backward(placeRigs) {
		switch r := &placeRigs[i]; {
		case r.kind.Effect != rigs.Aims || p.weight(r, t) < 0.5:
		case r.kind.HasSubjects:
			return r.foundSubjects()
		case r.target != None:
			return []int{r.target}
		}
	}
	return nil
}

// AimingRig returns the last rig that turns a camera at all at a moment, and its weight; or nil.
func (p *Poser) AimingRig(camera int, t Time) (*doc.Rig, float64) {
	placeRigs := p.scene.nodes[camera].placeRigs
	for i := range slices.Backward(placeRigs) {
		if r := &placeRigs[i]; r.kind.Effect == rigs.Aims {
			if weight := p.weight(r, t); weight > 0 {
				return r.Rig, weight
			}
		}
	}
	return nil, 0
}

// foundSubjects returns those of a rig's subjects that exist and close no loop.
func (r *rig) foundSubjects() []int {
	return slices.DeleteFunc(slices.Clone(r.subjects), func(subject int) bool { return subject == None })
}

// Zooms reports whether a rig sets a camera's field of view.
func (s *Scene) Zooms(binding int) bool {
	n := s.nodes[binding]
	return n.binding.Kind == doc.BindingCamera && slices.ContainsFunc(n.placeRigs, func(r rig) bool { return r.kind.HasSubjects && r.Zoom })
}

// Subjects implements rigs.PlaceContext.
func (c *rigContext) Subjects(t Time, out []rigs.Subject) []rigs.Subject {
	p := c.poser
	if c.followers == nil {
		followed := c.rig.foundSubjects()
		if c.HasTarget() && len(followed) > 0 {
			followed = append(followed, c.rig.target)
		}
		for _, subject := range followed {
			follower := &rigContext{poser: p, rig: new(*c.rig)}
			follower.rig.target = subject
			c.followers = append(c.followers, follower)
		}
	}
	out = out[:0]
	for _, follower := range c.followers {
		subject := p.steadied(follower.rig.target, t)
		if c.Damped() {
			lag := follower.DampedTarget(t).Sub(follower.Target(t))
			subject.Place.SetCol(3, subject.Place.Col(3).Add(lag.Vec4(0)))
		}
		out = append(out, subject)
	}
	return out
}

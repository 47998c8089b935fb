package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/sys/spelling"
)

// casting is a document before and after characters took its parts.
type casting struct {
	before, after *doc.Document
	// parts goes by the id of the binding.
	parts map[string]*part
	// tracks holds the origin of each track that casting made or changed, by its id.
	tracks map[string]*castTrack
	// specs holds the id of the ease that each copy for another path was made from.
	specs map[string]string
}

// part is a binding and the character who plays it.
type part struct {
	source    Source
	authored  *doc.Binding
	character *project.Character
	// model is the sequence's name for the character's model.
	model string
	scale float64
	// from is the authored model, and to the character's. Either is nil while it loads.
	from, to *pose.Model
}

func (s Source) cast(d *doc.Document, v Variant) (*casting, error) {
	c := &casting{before: d, after: d.Clone(), parts: map[string]*part{}, tracks: map[string]*castTrack{}, specs: map[string]string{}}
	for _, id := range v.bindingIDs() {
		p, err := s.newPart(d, id, v.Cast[id])
		if err != nil {
			return nil, err
		}
		c.parts[id] = p
	}
	c.after.Bindings = slices.Clone(d.Bindings)
	for i := range c.after.Bindings {
		b := &c.after.Bindings[i]
		if p := c.parts[b.ID]; p != nil {
			p.play(b)
			if v.Mirrored {
				b.HiddenNodes = oppositeNodes(p.to, b.HiddenNodes)
			}
		}
		c.castRigs(b)
		if subject := c.parts[b.FocusBindingID]; subject != nil {
			b.FocusNode = subject.castNode(b.FocusNode)
		}
	}
	c.separateEntities()
	c.castTracks()
	return c, nil
}

func (s Source) newPart(d *doc.Document, bindingID, characterID string) (*part, error) {
	i, character := d.BindingIndex(bindingID), s.Project.Character(characterID)
	switch {
	case i < 0:
		return nil, fmt.Errorf("there is no binding with the id %q%s", bindingID, advice(bindingID, s.Parts()))
	case !d.Bindings[i].Rebindable:
		return nil, fmt.Errorf("the binding %q is not rebindable", bindingID)
	case !canBeCast(&d.Bindings[i]):
		return nil, fmt.Errorf("the binding %q is a %s, which no character can play", bindingID, d.Bindings[i].Kind)
	case s.Project == nil:
		return nil, fmt.Errorf("there is no roster with the character %q: no %s is in or above the sequence's folder",
			characterID, project.FileName)
	case character == nil:
		return nil, fmt.Errorf("%s has no character %q%s", s.Project.Path, characterID, advice(characterID, s.Project.CharacterIDs()))
	}
	p := &part{source: s, authored: &d.Bindings[i], character: character, scale: cmp.Or(character.Scale, 1)}
	p.model = s.Project.ModelFrom(s.Path, character)
	var err error
	if p.to, err = s.model(p.model, character.Joints); err != nil {
		return nil, s.Project.ModelError(character, err)
	}
	// The clips and nodes that needed a missing authored model are reported as the scene is compiled.
	p.from, _ = s.model(p.authored.Model, p.authored.Joints)
	return p, nil
}

// advice ends a message about a name that is none of the known ones.
func advice(name string, known []string) string {
	const mostListed = 12
	switch nearest := spelling.Nearest(name, known); {
	case nearest != "":
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(known) == 0:
		return ""
	case len(known) > mostListed:
		return fmt.Sprintf("; choose from %.400s and %d more", strings.Join(known[:mostListed], ", "), len(known)-mostListed)
	}
	return fmt.Sprintf("; choose from %.400s", strings.Join(known, ", "))
}

// play gives b the character.
func (p *part) play(b *doc.Binding) {
	c := p.character
	b.Cast = &doc.CastMember{CharacterID: c.ID, DisplayName: c.Name(), Part: b.ID}
	b.EntityID = cmp.Or(c.EntityID, b.EntityID)
	b.Model, b.HiddenNodes, b.Joints = p.model, c.HiddenNodes, c.Joints
	b.Rest = scaledRest(b, p.scale)
	b.Clips = slices.Clone(b.Clips)
	for i := range b.Clips {
		b.Clips[i] = p.castClip(b.Clips[i])
	}
}

func scaledRest(b *doc.Binding, by float64) *doc.Pose {
	if by == 1 {
		return b.Rest
	}
	rest := b.RestPose()
	rest.Scale = doc.Vector{X: rest.Scale.X * by, Y: rest.Scale.Y * by, Z: rest.Scale.Z * by}
	return &rest
}

// separateEntities numbers the entity of a character who is in the scene twice, since one entity cannot be in two places.
func (c *casting) separateEntities() {
	brings := func(b *doc.Binding) bool { return b.Cast != nil && c.parts[b.ID].character.EntityID != "" }
	taken := map[string]bool{}
	for i := range c.after.Bindings {
		if b := &c.after.Bindings[i]; !brings(b) && b.Kind != doc.BindingComponent {
			taken[b.EntityID] = true
		}
	}
	entities := map[string]string{}
	for i := range c.after.Bindings {
		if b := &c.after.Bindings[i]; brings(b) {
			b.EntityID = doc.UniqueID(b.EntityID, func(id string) bool { return taken[id] })
			taken[b.EntityID], entities[c.before.Bindings[i].EntityID] = true, b.EntityID
		}
	}
	for i := range c.after.Bindings { // a component belongs to whoever plays its entity
		if b := &c.after.Bindings[i]; b.Kind == doc.BindingComponent && b.EntityID != "" {
			b.EntityID = cmp.Or(entities[b.EntityID], b.EntityID)
		}
	}
}

// castRigs points b's rigs at the nodes that the characters have.
func (c *casting) castRigs(b *doc.Binding) {
	own := c.parts[b.ID]
	if own == nil && !slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return c.parts[r.TargetBindingID] != nil }) {
		return
	}
	b.Rigs = slices.Clone(b.Rigs)
	for i := range b.Rigs {
		r := &b.Rigs[i]
		if own != nil {
			r.Node = own.castNode(r.Node)
		}
		if target := c.parts[r.TargetBindingID]; target != nil {
			attaches := r.Kind == doc.RigAttach
			r.TargetNode, r.Socket = target.castTarget(r.TargetNode, attaches, attaches && c.isOffset(b))
		}
	}
}

// isOffset reports whether a binding is placed away from the origin of whatever holds it.
func (c *casting) isOffset(b *doc.Binding) bool {
	return b.RestPose().Location != doc.Vector{} ||
		slices.ContainsFunc(c.before.Tracks, func(t *doc.Track) bool { return t.BindingID == b.ID && t.Path == doc.PathLocation })
}

package variant

import (
	"fmt"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// lift undoes the casting of an edited copy of shown. What the edit did not touch comes back exactly as it was authored.
func (c *casting) lift(shown, edited *doc.Document) (*doc.Document, error) {
	out := edited.Clone()
	out.Bindings = slices.Clone(edited.Bindings)
	parts := map[string]*part{} // by the ids that bindings have now
	for i := range edited.Bindings {
		if b := &edited.Bindings[i]; b.Cast != nil {
			parts[b.ID] = c.parts[b.Cast.Part]
			if p := parts[b.ID]; p == nil || p.character.ID != b.Cast.CharacterID {
				return nil, fmt.Errorf("%s was copied while %s played it; copy it again", b.Label(), b.Cast.DisplayName)
			}
		}
	}
	for i, from := range origins(fields.Binding, shown.Bindings, edited.Bindings) {
		b := &out.Bindings[i]
		if b.Cast != nil {
			from = shown.BindingIndex(b.Cast.Part)
		}
		was, authored := new(doc.Binding), new(doc.Binding)
		if from != fields.Absent {
			was, authored = &shown.Bindings[from], &c.before.Bindings[from]
		}
		c.liftRigs(b, was, authored, parts)
		if b.FocusNode == was.FocusNode {
			b.FocusNode = authored.FocusNode
		} else if subject := parts[b.FocusBindingID]; subject != nil {
			b.FocusNode = subject.liftNode(b.FocusNode)
		}
		if p := parts[b.ID]; p != nil {
			if err := p.lift(b, was); err != nil {
				return nil, err
			}
		} else if b.EntityID == was.EntityID {
			b.EntityID = authored.EntityID
		}
	}
	return out, c.liftTracks(shown, out, parts)
}

// origins returns the position in old of each item of a list, or Absent. An item in the place of one that is gone was renamed.
func origins[T any](kind *fields.Kind[T], old, list []T) []int {
	from := kind.Match(fields.Pointers(old), fields.Pointers(list))
	for i := range from {
		if from[i] == fields.Absent && len(old) == len(list) && !slices.Contains(from, i) {
			from[i] = i
		}
	}
	return from
}

// lift takes the character out of b, which was as shown before the edit.
func (p *part) lift(b, shown *doc.Binding) error {
	authored := p.authored
	isCopy := b.ID != shown.ID && b.EntityID != shown.EntityID
	ownEntity := b.EntityID != shown.EntityID && !isCopy && p.character.EntityID != ""
	if ownEntity || b.Model != shown.Model || !slices.Equal(b.HiddenNodes, shown.HiddenNodes) || !slices.Equal(b.Joints, shown.Joints) {
		return fmt.Errorf("%s plays %s, so its entity, model, parts and joints are the roster's; change them there, or show it as authored",
			p.character.Name(), b.Label())
	}
	if p.character.EntityID != "" {
		b.EntityID = authored.EntityID
	}
	b.Cast, b.Model, b.HiddenNodes, b.Joints = nil, authored.Model, authored.HiddenNodes, authored.Joints
	switch {
	case b.RestPose() == shown.RestPose():
		b.Rest = authored.Rest
	case b.RestPose().Scale == shown.RestPose().Scale:
		b.Rest = new(b.RestPose())
		b.Rest.Scale = authored.RestPose().Scale
	default:
		b.Rest = scaledRest(b, 1/p.scale)
	}
	from := origins(fields.Clip, shown.Clips, b.Clips)
	b.Clips = slices.Clone(b.Clips)
	for i, at := range from {
		if at == fields.Absent {
			b.Clips[i] = p.liftClip(b.Clips[i], authored.Clips)
			continue
		}
		hints := append([]doc.Clip{authored.Clips[at]}, authored.Clips...)
		lifted, untouched := p.liftClip(b.Clips[i], hints), p.liftClip(shown.Clips[at], hints)
		for _, f := range fields.Clip.Fields {
			if f.Equal(&lifted, &untouched) {
				f.Copy(&lifted, &authored.Clips[at])
			}
		}
		b.Clips[i] = lifted
	}
	return nil
}

func (c *casting) liftRigs(b, shown, authored *doc.Binding, parts map[string]*part) {
	if reflect.DeepEqual(b.Rigs, shown.Rigs) {
		b.Rigs = authored.Rigs
		return
	}
	from := origins(fields.Rig, shown.Rigs, b.Rigs)
	b.Rigs = slices.Clone(b.Rigs)
	for i, at := range from {
		r := &b.Rigs[i]
		var was, original doc.Rig
		if at != fields.Absent {
			was, original = shown.Rigs[at], authored.Rigs[at]
		}
		if own := parts[b.ID]; r.Node == was.Node {
			r.Node = original.Node
		} else if own != nil {
			r.Node = own.liftNode(r.Node)
		}
		target := parts[r.TargetBindingID]
		switch {
		case target == nil:
		case r.TargetNode == was.TargetNode && target.authored.ID == was.TargetBindingID:
			r.TargetNode = original.TargetNode
		default:
			r.TargetNode = c.liftTarget(target, r)
		}
		r.Socket = nil
	}
}

// liftTarget returns the authored node for a new target: that of a rig that r is a copy of, or else its role.
func (c *casting) liftTarget(target *part, r *doc.Rig) string {
	for i := range c.after.Bindings {
		for n, like := range c.after.Bindings[i].Rigs {
			if like.TargetBindingID == target.authored.ID && like.TargetNode == r.TargetNode && reflect.DeepEqual(like.Socket, r.Socket) {
				return c.before.Bindings[i].Rigs[n].TargetNode
			}
		}
	}
	return target.liftNode(r.TargetNode)
}

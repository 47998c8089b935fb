package pose

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
)

// jointOffset is the tracks that move or scale one joint, on top of its clips.
type jointOffset struct {
	jointTracks
	scales bool
}

// addJointOffsets finds the nodes of a binding's Joint Location and Joint Scale tracks.
func (s *Scene) addJointOffsets(binding int, b *animator, needed bool) {
	others := s.nodes[binding].others
	for _, path := range slices.Sorted(maps.Keys(others)) {
		kind, name := kinds.JointOf(path)
		if kind == nil || kind == kinds.JointRotation {
			continue
		}
		node := s.keyedNode(binding, b.model, name, needed, "has a "+kind.Label+" track for")
		if node == None {
			continue
		}
		scales := kind == kinds.JointScale
		if slices.ContainsFunc(b.jointOffsets, func(o jointOffset) bool { return o.node == node && o.scales == scales }) {
			const message = "has two %s tracks for the node %q, by its role and by its name; delete one"
			s.reportMissing(binding, engine.MissingModelNode, true, message, kind.Label, b.model.Nodes[node].Name)
		}
		b.jointOffsets = append(b.jointOffsets, jointOffset{jointTracks{node, others[path]}, scales})
		b.moves = b.moves.Union(s.Changes(others[path]))
	}
}

// applyJointKeys adds all of a model's joint tracks to a pose.
func (p *Poser) applyJointKeys(b *animator, pose *ModelPose, t Time) {
	for _, keys := range b.jointKeys {
		joint := &pose.Nodes[keys.node]
		joint.Rotation = joint.Rotation.Mul(euler.Quat(rotator(p.Numbers(keys.tracks, doc.Channels{}, t))))
	}
	for _, offset := range b.jointOffsets {
		joint := &pose.Nodes[offset.node]
		if !offset.scales {
			joint.Translation = joint.Translation.Add(mgl64.Vec3(p.Numbers(offset.tracks, doc.Channels{}, t)))
			continue
		}
		for axis, factor := range p.Numbers(offset.tracks, doc.Channels{1, 1, 1}, t) {
			joint.Scale[axis] *= factor
		}
	}
}

// ClipPose sets out to the pose that a binding's clips, foot lock and morph tracks give its model, which it must have.
func (p *Poser) ClipPose(binding int, t Time, out *ModelPose) {
	b, m := p.scene.nodes[binding].animator, mixer{pose: *out}
	p.animate(b, &m, t)
	b.lockFeet(&m.pose, t.Scene)
	*out = m.pose
}

// KeyedPose is ClipPose with the joint keys added: the pose before any joint rig.
func (p *Poser) KeyedPose(binding int, t Time, out *ModelPose) {
	p.ClipPose(binding, t, out)
	p.applyJointKeys(p.scene.nodes[binding].animator, out, t)
}

// Plays reports whether a clip of a binding has found its animation.
func (s *Scene) Plays(binding int, clipID string) bool {
	b := s.nodes[binding].animator
	return b != nil && slices.ContainsFunc(b.layers, func(l playingLayer) bool {
		return slices.ContainsFunc(l.clips, func(c playingClip) bool { return c.ID == clipID && c.animation != nil })
	})
}

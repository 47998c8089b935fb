package pose

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// addJointRig gives a binding a rig that rotates joints, or reports why its model cannot have it.
func (s *Scene) addJointRig(r rig) {
	n, name := s.nodes[r.binding], r.kind.NodeOf(r.Rig)
	if n.binding.Model == "" && s.models != nil {
		s.reportMissing(r.binding, engine.MissingModelFile, false, "has a rig %q that rotates joints, but no model; give it one", r.ID)
	}
	if n.animator == nil {
		return
	}
	model := n.animator.model
	if r.kind.Node != rigs.NoNode {
		if name == "" || s.findNode(r.binding, model, name, false, fmt.Sprintf("has a rig %q that moves", r.ID)) == None {
			return
		}
	}
	var err error
	if r.joints, err = r.kind.Joints(model, name); err != nil {
		s.reportMissing(r.binding, engine.MissingModelNode, false, "has a rig %q whose node %q %v", r.ID, name, err)
		return
	}
	for number, node := range r.joints.RotatesWith {
		if r.uses(number) {
			r.joints.Rotates = append(r.joints.Rotates, node)
		}
	}
	s.planMeeting(&r, model, name)
	// Rigs act from the root outwards, so that a spine that turns takes no hand off its target.
	n.jointRigs = append(n.jointRigs, r)
	slices.SortStableFunc(n.jointRigs, func(a, b rig) int {
		return cmp.Compare(depth(model, a.joints.Rotates[0]), depth(model, b.joints.Rotates[0]))
	})
	n.riggedJoints = slices.Compact(slices.Sorted(slices.Values(slices.Concat(n.riggedJoints, r.joints.Rotates))))
	n.animator.moves = n.animator.moves.Union(s.weighted(&r))
}

func depth(model *Model, node int) (levels int) {
	for ; node != None; node = model.Nodes[node].Parent {
		levels++
	}
	return levels
}

// weighted returns the scene frames outside which a rig has no weight. Within them its target may move the joints at any time.
func (s *Scene) weighted(r *rig) engine.Extent {
	a := r.animation(rigs.Weight)
	if a == nil || a.tracks.Whole == None {
		return always
	}
	keys := s.program.Document().Tracks[a.tracks.Whole].Keys
	if keys.At(0).Value.Float() > 0 || keys.At(keys.Len()-1).Value.Float() > 0 {
		return always
	}
	return s.Changes(a.tracks)
}

// RiggedJoint is a node that rigs or the foot lock rotate, or that the lock moves.
type RiggedJoint struct {
	Node int
	// Kind is kinds.JointRotation or kinds.JointLocation, and Keys are the node's tracks of that kind.
	Kind *kinds.Track
	Keys PropertyTracks
	// Changes holds the scene frames outside which Poser.Added is constant.
	Changes engine.Extent
}

// RiggedJoints lists those of a binding's model: the rotated ones, parents first, and then the moved ones.
func (s *Scene) RiggedJoints(binding int) (joints []RiggedJoint) {
	n := s.nodes[binding]
	for _, node := range n.riggedJoints {
		joint := RiggedJoint{Node: node, Kind: kinds.JointRotation, Keys: noTracks}
		if i := slices.IndexFunc(n.animator.jointKeys, func(keys jointTracks) bool { return keys.node == node }); i >= 0 {
			joint.Keys = *n.animator.jointKeys[i].tracks
		}
		joint.Changes = s.Changes(&joint.Keys)
		if lock := n.animator.footLock; lock != nil && slices.Contains(lock.rotates, node) {
			joint.Changes = joint.Changes.Union(lock.frames())
		}
		for i := range n.jointRigs {
			if r := &n.jointRigs[i]; slices.Contains(r.joints.Rotates, node) {
				joint.Changes = joint.Changes.Union(s.weighted(r))
			}
		}
		joints = append(joints, joint)
	}
	for _, node := range n.movedJoints {
		joint := RiggedJoint{Node: node, Kind: kinds.JointLocation, Keys: noTracks}
		if i := slices.IndexFunc(n.animator.jointOffsets, func(o jointOffset) bool { return o.node == node && !o.scales }); i >= 0 {
			joint.Keys = *n.animator.jointOffsets[i].tracks
		}
		joint.Changes = s.Changes(&joint.Keys).Union(n.animator.footLock.frames())
		joints = append(joints, joint)
	}
	return joints
}

func rotatesJoints(r doc.Rig) bool { return rigs.Of(r.Kind).Stage == rigs.JointStage }

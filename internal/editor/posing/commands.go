package posing

import (
	"slices"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// Copied is a pose on the clipboard.
type Copied struct {
	model *pose.Model
	pose  pose.ModelPose
}

// Copy returns the pose as it shows: clips, keys and rigs together.
func (c *Character) Copy() *Copied { return &Copied{c.Model, c.final} }

// Paste keys a copied pose. One from another skeleton is retargeted.
func (ch *Change) Paste(copied *Copied) {
	to := &copied.pose
	if copied.model != ch.c.Model {
		to = new(pose.ModelPose)
		if err := ch.c.Model.RetargetPose(copied.model, &copied.pose, to); err != nil {
			ch.fail("the copied pose does not fit %s: %w", kinds.BindingName(ch.c.Binding().ID), err)
			return
		}
	}
	ch.setPose(to)
}

// Mirror keys the pose with left and right swapped.
func (ch *Change) Mirror() {
	var mirrored pose.ModelPose
	ch.c.Model.MirrorPose(&ch.c.keyed, &mirrored)
	ch.setPose(&mirrored)
}

// Reset keys every joint back to the pose of the clips, or with no clips to the rest pose.
func (ch *Change) Reset() {
	for node := range ch.c.Model.Nodes {
		ch.ResetJoint(node)
	}
}

// ResetJoint is Reset for one joint.
func (ch *Change) ResetJoint(node int) {
	for _, kind := range kinds.Joints {
		if keyable(ch.c.Model, node) && !near(ch.c.value(kind, node), kind.Default) {
			ch.key(kind, node, kind.Default)
		}
	}
}

// Set keys a value on one of a joint's tracks.
func (ch *Change) Set(kind *kinds.Track, node int, value doc.Value) { ch.key(kind, node, value) }

// AddRotation gives a joint a rotation track if it has none, with a neutral key at the playhead that eases in once it is changed.
func (ch *Change) AddRotation(node int) {
	if !hasTracks(ch.c.property(kinds.JointRotation, node)) {
		ch.starting = true
		ch.key(kinds.JointRotation, node, kinds.JointRotation.Default)
	}
}

// KeyPose keys the pose as it is: the selected joint, every joint that has a track, and a humanoid's trunk and limbs.
func (ch *Change) KeyPose(selected int) {
	c := ch.c
	face := []humanoid.Role{humanoid.Jaw, humanoid.LeftEye, humanoid.RightEye}
	for node := range c.Model.Nodes {
		role, hasRole := c.Model.Roles().Role(node)
		main := node == selected || hasRole && !role.IsFinger() && !role.IsGrip() && !slices.Contains(face, role)
		for _, kind := range kinds.Joints {
			if keyable(c.Model, node) && (main && kind == kinds.JointRotation || hasTracks(c.property(kind, node))) {
				ch.key(kind, node, c.value(kind, node))
			}
		}
	}
}

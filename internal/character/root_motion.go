package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// RootMotion is the part of an animation that moves the whole character: over the ground, in height and in heading.
// It is all the motion of a dedicated root node. From the hips it is their net travel, made at an even rate,
// and their sway about that stays in the joints.
type RootMotion struct {
	// Start and Rate are for the hips alone. They have moved by Start at time 0, and by Rate more each second.
	// The yaw of both is about the hips.
	Start, Rate Travel

	model *Model
	root  *rootNode
}

// Traveller returns the node that holds the animation's net travel, or None if it ends
// where it began, as a walk on the spot does.
func (a *Animation) Traveller() int {
	for _, r := range a.roots() {
		if r.travels {
			return r.node
		}
	}
	return None
}

// RootMotion returns that of the part of the animation from in to out, or nil if it has none.
func (a *Animation) RootMotion(in, out float64, loop bool) *RootMotion {
	roots := a.roots()
	for _, r := range roots {
		motion := &RootMotion{model: a.model, root: r}
		if !r.dedicated {
			motion.fit(a, in, out, loop)
		}
		if r.travels || motion.Start != (Travel{}) || motion.Rate != (Travel{}) {
			return motion
		}
	}
	if len(roots) > 0 && roots[0].dedicated {
		return &RootMotion{model: a.model, root: roots[0]}
	}
	return nil
}

// fit finds the hips' even travel. That of the whole animation serves a trim of it too, since a stride's sway then
// stays out of it, unless the trim departs far from it, or loops and so has to end each loop where the next begins.
func (m *RootMotion) fit(a *Animation, in, out float64, loop bool) {
	r := m.root
	if r.travels && a.Length > 0 {
		m.Rate = a.netTravel(r, 0, a.Length).scaled(1 / a.Length)
	}
	if out <= in || in == 0 && out == a.Length {
		return
	}
	departs := func(seconds float64) bool {
		sway := a.netTravel(r, 0, seconds).plus(m.Rate.scaled(-seconds))
		return sway.Offset.Len() > maxSway || math.Abs(sway.Yaw) > maxSwayTurn
	}
	if loop && r.travels || departs(in) || departs(out) {
		m.Rate = a.netTravel(r, in, out).scaled(1 / (out - in))
		m.Start = a.netTravel(r, 0, in).plus(m.Rate.scaled(-in))
	}
}

func (t Travel) scaled(by float64) Travel { return Travel{t.Offset.Mul(by), t.Yaw * by} }
func (t Travel) plus(o Travel) Travel     { return Travel{t.Offset.Add(o.Offset), t.Yaw + o.Yaw} }

// Node returns the node that the motion is taken from.
func (m *RootMotion) Node() int { return m.root.node }

// FromHips reports whether that is part of the body, and not a dedicated root node.
func (m *RootMotion) FromHips() bool { return !m.root.dedicated }

// At returns the motion of the model's space from time 0 to a time.
func (m *RootMotion) At(seconds float64) Travel {
	moved := m.Start.plus(m.Rate.scaled(seconds))
	if m.root.dedicated {
		moved = m.root.moved(seconds)
	}
	pivot := m.root.start
	moved.Offset = moved.Offset.Add(pivot.Sub(moved.Rotate(pivot)))
	return moved
}

// Remove takes the motion out of the animation's pose at a time.
func (m *RootMotion) Remove(seconds float64, pose *Pose) {
	back := m.At(seconds).Inverse()
	var space mgl64.Mat4
	var into mgl64.Mat3
	for i, node := range m.root.followers {
		parent := m.model.Nodes[node].Parent
		if i == 0 || parent != m.model.Nodes[m.root.followers[i-1]].Parent {
			space = m.model.Matrix(pose, parent)
			into = space.Mat3().Inv()
		}
		local := &pose.Nodes[node]
		at := space.Mul4x1(local.Translation.Vec4(1)).Vec3()
		local.Translation = local.Translation.Add(into.Mul3x1(back.Rotate(at).Sub(at).Add(back.Offset)))
		// A mirror reverses the sense of a rotation.
		if up := into.Col(2).Mul(math.Copysign(1, into.Det())); back.Yaw != 0 && up.Len() > 0 {
			local.Rotation = mgl64.QuatRotate(back.Yaw, up.Normalize()).Mul(local.Rotation)
		}
	}
}

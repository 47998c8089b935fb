package character

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"weak"

	"cueline/internal/character/humanoid"
)

// Retarget returns another model's animation as one of m. It is made once.
//
// From the same skeleton it plays as it is. Between humanoids, joints are matched by role. Other nodes are matched by
// name, and keep their bone lengths. It has no Channels if nothing matches.
func (m *Model) Retarget(a *Animation) *Animation {
	if a.model.corrected == m.corrected {
		if i := slices.Index(a.model.Animations, a); i >= 0 && a.model != m {
			return m.Animations[i] // the same, with the roles of m
		}
		return a
	}
	return m.derive(a, false, func() *Animation {
		channels, sameBuild := m.channelsByName(a)
		byRole := m.retargetsByRole(a.model)
		if !sameBuild {
			channels = m.keepBoneLengths(channels, a.model)
		}
		if byRole {
			hips := m.Roles().Node(humanoid.Hips)
			channels = slices.DeleteFunc(channels, func(c Channel) bool {
				return c.Property != Weights && (m.rolesWithin(c.Node) > 0 || m.above(hips, c.Node))
			})
			baked := newRetargeter(a.model, m).bake(a)
			channels = slices.Concat(baked, slices.DeleteFunc(channels, func(c Channel) bool {
				return slices.ContainsFunc(baked, func(b Channel) bool { return b.Node == c.Node && b.Property == c.Property })
			}))
		}
		borrowed := m.newAnimation(a.Name, channels)
		borrowed.Length, borrowed.Generated = a.Length, byRole || !sameBuild
		return borrowed
	})
}

// CheckRetarget returns why another model's animation would not move the body of m, or nil.
func (m *Model) CheckRetarget(a *Animation) error {
	// Unrelated skeletons often have a "root" in common, and nothing else.
	const skeletonNodes = 8
	matched := m.Retarget(a).countNodes(2)
	if a.model.corrected == m.corrected || matched > 1 || matched == 1 && a.countNodes(skeletonNodes) < skeletonNodes {
		return nil
	}
	const unlike = "its joints are named unlike the model's"
	if _, err := m.Humanoid(); err != nil {
		return fmt.Errorf("%s, and the model %w", unlike, err)
	}
	if _, err := a.model.Humanoid(); err != nil {
		return fmt.Errorf("%s, and its skeleton %w", unlike, err)
	}
	return errors.New(unlike)
}

// countNodes counts the animated nodes, up to a limit, since every clip of a scene asks on each compile.
func (a *Animation) countNodes(limit int) int {
	nodes := make([]int, 0, 8)
	for i := 0; i < len(a.Channels) && len(nodes) < limit; i++ {
		if node := a.Channels[i].Node; !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return len(nodes)
}

// Model returns the model that the animation poses.
func (a *Animation) Model() *Model { return a.model }

type derivation struct {
	from     weak.Pointer[Animation]
	mirrored bool
}

// derive keeps an animation that is made from another for as long as that one lasts.
func (m *Model) derive(from *Animation, mirrored bool, build func() *Animation) *Animation {
	key := derivation{weak.Make(from), mirrored}
	made, known := m.derived.Load(key)
	if !known {
		made, _ = m.derived.LoadOrStore(key, build())
		cache := weak.Make(m.derived)
		runtime.AddCleanup(from, func(key derivation) {
			if derived := cache.Value(); derived != nil {
				derived.Delete(key)
			}
		}, key)
	}
	return made.(*Animation)
}

// retargetsByRole reports whether both models are humanoids, with different skeletons.
// Rest rotations may differ in one skeleton, since a file of animations often rests in a frame of one.
func (m *Model) retargetsByRole(source *Model) bool {
	ours, err := m.Humanoid()
	if err != nil {
		return false
	}
	theirs, err := source.Humanoid()
	if err != nil {
		return false
	}
	for role := range humanoid.RoleCount {
		a, b := ownNode(ours, role), ownNode(theirs, role)
		if a == None || b == None {
			continue
		}
		y := &source.Nodes[b]
		if namesake, found := m.byName[y.Name]; found && m.Nodes[a].Name != y.Name {
			a = namesake // a correction to the roles makes no other skeleton
		}
		x := &m.Nodes[a]
		if x.Name != y.Name || x.Name == "" || role != humanoid.Hips && !restsAlike(Translation, &x.Rest, &y.Rest) {
			return true
		}
	}
	return false
}

// channelsByName returns the channels whose nodes m has too, and whether those have the same bone lengths.
func (m *Model) channelsByName(a *Animation) (channels []Channel, sameBuild bool) {
	sameBuild = true
	for _, c := range a.Channels {
		name := a.model.Nodes[c.Node].Name
		meant, _ := a.model.Node(name)
		node, found := m.Node(name)
		if !found || meant != c.Node || c.Property == Weights && c.width() != len(m.Nodes[node].Weights) {
			continue
		}
		sameBuild = sameBuild && restsAlike(c.Property, &m.Nodes[node].Rest, &a.model.Nodes[meant].Rest)
		c.Node = node
		channels = append(channels, c)
	}
	return channels, sameBuild
}

// restsAlike reports whether two nodes agree in a property that sets the length of a bone, but for rounding.
func restsAlike(property Property, a, b *Transform) bool {
	const rounding = 1e-3
	switch property {
	case Translation:
		return a.Translation.Sub(b.Translation).Len() <= rounding*max(a.Translation.Len(), 1)
	case Scale:
		return a.Scale.Sub(b.Scale).Len() <= rounding*a.Scale.Len()
	default:
		return true
	}
}

// proportionsTo returns the hips, or None, and how much higher they are than those of the same name in another model.
func (m *Model) proportionsTo(source *Model) (hips int, scale float64) {
	hips = m.hips(func(node int) bool {
		_, shared := source.Node(m.Nodes[node].Name)
		return shared
	})
	if hips == None {
		return None, 1
	}
	theirs, _ := source.Node(m.Nodes[hips].Name)
	if ratio := m.localHeight(hips) / source.localHeight(theirs); ratio > 0 && !math.IsInf(ratio, 0) {
		return hips, ratio
	}
	return hips, 1
}

// localHeight is heightOf in the units of the node's parent, which its translation counts in.
func (m *Model) localHeight(node int) float64 {
	parent := m.Matrix(&m.rest, m.Nodes[node].Parent)
	return m.heightOf(node) / cmp.Or(math.Cbrt(math.Abs(parent.Mat3().Det())), 1)
}

// keepBoneLengths drops scale, and translation below the hips, and scales other translation by the height of the hips.
func (m *Model) keepBoneLengths(channels []Channel, source *Model) (kept []Channel) {
	hips, scale := m.proportionsTo(source)
	for _, c := range channels {
		if c.Property == Scale {
			continue
		}
		if c.Property == Translation {
			if c.Node != hips && (m.above(hips, c.Node) || c.still()) {
				continue
			}
			c.Values = slices.Clone(c.Values)
			for i := range c.Values {
				c.Values[i] *= scale
			}
		}
		kept = append(kept, c)
	}
	return kept
}

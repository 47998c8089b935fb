package character

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// mirrorLink says how a node's transform becomes that of its partner on the other side.
type mirrorLink struct {
	// partner is None for a node that has none, whose motion stays as it is.
	partner int
	// axes and parentAxes take the spaces of the node and of its parent, reflected, to the partner's.
	axes, parentAxes mgl64.Mat3
}

// Mirror returns one of the model's animations, or a result of Retarget, with left and right swapped. It is made once.
func (m *Model) Mirror(a *Animation) *Animation {
	return m.derive(a, true, func() *Animation {
		channels := make([]Channel, len(a.Channels))
		for i, c := range a.Channels {
			channels[i] = m.mirrorChannel(c)
		}
		mirrored := m.newAnimation(a.Name, channels)
		mirrored.Length, mirrored.Generated = a.Length, true
		return mirrored
	})
}

// MirrorPose sets out to another pose with left and right swapped in its nodes.
func (m *Model) MirrorPose(p, out *Pose) {
	out.Set(p)
	for node, link := range m.mirrorLinks() {
		if t := &p.Nodes[node]; link.partner != None {
			out.Nodes[link.partner] = Transform{
				Translation: link.parentAxes.Mul3x1(t.Translation).Add(m.mirrorOffset(node)),
				Rotation:    link.rotation(t.Rotation),
				Scale:       m.mirrorScale(node, t.Scale),
			}
		}
	}
}

// rotation is linear in q, so it serves for a spline's slopes too.
func (l *mirrorLink) rotation(q mgl64.Quat) mgl64.Quat {
	return rotationIn(l.parentAxes, q).Mul(nearestRotation(l.parentAxes.Mul3(humanoid.Invert(l.axes.Mat4()).Mat3())))
}

// mirrorOffset is what keeps the partner's own bone length where the skeleton is not quite symmetric.
func (m *Model) mirrorOffset(node int) mgl64.Vec3 {
	link := &m.mirrorLinks()[node]
	return m.Nodes[link.partner].Rest.Translation.Sub(link.parentAxes.Mul3x1(m.Nodes[node].Rest.Translation))
}

func (m *Model) mirrorScale(node int, scale mgl64.Vec3) (out mgl64.Vec3) {
	link := &m.mirrorLinks()[node]
	for axis := range out {
		row := link.axes.Row(axis)
		row = mgl64.Vec3{math.Abs(row[0]), math.Abs(row[1]), math.Abs(row[2])}
		from := max(0, slices.Index(row[:], slices.Max(row[:])))
		if rest := m.Nodes[node].Rest.Scale[from]; rest != 0 {
			out[axis] = scale[from] / rest * m.Nodes[link.partner].Rest.Scale[axis]
		}
	}
	return out
}

func (m *Model) mirrorChannel(c Channel) Channel {
	link, values, width := &m.mirrorLinks()[c.Node], slices.Clone(c.Values), c.width()
	if c.Property == Weights {
		partners := mirrorMorphs(m.Nodes[c.Node].MorphNames[:min(width, len(m.Nodes[c.Node].MorphNames))])
		for i := range values {
			if partner, found := partners[i%width]; found {
				values[i] = c.Values[i-i%width+partner]
			}
		}
		c.Values = values
		return c
	}
	if link.partner == None {
		return c
	}
	for i := range len(values) / width {
		v := values[i*width:][:width]
		switch isSlope := c.Interpolation == CubicSpline && i%3 != 1; {
		case c.Property == Rotation:
			q := link.rotation(mgl64.Quat{W: v[3], V: mgl64.Vec3(v)})
			*(*mgl64.Vec4)(v) = q.V.Vec4(q.W)
		case c.Property == Scale:
			*(*mgl64.Vec3)(v) = m.mirrorScale(c.Node, mgl64.Vec3(v))
		case isSlope:
			*(*mgl64.Vec3)(v) = link.parentAxes.Mul3x1(mgl64.Vec3(v))
		default:
			*(*mgl64.Vec3)(v) = link.parentAxes.Mul3x1(mgl64.Vec3(v)).Add(m.mirrorOffset(c.Node))
		}
	}
	c.Node, c.Values = link.partner, values
	return c
}

type sidedName struct {
	side humanoid.Side
	rest string
}

// mirrorMorphs pairs morph targets such as eyeBlinkLeft and eyeBlinkRight.
func mirrorMorphs(names []string) map[int]int {
	waiting, partners := map[sidedName][]int{}, map[int]int{}
	for i, name := range names {
		side, rest := humanoid.SplitSide(name)
		if others := waiting[sidedName{-side, rest}]; len(others) > 0 {
			partners[i], partners[others[0]] = others[0], i
			waiting[sidedName{-side, rest}] = others[1:]
		} else if side != humanoid.Centre {
			waiting[sidedName{side, rest}] = append(waiting[sidedName{side, rest}], i)
		}
	}
	return partners
}

// findMirrorLinks reflects each node as it would be in a T-pose, so a rest pose need not be symmetric.
func (m *Model) findMirrorLinks() []mirrorLink {
	roles := m.Roles()
	across := roles.Body.Rotate(mgl64.Vec3{0, 1, 0})
	reflection := mgl64.Ident3().Sub(across.OuterProd3(across).Mul(2))
	toTPose, spaces := make([]mgl64.Quat, len(m.Nodes)), make([]mgl64.Mat4, len(m.Nodes))
	for node, n := range m.Nodes {
		toTPose[node] = mgl64.QuatIdent()
		if role, hasRole := roles.Role(node); hasRole {
			toTPose[node] = roles.Body.Mul(roles.FromTPose(role).Inverse())
		} else if n.Parent != None {
			toTPose[node] = toTPose[n.Parent]
		}
		spaces[node] = toTPose[node].Mat4().Mul4(m.restMatrices()[node])
	}
	links := make([]mirrorLink, len(m.Nodes))
	for node, partner := range m.findPartners(reflection) {
		links[node] = mirrorLink{partner: partner, parentAxes: reflection}
		if partner != None {
			links[node].axes = humanoid.Invert(spaces[partner]).Mat3().Mul3(reflection).Mul3(spaces[node].Mat3())
		}
		if parent := m.Nodes[node].Parent; parent != None {
			links[node].parentAxes = links[parent].axes
		}
	}
	return links
}

// findPartners pairs the children of partners: by role, and otherwise by name and then by place.
func (m *Model) findPartners(reflection mgl64.Mat3) []int {
	type family struct {
		parent int
		sidedName
	}
	const maxNamesakes = 64
	families, names := map[family][]int{}, make([]sidedName, len(m.Nodes))
	for node, n := range m.Nodes {
		names[node].side, names[node].rest = humanoid.SplitSide(n.Name)
		if key := (family{n.Parent, names[node]}); len(families[key]) < maxNamesakes {
			families[key] = append(families[key], node)
		}
	}
	partners := slices.Repeat([]int{None}, len(m.Nodes))
	for node, n := range m.Nodes {
		parent := n.Parent
		if parent != None {
			parent = partners[parent]
		}
		if partners[node] != None || parent == None && n.Parent != None {
			continue
		}
		candidates := families[family{parent, sidedName{-names[node].side, names[node].rest}}]
		if twin := m.mirrorByRole(node); twin != None && m.Nodes[twin].Parent == parent {
			candidates = []int{twin}
		}
		nearest, reflected := math.Inf(1), reflection.Mul3x1(m.restPosition(node))
		for _, other := range candidates {
			if distance := m.restPosition(other).Sub(reflected).Len(); distance < nearest && (other == node || partners[other] == None) {
				partners[node], nearest = other, distance
			}
		}
		if partners[node] != None {
			partners[partners[node]] = node
		}
	}
	return partners
}

// mirrorByRole returns the node that is as far above the other side's role as this one is above the first role within it.
func (m *Model) mirrorByRole(top int) int {
	for role := range humanoid.RoleCount {
		node, twin := ownNode(m.Roles(), role), ownNode(m.Roles(), role.Mirror())
		if node != top && !m.above(top, node) {
			continue
		}
		for ; node != top && twin != None; node = m.Nodes[node].Parent {
			twin = m.Nodes[twin].Parent
		}
		return twin
	}
	return None
}

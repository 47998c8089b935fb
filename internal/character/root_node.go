package character

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// rootNode is a node that may hold an animation's root motion.
type rootNode struct {
	node int
	// dedicated tells a node that exists to move the character from one that is part of its body.
	dedicated bool
	// chain leads from a top node down to this one.
	chain []link
	// followers are this node and the branches beside its chain that must stay with it, such as IK feet.
	followers []int

	// start is its position at time 0, and back undoes its axes then, both in the model's space.
	start mgl64.Vec3
	back  mgl64.Mat3
	// yaws holds its heading, with whole turns, at each of times. Both are empty if nothing in the chain rotates.
	times []float32
	yaws  []float64
	// travels says that it ends elsewhere than it starts, or facing another way.
	travels bool
}

// link is one node of a chain, with the channels that move it.
type link struct {
	base     Transform
	channels []Channel
}

// findRoots lists, topmost first, the nodes that carry most of the animated nodes with them.
// A foot or an IK target that steps aside is not among them.
func (a *Animation) findRoots() (roots []*rootNode) {
	m, p := a.model, a.plan()
	moves := make([][]Channel, len(m.Nodes))
	for _, group := range p.groups {
		for _, c := range group {
			if c.Property != Weights {
				moves[c.Node] = append(moves[c.Node], c)
			}
		}
	}
	before := make([]int, len(m.Nodes)+1) // how many nodes before each one move
	for i := range m.Nodes {
		before[i+1] = before[i] + min(len(moves[i]), 1)
	}
	for i := range m.Nodes {
		if len(moves[i]) == 0 || 2*(before[m.Nodes[i].End]-before[i]) <= before[len(m.Nodes)] {
			continue
		}
		dedicated := m.isDedicatedRoot(i)
		slides := slices.ContainsFunc(moves[i], func(c Channel) bool { return c.Property == Translation })
		if !slides && !dedicated && !m.namedAsHips(i) {
			continue
		}
		r := &rootNode{node: i, dedicated: dedicated, followers: m.followersOf(i, moves)}
		for node := i; node != None; node = m.Nodes[node].Parent {
			r.chain = append(r.chain, link{p.base.Nodes[node], moves[node]})
		}
		slices.Reverse(r.chain)
		r.measure()
		r.travels = a.netTravel(r, 0, a.Length) != Travel{}
		roots = append(roots, r)
		// Below the hips there is only the body. The limit keeps a long sliding chain, such as a rope, cheap.
		if !dedicated && r.travels || m.namedAsHips(i) || len(roots) == maxRoots {
			break
		}
	}
	return roots
}

const maxRoots = 8

// followersOf returns a node, and each branch beside its ancestry that holds a joint or a moving node.
func (m *Model) followersOf(root int, moves [][]Channel) []int {
	followers := []int{root}
	for i := 0; i < len(m.Nodes); {
		end := m.Nodes[i].End
		if i < root && root < end {
			i++
			continue
		}
		for below := i; below < end && i != root; below++ {
			if m.Nodes[below].Joint || len(moves[below]) > 0 {
				followers = append(followers, i)
				break
			}
		}
		i = end
	}
	return followers
}

func (r *rootNode) measure() {
	first := r.matrix(0)
	r.start, r.back = first.Col(3).Vec3(), first.Mat3().Inv()
	var keys []float32
	for _, l := range r.chain {
		for _, c := range l.channels {
			if c.Property == Rotation {
				keys = append(keys, c.Times...)
			}
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	yaw := 0.0
	add := func(seconds float32) {
		yaw = r.yawNear(new(r.matrix(float64(seconds))), yaw)
		r.times, r.yaws = append(r.times, seconds), append(r.yaws, yaw)
	}
	for i, seconds := range keys {
		// Two keys may be half a turn apart, and only what lies between them tells which way.
		if i > 0 {
			add((keys[i-1] + seconds) / 2)
		}
		add(seconds)
	}
}

func (r *rootNode) matrix(seconds float64) mgl64.Mat4 {
	matrix := identity
	for _, l := range r.chain {
		local, parent := l.base, matrix
		for i := range l.channels {
			l.channels[i].place(locate(l.channels[i].Times, seconds), &local)
		}
		local.under(&parent, &matrix)
	}
	return matrix
}

// yawNear returns the twist about the vertical since time 0, with the whole turns that bring it nearest to a yaw.
func (r *rootNode) yawNear(matrix *mgl64.Mat4, near float64) float64 {
	turn := matrix.Mat3().Mul3(r.back)
	return near + math.Remainder(math.Atan2(turn[1]-turn[3], turn[0]+turn[4])-near, 2*math.Pi)
}

// moved returns how far the node is from its start at a time, and how far its heading has turned.
func (r *rootNode) moved(seconds float64) Travel {
	matrix := r.matrix(seconds)
	moved := Travel{Offset: matrix.Col(3).Vec3().Sub(r.start)}
	if len(r.times) > 0 {
		moved.Yaw = r.yawNear(&matrix, r.yaws[locate(r.times, seconds).key])
	}
	return moved
}

// Less than these is the noise of a loop that does not quite close. Angles are in radians.
const (
	minTravel   = 1
	minRootTurn = 0.5 * math.Pi / 180
	minHipsTurn = 5 * math.Pi / 180
	// minRise is a fraction of the hips' height.
	minRise = 0.05
)

// Hips sway by less than these.
const (
	maxSway     = 25
	maxSwayTurn = 30 * math.Pi / 180
)

// netTravel returns how far a node moves and turns between two times, less what is only a change of posture.
func (a *Animation) netTravel(r *rootNode, from, to float64) Travel {
	first, last := r.moved(from), r.moved(to)
	net := Travel{last.Offset.Sub(first.Offset), last.Yaw - first.Yaw}
	if r.dedicated {
		if net.Offset.Len() < minTravel && math.Abs(net.Yaw) < minRootTurn {
			return Travel{}
		}
		return net
	}
	if net.Offset.Vec2().Len() < minTravel {
		net.Offset[0], net.Offset[1] = 0, 0
	}
	if !a.climbs(r, from, to, net.Offset[2]) {
		net.Offset[2] = 0
	}
	// A spin that ends facing ahead again changes no heading, and a cross-fade must not leave half of it behind.
	if left := math.Remainder(net.Yaw, 2*math.Pi); math.Abs(left) < maxSwayTurn {
		net.Yaw = left
	}
	if !a.turns(r, from, to, net.Yaw) {
		net.Yaw = 0
	}
	return net
}

// climbs reports whether the feet follow the hips up or down, as on stairs, and not as in sitting down.
func (a *Animation) climbs(r *rootNode, from, to, rise float64) bool {
	m := a.model
	if math.Abs(rise) < max(minTravel, minRise*m.heightOf(r.node)) {
		return false
	}
	lowest := func(seconds float64) float64 {
		var pose Pose
		a.Sample(seconds, &pose)
		return heightsOf(m.Matrices(&pose, nil)[r.node:m.Nodes[r.node].End]).low
	}
	return (lowest(to)-lowest(from))/rise > 0.5
}

// turns reports whether a twist of the hips is a change of heading, and not that of a stride or a fall.
func (a *Animation) turns(r *rootNode, from, to, yaw float64) bool {
	size := math.Abs(yaw)
	if size < minHipsTurn || size < maxSwayTurn && math.Abs(math.Remainder(r.moved(a.Length).Yaw, 2*math.Pi)) < minHipsTurn {
		return false
	}
	up := r.matrix(to).Mat3().Mul3(r.matrix(from).Mat3().Inv()).Col(2)
	return up[2] > up.Vec2().Len()
}

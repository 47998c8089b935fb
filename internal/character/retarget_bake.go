package character

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

const (
	// bakeRate is the least number of keys a second, which keeps a foot planted between them.
	bakeRate = 30
	// maxBakedKeys bounds the keys that are added to the source's own.
	maxBakedKeys = 20_000
)

// bake returns the channels of the body's joints.
func (r *retargeter) bake(a *Animation) []Channel {
	rate := float64(bakeRate)
	for node, j := range r.joints {
		if j.carrier != r.target.Nodes[node].Parent {
			rate = 2 * bakeRate // between keys it moves in a straight line, and its carrier in an arc
		}
	}
	times := bakeTimes(a, rate)
	channels := r.emptyChannels(a, times)
	feet := r.planFeet(a, times)
	for key, seconds := range times {
		r.read(a, float64(seconds))
		r.plant([2]*footSample{&feet[0].samples[key], &feet[1].samples[key]})
		for i := range channels {
			channels[i].add(r.local(channels[i].Node))
		}
	}
	for i := range channels {
		channels[i].settle()
	}
	return channels
}

// bakeTimes returns the times of all keys that move a node, with more where those are far apart, and just before a step.
func bakeTimes(a *Animation, rate float64) []float32 {
	keys := []float32{float32(a.Length)}
	for _, group := range a.plan().groups {
		keys = append(keys, group[0].Times...)
		if slices.ContainsFunc(group, func(c Channel) bool { return c.Interpolation == Step && c.Property != Weights }) {
			for _, seconds := range group[0].Times[1:] {
				keys = append(keys, math.Nextafter32(seconds, 0))
			}
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	rate = min(rate, maxBakedKeys/float64(keys[len(keys)-1]-keys[0]))
	times := keys[:1:1]
	for i := 1; i < len(keys); i++ {
		span := keys[i] - keys[i-1]
		steps := float32(math.Ceil(float64(span)*rate - 0.01))
		for step := float32(1); step < steps; step++ {
			times = append(times, keys[i-1]+span*step/steps)
		}
		times = append(times, keys[i])
	}
	return slices.Compact(times)
}

// emptyChannels returns those that the animation needs. One that leaves the hips alone is for a layer,
// and gets channels only for the limbs and joints that it animates.
func (r *retargeter) emptyChannels(a *Animation, times []float32) (channels []Channel) {
	animated := make([]bool, len(r.source.Nodes))
	for _, c := range a.Channels {
		animated[c.Node] = animated[c.Node] || c.Property == Rotation || c.Property == Translation
	}
	within := func(node, top int) bool {
		for node != top && node != None && !animated[node] {
			node = r.source.Nodes[node].Parent
		}
		return node != top && node != None
	}
	hips := r.to.Node(humanoid.Hips)
	whole := within(r.from.Node(humanoid.Hips), None)
	for node, j := range r.joints {
		isRoot := node == r.root && within(r.sourceRoot, None)
		detached := j.carrier != r.target.Nodes[node].Parent
		rotates := isRoot || detached && whole || j.source != None && animated[j.source]
		if role, hasRole := r.to.Role(node); hasRole && j.source != None {
			above := r.from.Above(role)
			for _, isLimb := above.Tip(); isLimb; _, isLimb = above.Tip() {
				above = r.from.Above(above)
			}
			rotates = whole || within(j.source, r.from.Node(above))
		}
		if rotates {
			channels = append(channels, Channel{Node: node, Property: Rotation, Times: times})
		}
		if isRoot || node == hips && whole || detached && rotates {
			channels = append(channels, Channel{Node: node, Property: Translation, Times: times})
		}
	}
	return channels
}

func (r *retargeter) planFeet(a *Animation, times []float32) (feet [2]footTrack) {
	var first []retargetJoint
	for key, seconds := range times {
		r.read(a, float64(seconds))
		if key == 0 {
			first = slices.Clone(r.joints)
		}
		for i, side := range humanoid.Sides {
			feet[i].samples = append(feet[i].samples, r.sampleFoot(side))
		}
	}
	loops := true
	for _, role := range []humanoid.Role{humanoid.LeftUpperLeg, humanoid.LeftLowerLeg, humanoid.RightUpperLeg, humanoid.RightLowerLeg} {
		const sameRotation = 0.9995 // within 4°
		loops = loops && math.Abs(first[r.to.Node(role)].rotation.Dot(r.joint(role).rotation)) > sameRotation
	}
	for i := range feet {
		feet[i].times, feet[i].loops, feet[i].leg = times, loops, r.to.LegLength
		if gait, _ := a.Gait(0, a.Length); gait.Cycle && !gait.Travels {
			feet[i].groundVelocity = r.heading.Rotate(gait.Velocity.Vec3(0)).Mul(r.scale)
		}
		feet[i].plan()
	}
	return feet
}

// add appends a key's value. A rotation takes the sign nearest to the key before.
func (c *Channel) add(t Transform) {
	if c.Property == Translation {
		c.Values = append(c.Values, t.Translation[:]...)
		return
	}
	value := t.Rotation.V.Vec4(t.Rotation.W)
	if n := len(c.Values); n > 0 && value.Dot(mgl64.Vec4(c.Values[n-4:])) < 0 {
		value = value.Mul(-1)
	}
	c.Values = append(c.Values, value[:]...)
}

// settle makes a channel that moves only by rounding hold still, so that it costs nothing to sample.
func (c *Channel) settle() {
	width := c.width()
	for i, value := range c.Values {
		if math.Abs(value-c.Values[i%width]) > 1e-6 {
			return
		}
	}
	if last := len(c.Times) - 1; last > 0 {
		c.Times, c.Values = []float32{c.Times[0], c.Times[last]}, slices.Repeat(c.Values[:width], 2)
	}
}

package pose

import (
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

// rootMotionSum accumulates the root motion of a binding's base layer. The sums are kept at fixed frames,
// so any other frame costs one step from the one before it, and comes out the same in any order.
type rootMotionSum struct {
	// edges are the frames on which a clip starts or ends, and steered those on which keys rotate or scale the binding.
	edges   []float64
	steered engine.Extent
	// stride is the frames in a step where the velocity is blended or steered. It is 1 unless the clips last for hours.
	stride float64

	// All Posers of the scene share the sums, and extend them as far as they need.
	lock sync.Mutex
	sums []carried
}

// carried is the root motion up to a frame: an offset in the parent's space, and a yaw in radians about the binding's own up.
type carried struct {
	frame float64
	character.Travel
}

const maxRootMotionSteps = 1 << 18

// findRootMotions finds what each clip takes out of its pose.
func (l *playingLayer) findRootMotions(rate doc.FrameRate) {
	for i := range l.clips {
		c := &l.clips[i]
		switch {
		case c.animation == nil || c.RootMotion == "" && (c.stride == nil || !c.stride.gait.Travels):
		case i > 0 && c.continues(&l.clips[i-1], rate):
			c.root = l.clips[i-1].root
		default:
			c.root = c.animation.RootMotion(c.InSeconds, c.OutSeconds.Or(c.animation.Length), c.Loop)
		}
	}
}

// continues reports whether c is the rest of a clip that was split, which must not show in the pose.
func (c *playingClip) continues(earlier *playingClip, rate doc.FrameRate) bool {
	if earlier.animation != c.animation || earlier.RootMotion == "" || earlier.EndFrame != c.StartFrame || earlier.Loop || c.Loop {
		return false
	}
	if earlier.stride != nil { // its pieces keep their in points
		return false
	}
	seconds, _ := earlier.position(rate, float64(earlier.EndFrame))
	return earlier.OutSeconds == c.OutSeconds && math.Abs(seconds-c.InSeconds) < 1e-4
}

func (c *playingClip) position(rate doc.FrameRate, frame float64) (seconds, loops float64) {
	return position(c.Clip, c.animation.Length, c.played(rate, frame))
}

func (c *playingClip) carries() bool {
	return c.RootMotion == doc.RootCarry && c.animation != nil && c.stride == nil
}

func (b *animator) planRootMotion(steered engine.Extent) {
	carries := func(c playingClip) bool { return c.Layer == 0 && c.carries() }
	if len(b.layers) == 0 || !slices.ContainsFunc(b.layers[0].clips, carries) {
		return
	}
	var edges []float64
	for _, c := range b.layers[0].Clips {
		edges = append(edges, float64(c.StartFrame), float64(c.EndFrame))
	}
	slices.Sort(edges)
	stride := math.Ceil((edges[len(edges)-1] - edges[0]) / maxRootMotionSteps)
	b.rootMotionSum = &rootMotionSum{edges: slices.Compact(edges), steered: steered, stride: stride, sums: []carried{{frame: edges[0]}}}
}

// travel returns a clip's root motion between two frames, in the binding's space as it is on the first.
func (c *playingClip) travel(rate doc.FrameRate, from, to float64) character.Travel {
	if !c.carries() {
		return character.Travel{}
	}
	return c.rootTravel(rate, from, to)
}

// rootTravel is travel, whether or not it carries the binding.
func (c *playingClip) rootTravel(rate doc.FrameRate, from, to float64) character.Travel {
	if c.root == nil {
		return character.Travel{}
	}
	start, firstLoop := c.position(rate, from)
	end, lastLoop := c.position(rate, to)
	travel := c.root.At(start).Inverse()
	if lastLoop > firstLoop {
		in, out := c.root.At(c.InSeconds), c.root.At(c.OutSeconds.Or(c.animation.Length))
		travel = travel.Then(out.Then(in.Inverse()).Repeat(lastLoop - firstLoop))
	}
	return travel.Then(c.root.At(end))
}

// withRootMotion returns a keyed pose, moved and rotated by the root motion up to a frame.
func (p *Poser) withRootMotion(n *node, keyed doc.Pose, frame float64) doc.Pose {
	c := n.animator.rootMotionSum
	frame = min(frame, c.edges[len(c.edges)-1])
	if !(frame > c.edges[0]) {
		return keyed
	}
	sum := p.advanceRootMotion(n, p.sumBefore(n, frame), frame)
	keyed.Location = vectors.ToDoc(vectors.FromDoc(keyed.Location).Add(sum.Offset))
	rotated := keyed.Rotation
	rotated.Yaw += mgl64.RadToDeg(sum.Yaw)
	if sum.Yaw != 0 && (rotated.Pitch != 0 || rotated.Roll != 0) {
		rotated = euler.Nearest(euler.FromAxes(euler.Axes(keyed.Rotation).Mul3(mgl64.Rotate3DZ(sum.Yaw))), rotated)
	}
	keyed.Rotation = rotated
	return keyed
}

// sumBefore returns the last of the kept sums on or before a frame.
func (p *Poser) sumBefore(n *node, frame float64) carried {
	c := n.animator.rootMotionSum
	c.lock.Lock()
	defer c.lock.Unlock()
	for last := c.sums[len(c.sums)-1]; last.frame < frame; last = c.sums[len(c.sums)-1] {
		c.sums = append(c.sums, p.advanceRootMotion(n, last, c.stepEnd(&n.animator.layers[0], last.frame)))
	}
	return c.sums[sort.Search(len(c.sums), func(i int) bool { return c.sums[i].frame > frame })-1]
}

// stepEnd returns where the step from a frame ends. One clip in a fixed facing needs only one, however long it plays.
func (c *rootMotionSum) stepEnd(base *playingLayer, frame float64) float64 {
	end := c.edges[sort.Search(len(c.edges), func(i int) bool { return c.edges[i] > frame })]
	mix := base.At(frame)
	moving := base.clips[mix.To].carries() && frame < float64(base.Clips[mix.To].EndFrame)
	switch {
	case mix.From != None || moving && frame >= c.steered.Min && frame < c.steered.Max:
		return min(end, frame+c.stride)
	case moving && frame < c.steered.Min:
		return min(end, c.steered.Min)
	}
	return end
}

// advanceRootMotion returns a sum taken on to a frame within the next step.
func (p *Poser) advanceRootMotion(n *node, sum carried, frame float64) carried {
	if frame == sum.frame {
		return sum
	}
	// The blend weight and the keyed axes are averaged over the step, by two-point Gauss-Legendre quadrature.
	middle, aside := (sum.frame+frame)/2, (frame-sum.frame)/(2*math.Sqrt(3))
	b, base := n.animator, &n.animator.layers[0]
	mix := base.At(sum.frame)
	step := base.clips[mix.To].travel(b.rate, sum.frame, frame)
	if mix.From != None {
		weight := (base.Weight(mix.To, middle-aside) + base.Weight(mix.To, middle+aside)) / 2
		from := base.clips[mix.From].travel(b.rate, sum.frame, frame)
		step = character.Travel{Offset: vectors.Lerp(from.Offset, step.Offset, weight), Yaw: from.Yaw + (step.Yaw-from.Yaw)*weight}
	}
	next := carried{frame, sum.Travel}
	for _, at := range [...]float64{middle - aside, middle + aside} {
		rotation, scale := p.keyedAxes(n, p.scene.lookBack(at))
		half := mgl64.Vec3{step.Offset[0] * scale.X, step.Offset[1] * scale.Y, step.Offset[2] * scale.Z}.Mul(0.5)
		next.Offset = next.Offset.Add(euler.Axes(rotation).Mul3x1(sum.Rotate(half)))
		next.Yaw += step.Yaw / 2 * math.Copysign(1, scale.X*scale.Y) // a mirrored character turns the other way
	}
	return next
}

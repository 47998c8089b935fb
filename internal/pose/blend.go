package pose

import (
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// blend is a run of frames over which a clip is mixed in part into the pose before it.
type blend struct {
	frames engine.Extent
	// arcs lists the few nodes whose ends come half a turn apart, where the shortest way would change sides.
	arcs func() []nodeArcs
}

// nodeArcs is the way that one node's blend goes round, at even steps through the blend.
type nodeArcs struct {
	node    int
	frames  engine.Extent
	samples []mgl64.Vec3
}

func (n *nodeArcs) at(frame float64) mgl64.Vec3 {
	steps := len(n.samples) - 1
	place := mgl64.Clamp((frame-n.frames.Min)/n.frames.Size(), 0, 1) * float64(steps)
	i := min(int(place), steps-1)
	return vectors.Lerp(n.samples[i], n.samples[i+1], place-float64(i))
}

func (c *playingClip) arcsAt(frame float64) []nodeArcs {
	blends := c.blends()
	i := sort.Search(len(blends), func(i int) bool { return blends[i].frames.Max >= frame })
	if i == len(blends) || frame < blends[i].frames.Min {
		return nil
	}
	return blends[i].arcs()
}

// planBlends prepares each clip to find its blends, and their arcs, when a pose first needs them.
func (b *animator) planBlends() {
	for l := range b.layers {
		layer := &b.layers[l]
		for i := range layer.clips {
			c := &layer.clips[i]
			c.blends = sync.OnceValue(func() (blends []*blend) {
				for _, frames := range layer.blendFrames(i) {
					blends = append(blends, &blend{frames, sync.OnceValue(func() []nodeArcs { return b.findArcs(c, frames) })})
				}
				return blends
			})
		}
	}
}

// findArcs follows each node from the middle of a blend, where it takes the short way, out to both ends.
func (b *animator) findArcs(c *playingClip, frames engine.Extent) (arcs []nodeArcs) {
	var m mixer
	steps := b.blendSteps(frames)
	visit := func(step int) {
		frame := frames.Min + frames.Size()*float64(step)/float64(steps)
		m.play(b, min(frame, frames.Max-rigs.Instant), c)
	}
	// Ends that never come 120° apart on a step are not 180° apart between steps.
	listed := make([]bool, len(b.model.Nodes))
	for step := range steps + 1 {
		visit(step)
		for node := range listed {
			if !listed[node] && math.Abs(m.pose.Nodes[node].Rotation.Dot(m.target.Nodes[node].Rotation)) < 0.5 {
				listed[node] = true
				arcs = append(arcs, nodeArcs{node, frames, make([]mgl64.Vec3, steps+1)})
			}
		}
	}
	if arcs == nil {
		return nil
	}
	follow := func(step, earlier int) {
		visit(step)
		for _, n := range arcs {
			n.samples[step] = character.NextArc(n.samples[earlier], m.pose.Nodes[n.node].Rotation, m.target.Nodes[n.node].Rotation)
		}
	}
	middle := steps / 2
	follow(middle, middle)
	for away := 1; away <= middle; away++ {
		follow(middle+away, middle+away-1)
		follow(middle-away, middle-away+1)
	}
	return slices.DeleteFunc(arcs, func(n nodeArcs) bool {
		return !slices.ContainsFunc(n.samples, func(arc mgl64.Vec3) bool { return arc.Len() > mgl64.DegToRad(165) })
	})
}

// blendSteps returns an even number of steps, each no longer than a thirtieth of a second of any animation that plays.
func (b *animator) blendSteps(frames engine.Extent) int {
	speed := 0.0
	for i := range b.layers {
		for _, c := range b.layers[i].clips {
			if float64(c.StartFrame) < frames.Max && float64(c.EndFrame) > frames.Min {
				speed = max(speed, c.fastest(b.rate))
			}
		}
	}
	return 2 * int(mgl64.Clamp(math.Ceil(15*speed*b.rate.Seconds(frames.Size())), 4, 1<<13))
}

// blendWeight returns how far clip i, one of a mix, is blended into the pose before it.
// The earlier clip of a cross-fade goes first, and counts for what the later one will leave of it.
func (l *Layer) blendWeight(mix Mix, i int, frame float64) float64 {
	later := mix.Weight * l.strength(mix.To, frame)
	switch {
	case i == mix.To:
		return later
	case l.holds() || later >= 1:
		return 1
	}
	return (1 - mix.Weight) * l.strength(i, frame) / (1 - later)
}

// blendFrames returns the runs of frames on which clip i's blendWeight is between 0 and 1.
func (l *Layer) blendFrames(i int) (runs []engine.Extent) {
	c := l.Clips[i]
	var edges []int
	add := func(j int) {
		other := l.Clips[j]
		start, end, fade := other.StartFrame, other.EndFrame, other.FadeFrames
		for _, edge := range [...]int{start, start + fade, end - fade, end} {
			edges = append(edges, min(max(edge, c.StartFrame), c.EndFrame))
		}
		for _, edge := range partialFadeEnds(other) {
			edges = append(edges, min(max(edge, c.StartFrame), c.EndFrame))
		}
	}
	if i > 0 {
		add(l.longest[i-1])
	}
	for j := i; j < len(l.Clips) && l.Clips[j].StartFrame < c.EndFrame; j++ {
		add(j)
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	for j := range len(edges) - 1 {
		run := engine.Extent{Min: float64(edges[j]), Max: float64(edges[j+1])}
		middle := (run.Min + run.Max) / 2
		mix := l.At(middle)
		if i != mix.From && i != mix.To || l.blendWeight(mix, i, middle) >= 1 {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].Max == run.Min {
			runs[last].Max = run.Max
		} else {
			runs = append(runs, run)
		}
	}
	return runs
}

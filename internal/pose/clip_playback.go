package pose

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
)

// ClipPlayback is what the scene has worked out about a clip from its model. A game needs it to play the clip alike.
type ClipPlayback struct {
	// Root is the motion that is taken out of the pose, or nil.
	Root *character.RootMotion
	// Generated is the retargeted or mirrored animation that it plays, or nil if that is a file's own.
	Generated *character.Animation
	Arcs      []BlendArc
	// Played replaces the function of that name for a clip that matches its stride. It is nil for any other.
	Played func(frame float64) float64
}

// BlendArc is the way round that a node rotates while a clip blends in, where that may not be the shortest.
type BlendArc struct {
	Node int
	// Edges are the scene frames on which its blends start and end, in order. Outside them the arc is zero.
	Edges []int
	// At returns the arc on a scene frame: an axis in the node's space, times an angle in radians.
	At func(frame float64) mgl64.Vec3
}

// Frames returns the scene frames outside which the arc does not change.
func (a *BlendArc) Frames() engine.Extent {
	return engine.Extent{Min: float64(a.Edges[0]) - 1, Max: float64(a.Edges[len(a.Edges)-1])}
}

// ClipPlaybacks returns the playback of each of a binding's clips. It is empty if the binding has no model.
func (s *Scene) ClipPlaybacks(binding int) map[*doc.Clip]ClipPlayback {
	b := s.nodes[binding].animator
	if b == nil {
		return nil
	}
	playbacks := map[*doc.Clip]ClipPlayback{}
	for _, layer := range b.layers {
		for i := range layer.clips {
			c := &layer.clips[i]
			playback := ClipPlayback{Root: c.root, Arcs: c.blendArcs()}
			if c.animation != nil && c.animation.Generated {
				playback.Generated = c.animation
			}
			if c.stride != nil {
				playback.Played = func(frame float64) float64 { return c.played(b.rate, frame) }
			}
			playbacks[c.Clip] = playback
		}
	}
	return playbacks
}

func (c *playingClip) blendArcs() (arcs []BlendArc) {
	for _, blend := range c.blends() {
		for _, n := range blend.arcs() {
			i := slices.IndexFunc(arcs, func(a BlendArc) bool { return a.Node == n.node })
			if i < 0 {
				i = len(arcs)
				arcs = append(arcs, BlendArc{Node: n.node, At: func(frame float64) mgl64.Vec3 { return c.arcOf(n.node, frame) }})
			}
			arcs[i].Edges = append(arcs[i].Edges, int(blend.frames.Min), int(blend.frames.Max))
		}
	}
	return arcs
}

func (c *playingClip) arcOf(node int, frame float64) mgl64.Vec3 {
	for _, n := range c.arcsAt(frame) {
		if n.node == node && frame < n.frames.Max {
			return n.at(frame)
		}
	}
	return mgl64.Vec3{}
}

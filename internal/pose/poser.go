package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// Poser poses one scene. It remembers the last pose of each binding, so a whole
// frame costs one step for each. It is not safe for concurrent use.
type Poser struct {
	scene    *Scene
	samplers lazyList[sampled]
	states   lazyList[state]
	pending  []int
	// framed lists the bindings that have a body history.
	framed []int
	// unsolved poses the scene without its joint rigs, for those rigs to read. It has skipsJointRigs set.
	unsolved       *Poser
	skipsJointRigs bool
	// placesOnly is for a Path to read whom it faces: no Path turns to anyone, and models are at rest, since a walk depends on the turn.
	placesOnly bool
	// halfwayArcs holds the way round that each shot's blend goes, as far as they have been needed.
	halfwayArcs map[int]mgl64.Quat
}

// state is what a Poser has worked out for one binding. None of it changes a result.
type state struct {
	// pose is the binding at time, before the scene's origin.
	pose Pose
	time doc.Optional[Time]
	// offsets holds the lasting offset of each Attach, as far as they have been needed.
	offsets  []doc.Optional[placement]
	blends   []*attachBlend
	placing  *placing
	skeleton *skeletonPose
	body     *bodyHistory
}

// lazyList is a list that makes room a page at a time, so that a Poser costs by what it is asked for.
type lazyList[T any] []*[pageSize]T

const pageSize = 32

func (l *lazyList[T]) at(i int) *T {
	page := i / pageSize
	if page >= len(*l) {
		*l = append(*l, make(lazyList[T], page+1-len(*l))...)
	}
	if (*l)[page] == nil {
		(*l)[page] = new([pageSize]T)
	}
	return &(*l)[page][i%pageSize]
}

// Poser returns a new poser of s.
func (s *Scene) Poser() *Poser { return &Poser{scene: s} }

// Scene returns the scene that p poses.
func (p *Poser) Scene() *Scene { return p.scene }

// Pose returns a binding at a time.
func (p *Poser) Pose(binding int, t Time) Pose { return p.inWorld(*p.inScene(binding, t)) }

func (p *Poser) inWorld(pose Pose) Pose {
	if origin := &p.scene.origin; origin.Set {
		pose.placement = origin.Value.of(&pose.placement)
	}
	return pose
}

// Space returns the transform that takes a binding's keyed pose into the world: its
// parent's or its Attach's, and the scene's origin.
func (p *Poser) Space(binding int, t Time) Transform {
	space, _, _ := p.holder(binding, p.scene.nodes[binding].attachAt(t.Scene), t)
	return p.inWorld(Pose{placement: space}).Transform
}

// Value returns a property of a binding that preview knows, such as its light's colour:
// the value at rest, under whatever its tracks specify.
func (p *Poser) Value(binding int, path string, t Time) doc.Value {
	n := p.scene.nodes[binding]
	value, tracks := kinds.Rest(n.binding, path), n.tracksOf(path)
	switch {
	case tracks == nil:
		return value
	case value.Type().ChannelCount() > 0 || tracks.Whole == None:
		return value.WithChannels(p.Numbers(tracks, value.Channels(), t))
	}
	s := p.sampler(tracks.Whole)
	if kinds.OfPath(path).Has(kinds.BlankBefore) && s.frame(t) < p.scene.program.Track(tracks.Whole).KeyFrame(0) {
		return value
	}
	return s.Sample(s.frame(t)).Value
}

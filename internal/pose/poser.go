package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/vectors"
)

// Poser poses one scene. It remembers the last pose of each binding, so a whole
// frame costs one step for each. It is not safe for concurrent use.
type Poser struct {
	scene    *Scene
	samplers lazyList[sampled]
	states   lazyList[state]
	pending  []int
}

// state is what a Poser has worked out for one binding. None of it changes a result.
type state struct {
	// pose is the binding at time, before the scene's origin.
	pose Pose
	time doc.Optional[Time]
	// grips holds the lasting offset of each Attach, as far as they have been needed.
	grips []doc.Optional[placement]
	// rigs holds what each rig remembers of other frames.
	rigs   []rigMemory
	limbs  *limbs
	moving *moving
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
// the value at rest, under whatever its tracks say.
func (p *Poser) Value(binding int, path string, t Time) doc.Value {
	n := &p.scene.nodes[binding]
	value, drivers := kinds.Rest(n.binding, path), n.drivers(path)
	switch {
	case drivers == nil:
		return value
	case value.Type().ChannelCount() > 0 || drivers.Whole == None:
		return value.WithChannels(p.Numbers(drivers, value.Channels(), t))
	}
	s := p.sampler(drivers.Whole)
	if kinds.OfPath(path).Has(kinds.BlankBefore) && s.frame(t) < p.scene.program.Track(drivers.Whole).KeyFrame(0) {
		return value
	}
	return s.Sample(s.frame(t)).Value
}

// inScene returns a binding's pose before the scene's origin. It lasts until the next call.
func (p *Poser) inScene(binding int, t Time) *Pose {
	now := doc.Some(t)
	if p.states.at(binding).time == now {
		return &p.states.at(binding).pose
	}
	// Parents are posed from the top down, which needs no call stack as deep as the hierarchy.
	base := len(p.pending)
	for i := binding; i != None && p.states.at(i).time != now; i = p.scene.nodes[i].parentAt(t.Scene) {
		p.pending = append(p.pending, i)
	}
	for len(p.pending) > base {
		i := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		pose := p.held(i, p.scene.nodes[i].attachAt(t.Scene), t)
		p.applyRigs(i, &pose, t)
		p.states.at(i).pose, p.states.at(i).time = pose, now
	}
	return &p.states.at(binding).pose
}

// held returns a binding's pose under one of its Attaches, or with None under its parent.
func (p *Poser) held(binding, attach int, t Time) Pose {
	pose := p.keyed(binding, t)
	if space, visible, held := p.holder(binding, attach, t); held {
		pose.placement, pose.Visible = space.of(&pose.placement), pose.Visible && visible
	}
	return pose
}

// keyed returns a binding's own pose: its rest pose under its tracks, carried on by its clips.
func (p *Poser) keyed(binding int, t Time) Pose {
	n := &p.scene.nodes[binding]
	k := n.binding.RestPose()
	k.Location = vectors.ToDoc(mgl64.Vec3(p.Numbers(&n.location, doc.Channels(vectors.FromDoc(k.Location)), t)))
	k.Rotation, k.Scale = p.keyedAxes(n, t)
	k.FieldOfView = p.Numbers(&n.fieldOfView, doc.Channels{k.FieldOfView}, t)[0]
	own := k
	if n.body != nil && n.body.carry != nil {
		own = p.carried(n, k, t.Scene)
	}
	return Pose{placed(own), k, p.Numbers(&n.visibility, doc.Channels{1}, t)[0] != 0}
}

// keyedAxes returns a binding's rest rotation and scale, under its tracks.
func (p *Poser) keyedAxes(n *node, t Time) (doc.Rotator, doc.Vector) {
	rest := n.binding.RestPose()
	rotation := p.Numbers(&n.rotation, doc.Channels{rest.Rotation.Pitch, rest.Rotation.Yaw, rest.Rotation.Roll}, t)
	scale := p.Numbers(&n.scale, doc.Channels(vectors.FromDoc(rest.Scale)), t)
	return rotator(rotation), vectors.ToDoc(mgl64.Vec3(scale))
}

package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/rigs"
)

// Contact is a stretch of scene frames in which a humanoid's foot is planted.
type Contact struct {
	Side        humanoid.Side
	First, Last float64
	// Drift is how many centimetres from where it landed the foot gets, over its parent's ground.
	// Own is how many it would in its clips and joint keys, if the binding travelled just as those clips do.
	// One that nothing ever moves is not taken to travel: it walks on the spot, as its clips were made.
	Drift, Own float64
	// Slip is how far it gets by moving faster than that. Holding still where the clips move adds nothing.
	Slip float64
	// SlipFirst and SlipLast are the frames between which it slips. Both are 0 if it barely does.
	SlipFirst, SlipLast float64
}

// Contacts returns those of a binding's feet between two scene frames, in the order in which they end.
// A teleport or a cut between clips ends one. A binding that is no humanoid, or has no clips, has none.
func (p *Poser) Contacts(binding int, first, last float64) (contacts []Contact) {
	b := p.scene.nodes[binding].animator
	if b == nil || len(b.layers) == 0 || b.model.Legs() == nil {
		return nil
	}
	var m mixer
	legs, step := b.model.Legs(), footStep(b.rate)
	shown := footSampler{p, binding, func(t Time) *ModelPose { return &p.skeletonPose(binding, t).pose }}
	unmoved := p.scene.Moves(binding) == engine.EmptyExtent()
	var open [2]openContact
	var before footSample
	var ownBefore [2]character.Foot
	for i := 0.0; first+i*step <= last; i++ {
		now, t := shown.after(&before, first+i*step), p.scene.lookBack(first+i*step)
		m.play(b, now.frame, nil)
		p.applyJointKeys(b, &m.pose, t)
		own, travel := legs.Feet(&m.pose), b.groundTravel(before.frame, now.frame)
		if unmoved {
			travel = character.Travel{}
		}
		for foot, side := range humanoid.Sides {
			if !now.continues[foot] {
				contacts = open[foot].close(contacts)
				open[foot] = openContact{Contact: Contact{Side: side, First: now.frame}}
				continue
			}
			onToes := legs.OnToes(&before.feet[foot], &now.feet[foot])
			from, to := before.feet[foot].Pivot(onToes), now.feet[foot].Pivot(onToes)
			ownMove := travel.Offset.Add(travel.Rotate(own[foot].Pivot(onToes))).Sub(ownBefore[foot].Pivot(onToes))
			open[foot].extend(now.frame, now.place.Point(to).Sub(before.place.Point(from)), now.place.Axes.Mul3x1(ownMove))
		}
		before, ownBefore = now, own
	}
	return open[1].close(open[0].close(contacts))
}

// openContact is a Contact, with how far its foot has moved so far.
type openContact struct {
	Contact
	drift, own, slip mgl64.Vec2
	// noted is the slip on SlipLast.
	noted float64
}

func (c *openContact) extend(frame float64, drift, own mgl64.Vec3) {
	c.drift, c.own = c.drift.Add(drift.Vec2()), c.own.Add(own.Vec2())
	const noticed = 0.2 // centimetres
	if step, ownStep := drift.Vec2().Len(), own.Vec2().Len(); step > ownStep {
		c.slip = c.slip.Add(drift.Vec2().Mul(1 - ownStep/step))
	}
	if c.Slip = max(c.Slip, c.slip.Len()); c.Slip > c.noted+noticed {
		if c.noted == 0 {
			c.SlipFirst = max(c.Last, c.First)
		}
		c.noted, c.SlipLast = c.Slip, frame
	}
	c.Last, c.Drift, c.Own = frame, max(c.Drift, c.drift.Len()), max(c.Own, c.own.Len())
}

func (c *openContact) close(contacts []Contact) []Contact {
	if c.Side != humanoid.Centre && c.Last > c.First {
		return append(contacts, c.Contact)
	}
	return contacts
}

// footStep returns the frames between two samples of the feet: the whole part of a frame that gives 60 a second or more.
func footStep(rate doc.FrameRate) float64 {
	const perSecond, mostInAFrame = 60, 8
	return 1 / mgl64.Clamp(math.Ceil(perSecond*rate.Seconds(1)-0.01), 1, mostInAFrame)
}

// footSample is a humanoid's feet on one frame.
type footSample struct {
	frame float64
	// place takes the model's space to the ground, which is the space of the binding's parent.
	place Transform
	feet  [2]character.Foot
	floor float64
	// continues says that a planted foot was so in the sample before, with no jump between them.
	planted, continues [2]bool
}

// footSampler follows the feet of one binding, in the poses that it is given.
type footSampler struct {
	poser   *Poser
	binding int
	pose    func(Time) *ModelPose
}

func (s *footSampler) at(frame float64) footSample {
	b := s.poser.scene.nodes[s.binding].animator
	sample := footSample{frame: frame, place: s.poser.inParent(s.binding, frame), floor: b.floor(frame)}
	sample.feet = b.model.Legs().Feet(s.pose(s.poser.scene.lookBack(frame)))
	if _, hasSize := sample.place.Inverse(); hasSize {
		for foot := range sample.feet {
			sample.planted[foot] = b.model.Legs().Planted(&sample.feet[foot], sample.floor)
		}
	}
	return sample
}

// after returns the sample that follows another.
func (s *footSampler) after(before *footSample, frame float64) footSample {
	const jump = 0.5 // centimetres
	now := s.at(frame)
	for foot := range now.feet {
		moved := func(from *footSample) bool { return now.ankle(foot).Sub(from.ankle(foot)).Len() > jump }
		now.continues[foot] = before.planted[foot] && now.planted[foot]
		if now.continues[foot] && frame == math.Round(frame) && moved(before) {
			now.continues[foot] = !moved(new(s.at(frame - rigs.Instant)))
		}
	}
	return now
}

// ankle returns where one is over the ground.
func (s *footSample) ankle(foot int) mgl64.Vec3 { return s.place.Point(s.feet[foot].Ankle) }

// eachBaseClip visits the clips that the base layer plays on a frame.
func (b *animator) eachBaseClip(frame float64, visit func(c *playingClip, weight float64)) {
	if len(b.layers) == 0 || !b.layers[0].holds() {
		return
	}
	base := &b.layers[0]
	mix := base.At(frame)
	for _, i := range [...]int{mix.From, mix.To} {
		if i != None && base.clips[i].animation != nil {
			visit(&base.clips[i], base.Weight(i, frame))
		}
	}
}

func (b *animator) floor(frame float64) (height float64) {
	b.eachBaseClip(frame, func(c *playingClip, weight float64) { height += weight * c.animation.Floor() })
	return height
}

// groundTravel returns how far the clips would carry their binding between two near frames, beyond what their poses show.
func (b *animator) groundTravel(from, to float64) (sum character.Travel) {
	b.eachBaseClip((from+to)/2, func(c *playingClip, weight float64) {
		travel := c.rootTravel(b.rate, from, to)
		if gait, _ := gaitOf(c.Clip, c.animation); c.stride != nil || gait.Cycle && !gait.Travels {
			start, firstLoop := c.position(b.rate, from)
			end, lastLoop := c.position(b.rate, to)
			travel = character.Travel{Offset: gait.Velocity.Mul(end - start + (lastLoop-firstLoop)*c.span()).Vec3(0)}
		}
		sum = character.Travel{Offset: sum.Offset.Add(travel.Offset.Mul(weight)), Yaw: sum.Yaw + weight*travel.Yaw}
	})
	return sum
}

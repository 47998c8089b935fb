package pose

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/rigs"
)

// Arm is a limb at one moment. Its Length runs from the shoulder, by the elbow, to its end.
type Arm struct {
	Shoulder mgl64.Vec3
	Length   float64
}

// Meeting returns where two hands meet: between the shoulders, and lower as far as the arms have length to spare.
func (a Arm) Meeting(b Arm) mgl64.Vec3 {
	const relaxed, lowest = 0.9, 0.4 // of an arm's length
	line, both := b.Shoulder.Sub(a.Shoulder), a.Length+b.Length
	if !(both > 0) {
		return a.Shoulder
	}
	share := a.Length / both
	if apart := line.Len(); apart > relaxed*both {
		// The taller makes up what is lacking, since bending takes a shoulder down and never up.
		share = (relaxed*a.Length + (apart-relaxed*both)*mgl64.Clamp(0.5-line[2]/apart, 0, 1)) / apart
	}
	point := a.Shoulder.Add(line.Mul(share))
	drop := lowest * min(a.Length, b.Length)
	for _, arm := range [...]Arm{a, b} {
		drop = min(drop, max(relaxed*arm.Length-point.Sub(arm.Shoulder).Len(), 0))
	}
	return point.Sub(mgl64.Vec3{0, 0, drop})
}

// Arm returns a limb of a binding's model, in the scene before its origin.
func (p *Poser) Arm(binding int, limb *character.Limb, t Time) Arm {
	at := func(socket character.Socket) mgl64.Vec3 { return p.nodeInScene(binding, socket, t).Origin }
	shoulder, elbow := at(character.Socket{Node: limb.Upper}), at(character.Socket{Node: limb.Lower})
	return Arm{shoulder, elbow.Sub(shoulder).Len() + at(limb.End).Sub(elbow).Len()}
}

// meetingLimbs are those of an IK and of its target.
type meetingLimbs struct{ own, other character.Limb }

// planMeeting finds the limbs of an IK that meets its target halfway, or reports that the target ends none.
func (s *Scene) planMeeting(r *rig, model *Model, node string) {
	if !r.uses(rigs.Meet) || r.target == None || r.node == None && r.TargetNode != "" {
		return
	}
	var limbs meetingLimbs
	var err error
	limbs.own, _ = model.Limb(node) // the rig has been planned with it
	if r.node != None {
		limbs.other, err = s.Model(r.target).Limb(r.TargetNode)
	}
	if r.node == None || err != nil {
		s.reportMissing(r.binding, engine.MissingModelNode, false, "has a rig %q that meets its target halfway, which is no hand or foot", r.ID)
		return
	}
	r.meeting = &limbs
}

// meetingShare returns how far a rig's target has gone to the point where the two limbs meet.
func (p *Poser) meetingShare(r *rig, t Time) float64 {
	if r.meeting == nil {
		return 0
	}
	return p.number(r, rigs.Meet, t)
}

// meetingPoint is the same for two rigs that have each other's hands as targets, since neither sees what a rig does.
func (p *Poser) meetingPoint(r *rig, t Time) mgl64.Vec3 {
	if !p.skipsJointRigs {
		p = p.withoutJointRigs()
	}
	return p.Arm(r.binding, &r.meeting.own, t).Meeting(p.Arm(r.target, &r.meeting.other, t))
}

// ArmLength returns that of a binding at rest, in its parent's centimetres. What has no arm counts as a person,
// and a head that sticks out further counts instead.
func (s *Scene) ArmLength(binding int) float64 {
	const ordinary, headRoom = 60, 1.25
	length := 0.0
	if model := s.Model(binding); model != nil {
		length = model.ArmLength()
	}
	if measures := s.Measures(binding); length > 0 {
		length = max(length, headRoom*(measures.Rest.Head.Sub(measures.Rest.Hips).Dot(measures.Rest.Face)+measures.Rest.HeadSize[0]))
	}
	return cmp.Or(length, ordinary) * math.Abs(s.nodes[binding].binding.RestPose().Scale.X)
}

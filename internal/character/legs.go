package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// Legs measures and moves the feet of a humanoid. Its pairs are in the order of humanoid.Sides.
type Legs struct {
	// Length is that of a thigh and a shin together.
	Length float64

	model *Model
	legs  [2]leg
	// pelvis is the node that carries the hips and both legs, or None.
	pelvis int
	// jointed says that each shin hangs from its thigh, as IK needs.
	jointed bool
}

type leg struct {
	limb Limb
	// ankle and toes are the same node in a foot with no toes.
	ankle, toes             int
	ankleHeight, toesHeight float64
	// across is the body's right at rest, in the ankle's space.
	across mgl64.Vec3
}

// detached reports whether the foot hangs from another node than the shin, as an IK control does.
func (l *leg) detached() bool { return l.limb.Tip == None }

// Legs returns nil for a model that is no humanoid.
func (m *Model) Legs() *Legs { return m.legs() }

func (m *Model) findLegs() *Legs {
	roles, err := m.Humanoid()
	if err != nil {
		return nil
	}
	l := &Legs{Length: roles.LegLength, model: m, pelvis: roles.Node(humanoid.Hips), jointed: true}
	for i, side := range humanoid.Sides {
		l.legs[i] = m.findLeg(side)
		l.jointed = l.jointed && m.IsBelow(l.legs[i].limb.Lower, l.legs[i].limb.Upper)
		for l.pelvis != None && !m.IsBelow(l.legs[i].limb.Upper, l.pelvis) {
			l.pelvis = m.Nodes[l.pelvis].Parent
		}
	}
	return l
}

func (m *Model) findLeg(side humanoid.Side) leg {
	roles, ankle, toes := m.Roles(), humanoid.LeftFoot.On(side), humanoid.LeftToes.On(side)
	if roles.Node(toes) == None {
		toes = ankle
	}
	l := leg{ankle: roles.Node(ankle), toes: roles.Node(toes), ankleHeight: m.standing(ankle)[2], toesHeight: m.standing(toes)[2]}
	l.across = humanoid.Invert(m.restMatrices()[l.ankle]).Mat3().Mul3x1(roles.Body.Rotate(mgl64.Vec3{0, 1, 0}))
	l.limb = m.humanoidLimb(humanoid.LeftUpperLeg.On(side))
	l.limb.End.Node, l.limb.levelTip = l.ankle, m.IsBelow(l.ankle, l.limb.Lower)
	m.orientLimb(&l.limb)
	if !l.limb.levelTip {
		l.limb.Tip = None
	}
	return l
}

// Foot is one foot in a pose, in the model's space.
type Foot struct {
	Hip, Knee, Ankle, Toes mgl64.Vec3
	// Across points to the foot's right. Unlike its length, that stays level as it rolls.
	Across mgl64.Vec3
	// ankleLift and toesLift are how much higher those are than at rest.
	ankleLift, toesLift float64
}

// Feet returns both feet of a pose.
func (l *Legs) Feet(p *Pose) (feet [2]Foot) {
	for i := range feet {
		leg, f := &l.legs[i], &feet[i]
		ankle := l.model.Matrix(p, leg.ankle)
		f.Hip, f.Knee = origin(l.model.Matrix(p, leg.limb.Upper)), origin(l.model.Matrix(p, leg.limb.Lower))
		f.Ankle, f.Toes = origin(ankle), origin(l.model.Matrix(p, leg.toes))
		f.Across = ankle.Mat3().Mul3x1(leg.across)
		f.ankleLift, f.toesLift = f.Ankle[2]-leg.ankleHeight, f.Toes[2]-leg.toesHeight
	}
	return feet
}

// These are in leg lengths.
const (
	// plantedLift is how far above the floor a foot is still planted.
	plantedLift = 0.01
	// flatFoot is how much higher than the heel the toes of a flat foot may be.
	flatFoot = 0.005
	// maxFloorOffset is how far an animation's floor may be from that of the rest pose.
	maxFloorOffset = 0.1
)

// Lift returns how much higher than at rest the lower of the heel and the toes is.
func (f *Foot) Lift() float64 { return min(f.ankleLift, f.toesLift) }

// Planted reports whether a foot is on the floor of its animation.
func (l *Legs) Planted(f *Foot, floor float64) bool { return f.Lift() < floor+plantedLift*l.Length }

// OnToes reports whether a planted foot pivots on its toes between two poses, and not on its heel.
func (l *Legs) OnToes(from, to *Foot) bool {
	return from.toesLift+to.toesLift < from.ankleLift+to.ankleLift+2*flatFoot*l.Length
}

// Pivot returns the toes or the ankle.
func (f *Foot) Pivot(onToes bool) mgl64.Vec3 {
	if onToes {
		return f.Toes
	}
	return f.Ankle
}

// Floor returns how much higher than at rest the planted feet of a humanoid's animation are.
func (a *Animation) Floor() float64 { return a.floor() }

func (a *Animation) findFloor() float64 {
	legs, lowest := a.model.Legs(), math.Inf(1)
	for _, path := range a.footPaths(0, a.Length, nil) {
		low, _ := path.lifts()
		lowest = min(lowest, low)
	}
	if math.Abs(lowest) < maxFloorOffset*legs.Length {
		return max(lowest, 0) // toes dip into the floor as a foot rolls
	}
	if gait, _ := a.Gait(0, a.Length); gait.Cycle {
		return lowest
	}
	return 0
}

// Stance is a change to a pose's legs, in the model's space.
type Stance struct {
	// Feet holds the move of each ankle, and the yaw of its foot about it.
	Feet [2]Travel
	// Crouch is how far the hips are lowered.
	Crouch float64
}

// Joints lists the nodes that Shift rotates, and those that it moves. There are none if the legs cannot be shifted.
func (l *Legs) Joints() (rotated, moved []int) {
	if !l.jointed {
		return nil, nil
	}
	if l.pelvis != None {
		moved = append(moved, l.pelvis)
	}
	for i := range l.legs {
		leg := &l.legs[i]
		rotated = append(rotated, leg.limb.Upper, leg.limb.Lower, leg.ankle)
		if leg.detached() {
			moved = append(moved, leg.ankle)
		}
	}
	return rotated, moved
}

// Shift changes the stance of a pose by IK. It does not allocate.
func (l *Legs) Shift(p *Pose, s *Stance) {
	m := l.model
	var ankles, inShin [2]mgl64.Mat4
	feet := l.Feet(p)
	for i := range l.legs {
		leg := &l.legs[i]
		ankles[i] = m.Matrix(p, leg.ankle)
		if leg.detached() {
			inShin[i] = humanoid.Invert(m.Matrix(p, leg.limb.Lower)).Mul4(ankles[i])
		}
	}
	if l.pelvis != None && s.Crouch != 0 {
		m.moveTo(p, l.pelvis, origin(m.Matrix(p, l.pelvis)).Sub(upAxis.Mul(s.Crouch)))
	}
	for i := range l.legs {
		leg, move := &l.legs[i], &s.Feet[i]
		limb, goal := leg.limb, origin(ankles[i]).Add(move.Offset)
		if leg.detached() {
			limb.End = Socket{Node: limb.Lower, Offset: &inShin[i]}
			m.moveTo(p, leg.ankle, goal)
		}
		// IK unbends an overextended knee however small the move, so it fades in over the first millimetres.
		const fadeIn = 0.002
		if weight := min((move.Offset.Len()+s.Crouch)/(fadeIn*l.Length), 1); weight > 0 {
			hip := origin(m.Matrix(p, limb.Upper))
			span := goal.Sub(hip)
			m.Reach(p, &limb, hip.Add(unit(span).Mul(feet[i].softSpan(span.Len()))), weight)
		}
		if move.Yaw != 0 {
			p.rotateIn(leg.ankle, new(m.Matrix(p, m.Nodes[leg.ankle].Parent)), about(vecOf(&upAxis), move.Yaw))
		}
	}
}

// straightLeg is the fraction of its length beyond which IK resists straightening a leg.
const straightLeg = 0.985

func (f *Foot) legLength() float64 { return f.Hip.Sub(f.Knee).Len() + f.Knee.Sub(f.Ankle).Len() }

// LongestSpan returns how far from its hip Shift can put the foot.
func (f *Foot) LongestSpan() float64 { return max(f.Hip.Sub(f.Ankle).Len(), straightLeg*f.legLength()) }

// softSpan returns the distance from the hip to use for a wanted one. A knee turns without bound as a leg
// straightens, so the leg never quite does, and one that is straight already gives way gently.
func (f *Foot) softSpan(wanted float64) float64 {
	const straightest, shortest, gentle = 0.998, 0.15, 0.01
	length, own, longest := f.legLength(), f.Hip.Sub(f.Ankle).Len(), f.LongestSpan()
	if room := straightest*length - longest; wanted > longest {
		if room <= 0 {
			return longest
		}
		return longest + room*math.Tanh((wanted-longest)/room)
	}
	if wanted < own && own <= length {
		rootOfSlack := math.Sqrt(length-own) + (own-wanted)/math.Sqrt(gentle*length)
		return max(wanted, length-rootOfSlack*rootOfSlack, min(own, shortest*length))
	}
	return wanted
}

// moveTo puts a node at a point in the model's space.
func (m *Model) moveTo(p *Pose, node int, point mgl64.Vec3) {
	if into := humanoid.Invert(m.Matrix(p, m.Nodes[node].Parent)); into != (mgl64.Mat4{}) {
		p.Nodes[node].Translation = mgl64.TransformCoordinate(point, into)
	}
}

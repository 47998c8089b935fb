package character

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
	"cueline/internal/sys/scalar"
)

// Limb is a chain of two bones, for inverse kinematics. Other nodes may lie between its joints.
type Limb struct {
	// Upper is the shoulder or the hip, Lower the elbow or the knee, and Tip the wrist or the ankle, or None.
	Upper, Lower, Tip int
	// End is what is put on a target. It is at or below Tip.
	End Socket

	// flex is the way that a straight limb bends, in Upper's space, and front the body's front, in that of Upper's parent.
	flex, front mgl64.Vec3
	// up is the axis that Align points, in Tip's space: that of a hand's grip, or else the body's at rest.
	up mgl64.Vec3
	// levelTip keeps Tip's orientation, so that a foot stays flat.
	levelTip bool
	// soft has the limb straighten at a bounded rate.
	soft bool
}

// Limb returns the limb that ends in a named node: a humanoid's arm or leg, or else the node's parent and grandparent.
// The error reads on from the node's name.
func (m *Model) Limb(name string) (Limb, error) {
	end, found := m.Socket(name)
	if !found {
		return Limb{}, errors.New("is not in the model")
	}
	l, err := m.chainTo(end.Node)
	if err != nil {
		return Limb{}, err
	}
	l.End = end
	rest := m.restMatrices()
	upper, lower := origin(rest[l.Lower]).Sub(origin(rest[l.Upper])), origin(rest[l.Tip]).Sub(origin(rest[l.Lower]))
	if !(min(upper.Len(), lower.Len()) > 1e-6) {
		return Limb{}, errors.New("hangs from a bone with no length")
	}
	m.orientLimb(&l)
	return l, nil
}

// ArmLength returns the length of the right arm at rest, from the shoulder to the grip, or 0 for a model with none.
func (m *Model) ArmLength() float64 {
	l, err := m.Limb(humanoid.RightGrip.Ref())
	if err != nil {
		return 0
	}
	rest := m.restMatrices()
	elbow := origin(rest[l.Lower])
	return elbow.Sub(origin(rest[l.Upper])).Len() + origin(l.End.Matrix(rest[l.End.Node])).Sub(elbow).Len()
}

// orientLimb takes flex, which is a guess in the model's space, and front into the spaces of the limb.
func (m *Model) orientLimb(l *Limb) {
	rest := m.restMatrices()
	upper, lower := origin(rest[l.Lower]).Sub(origin(rest[l.Upper])), origin(rest[l.Tip]).Sub(origin(rest[l.Lower]))
	if math.Acos(upper.Normalize().Dot(lower.Normalize())) > nearlyStraight {
		l.flex = lower
	} else if humanoid.Reject(l.flex, upper.Normalize()).Len() < 0.1 {
		l.flex = mgl64.Vec3{0, 0, -1}
	}
	l.flex = humanoid.Invert(rest[l.Upper]).Mat3().Mul3x1(l.flex)
	l.front = unit(humanoid.Invert(m.Matrix(&m.rest, m.Nodes[l.Upper].Parent)).Mat3().Mul3x1(m.Roles().Forward()))
	l.up = m.Roles().Body.Rotate(upAxis)
	for _, side := range humanoid.Sides {
		if grip, _ := m.Socket(humanoid.LeftGrip.On(side).Ref()); l.Tip == m.Roles().Node(humanoid.LeftHand.On(side)) {
			l.up = grip.Matrix(rest[grip.Node]).Col(2).Vec3()
		}
	}
	l.up = humanoid.Invert(rest[l.Tip]).Mat3().Mul3x1(l.up)
}

// humanoidLimb returns the arm or the leg that starts at a role, before it is oriented.
func (m *Model) humanoidLimb(first humanoid.Role) Limb {
	roles := m.Roles()
	l := Limb{Upper: roles.Node(first), Lower: roles.Node(first + 1), Tip: roles.Node(first + 2)}
	l.flex = roles.FromTPose(first).Rotate(mgl64.Vec3{1, 0, 0})
	if first.On(humanoid.Left) == humanoid.LeftUpperLeg {
		l.flex = l.flex.Mul(-1)
	}
	return l
}

func (m *Model) chainTo(end int) (Limb, error) {
	roles := m.Roles()
	for _, side := range humanoid.Sides {
		for _, first := range [...]humanoid.Role{humanoid.LeftUpperArm.On(side), humanoid.LeftUpperLeg.On(side)} {
			l := m.humanoidLimb(first)
			if !m.IsBelow(l.Lower, l.Upper) || !m.IsBelow(end, l.Lower) {
				continue
			}
			if !m.IsBelow(end, l.Tip) || !m.IsBelow(l.Tip, l.Lower) {
				l.Tip = end
			}
			l.levelTip = first.On(humanoid.Left) == humanoid.LeftUpperLeg && end == l.Tip
			return l, nil
		}
	}
	role, hasRole := roles.Role(end)
	lower := m.Nodes[end].Parent
	switch {
	case hasRole && (role.On(humanoid.Left) == humanoid.LeftFoot || role.On(humanoid.Left) == humanoid.LeftHand):
		return Limb{}, fmt.Errorf("is not a child of %s, so bending the limb cannot move it", role.Parent().Ref())
	case hasRole:
		return Limb{}, errors.New("is not at the end of an arm or a leg")
	case lower == None || m.Nodes[lower].Parent == None:
		return Limb{}, errors.New("has fewer than two bones above it")
	}
	return Limb{Upper: m.Nodes[lower].Parent, Lower: lower, Tip: end, flex: roles.Forward()}, nil
}

// IsBelow reports whether a node is a descendant of another. Either may be None, which gives false.
func (m *Model) IsBelow(node, ancestor int) bool {
	return ancestor != None && node > ancestor && node < m.Nodes[ancestor].End
}

// Joints lists the nodes that Reach rotates, from the top down.
func (l *Limb) Joints() []int {
	if l.levelTip {
		return []int{l.Upper, l.Lower, l.Tip}
	}
	return []int{l.Upper, l.Lower}
}

// Reach is two-bone IK: it rotates a limb's joints in p until its end is on a target in the model's space, or as near as it gets.
// A weight under 1 goes that fraction of the way, on an arc. It depends on nothing but its arguments, and does not allocate.
func (m *Model) Reach(p *Pose, l *Limb, target mgl64.Vec3, weight float64) {
	// All is in the space of Upper's parent, so that no scale above the limb matters.
	base := m.Nodes[l.Upper].Parent
	var toModel, upper mgl64.Mat4
	m.matrixIn(p, base, None, &toModel)
	p.Nodes[l.Upper].under(&identity, &upper)
	aboveLower := upper
	m.descend(p, &aboveLower, l.Upper, m.Nodes[l.Lower].Parent)
	aboveTip, elbow := aboveLower, point(&aboveLower, vecOf(&p.Nodes[l.Lower].Translation))
	wrist, end := l.tipAndEnd(m, p, &aboveTip)
	goal, volume := undo(&toModel, vecOf(&target).sub(column(&toModel, 3)))
	shoulder := column(&upper, 3)
	goal = goal.times(1 / volume).sub(shoulder)
	first, second := elbow.sub(shoulder), end.sub(elbow)

	hinge := hingeAxis(first.unit(), wrist.sub(elbow).unit(), direction(&upper, vecOf(&l.flex)))
	bent := about(hinge, bendAngle(first, second, hinge, goal.length(), weight, l.soft))
	swung := swingByFront(first.add(bent.rotate(second)).unit(), goal.unit(), vecOf(&l.front))
	if hinge == (vec{}) || math.IsNaN(bent.w+swung.w) { // the limb has no size, or the target is past all numbers
		return
	}
	swung = swung.part(weight)
	p.rotateIn(l.Lower, &aboveLower, bent)
	p.rotateIn(l.Upper, &identity, swung)
	if l.levelTip {
		p.rotateIn(l.Tip, &aboveTip, swung.mul(bent).conjugate())
	}
}

// tipAndEnd returns where those are, and takes a matrix from that of Lower's parent to that of Tip's.
func (l *Limb) tipAndEnd(m *Model, p *Pose, matrix *mgl64.Mat4) (tip, end vec) {
	last := l.Lower
	if l.Tip != None {
		last = m.Nodes[l.Tip].Parent
	}
	m.descend(p, matrix, m.Nodes[l.Lower].Parent, last)
	if l.End.Offset != nil {
		end = column(l.End.Offset, 3)
	}
	for node := l.End.Node; node != last; node = m.Nodes[node].Parent {
		t := &p.Nodes[node]
		end = quatOf(&t.Rotation).rotate(vec{end.x * t.Scale[0], end.y * t.Scale[1], end.z * t.Scale[2]}).add(vecOf(&t.Translation))
	}
	end = point(matrix, end)
	if l.Tip == None {
		return end, end
	}
	return point(matrix, vecOf(&p.Nodes[l.Tip].Translation)), end
}

// Align tilts a limb's tip by a fraction of the way, until its up axis points in a direction of the model's space.
// Its end stays where it is. It depends on nothing but its arguments, and does not allocate.
func (m *Model) Align(p *Pose, l *Limb, up mgl64.Vec3, weight float64) {
	now := func() vec { return direction(new(m.Matrix(p, l.Tip)), vecOf(&l.up)).unit() }
	// A hand that is upside down could go either way round, so it is left alone.
	weight *= ramp(now().dot(vecOf(&up).unit()), -1, -0.7)
	end, goal := origin(l.End.Matrix(m.Matrix(p, l.End.Node))), swing(now(), vecOf(&up)).part(weight).rotate(now())
	// Tilting the tip moves an end below it, and reaching back tilts it a little again.
	const passes, fadeIn = 4, 0.05
	soft := *l
	soft.soft = true
	for range passes {
		p.rotateIn(l.Tip, new(m.Matrix(p, m.Nodes[l.Tip].Parent)), swing(now(), goal))
		m.Reach(p, &soft, end, min(weight/fadeIn, 1))
	}
}

// nearlyStraight is the bend, in radians, under which a limb's own plane is not to be trusted.
const nearlyStraight = 10 * math.Pi / 180

var cosClearlyBent = math.Cos(2 * nearlyStraight)

// hingeAxis returns the normal of the plane of two unit bones. As they straighten or overextend, it leans to the anatomical one.
func hingeAxis(first, second, flex vec) vec {
	const leastBend = 0.05
	own := first.cross(second)
	sin, cos := own.length(), first.dot(second)
	switch {
	case sin < 1e-9: // folded flat
		return first.cross(flex).unit()
	case cos < cosClearlyBent:
		return own.unit()
	}
	anatomical, straightness := first.cross(flex).unit(), 1-ramp(math.Atan2(sin, cos), nearlyStraight, 2*nearlyStraight)
	return own.add(anatomical.times(straightness * max(leastBend-own.dot(anatomical), 0))).unit()
}

// bendAngle returns the rotation of the second bone about a hinge, which is square to the first, that makes the limb span a distance.
// The weight blends the span and not the angle, which changes without bound as a target comes within reach.
func bendAngle(first, second, hinge vec, distance, weight float64, soft bool) float64 {
	inPlane := second.across(hinge)
	now, lengths := math.Atan2(first.cross(inPlane).dot(hinge), first.dot(inPlane)), first.length()*inPlane.length()
	unsigned := math.Abs(now) // it differs from now in an overextended limb
	if now < -math.Pi/2 {
		now += 2 * math.Pi
	}
	cos, cosNow := (distance*distance-first.dot(first)-second.dot(second))/(2*lengths), first.dot(inPlane)/lengths
	// While the weight eases, so does a target's coming within reach. At full weight it is met exactly.
	if window := (1 - weight) / 10; math.Abs(cos-1) < window {
		cos = 1 - (cos-1-window)*(cos-1-window)/(4*window)
	}
	cos = mgl64.Clamp(cosNow+weight*(mgl64.Clamp(cos, -1, 1)-cosNow), -1, 1)
	if soft {
		return softAcos(cos) - (1-weight)*softAcos(cosNow) - weight*now
	}
	return math.Acos(cos) - unsigned + weight*(unsigned-now)
}

// softAcos is the arc cosine with a finite slope at 1, where an elbow would else snap straight faster than keys can represent.
// That costs a limb 0.03 % of its span at most.
func softAcos(cos float64) float64 {
	const from = 8 * math.Pi / 180
	if x := max(1-cos, 0) / (1 - math.Cos(from)); x < 1 {
		return from * x * (3 - x) / 2
	}
	return math.Acos(max(cos, -1))
}

// swingByFront is the shortest rotation between two directions, but for those that are nearly opposite. There that one
// would spin the elbow round, as when a hanging arm reaches overhead, so it goes by the front of the body.
func swingByFront(from, to, front vec) quat {
	const startCos, fullCos = -0.2, -0.7
	if from.dot(to) > startCos {
		return swing(from, to)
	}
	via := from.add(front.across(from).times(ramp(from.dot(to), startCos, fullCos)))
	return swing(via, to).mul(swing(from, via))
}

// ramp eases from 0 to 1 as x goes from one bound to the other.
func ramp(x, from, to float64) float64 {
	return scalar.Smoothstep(scalar.Unit((x - from) / (to - from)))
}

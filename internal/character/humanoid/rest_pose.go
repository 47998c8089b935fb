package humanoid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// measure works out how the rest pose differs from a T-pose, and where the hands hold things.
func (f *finder) measure(s *Skeleton) {
	upward := nearestAxis(f.position(Head).Sub(f.between(LeftFoot)), mgl64.Ident3())
	across := f.position(RightUpperLeg).Sub(f.position(LeftUpperLeg)).Add(f.position(RightUpperArm)).Sub(f.position(LeftUpperArm))
	if across = Reject(across, upward); across.Len() > tiny {
		across = nearestAxis(across, mgl64.Ident3())
		s.Body = rotationTo(across.Cross(upward), across)
	}
	for r := range RoleCount {
		s.fromTPose[r] = f.fromTPose(s, r)
	}
	for _, side := range Sides {
		leg := LeftUpperLeg.On(side)
		s.LegLength += f.length(limb(f.nodes[leg:leg+3])) / 2
		s.grips[LeftGrip.On(side)] = new(f.grip(s, side))
	}
}

// fromTPose needs the results of the roles above r. The trunk and the feet are taken to rest as they would in a T-pose.
func (f *finder) fromTPose(s *Skeleton, r Role) mgl64.Quat {
	parent, outward := s.fromTPose[r.Parent()], right.Mul(float64(r.Side()))
	swing := func(straight mgl64.Vec3, tip int) mgl64.Quat {
		return Swing(parent.Rotate(straight), f.at(tip).Sub(f.position(r))).Mul(parent)
	}
	switch left := r.On(Left); {
	case left == LeftUpperLeg || left == LeftLowerLeg:
		return swing(up.Mul(-1), f.nodes[r+1])
	case left == LeftUpperArm || left == LeftLowerArm:
		return swing(outward, f.nodes[r+1])
	case left == LeftHand:
		return f.palm(r.Side(), parent)
	case r.IsFinger() && f.nodes[r] != None && len(f.children[f.nodes[r]]) > 0:
		return swing(outward, f.children[f.nodes[r]][0])
	case r.IsFinger() || r.IsGrip():
		return parent
	}
	return s.Body
}

// knuckles returns the first joints of the fingers that a hand has, from the index finger on.
func (f *finder) knuckles(side Side) (points []mgl64.Vec3, mean mgl64.Vec3) {
	for finger := index; finger <= little; finger++ {
		if r := fingerRole(side, finger, 0); f.nodes[r] != None {
			points = append(points, f.position(r))
			mean = mean.Add(f.position(r))
		}
	}
	return points, mean.Mul(1 / float64(max(len(points), 1)))
}

// palm is fromTPose for a hand. What its fingers do not tell is taken from the forearm.
func (f *finder) palm(side Side, forearm mgl64.Quat) mgl64.Quat {
	knuckles, mean := f.knuckles(side)
	wrist := f.position(LeftHand.On(side))
	along := mean.Sub(wrist)
	if len(knuckles) == 0 || along.Len() < tiny {
		return forearm
	}
	along = along.Normalize()
	hand := Swing(forearm.Rotate(right.Mul(float64(side))), along).Mul(forearm)
	thumbward := Reject(knuckles[0].Sub(knuckles[len(knuckles)-1]), along)
	if r := fingerRole(side, thumb, 1); len(knuckles) == 1 && f.nodes[r] != None {
		// A thumb droops towards the palm, so it only tells of a hand that is well turned over.
		if toThumb := Reject(f.position(r).Sub(wrist), along); angle(toThumb, hand.Rotate(forward)) > 50 {
			thumbward = toThumb
		}
	}
	if thumbward.Len() < tiny {
		return hand
	}
	return rotationTo(thumbward.Normalize(), along.Mul(float64(side)))
}

// gripAxes are those of a grip in a T-pose.
var gripAxes = mgl64.Mat3FromCols(up, right.Mul(-1), forward)

// grip returns the transform of a grip in the space of its node.
func (f *finder) grip(s *Skeleton, side Side) mgl64.Mat4 {
	r, hand := LeftGrip.On(side), LeftHand.On(side)
	rest := f.joints[s.Node(r)].Rest
	axes, at := s.fromTPose[hand].Mat4().Mat3().Mul3(gripAxes), rest.Col(3).Vec3()
	if f.nodes[r] != None {
		// A socket that is nearly square to the hand was aimed by an artist, so its own axes are kept.
		x, z := nearestAxis(axes.Col(0), rest.Mat3()), nearestAxis(axes.Col(2), rest.Mat3())
		if max(angle(x, axes.Col(0)), angle(z, axes.Col(2))) < 20 {
			axes = mgl64.Mat3FromCols(x, z.Cross(x), z)
		}
	} else {
		palm := 0.35 * f.distance(f.nodes[hand], f.nodes[hand.Parent()])
		if knuckles, mean := f.knuckles(side); len(knuckles) > 0 {
			palm = mean.Sub(at).Len()
		}
		at = at.Add(s.fromTPose[hand].Rotate(mgl64.Vec3{0, 0.8 * float64(side), -0.25}.Mul(palm)))
	}
	grip := axes.Mat4()
	grip.SetCol(3, at.Vec4(1))
	return Invert(rest).Mul4(grip)
}

// Invert returns the inverse of an affine matrix, however small its scale. That of one with no size is zero.
func Invert(m mgl64.Mat4) mgl64.Mat4 {
	// It is written out since each IK needs it. The rows are the cross products of the columns.
	a, b, c := m[5]*m[10]-m[6]*m[9], m[6]*m[8]-m[4]*m[10], m[4]*m[9]-m[5]*m[8]
	volume := m[0]*a + m[1]*b + m[2]*c
	if volume == 0 {
		return mgl64.Mat4{}
	}
	by := 1 / volume
	a, b, c = a*by, b*by, c*by
	d, e, f := (m[9]*m[2]-m[10]*m[1])*by, (m[10]*m[0]-m[8]*m[2])*by, (m[8]*m[1]-m[9]*m[0])*by
	g, h, i := (m[1]*m[6]-m[2]*m[5])*by, (m[2]*m[4]-m[0]*m[6])*by, (m[0]*m[5]-m[1]*m[4])*by
	x, y, z := m[12], m[13], m[14]
	return mgl64.Mat4{a, d, g, 0, b, e, h, 0, c, f, i, 0, -(a*x + b*y + c*z), -(d*x + e*y + f*z), -(g*x + h*y + i*z), 1}
}

// Swing returns the shortest rotation from one direction to another. With a zero direction it is the identity.
func Swing(from, to mgl64.Vec3) mgl64.Quat {
	lengths := from.Len() * to.Len()
	if !(lengths > 0) {
		return mgl64.QuatIdent()
	}
	q := mgl64.Quat{W: 1 + from.Dot(to)/lengths, V: from.Cross(to).Mul(1 / lengths)}
	if q.W < 1e-12 {
		return mgl64.QuatBetweenVectors(from, to) // opposite, so any axis will do
	}
	return q.Normalize()
}

// rotationTo returns the rotation that takes +x and +y to two unit vectors at right angles.
func rotationTo(x, y mgl64.Vec3) mgl64.Quat {
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, y, x.Cross(y)).Mat4()).Normalize()
}

// Reject returns the part of v that is at right angles to a unit vector.
func Reject(v, unit mgl64.Vec3) mgl64.Vec3 { return v.Sub(unit.Mul(v.Dot(unit))) }

// nearestAxis returns the unit vector along a column, or against it, that is nearest to a direction.
func nearestAxis(direction mgl64.Vec3, axes mgl64.Mat3) mgl64.Vec3 {
	column := best([]int{0, 1, 2}, func(i int) float64 { return math.Abs(axes.Col(i).Normalize().Dot(direction)) })
	axis := axes.Col(max(column, 0)).Normalize()
	return axis.Mul(math.Copysign(1, axis.Dot(direction)))
}

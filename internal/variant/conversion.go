package variant

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
)

// conversion turns the values of a track for one model into those for another. The zero conversion changes nothing.
type conversion struct {
	// factor, unless 0, multiplies every number.
	factor float64
	// axes, unless zero, maps a location or the axis of a rotation.
	axes mgl64.Mat3
}

func (c conversion) mixesChannels() bool { return c.axes != mgl64.Mat3{} }

func (c conversion) inverse() conversion {
	if c.factor != 0 {
		c.factor = 1 / c.factor
	}
	c.axes = humanoid.Invert(c.axes.Mat4()).Mat3()
	return c
}

// jointConversion returns the conversion of a kind of joint track, for the node with a role that the character has.
// Where the authored model lacks it, the file has values along the axes of a T-pose.
func (p *part) jointConversion(kind *kinds.Track, role humanoid.Role) conversion {
	theirs, ours := p.from.Roles().Node(role), p.to.Roles().Node(role)
	lacking := theirs == character.None
	if kind == kinds.JointLocation { // which is in the space of the parent
		ours, role = p.to.Nodes[ours].Parent, role.Parent()
		if !lacking {
			theirs = p.from.Nodes[theirs].Parent
		}
	}
	authored := p.turn(role).Mul3(restOfNode(p.from, theirs).Mat3())
	if lacking {
		authored = p.to.Roles().FromTPose(role).Mat4().Mat3()
	}
	axes := humanoid.Invert(restOfNode(p.to, ours)).Mat3().Mul3(authored)
	switch {
	case kind == kinds.JointScale || axes.Det() == 0:
		return conversion{}
	case kind == kinds.JointLocation:
		axes = axes.Mul(p.to.Roles().LegLength / p.from.Roles().LegLength)
	case axes.Det() < 0: // a reflection reverses the sense of a rotation
		axes, _ = axesOf(axes.Mul(-1))
	default:
		axes, _ = axesOf(axes)
	}
	if nearly(axes.Mat4(), mgl64.Ident4()) {
		return conversion{}
	}
	return conversion{axes: axes}
}

// value converts a value. A rotator is given as the one nearest to another.
func (c conversion) value(v, near doc.Value) doc.Value {
	numbers := mgl64.Vec3(v.Channels())
	switch {
	case c.factor != 0:
		return v.WithChannels(doc.Channels(numbers.Mul(c.factor)))
	case !c.mixesChannels():
	case v.Type() == doc.TypeVector:
		return v.WithChannels(doc.Channels(c.axes.Mul3x1(numbers)))
	case v.Type() == doc.TypeRotator:
		q := euler.Quat(v.Rotator())
		q.V = c.axes.Mul3x1(q.V)
		r := euler.Nearest(euler.FromQuat(q), near.Rotator())
		return doc.RotatorValue(r.Pitch, r.Yaw, r.Roll)
	}
	return v
}

// key converts a key's value, and its handles with it.
func (c conversion) key(k doc.Keyframe, near doc.Value) doc.Keyframe {
	from := k.Value
	k.Value = c.value(from, near)
	offset := func(by doc.Channels) doc.Channels {
		const step = 1e-3 // small, so that a rotator's slope is what is converted
		moved := from.WithChannels(doc.Channels(mgl64.Vec3(from.Channels()).Add(mgl64.Vec3(by).Mul(step))))
		return doc.Channels(mgl64.Vec3(c.value(moved, k.Value).Channels()).Sub(mgl64.Vec3(k.Value.Channels())).Mul(1 / step))
	}
	if k.Tangents != nil {
		var in, out doc.Channels
		k.Tangents = new(*k.Tangents)
		for i, tangent := range k.Tangents.Channels {
			in[i], out[i] = tangent.In.Value, tangent.Out.Value
		}
		in, out = offset(in), offset(out)
		for i := range k.Tangents.Channels {
			k.Tangents.Channels[i].In.Value, k.Tangents.Channels[i].Out.Value = in[i], out[i]
		}
	}
	if k.Slice != nil {
		k.Slice = &doc.CurveSlice{From: k.Slice.From, To: k.Slice.To, Amplitude: offset(k.Slice.Amplitude)}
	}
	return k
}

// keys converts a track's keys.
func (c conversion) keys(keys doc.Keys) doc.Keys {
	if c == (conversion{}) {
		return keys
	}
	list := keys.Slice()
	var near doc.Value
	for i := range list {
		list[i] = c.key(list[i], near)
		near = list[i].Value
	}
	return doc.NewKeys(list...)
}

package variant

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// channelMap takes a value's numbers to those of its mirror image: offset + linear × numbers.
type channelMap struct {
	linear mgl64.Mat3
	offset doc.Channels
	// turn, unless zero, says that the numbers are angles, which linear only approximates. It rotates their axis.
	turn mgl64.Quat
}

var unchanged = scalingFirst(1)

// scalingFirst scales the first channel alone.
func scalingFirst(by float64) channelMap {
	return channelMap{linear: mgl64.Diag3(mgl64.Vec3{by, 1, 1})}
}

func (s sides) location() channelMap {
	if s.keepsSeat {
		return unchanged
	}
	return channelMap{linear: s.outer.matrix()}
}

func (s sides) rotation() channelMap {
	if s.keepsSeat {
		return unchanged
	}
	change := jointRotation(s.own.matrix())
	if s.outer != s.own {
		change.offset[1] = 180
	}
	return change
}

// jointRotation returns the map of rotators in a space that the axes reflect.
func jointRotation(axes mgl64.Mat3) channelMap {
	axes = orthonormal(axes)
	turn := axes.Mul(axes.Det())
	// A small rotator turns about (−roll, −pitch, yaw).
	toAxis := mgl64.Mat3FromRows(mgl64.Vec3{0, 0, -1}, mgl64.Vec3{-1, 0, 0}, mgl64.Vec3{0, 1, 0})
	change := channelMap{linear: toAxis.Transpose().Mul3(turn).Mul3(toAxis)}
	if change.linear != mgl64.Diag3(change.linear.Diag()) {
		change.turn = mgl64.Mat4ToQuat(turn.Mat4()).Normalize()
	}
	return change
}

// jointScale returns the map of scales in a space that the axes reflect.
func jointScale(axes mgl64.Mat3) (change channelMap) {
	for from, to := range (channelMap{linear: axes}).destinations() {
		change.linear.Set(to, from, 1)
	}
	return change
}

// orthonormal returns the axes with no scale or shear. Those that are square to within a model's rounding become exactly so.
func orthonormal(axes mgl64.Mat3) mgl64.Mat3 {
	const rounding = 1e-4
	x := axes.Col(0).Normalize()
	z := x.Cross(axes.Col(1)).Normalize()
	unit := mgl64.Mat3FromCols(x, z.Cross(x), z.Mul(math.Copysign(1, axes.Det())))
	square := unit
	for i, entry := range unit {
		square[i] = math.Round(entry) + 0
		if math.IsNaN(entry) { // a node with no size
			return planeY.matrix()
		}
	}
	for i := range unit {
		if math.Abs(square[i]-unit[i]) > rounding {
			return unit
		}
	}
	return square
}

// destinations returns the channel that each channel mostly goes to. No two go to one.
func (c channelMap) destinations() (best [3]int) {
	most := -1.0
	for _, to := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}} {
		if sum := math.Abs(c.linear.At(to[0], 0)) + math.Abs(c.linear.At(to[1], 1)) + math.Abs(c.linear.At(to[2], 2)); sum > most {
			best, most = to, sum
		}
	}
	return best
}

// channel returns the map of a track of one channel, and the channel that it then drives.
func (c channelMap) channel(from int) (change channelMap, to int) {
	to = c.destinations()[from]
	change = scalingFirst(math.Copysign(1, c.linear.At(to, from)))
	change.offset[0] = c.offset[to]
	return change, to
}

// number maps one channel of a map that keeps them apart.
func (c channelMap) number(channel int, value float64) float64 {
	var numbers doc.Channels
	numbers[channel] = value
	return c.numbers(numbers)[channel]
}

func (c channelMap) numbers(numbers doc.Channels) doc.Channels {
	out := c.difference(numbers)
	for i, offset := range c.offset {
		if offset == 0 {
			continue
		}
		typed := tidy(out[i]) == out[i]
		out[i] += offset
		if typed { // 180 − 0.1 must come back as 0.1
			out[i] = tidy(out[i])
		}
	}
	return out
}

// difference maps the difference of two values.
func (c channelMap) difference(numbers doc.Channels) (out doc.Channels) {
	for row := range out {
		for column, number := range numbers {
			out[row] += float64(c.linear.At(row, column) * number)
		}
	}
	return out
}

func (c channelMap) value(v doc.Value) doc.Value {
	mapped := v.WithChannels(c.numbers(v.Channels()))
	if c.turn == (mgl64.Quat{}) || v.Type() != doc.TypeRotator {
		return mapped
	}
	r := tidyRotator(euler.Nearest(euler.FromQuat(c.turn.Mul(euler.Quat(v.Rotator())).Mul(c.turn.Conjugate())), mapped.Rotator()))
	return doc.RotatorValue(r.Pitch, r.Yaw, r.Roll)
}

// key maps a key with its tangents. Specs and cycles shape a curve by fractions of its values, so they stay.
func (c channelMap) key(k doc.Keyframe) doc.Keyframe {
	k.Value = c.value(k.Value)
	if k.Slice != nil {
		k.Slice = &doc.CurveSlice{From: k.Slice.From, To: k.Slice.To, Amplitude: c.difference(k.Slice.Amplitude)}
	}
	if k.Tangents == nil {
		return k
	}
	tangents := *k.Tangents
	var in, out doc.Channels
	for from, to := range c.destinations() {
		tangents.Channels[to] = k.Tangents.Channels[from]
		in[from], out[from] = tangents.Channels[to].In.Value, tangents.Channels[to].Out.Value
	}
	in, out = c.difference(in), c.difference(out)
	for i := range tangents.Channels {
		tangents.Channels[i].In.Value, tangents.Channels[i].Out.Value = in[i], out[i]
	}
	k.Tangents = &tangents
	return k
}

// tidy rounds away the last digits of a computed angle.
func tidy(degrees float64) float64 {
	if math.Abs(degrees) > 1e5 {
		return degrees
	}
	return math.Round(degrees*1e9)/1e9 + 0 // + 0 turns -0 into 0
}

func tidyRotator(r doc.Rotator) doc.Rotator {
	return doc.Rotator{Pitch: tidy(r.Pitch), Yaw: tidy(r.Yaw), Roll: tidy(r.Roll)}
}

package posing

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/fit"
)

// poleDegrees is the error of a cubic, within one frame, which shows that it passes near a pole.
const poleDegrees = 0.1

func rotatorOf(c doc.Channels) doc.Rotator  { return doc.Rotator{Pitch: c[0], Yaw: c[1], Roll: c[2]} }
func channelsOf(r doc.Rotator) doc.Channels { return doc.Channels{r.Pitch, r.Yaw, r.Roll} }

// crossPoles lets pitch run on past 90° where a joint passes close to a pole within one frame, as a knee does.
// The fitter follows it round the pole, which swings yaw and roll through half a turn.
func crossPoles(keys []fit.Key) {
	before := rotatorOf(*keys[0].Value.Channels())
	for i := 1; i < len(keys); i++ {
		own, from := rotatorOf(*keys[i].Value.Channels()), rotatorOf(*keys[i-1].Value.Channels())
		// The fitted path goes on from the last key, with its pitch reversed if that key was flipped.
		direction := math.Copysign(1, math.Cos(mgl64.DegToRad(before.Pitch))*math.Cos(mgl64.DegToRad(from.Pitch)))
		to := euler.Nearest(own, doc.Rotator{
			Pitch: from.Pitch + direction*(own.Pitch-before.Pitch),
			Yaw:   from.Yaw + own.Yaw - before.Yaw, Roll: from.Roll + own.Roll - before.Roll,
		})
		across := euler.Nearest(own, from)
		if keys[i].Tick == keys[i-1].Tick+1 && across != to && math.Min(segmentErrors(from, across)) < math.Min(segmentErrors(from, to)) {
			to = across
		}
		keys[i].Value = fit.ValueOf(channelsOf(to))
		before = own
	}
}

// segmentErrors returns the most degrees by which two segments between rotators leave the shortest
// rotation: a straight one, and a cubic that meets that rotation at each third of its length.
func segmentErrors(from, to doc.Rotator) (straight, cubic float64) {
	start, end := euler.Quat(from), euler.Quat(to)
	if start.Dot(end) < 0 {
		end = end.Scale(-1)
	}
	first, last := mgl64.Vec3(channelsOf(from)), mgl64.Vec3(channelsOf(to))
	line := func(x float64) doc.Rotator { return rotatorOf(doc.Channels(first.Mul(1 - x).Add(last.Mul(x)))) }
	on := func(x float64) mgl64.Vec3 {
		return mgl64.Vec3(channelsOf(euler.Nearest(euler.FromQuat(mgl64.QuatSlerp(start, end, x)), line(x))))
	}
	out, in := handlesThrough(first, on(1.0/3), on(2.0/3), last)
	for _, x := range [...]float64{1.0 / 6, 0.5, 5.0 / 6} {
		want := mgl64.QuatSlerp(start, end, x)
		curve := mgl64.CubicBezierCurve3D(x, first, first.Add(out), last.Add(in), last)
		straight = max(straight, euler.Angle(want, euler.Quat(line(x))))
		cubic = max(cubic, euler.Angle(want, euler.Quat(rotatorOf(doc.Channels(curve)))))
	}
	return straight, cubic
}

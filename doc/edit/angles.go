package edit

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
)

// The axes of a rotator.
const (
	pitch = iota
	yaw
	roll
)

// firstAxis returns the axis that a track's first number is, if it holds a rotator or one channel of one.
func firstAxis(t *doc.Track) (axis int, ok bool) {
	if whole, axis := t.Channel.Place(); whole == doc.TypeRotator {
		return axis, t.ValueType() == doc.TypeFloat
	}
	return pitch, t.ValueType() == doc.TypeRotator
}

// rotatorOf returns a value of a track of angles as a rotator. A channel's other axes are 0.
func rotatorOf(t *doc.Track, v doc.Value) doc.Rotator {
	var angles doc.Channels
	axis, _ := firstAxis(t)
	numbers := v.Channels()
	copy(angles[axis:], numbers[:])
	return rotator(angles)
}

func rotator(angles doc.Channels) doc.Rotator {
	return doc.Rotator{Pitch: angles[pitch], Yaw: angles[yaw], Roll: angles[roll]}
}

func anglesOf(r doc.Rotator) doc.Channels { return doc.Channels{r.Pitch, r.Yaw, r.Roll} }

// rebranched returns a key of a track of angles with other numbers for the same motion.
func rebranched(t *doc.Track, k doc.Keyframe, b euler.Branch) doc.Keyframe {
	if b == (euler.Branch{}) {
		return k
	}
	axis, _ := firstAxis(t)
	numbers := k.Value.Channels()
	for c := range doc.MaxChannels - axis {
		numbers[c] = sum(b.Sign(axis+c)*numbers[c], b.Add[axis+c])
	}
	k.Value = k.Value.WithChannels(numbers)
	if b.Sign(axis) < 0 && k.Tangents != nil {
		k.Tangents = new(*k.Tangents)
		k.Tangents.Channels[0].In.Value *= -1
		k.Tangents.Channels[0].Out.Value *= -1
	}
	if b.Sign(axis) < 0 && k.Slice != nil {
		k.Slice = new(*k.Slice)
		k.Slice.Amplitude[0] *= -1
	}
	return k
}

// angleRanges holds the extent of each axis over some rotators.
type angleRanges [doc.MaxChannels]engine.Extent

func rangesOf(rotators ...doc.Rotator) angleRanges {
	ranges := angleRanges{engine.EmptyExtent(), engine.EmptyExtent(), engine.EmptyExtent()}
	for _, r := range rotators {
		for axis, angle := range anglesOf(r) {
			ranges[axis] = ranges[axis].With(angle)
		}
	}
	return ranges
}

// nearGimbalLock reports whether yaw and roll both move while the pitch is near straight up or down.
// They mostly cancel there, so each angle by itself tells little about the motion.
func (r angleRanges) nearGimbalLock() bool {
	const reach, moves = 30, 5 // degrees
	pole := 90 + 180*math.Ceil((r[pitch].Min-reach-90)/180)
	return pole <= r[pitch].Max+reach && r[yaw].Size() > moves && r[roll].Size() > moves
}

// spins reports whether the angles from a to b count turns that the shortest rotation between the two would lose.
func spins(a, b doc.Rotator) bool {
	r := rangesOf(a, b)
	widest := max(r[pitch].Size(), r[yaw].Size(), r[roll].Size())
	cancels := r.nearGimbalLock() && r[pitch].Size() < 180 && min(r[yaw].Size(), r[roll].Size()) >= 90
	return widest >= 360 || widest >= 180 && !cancels
}

// wraps reports whether two keys are near in orientation, and far apart only since their angles were wrapped, as 170° and -170° are.
// A wide turn beyond ±180° that has time to play is taken as meant.
func wraps(a, b doc.Rotator, frames int) bool {
	r := rangesOf(a, b)
	widest := max(r[pitch].Size(), r[yaw].Size(), r[roll].Size())
	if widest <= 180 || widest > 360 || widest == 360 && frames > 2 {
		return false
	}
	wrapped := !slices.ContainsFunc(r[:], func(e engine.Extent) bool { return e.Size() > 180 && (e.Min < -180 || e.Max > 180) })
	return (wrapped || frames <= 2) && euler.Angle(euler.Quat(a), euler.Quat(b)) < 90
}

// unwrap makes each wrapped segment beside a marked key turn the short way. Later keys gain the same whole turns.
func unwrap(t *doc.Track, list []doc.Keyframe, marked []bool) {
	var branch euler.Branch
	for i := 1; i < len(list); i++ {
		old, written := t.Keys.At(i-1), rotatorOf(t, list[i].Value)
		if (marked[i-1] || marked[i]) && wraps(rotatorOf(t, old.Value), written, list[i].Frame-old.Frame) {
			branch = euler.WholeTurns(written, rotatorOf(t, list[i-1].Value))
		}
		list[i] = rebranched(t, list[i], branch)
	}
}

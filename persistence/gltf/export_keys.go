package gltf

import (
	"math"
	"sort"

	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
)

// jumpSeconds is the least time between the two keys of a jump in a LINEAR sampler. Blender merges keys that are much closer.
const jumpSeconds = 0.001001

// encoder puts fitted keys on glTF's float32 times.
type encoder struct {
	*channel
	fittedKeys     []fit.Key
	secondsPerTick float64
	out            *curve
}

func (ex *exporter) encode(c *channel, keys []fit.Key, mode asset.Interpolation) (*curve, error) {
	width := properties[c.property].width
	e := encoder{channel: c, fittedKeys: keys, secondsPerTick: ex.doc.Rate.Seconds(1) / ticks, out: &curve{
		property: c.property, mode: mode, stride: width, frames: make([]float64, 0, len(keys)), data: make([]float32, 0, len(keys)*width),
	}}
	for i, k := range keys {
		frame := float64(k.Tick) / ticks
		below, above := float32Around(e.seconds(i))
		switch {
		case !fitsFloat32(e.value(i)):
			return nil, c.refuse(frame, errTooLarge)
		case !(ex.doc.Rate.Frames(above-below) < 0.25):
			return nil, c.refuse(frame, errTooLate)
		case mode == asset.Step && k.Tick%ticks != 0: // rounded down, it could fall on the frame before
			e.addJumpEnd(above, e.value(i))
		case mode == asset.Step:
			e.addJumpEnd(below, e.value(i))
		case i > 0 && keys[i-1].Ease == fit.Step && keys[i-1].Value != k.Value:
			e.addJump(i, below, above)
		default:
			e.addKey(i, below, above)
		}
	}
	return e.out, nil
}

// float32Around returns the float32 values on each side of a time, which are equal if it is one.
func float32Around(seconds float64) (below, above float64) {
	nearest := float32(seconds)
	switch {
	case float64(nearest) < seconds:
		return float64(nearest), float64(math.Nextafter32(nearest, math.MaxFloat32))
	case float64(nearest) > seconds:
		return float64(math.Nextafter32(nearest, -1)), float64(nearest)
	}
	return seconds, seconds
}

func (e *encoder) seconds(key int) float64 { return float64(e.fittedKeys[key].Tick) * e.secondsPerTick }

func (e *encoder) value(key int) numbers { return e.inFile(e.fittedKeys[key].Value) }

// fittedAt returns the value of the fitted keys at a time.
func (e *encoder) fittedAt(seconds float64) numbers {
	next := sort.Search(len(e.fittedKeys), func(i int) bool { return e.seconds(i) > seconds })
	if next == 0 || next == len(e.fittedKeys) || e.fittedKeys[next-1].Ease == fit.Step {
		return e.value(max(next-1, 0))
	}
	return blend(e.property, e.value(next-1), e.value(next), (seconds-e.seconds(next-1))/(e.seconds(next)-e.seconds(next-1)))
}

// near reports whether two values differ by no more than the fit has left of the tolerance.
func (e *encoder) near(a, b numbers) bool { return e.measure(a, b).Ratio <= (1-fitted)/fitted }

// addKey writes a key on the nearer float32 time. Late in a long sequence that shows in fast motion: then
// the key takes the motion's value at its new time, and a sharp corner gets a key on each side.
func (e *encoder) addKey(i int, below, above float64) {
	exact, value := e.seconds(i), e.value(i)
	nearer := float64(float32(exact))
	early, late := e.fittedAt(below), e.fittedAt(above)
	if e.near(early, value) && e.near(late, value) {
		e.add(nearer, value)
		return
	}
	// The line from the moved key to its far neighbour misses the corner by the change of speed times the move.
	moved := e.fittedAt(nearer)
	if e.near(blend(e.property, moved, value, 2), e.fittedAt(2*exact-nearer)) {
		e.add(nearer, moved)
		return
	}
	e.add(below, early)
	e.add(above, late)
}

// addJump writes the two keys of a jump that ends on key i. It has happened by that key's time.
func (e *encoder) addJump(i int, below, above float64) {
	start, _ := float32Around(max(below-jumpSeconds, 0))
	frame := e.fittedKeys[i].Tick / ticks
	if onFrame := float64(frame*ticks) * e.secondsPerTick; start < onFrame && onFrame < e.seconds(i) {
		// A render must not catch it half way, so a jump just after a frame starts on that frame.
		_, start = float32Around(onFrame)
		_, end := float32Around(start + jumpSeconds)
		e.add(start, e.inFile(e.at(float64(frame))))
		e.addJumpEnd(end, e.fittedAt(end))
		return
	}
	e.dropFrom(start) // another jump within that time becomes part of this one
	e.add(start, e.fittedAt(start))
	e.addJumpEnd(below, e.value(i))
	if late := e.fittedAt(above); !e.near(late, e.value(i)) {
		e.add(above, late)
	}
}

func (e *encoder) addJumpEnd(seconds float64, value numbers) {
	e.dropFrom(seconds)
	e.add(seconds, value)
}

// dropFrom removes the keys on or after a time.
func (e *encoder) dropFrom(seconds float64) {
	out := e.out
	for n := len(out.frames); n > 0 && out.frames[n-1] >= seconds; n-- {
		out.frames, out.data = out.frames[:n-1], out.data[:(n-1)*out.stride]
	}
}

// add appends a key, unless float32 cannot tell its time from the last one's.
func (e *encoder) add(seconds float64, value numbers) {
	out := e.out
	if len(out.frames) > 0 && seconds <= out.lastFrame() {
		return
	}
	if e.property == rotation {
		value = quaternionNumbers(quaternion(value))
		if len(out.frames) > 0 && value.Dot(out.value(len(out.frames)-1)) < 0 { // for players that do not look for the short way
			value = value.Mul(-1)
		}
	}
	out.frames = append(out.frames, seconds)
	for _, v := range value[:out.stride] {
		out.data = append(out.data, float32(v))
	}
}

func fitsFloat32(n numbers) bool { return n.Len() <= math.MaxFloat32 }

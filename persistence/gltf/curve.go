package gltf

import (
	"slices"

	"cueline/internal/gltf/asset"
)

// curve plays one property as glTF defines it. It remembers where it last
// looked, so each goroutine needs its own.
type curve struct {
	property property
	mode     asset.Interpolation
	// frames holds each key's time in frames, never falling. Two keys on one
	// frame are a jump.
	frames          []float64
	secondsPerFrame float64
	// Element i starts at data[offset+i*stride]; morph weights are interleaved.
	data           []float32
	offset, stride int

	cursor int
}

func (c *curve) element(i int) (n numbers) {
	for j, v := range c.data[c.offset+i*c.stride:][:properties[c.property].width] {
		n[j] = float64(v)
	}
	return n
}

func (c *curve) value(key int) numbers {
	if c.mode == asset.CubicSpline {
		return c.element(3*key + 1)
	}
	return c.element(key)
}

// keyBy returns the last key on or before frame, or -1.
func (c *curve) keyBy(frame float64) int {
	for c.cursor >= 0 && c.frames[c.cursor] > frame {
		c.cursor--
	}
	for c.cursor+1 < len(c.frames) && c.frames[c.cursor+1] <= frame {
		c.cursor++
	}
	return c.cursor
}

func (c *curve) at(frame float64) numbers {
	key := c.keyBy(frame)
	if key < 0 || key+1 == len(c.frames) || c.mode == asset.Step || frame == c.frames[key] {
		return c.value(max(key, 0))
	}
	t := (frame - c.frames[key]) / (c.frames[key+1] - c.frames[key])
	if c.mode == asset.Linear {
		return blend(c.property, c.value(key), c.value(key+1), t)
	}
	a, b, d := c.cubic(key)
	return a.Mul(t).Add(b).Mul(t).Add(d).Mul(t).Add(c.value(key))
}

// beforeJump returns the earlier side of a jump that ends on a frame: a key with another value, at the same time or a millisecond before.
func (c *curve) beforeJump(frame float64) (value numbers, jumps bool) {
	key := c.keyBy(frame)
	if key < 1 || c.frames[key] != frame {
		return value, false
	}
	if gap := frame - c.frames[key-1]; gap >= 1 || gap*c.secondsPerFrame > longestJump {
		return value, false
	}
	first, _ := slices.BinarySearch(c.frames, frame)
	value = c.value(min(first, key-1))
	return value, value != c.value(key)
}

func (c *curve) lastFrame() float64 { return c.frames[len(c.frames)-1] }

// slope returns the change for each frame of the cubic that leaves key.
func (c *curve) slope(key int, frame float64) numbers {
	length := c.frames[key+1] - c.frames[key]
	t := (frame - c.frames[key]) / length
	a, b, d := c.cubic(key)
	return a.Mul(3 * t).Add(b.Mul(2)).Mul(t).Add(d).Mul(1 / length)
}

// cubic returns the Hermite segment that leaves key as a·t³ + b·t² + d·t above the key's value.
func (c *curve) cubic(key int) (a, b, d numbers) {
	seconds := (c.frames[key+1] - c.frames[key]) * c.secondsPerFrame
	out, in := c.element(3*key+2).Mul(seconds), c.element(3*key+3).Mul(seconds)
	rise := c.value(key + 1).Sub(c.value(key))
	return out.Add(in).Sub(rise.Mul(2)), rise.Mul(3).Sub(out.Mul(2)).Sub(in), out
}

// blend is glTF's LINEAR.
func blend(p property, a, b numbers, share float64) numbers {
	if p == rotation {
		return slerp(a, b, share)
	}
	return a.Add(b.Sub(a).Mul(share))
}

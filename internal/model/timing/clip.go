// Package timing computes how a clip, a shot or a subtitle changes when it is trimmed, stretched or given a speed.
package timing

import (
	"cmp"
	"math"
	"slices"

	"cueline/doc"
)

// In this file, seconds is the length of a clip's whole animation, or 0 if that is not known,
// and firstKey is the time of its first key.

// LoopSeconds returns how much of its animation a clip plays in one loop, which is without end if unknown.
func LoopSeconds(c doc.Clip, seconds float64) float64 {
	if !c.OutSeconds.Set && seconds <= 0 {
		return math.Inf(1)
	}
	return max(c.OutSeconds.Or(seconds)-c.InSeconds, 0)
}

// WithinLoop takes whole loops off an offset, or adds them to one below 0.
func WithinLoop(offset, loop float64) float64 {
	if loop <= 0 || math.IsInf(loop, 1) {
		return max(offset, 0)
	}
	return max(offset-loop*math.Floor(offset/loop+1e-9), 0)
}

// ClipLoops returns the frame on which a clip's first loop ends, and how many frames a whole loop takes.
// It fails for a clip at speed 0, or whose length is not known.
func ClipLoops(c doc.Clip, rate doc.FrameRate, seconds float64) (firstEnd, frames float64, ok bool) {
	loop, offset := LoopSeconds(c, seconds), c.OffsetSeconds
	if c.Loop {
		offset = WithinLoop(offset, loop)
	}
	frames = rate.Frames(loop) / c.Speed
	return float64(c.StartFrame) + rate.Frames(loop-offset)/c.Speed, frames, frames > 0 && !math.IsInf(frames, 1)
}

// Untrimmed returns a clip that plays its animation from the first key to the last, on the same frames.
func Untrimmed(c doc.Clip, firstKey float64) doc.Clip {
	c.InSeconds, c.OutSeconds, c.OffsetSeconds = firstKey, doc.Optional[float64]{}, 0
	return c
}

// FitClip returns a clip that ends where its first loop does. One at speed 0 lasts a second.
func FitClip(c doc.Clip, rate doc.FrameRate, seconds float64) doc.Clip {
	end, _, ok := ClipLoops(c, rate, seconds)
	if !ok {
		end = float64(c.StartFrame) + rate.Frames(1)
	}
	c.EndFrame = max(RoundFrame(min(end, doc.MaxFrame)), c.StartFrame+1)
	return c
}

// TrimClipStart returns a clip that starts on another frame, with the same poses on the frames that stay.
// One that does not loop starts no earlier than its animation.
func TrimClipStart(c doc.Clip, rate doc.FrameRate, seconds float64, frame int) doc.Clip {
	loop, before := LoopSeconds(c, seconds), c.OffsetSeconds
	if !c.Loop {
		before += c.InSeconds
	}
	if c.Speed > 0 && (!c.Loop || math.IsInf(loop, 1)) {
		frame = max(frame, c.StartFrame-int(min(rate.Frames(before)/c.Speed+1e-6, doc.MaxFrame)))
	}
	offset := c.OffsetSeconds + rate.Seconds(float64(frame-c.StartFrame))*c.Speed
	c.StartFrame = frame
	switch {
	case c.Loop:
		c.OffsetSeconds = WithinLoop(offset, loop)
	case offset < 0 || c.OffsetSeconds == 0 && offset < loop && !c.MatchStride:
		c.InSeconds, c.OffsetSeconds = max(c.InSeconds+offset, 0), 0
	default: // an in must stay before the out
		c.OffsetSeconds = offset
	}
	return c
}

// TrimClipEnd returns a clip that ends on another frame. Taken past the end of its first loop it
// starts to loop, and brought back it stops. One that held its last pose goes on doing so.
func TrimClipEnd(c doc.Clip, rate doc.FrameRate, firstKey, seconds float64, frame int) doc.Clip {
	firstEnd, _, ok := ClipLoops(c, rate, seconds)
	was, is := float64(c.EndFrame) > firstEnd+0.5, float64(frame) > firstEnd+0.5
	c.EndFrame = frame
	switch {
	case !ok || was == is:
	case !is && c.Loop && !c.MatchStride: // the distance decides how often that loops
		c.Loop, c.OffsetSeconds = false, WithinLoop(c.OffsetSeconds, LoopSeconds(c, seconds))
	case is && !c.Loop:
		c.Loop = true
		if !c.OutSeconds.Set { // a cycle is whole, wherever its start was trimmed
			c.InSeconds, c.OffsetSeconds = firstKey, c.InSeconds+c.OffsetSeconds-firstKey
			if c.OffsetSeconds < 0 {
				c.OffsetSeconds = WithinLoop(c.OffsetSeconds, LoopSeconds(c, seconds))
			}
		}
	}
	return c
}

// StretchClip returns a clip that plays the same poses from one frame to another.
func StretchClip(c doc.Clip, start, end int) doc.Clip {
	if c.EndFrame > c.StartFrame {
		c.Speed *= float64(c.EndFrame-c.StartFrame) / float64(end-start)
	}
	c.StartFrame, c.EndFrame = start, end
	return c
}

// SetClipSpeed returns a clip at another speed, as long as it then takes to play the same poses.
func SetClipSpeed(c doc.Clip, speed float64) doc.Clip {
	if speed > 0 && c.Speed > 0 {
		c.EndFrame = c.StartFrame + max(RoundFrame(min(float64(c.EndFrame-c.StartFrame)*c.Speed/speed, doc.MaxFrame)), 1)
	}
	c.Speed = speed
	return c
}

// OnLayer returns a clip on another layer. One that leaves the base layer with no fade gets a short one, so that it does not snap.
func OnLayer(c doc.Clip, rate doc.FrameRate, layer int) doc.Clip {
	const fadeSeconds = 0.2
	if c.Layer == 0 && layer > 0 && c.FadeFrames == 0 {
		c.FadeFrames = min(RoundFrame(rate.Frames(fadeSeconds)), (c.EndFrame-c.StartFrame)/3)
	}
	c.Layer = layer
	return c
}

// LayerClips returns the clips of a layer in order of their starts.
func LayerClips(clips []doc.Clip, layer int) []doc.Clip {
	clips = slices.DeleteFunc(slices.Clone(clips), func(c doc.Clip) bool { return c.Layer != layer })
	slices.SortStableFunc(clips, func(a, b doc.Clip) int { return cmp.Compare(a.StartFrame, b.StartFrame) })
	return clips
}

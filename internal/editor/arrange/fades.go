// Package arrange decides where an added or dropped clip lands, and how it fades.
package arrange

import (
	"math"

	"cueline/doc"
	"cueline/internal/model/timing"
)

const fadeSeconds = 0.25

// FadeFrames returns the length of a default cross-fade between long clips.
func FadeFrames(rate doc.FrameRate) int { return max(timing.RoundFrame(rate.Frames(fadeSeconds)), 1) }

// CycleSeconds returns the length of a clip's animation if its last pose leads into its first, as a walk's does, and else 0.
type CycleSeconds func(binding int, c doc.Clip) float64

// fader settles the cross-fades between the clips of one binding.
type fader struct {
	rate    doc.FrameRate
	binding int
	cycle   CycleSeconds
}

func length(c doc.Clip) int { return c.EndFrame - c.StartFrame }

// between returns the frames over which one clip gives way to the next.
func (f fader) between(a, b doc.Clip) int {
	if f.runsOn(a, b) {
		return 0
	}
	return min(FadeFrames(f.rate), length(a)/2, length(b)/2)
}

// accepts reports whether an overlap will do as a cross-fade, as one that was set by hand and then copied should.
func (f fader) accepts(a, b doc.Clip) bool {
	return a.EndFrame-b.StartFrame <= min(2*FadeFrames(f.rate), length(a)/2, length(b)/2)
}

// runsOn reports whether b starts in the pose in which a ends. A fade would then blend two moments of one motion.
func (f fader) runsOn(a, b doc.Clip) bool {
	if a.Animation != b.Animation || a.Source != b.Source || a.Mirror != b.Mirror || a.MatchStride != b.MatchStride {
		return false
	}
	apart := a.InSeconds + a.OffsetSeconds + f.rate.Seconds(float64(length(a)))*a.Speed - b.InSeconds - b.OffsetSeconds
	if seconds := f.cycle(f.binding, a); seconds > 0 {
		apart = math.Remainder(apart, seconds)
	}
	return a.MatchStride || math.Abs(f.rate.Frames(apart)) <= 0.5+1e-6
}

// after returns the frames to add to c so that it cross-fades from a clip that ends near its start, and that clip's position or -1.
// The start may lie up to a fade before that end, and up to gap frames after it.
func (f fader) after(others []doc.Clip, c doc.Clip, gap int) (frames, earlier int) {
	earlier = -1
	taken := math.MinInt // the end of the clip that the earlier one fades from in turn
	for i, other := range others {
		switch {
		case other.Layer != c.Layer || other.StartFrame >= c.StartFrame:
		case earlier < 0:
			earlier = i
		case other.EndFrame > others[earlier].EndFrame:
			taken, earlier = others[earlier].EndFrame, i
		default:
			taken = max(taken, other.EndFrame)
		}
	}
	if earlier < 0 {
		return 0, -1
	}
	before := others[earlier]
	if away := c.StartFrame - before.EndFrame; away > gap || away < -FadeFrames(f.rate) || before.MaskNode != c.MaskNode && c.Layer > 0 {
		return 0, -1
	}
	return max(before.EndFrame-f.between(before, c), taken) - c.StartFrame, earlier
}

// before returns the frames to add to c's end so that it cross-fades into a clip that starts near there.
func (f fader) before(others []doc.Clip, c doc.Clip, gap int) (frames int, found bool) {
	for _, next := range timing.LayerClips(others, c.Layer) {
		if next.StartFrame <= c.StartFrame {
			continue
		}
		away := next.StartFrame - c.EndFrame
		if away > gap || away < -FadeFrames(f.rate) || next.MaskNode != c.MaskNode && c.Layer > 0 {
			break
		}
		return away + f.between(c, next), true
	}
	return 0, false
}

// Dropped returns the frames to add to a dragged clip that touches one of the others, so that the two cross-fade.
func Dropped(rate doc.FrameRate, binding int, others []doc.Clip, c doc.Clip, cycle CycleSeconds) int {
	f := fader{rate, binding, cycle}
	frames, earlier := f.after(others, c, 0)
	if earlier < 0 {
		frames, _ = f.before(others, c, 0)
	}
	return frames
}

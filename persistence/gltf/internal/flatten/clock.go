package flatten

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
)

// MaxOversample is the most that an export's rate may be multiplied by.
const MaxOversample = 1000

// ErrOversample is the answer to an oversampling that means nothing.
var ErrOversample = fmt.Errorf("the oversampling must be a whole number from 1 to %d", MaxOversample)

// clock relates the export's frames to the scene's.
type clock struct {
	edit pose.Edit
	// times is the oversampling.
	times  int
	rate   doc.FrameRate
	length int
	// windows follow one another. With no shots, one shows the whole scene.
	windows []window
}

// window shows the scene's frames in..out on the export's frames start..end.
type window struct{ in, out, start, end int }

func newClock(scene *pose.Scene, oversample int) (clock, error) {
	if oversample < 0 || oversample > MaxOversample {
		return clock{}, ErrOversample
	}
	d := scene.Program().Document()
	c := clock{edit: pose.EditOf(d), times: max(oversample, 1), rate: d.Rate}
	if c.length = pose.EditLength(d) * c.times; c.length > doc.MaxFrame {
		return c, fmt.Errorf("the export would last %d frames, and a file holds %d; oversample less", c.length, doc.MaxFrame)
	}
	if frames, seconds := d.Rate.Fraction(); c.times > 1 {
		c.rate = doc.NewFrameRate(frames * float64(c.times) / seconds)
	}
	if !scene.HasEdit() {
		c.windows = []window{{0, d.Duration, 0, c.length}}
	}
	for i, shot := range d.Shots {
		c.windows = append(c.windows, window{shot.InFrame, shot.OutFrame, scene.ShotStart(i) * c.times, scene.ShotStart(i+1) * c.times})
	}
	return c, nil
}

// time returns the moment on a frame of the export.
func (c *clock) time(frame float64) pose.Time { return c.edit.At(frame / float64(c.times)) }

// place returns the export's frame that shows a scene frame. A freeze shows its one frame from the start.
func (w window) place(frame float64) float64 {
	if w.in == w.out {
		return float64(w.start)
	}
	return float64(w.start) + (frame-float64(w.in))*float64(w.end-w.start)/float64(w.out-w.in)
}

// side is -1 if all that the window shows comes before those scene frames, 1 if after, and else 0.
func (w window) side(frames engine.Extent) int {
	switch {
	case float64(max(w.in, w.out)) < frames.Min:
		return -1
	case float64(min(w.in, w.out)) > frames.Max && !math.IsInf(frames.Min, -1):
		return 1
	}
	return 0
}

// stretch is a range of the export's frames.
type stretch struct{ first, last int }

// showing returns the stretches that show any part of those scene frames. With
// endless ones that is everything, since tracks on the edit move even in a freeze.
func (c *clock) showing(frames engine.Extent) (stretches []stretch) {
	for _, w := range c.windows {
		first, last := max(frames.Min, float64(w.in)), min(frames.Max, float64(w.out))
		if math.IsInf(frames.Min, -1) {
			stretches = append(stretches, stretch{w.start, w.end})
		} else if first < last {
			stretches = append(stretches, stretch{int(math.Floor(w.place(first))), int(math.Ceil(w.place(last)))})
		}
	}
	return stretches
}

// scaled returns the keys on the oversampled frames. Handles are shares of their segments, so the curve is the same.
func (c *clock) scaled(keys doc.Keys) doc.Keys {
	if c.times == 1 {
		return keys
	}
	list := keys.Slice()
	for i, k := range list {
		list[i] = k.AtFrame(k.Frame * c.times)
	}
	return doc.NewKeys(list...)
}

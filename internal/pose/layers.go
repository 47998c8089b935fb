package pose

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/sys/scalar"
)

// Layer is the clips of one binding that share a layer, and says which of them play when.
// It needs no model.
type Layer struct {
	// Clips are in order of their starts.
	Clips []*doc.Clip

	// longest[i] is the clip among 0..i that ends last.
	longest []int
	// fades[i] says whether clip i fades in, and out. Where clips overlap they cross-fade instead.
	fades    [][2]bool
	duration float64
}

// Layers returns a binding's layers from the lowest up. Clips of no length are left out.
func Layers(d *doc.Document, b *doc.Binding) (layers []Layer) {
	clips := make([]*doc.Clip, 0, len(b.Clips))
	for i := range b.Clips {
		if b.Clips[i].EndFrame > b.Clips[i].StartFrame {
			clips = append(clips, &b.Clips[i])
		}
	}
	slices.SortStableFunc(clips, func(a, b *doc.Clip) int {
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.StartFrame, b.StartFrame), cmp.Compare(a.EndFrame, b.EndFrame))
	})
	for i, c := range clips {
		if i == 0 || c.Layer != clips[i-1].Layer {
			layers = append(layers, Layer{duration: float64(d.Duration)})
		}
		layers[len(layers)-1].add(c)
	}
	return layers
}

func (l *Layer) add(c *doc.Clip) {
	longest, fades := len(l.Clips), [2]bool{true, true}
	if longest > 0 {
		before := l.longest[longest-1]
		end := l.Clips[before].EndFrame
		if end > c.EndFrame {
			longest = before
		} else if end > c.StartFrame {
			l.fades[before][1] = false
		}
		fades[0] = end <= c.StartFrame
	}
	l.Clips, l.longest, l.fades = append(l.Clips, c), append(l.longest, longest), append(l.fades, fades)
}

// Mix is what a layer plays on a frame: clip To, cross-faded in by Weight over clip From.
// With one clip, From is None and Weight is 1; with none, To is None as well.
type Mix struct {
	From, To int
	Weight   float64
}

// At returns what the layer plays on a frame.
func (l *Layer) At(frame float64) Mix {
	// A clip gives way on its end frame, unless the sequence ends there too.
	plays := func(i int) bool {
		end := float64(l.Clips[i].EndFrame)
		return frame < end || frame == end && end >= l.duration
	}
	latest := sort.Search(len(l.Clips), func(i int) bool { return float64(l.Clips[i].StartFrame) > frame }) - 1
	switch {
	case latest > 0 && plays(latest) && frame < float64(l.Clips[l.longest[latest-1]].EndFrame):
		from, to := l.Clips[l.longest[latest-1]], l.Clips[latest]
		overlap := float64(min(from.EndFrame, to.EndFrame) - to.StartFrame)
		return Mix{l.longest[latest-1], latest, scalar.Smoothstep(progress(to, to.CrossFade, frame, (frame-float64(to.StartFrame))/overlap))}
	case latest >= 0 && (l.holds() || plays(l.longest[latest])):
		return Mix{None, l.longest[latest], 1}
	case latest < 0 && l.holds():
		return Mix{None, 0, 1}
	}
	return Mix{None, None, 1}
}

// holds reports whether the layer keeps a pose where no clip plays, as the base layer does.
func (l *Layer) holds() bool { return l.Clips[0].Layer == 0 }

// strength returns how far clip i has faded in over the layers below.
func (l *Layer) strength(i int, frame float64) float64 {
	c, fraction := l.Clips[i], 1.0
	if l.holds() {
		return 1
	}
	for end, frames := range [...]float64{frame - float64(c.StartFrame), float64(c.EndFrame) - frame} {
		usual := 1.0
		if l.fades[i][end] && c.FadeFrames > 0 {
			usual = frames / float64(c.FadeFrames)
		}
		fraction = min(fraction, progress(c, [...]*doc.Ramp{c.FadeIn, c.FadeOut}[end], frame, usual))
	}
	return scalar.Smoothstep(fraction)
}

// Weight returns how much clip i counts on a frame, from 0 to 1.
func (l *Layer) Weight(i int, frame float64) float64 {
	switch mix := l.At(frame); i {
	case mix.To:
		return mix.Weight * l.strength(i, frame)
	case mix.From:
		return (1 - mix.Weight) * l.strength(i, frame)
	}
	return 0
}

// Played returns how many seconds of its animation a clip has played by a frame, over all its loops and with its offset,
// if it plays by the clock.
func Played(c *doc.Clip, rate doc.FrameRate, frame float64) float64 {
	return max(c.OffsetSeconds, 0) + rate.Seconds(mgl64.Clamp(frame, float64(c.StartFrame), float64(c.EndFrame))-float64(c.StartFrame))*c.Speed
}

// position returns where in an animation of that length a clip is after playing so long, and on which loop.
func position(c *doc.Clip, length, played float64) (seconds, loops float64) {
	span := max(c.OutSeconds.Or(length)-c.InSeconds, 0)
	if !c.Loop || span == 0 {
		return c.InSeconds + mgl64.Clamp(played, 0, span), 0
	}
	// A loop that ends on a frame has wrapped there, however the seconds were rounded.
	const rounding = 1e-6
	loops = math.Floor((played + rounding) / span)
	return c.InSeconds + max(played-loops*span, 0), loops
}

// Counts returns the frames outside which clip i's weight does not change.
func (l *Layer) Counts(i int) engine.Extent {
	c := l.Clips[i]
	frames := engine.Extent{Min: float64(c.StartFrame) - 1, Max: float64(c.EndFrame)}
	next := sort.Search(len(l.Clips), func(j int) bool { return l.Clips[j].StartFrame >= c.EndFrame })
	if l.holds() && next < len(l.Clips) {
		frames.Max = float64(l.Clips[next].StartFrame)
	}
	return frames
}

package edit

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// layered is a clip's place among its binding's layers. A clip of no length has none.
type layered struct {
	layer *pose.Layer
	index int
}

func layersOf(d *doc.Document, b *doc.Binding) map[*doc.Clip]layered {
	places, layers := map[*doc.Clip]layered{}, pose.Layers(d, b)
	for l := range layers {
		for i, c := range layers[l].Clips {
			places[c] = layered{&layers[l], i}
		}
	}
	return places
}

// clipPiece is a new clip, which plays the old frames from..to of another. With from equal to to, it holds a pose.
type clipPiece struct {
	doc.Clip
	origin   layered
	from, to int
}

// clips returns what plays the poses of a binding's clips under the new timing.
func (r *retiming) clips(b *doc.Binding) ([]doc.Clip, error) {
	var pieces []clipPiece
	places, taken := layersOf(r.old, b), map[string]bool{}
	for _, c := range b.Clips {
		taken[c.ID] = true
	}
	for n := range b.Clips {
		c := &b.Clips[n]
		own := r.pieces(c, places[c])
		if r.policy == Refuse && !slices.ContainsFunc(own, func(p clipPiece) bool { return p.from != p.to || places[c].layer == nil }) {
			return nil, fmt.Errorf("the clip %q of %s would last no time; delete it first", c.ID, b.Label())
		}
		for p := 1; p < len(own); p++ {
			own[p].ID = doc.UniqueID(c.ID, func(id string) bool { return taken[id] })
			taken[own[p].ID] = true
		}
		if r.removes() && (c.RootMotion == doc.RootCarry || c.MatchStride) && c.Speed > 0 && c.StartFrame < r.to && c.EndFrame > r.from {
			r.deviations = append(r.deviations, Deviation{BindingID: b.ID, ClipID: c.ID, Frame: float64(r.from), stride: c.MatchStride})
		}
		pieces = append(pieces, own...)
	}
	out := doc.Binding{}
	for _, piece := range pieces {
		out.Clips = append(out.Clips, piece.Clip)
	}
	if !r.scalesAll() {
		r.keepFades(&out, pieces)
	}
	return out.Clips, nil
}

// pieces splits a clip where its speed changes.
func (r *retiming) pieces(c *doc.Clip, at layered) (pieces []clipPiece) {
	add := func(from, to, start, end int) {
		if end > start || at.layer == nil {
			retime := func(c doc.Clip) doc.Clip { return r.playing(c, from, to, start, end) }
			piece := retime(*c)
			piece.Overrides = retimedOverrides(*c, piece, retime)
			pieces = append(pieces, clipPiece{piece, at, from, to})
		}
	}
	edges := []int{c.StartFrame}
	for _, edge := range slices.Compact([]int{r.from, r.to}) {
		if !r.scalesAll() && edge > c.StartFrame && edge < c.EndFrame {
			edges = append(edges, edge)
		}
	}
	edges = append(edges, c.EndFrame)
	// The base layer holds its first pose before its clips, and a clip's last pose until the next.
	holds := r.removes() && at.layer != nil && c.Layer == 0
	if holds && at.index == 0 && r.from > 0 && c.StartFrame >= r.from && c.StartFrame < r.to {
		add(c.StartFrame, c.StartFrame, r.from-1, r.from)
	}
	for e, from := range edges[:len(edges)-1] {
		start := r.placeInFile(from)
		if !r.scalesAll() && from == r.to {
			start = min(from+r.shift(), doc.MaxFrame)
		}
		if e > 0 && r.from == r.to && (c.Layer > 0 || meetsAnother(at, from)) {
			add(from, from, from, start)
		}
		add(from, edges[e+1], start, r.placeInFile(edges[e+1]))
	}
	if holds && r.to < r.old.Duration && c.EndFrame > r.from && c.EndFrame <= r.to && at.layer.At(float64(r.to)).To == at.index {
		add(c.EndFrame, c.EndFrame, r.from, r.from+1)
	}
	return pieces
}

// meetsAnother reports whether another clip of the layer plays up to a frame.
func meetsAnother(at layered, frame int) bool {
	own := at.layer.Clips[at.index]
	return slices.ContainsFunc(at.layer.Clips, func(c *doc.Clip) bool { return c != own && c.StartFrame < frame && frame <= c.EndFrame })
}

// playing returns a clip from start to end, with the poses that c had on the old frames from..to.
func (r *retiming) playing(c doc.Clip, from, to, start, end int) doc.Clip {
	if from != c.StartFrame && r.old.Rate.Valid() {
		c.OffsetSeconds = pose.Played(&c, r.old.Rate, float64(from))
		if c.Loop {
			c.OffsetSeconds = timing.WithinLoop(c.OffsetSeconds, timing.LoopSeconds(c, 0))
		}
	}
	c.StartFrame, c.EndFrame = start, end
	switch length := end - start; {
	case length == to-from && !r.scalesAll() || length <= 0:
	case r.scalesAll():
		c.FadeFrames = r.place(c.FadeFrames)
	case from == to:
		c.Speed, c.FadeFrames = 0, 0
	default:
		c.Speed, c.FadeFrames = c.Speed*float64(to-from)/float64(length), scaled(c.FadeFrames, length, to-from)
	}
	return c
}

// keepFades gives partial fades to those clips of b, made from the pieces, that would otherwise blend differently than before.
func (r *retiming) keepFades(b *doc.Binding, pieces []clipPiece) {
	places, pieceOf := layersOf(r.old, b), map[*doc.Clip]*clipPiece{}
	for i := range pieces {
		pieceOf[&b.Clips[i]] = &pieces[i]
	}
	for i, piece := range pieces {
		c := &b.Clips[i]
		at := places[c]
		if at.layer == nil {
			continue
		}
		old := piece.origin.layer.Clips[piece.origin.index]
		touches := func(edge int) bool { return old.StartFrame <= edge && edge <= old.EndFrame }
		if !touches(r.from) && !touches(r.to) {
			continue
		}
		c.CrossFade, c.FadeIn, c.FadeOut = nil, nil, nil
		cross, in, out := at.layer.Fades(at.index)
		_, oldIn, oldOut := piece.origin.layer.Fades(piece.origin.index)
		c.FadeIn = unlessSame(partOf(oldIn, old, piece.from, piece.to), in)
		c.FadeOut = unlessSame(partOf(oldOut, old, piece.from, piece.to), out)
		if from := at.layer.FadesFrom(at.index); from != pose.None {
			c.CrossFade = unlessSame(crossFadeOf(pieceOf[at.layer.Clips[from]], &piece), cross)
		}
	}
}

// crossFadeOf returns the progress that the old cross-fade between two pieces had, over the length of the later.
func crossFadeOf(earlier, later *clipPiece) doc.Ramp {
	layer, incoming := later.origin.layer, max(earlier.origin.index, later.origin.index)
	whole, _, _ := layer.Fades(incoming)
	part := partOf(whole, layer.Clips[incoming], max(earlier.from, later.from), min(earlier.to, later.to))
	if incoming != later.origin.index { // pieces that start together may sort the other way round
		part = doc.Ramp{From: 1 - part.From, To: 1 - part.To}
	}
	overlap := min(earlier.EndFrame, later.EndFrame) - later.StartFrame
	return doc.Ramp{From: part.From, To: part.At(float64(later.EndFrame-later.StartFrame) / float64(overlap))}
}

// partOf returns what a ramp over the length of c does on frames from..to.
func partOf(whole doc.Ramp, c *doc.Clip, from, to int) doc.Ramp {
	at := func(frame int) float64 {
		return whole.At(float64(frame-c.StartFrame) / float64(c.EndFrame-c.StartFrame))
	}
	return doc.Ramp{From: at(from), To: at(to)}
}

// unlessSame returns the wanted ramp, or nil if the usual one gives the same weights.
func unlessSame(wanted, usual doc.Ramp) *doc.Ramp {
	const rounding = 1e-9
	complete := func(r doc.Ramp) bool { return min(r.From, r.To) > 1-rounding }
	switch {
	case complete(wanted) && complete(usual), math.Abs(wanted.From-usual.From)+math.Abs(wanted.To-usual.To) < rounding:
		return nil
	case complete(wanted):
		return &doc.Ramp{From: 1, To: 1}
	}
	return &wanted
}

// withWholeFades returns clips in which clip i has replaced old, without the partial fades that no longer fit together.
func withWholeFades(clips []doc.Clip, i int, old doc.Clip) []doc.Clip {
	c := &clips[i]
	if c.FadeFrames != old.FadeFrames || c.Layer != old.Layer {
		c.FadeIn, c.FadeOut = nil, nil
	}
	if c.StartFrame == old.StartFrame && c.EndFrame == old.EndFrame && c.Layer == old.Layer {
		return clips
	}
	c.CrossFade = nil
	for n, other := range clips {
		if other.Layer == old.Layer && other.StartFrame >= old.StartFrame && other.StartFrame < old.EndFrame {
			clips[n].CrossFade = nil
		}
	}
	return clips
}

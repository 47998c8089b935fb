package arrange

import (
	"cmp"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/timing"
)

// AddClip gives a binding a clip that fades in from what plays before it and out into what follows, and returns its id.
func AddClip(d *doc.Document, binding int, c doc.Clip, cycle CycleSeconds) (*doc.Document, string, error) {
	f, own := fader{d.Rate, binding, cycle}, d.Bindings[binding].Clips
	frames, _ := f.after(own, c, FadeFrames(d.Rate))
	kept, added := f.place(own, []doc.Clip{shifted(c, frames)})
	for i, c := range kept {
		if c.EndFrame != own[i].EndFrame {
			var err error
			if d, err = edit.SetClip(d, binding, c); err != nil {
				return nil, "", err
			}
		}
	}
	return edit.AddClip(d, binding, added[0])
}

func shifted(c doc.Clip, frames int) doc.Clip {
	c.StartFrame, c.EndFrame = c.StartFrame+frames, c.EndFrame+frames
	return c
}

// place makes room for clips among a binding's own, of which it may shorten one on each layer. Those that find no room play
// over the others, on a higher layer. No start changes.
func (f fader) place(own, clips []doc.Clip) (kept, added []doc.Clip) {
	runs := map[int][]doc.Clip{}
	for _, c := range clips {
		runs[c.Layer] = append(runs[c.Layer], c)
	}
	kept = slices.Clone(own)
	lowest := 0
	for _, layer := range slices.Sorted(maps.Keys(runs)) {
		run := timing.LayerClips(runs[layer], layer)
		if layer < lowest || !f.join(kept, run) {
			layer = max(lowest, layerOver(kept, run[0].StartFrame, run[lastToEnd(run)].EndFrame))
			for i := range run {
				run[i] = timing.OnLayer(run[i], f.rate, layer)
			}
		}
		added, lowest = append(added, run...), layer+1
	}
	return kept, added
}

func lastToEnd(run []doc.Clip) (last int) {
	for i, c := range run {
		if c.EndFrame > run[last].EndFrame {
			last = i
		}
	}
	return last
}

// join fits a run of clips into its layer, and reports whether it could. It writes to both lists only if so.
func (f fader) join(own, run []doc.Clip) bool {
	first, last := run[0], &run[lastToEnd(run)]
	before := -1
	for i, other := range own {
		switch {
		case other.Layer != first.Layer || other.EndFrame <= first.StartFrame || other.StartFrame >= last.EndFrame:
		case other.Layer > 0 && other.MaskNode != first.MaskNode:
			return false
		case other.StartFrame < first.StartFrame && other.EndFrame <= last.EndFrame && before < 0:
			before = i
		case other.StartFrame <= last.StartFrame || other.EndFrame <= last.EndFrame || !f.accepts(*last, other):
			return false
		}
	}
	if before >= 0 && !f.accepts(own[before], first) {
		c := &own[before]
		c.EndFrame = min(c.EndFrame, first.StartFrame+min(FadeFrames(f.rate), first.StartFrame-c.StartFrame, length(first)/2))
	}
	if frames, found := f.before(own, *last, FadeFrames(f.rate)); found {
		last.EndFrame += max(frames, 0)
	}
	return true
}

// layerOver returns the lowest layer above all that play on some frames.
func layerOver(clips []doc.Clip, start, end int) (layer int) {
	for _, c := range clips {
		if c.StartFrame < end && start < c.EndFrame {
			layer = max(layer, c.Layer+1)
		}
	}
	return layer
}

// Next returns the layer for a clip that is added with the playhead on a frame, and where that layer's last clip ends. The clip
// follows that one if the playhead is still at the start of a clip, as it is after adding one. Selected may be nil.
func Next(d *doc.Document, binding int, selected *doc.Clip, frame int) (layer, lastEnd int, follows bool) {
	clips, fade := d.Bindings[binding].Clips, FadeFrames(d.Rate)
	atStart := func(c doc.Clip) bool { return c.StartFrame <= frame && frame <= min(c.StartFrame+fade, c.EndFrame-1) }
	// A clip that merely plays over another does not draw later ones to its layer.
	if selected != nil && (selected.MaskNode != "" || atStart(*selected)) {
		layer = selected.Layer
	}
	if own := timing.LayerClips(clips, layer); len(own) > 0 {
		lastEnd = slices.MaxFunc(own, func(a, b doc.Clip) int { return cmp.Compare(a.EndFrame, b.EndFrame) }).EndFrame
		follows = slices.ContainsFunc(own, atStart)
	}
	return layer, lastEnd, follows
}

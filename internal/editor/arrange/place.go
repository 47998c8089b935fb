package arrange

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/timing"
)

// AddClip gives a binding a clip that fades in from what plays before it and out into what follows, and returns its id.
func AddClip(d *doc.Document, binding int, c doc.Clip, cycle CycleSeconds) (_ *doc.Document, id string, _ error) {
	d, added, err := AddClips(d, map[int][]doc.Clip{binding: {c}}, false, cycle)
	for ref := range added {
		id = ref.ID
	}
	return d, id, err
}

// AddClips is AddClip for the clips of several bindings, which keep their distances. To make a cross-fade they all start
// earlier, or if they must be exact, the clip before them ends later.
func AddClips(d *doc.Document, clips map[int][]doc.Clip, exact bool, cycle CycleSeconds) (*doc.Document, edit.ClipSet, error) {
	frames := 0
	if !exact {
		frames = lead(d, clips, cycle)
	}
	made := edit.ClipSet{}
	for _, binding := range slices.Sorted(maps.Keys(clips)) {
		b, arriving := d.Bindings[binding], slices.Clone(clips[binding])
		for i, c := range arriving {
			arriving[i] = shifted(c, frames)
		}
		kept, added := fader{d.Rate, binding, cycle}.place(b.Clips, arriving)
		var ids []string
		var err error
		for i := 0; i < len(kept) && err == nil; i++ {
			if kept[i].EndFrame != b.Clips[i].EndFrame {
				d, err = edit.SetClip(d, binding, kept[i])
			}
		}
		if err == nil {
			d, ids, err = edit.AddClips(d, binding, added)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", kinds.BindingName(b.ID), err)
		}
		for _, id := range ids {
			made[edit.ClipRef{BindingID: b.ID, ID: id}] = true
		}
	}
	return d, made, nil
}

// lead returns the frames to add to all the clips, so that those which start first cross-fade from the ones before.
func lead(d *doc.Document, clips map[int][]doc.Clip, cycle CycleSeconds) (frames int) {
	first := math.MaxInt
	for _, own := range clips {
		for _, c := range own {
			first = min(first, c.StartFrame)
		}
	}
	for binding, own := range clips {
		for _, c := range own {
			if c.StartFrame == first {
				needed, _ := fader{d.Rate, binding, cycle}.after(d.Bindings[binding].Clips, c, FadeFrames(d.Rate))
				frames = min(frames, needed)
			}
		}
	}
	return frames
}

func shifted(c doc.Clip, frames int) doc.Clip {
	c.StartFrame, c.EndFrame = c.StartFrame+frames, c.EndFrame+frames
	return c
}

// place makes room for clips among a binding's own, of which it may give one on each layer another end. Those that find no room play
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
	} else if frames, earlier := f.after(own, first, FadeFrames(f.rate)); frames < 0 {
		own[earlier].EndFrame -= frames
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

// Next returns the layer for a clip that is added with the playhead on a frame, and where that layer's last clip ends. The clip follows
// that one if the playhead is still at the start of a clip, as it is after adding some. Selected may be nil.
func Next(d *doc.Document, binding int, selected *doc.Clip, frame int) (layer, lastEnd int, follows bool) {
	clips, fade := d.Bindings[binding].Clips, FadeFrames(d.Rate)
	atStart := func(c doc.Clip) bool { return c.StartFrame <= frame && frame <= min(c.StartFrame+fade, c.EndFrame-1) }
	// A clip that merely plays over another does not draw later ones to its layer.
	if selected != nil && (selected.MaskNode != "" || atStart(*selected)) {
		layer = selected.Layer
	}
	if own := timing.LayerClips(clips, layer); len(own) > 0 {
		last := own[lastToEnd(own)]
		// A playhead that just happens to be near the start of a clip in the middle means that place.
		adding := selected != nil && selected.ID == last.ID
		lastEnd, follows = last.EndFrame, atStart(own[0]) || atStart(last) || adding && slices.ContainsFunc(own, atStart)
	}
	return layer, lastEnd, follows
}

package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
)

// ClipRef names a clip. Clip ids are unique only within their binding.
type ClipRef struct{ BindingID, ID string }

// ClipSet is a set of clips.
type ClipSet map[ClipRef]bool

// Of returns copies of a binding's clips that are in the set, and of the others.
func (s ClipSet) Of(b *doc.Binding) (in, others []doc.Clip) {
	for _, c := range b.Clips {
		if s[ClipRef{b.ID, c.ID}] {
			in = append(in, c)
		} else {
			others = append(others, c)
		}
	}
	return in, others
}

// AddClips gives a binding clips, and returns the ids that it made for them. The sequence grows to hold them.
func AddClips(d *doc.Document, binding int, clips []doc.Clip) (_ *doc.Document, ids []string, err error) {
	own := d.Bindings[binding].Clips
	all, taken, end := plus(own, clips...), naming.IDSet{}, d.Duration
	for _, c := range own {
		taken.Add(c.ID)
	}
	for i := len(own); i < len(all); i++ {
		c := &all[i]
		c.ID = taken.Take(cmp.Or(naming.IDPart(c.Animation), "Clip"))
		c.CrossFade, c.FadeIn, c.FadeOut = nil, nil, nil // a copy is apart from the pieces that its fades went with
		if err := checkClip(*c); err != nil {
			return nil, nil, err
		}
		ids, end = append(ids, c.ID), max(end, c.EndFrame)
	}
	if err := checkRoom(all, func(i int) bool { return i >= len(own) }); err != nil {
		return nil, nil, err
	}
	out := withClips(d, binding, all)
	out.Duration = end
	return out, ids, nil
}

// changeClips gives each binding that has clips of a set those that change returns.
func changeClips(d *doc.Document, clips ClipSet, change func(b *doc.Binding) ([]doc.Clip, error)) (*doc.Document, error) {
	if len(clips) == 0 {
		return d, nil
	}
	out := d.Clone()
	out.Bindings = slices.Clone(d.Bindings)
	for i := range out.Bindings {
		b := &out.Bindings[i]
		if !slices.ContainsFunc(b.Clips, func(c doc.Clip) bool { return clips[ClipRef{b.ID, c.ID}] }) {
			continue
		}
		changed, err := change(b)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", kinds.BindingName(b.ID), err)
		}
		b.Clips = changed
	}
	return out, nil
}

// moveClips shifts clips. The sequence grows to hold them.
func moveClips(d *doc.Document, clips ClipSet, frames int) (*doc.Document, error) {
	end := d.Duration
	out, err := changeClips(d, clips, func(b *doc.Binding) ([]doc.Clip, error) {
		moved := slices.Clone(b.Clips)
		moves := func(i int) bool { return clips[ClipRef{b.ID, b.Clips[i].ID}] }
		for i, c := range b.Clips {
			for n := 0; c.CrossFade != nil && n < len(b.Clips); n++ {
				from := b.Clips[n]
				if from.Layer == c.Layer && from.StartFrame <= c.StartFrame && c.StartFrame < from.EndFrame && moves(n) != moves(i) {
					moved[i].CrossFade = nil // it was a part of the fade that the two had
				}
			}
			if !moves(i) {
				continue
			}
			moved[i].StartFrame, moved[i].EndFrame = c.StartFrame+frames, c.EndFrame+frames
			if err := cmp.Or(checkFrame(moved[i].StartFrame), checkFrame(moved[i].EndFrame)); err != nil {
				return nil, err
			}
			if frames > 0 {
				end = max(end, moved[i].EndFrame)
			}
		}
		if checkRoom(b.Clips, moves) == nil { // else the fault came from its file
			return moved, checkRoom(moved, moves)
		}
		return moved, nil
	})
	if err == nil && out != d {
		out.Duration = end
	}
	return out, err
}

// checkRoom refuses a changed clip that would play while two others of its layer do.
func checkRoom(clips []doc.Clip, changed func(i int) bool) error {
	order := make([]int, len(clips))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(clips[a].Layer, clips[b].Layer), cmp.Compare(clips[a].StartFrame, clips[b].StartFrame))
	})
	var playing []int
	for _, i := range order {
		c := clips[i]
		playing = slices.DeleteFunc(append(playing, i), func(n int) bool {
			return clips[n].Layer != c.Layer || clips[n].EndFrame <= c.StartFrame
		})
		if at := slices.IndexFunc(playing, changed); len(playing) > 2 && at >= 0 {
			others := withoutItem(playing, at)
			return fmt.Errorf("only two clips of a layer can play at once, and %s and %s both play on frame %d; use another layer",
				clips[others[0]].Animation, clips[others[1]].Animation, c.StartFrame)
		}
	}
	return nil
}

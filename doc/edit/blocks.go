package edit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
)

// Blocks is clips and lines that are edited as one, with any keys that go along.
type Blocks struct {
	Clips ClipSet
	Lines []Line
	// Keys holds none of the lines' own, and none of their lip sync.
	Keys Selection
}

// BlocksOf returns those of some clips that exist, and the lines that some keys start.
func BlocksOf(d *doc.Document, clips ClipSet, keys Selection) Blocks {
	b := Blocks{Clips: ClipSet{}, Lines: LinesAmong(d, keys.Keys())}
	for i := 0; i < len(d.Bindings) && len(clips) > 0; i++ {
		for _, c := range d.Bindings[i].Clips {
			if ref := (ClipRef{d.Bindings[i].ID, c.ID}); clips[ref] {
				b.Clips[ref] = true
			}
		}
	}
	b.Keys = keys.Without(KeysOfLines(b.Lines).Union(mouthKeys(d, b.Lines)))
	return b
}

// LinesAmong returns the lines whose subtitle or sound is among some keys.
func LinesAmong(d *doc.Document, keys doc.KeySet) (lines []Line) {
	spoken := map[string][]int{}
	for i, t := range d.Tracks {
		if t.ValueType().ChannelCount() == 0 && (kinds.Of(t) == kinds.Subtitle || kinds.Of(t) == kinds.Sound) {
			spoken[t.BindingID] = append(spoken[t.BindingID], i)
		}
	}
	seen := map[doc.KeyRef]bool{}
	for _, speaker := range slices.Sorted(maps.Keys(spoken)) {
		for _, i := range spoken[speaker] {
			t := d.Tracks[i]
			for at, k := range t.Keys.Among(keys[t.ID]) {
				l, ok := LineAt(d, t, at, spoken[speaker])
				if ok && !seen[l.TextKey] && k.Value.Text() != "" {
					lines, seen[l.TextKey] = append(lines, l), true
				}
			}
		}
	}
	return lines
}

// KeysOfLines returns the keys of the lines' subtitles and sounds.
func KeysOfLines(lines []Line) doc.KeySet {
	keys := doc.KeySet{}
	for _, l := range lines {
		for _, ref := range [...]doc.KeyRef{l.TextKey, l.ClearingKey, l.SoundKey} {
			if ref != (doc.KeyRef{}) {
				keys.Add(ref)
			}
		}
	}
	return keys
}

// AllKeys returns the keys that move with the blocks: the lines' own, their lip sync, and the others.
func (b Blocks) AllKeys(d *doc.Document) Selection {
	return b.Keys.With(KeysOfLines(b.Lines).Union(mouthKeys(d, b.Lines)))
}

// Span returns the frames on which the first of the blocks starts and the last ends.
func (b Blocks) Span(d *doc.Document) (first, last int) {
	first, last, hasKeys := query.Span(d, b.Keys.Keys())
	if !hasKeys {
		first, last = math.MaxInt, math.MinInt
	}
	for _, l := range b.Lines {
		first, last = min(first, l.Start), max(last, l.End)
	}
	for i := range d.Bindings {
		clips, _ := b.Clips.Of(&d.Bindings[i])
		for _, c := range clips {
			first, last = min(first, c.StartFrame), max(last, c.EndFrame)
		}
	}
	return first, last
}

// Owners returns the positions of the bindings that the blocks belong to.
func (b Blocks) Owners(d *doc.Document) (owners []int) {
	ids, keys := map[string]bool{}, b.Keys.Keys()
	for ref := range b.Clips {
		ids[ref.BindingID] = true
	}
	for _, l := range b.Lines {
		ids[l.BindingID] = true
	}
	for _, t := range d.Tracks {
		ids[t.BindingID] = ids[t.BindingID] || keys[t.ID] != nil
	}
	for i := range d.Bindings {
		if ids[d.Bindings[i].ID] {
			owners = append(owners, i)
		}
	}
	return owners
}

// MoveBlocks shifts clips, lines with their lip sync, and keys. The cross-fades between the clips stay as they are.
func MoveBlocks(d *doc.Document, b Blocks, frames int, policy OnCollision) (*doc.Document, error) {
	if frames == 0 {
		return d, nil
	}
	out, err := moveClips(d, b.Clips, frames)
	if err != nil {
		return nil, err
	}
	// The lines are out of the way while the keys move, so that none meets a line that is about to leave.
	if out, err = withoutLines(out, b.Lines); err != nil {
		return nil, err
	}
	out, _, err = OnChannels(out, b.Keys.With(mouthKeys(d, b.Lines)), func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
		return MoveKeys(d, keys, Offset{Frames: frames}, policy)
	})
	if err != nil {
		return nil, err
	}
	placed := withOwnKeys(d, b.Lines)
	for i := range placed {
		placed[i].Start, placed[i].End = placed[i].Start+frames, placed[i].End+frames
	}
	out, _, err = putLines(d, out, placed)
	return out, err
}

// DeleteBlocks removes the clips, and the lines with their lip sync. It leaves the other keys.
func DeleteBlocks(d *doc.Document, b Blocks) (*doc.Document, error) {
	d, err := changeClips(d, b.Clips, func(binding *doc.Binding) ([]doc.Clip, error) {
		_, others := b.Clips.Of(binding)
		return others, nil
	})
	if err != nil || len(b.Lines) == 0 {
		return d, err
	}
	syncs := make([]LipSync, len(b.Lines))
	for i, l := range b.Lines {
		syncs[i].Line = l
	}
	if d, err = SetLipSync(d, syncs...); err != nil {
		return nil, err
	}
	if d, err = withoutLines(d, b.Lines); err != nil {
		return nil, err
	}
	return DeleteEmptyTracks(d, KeysOfLines(b.Lines))
}

// RoomAfter returns how many frames after the blocks a copy of them first finds its layers and its speakers free.
func RoomAfter(d *doc.Document, b Blocks) int {
	type span struct{ start, end int }
	type row struct {
		bindingID string
		layer     int // or -1 for the lines
	}
	runs, taken := map[row]span{}, map[row][]span{}
	add := func(r row, start, end int, copied bool) {
		taken[r] = append(taken[r], span{start, end})
		if run, known := runs[r]; copied && known {
			runs[r] = span{min(run.start, start), max(run.end, end)}
		} else if copied {
			runs[r] = span{start, end}
		}
	}
	for _, binding := range d.Bindings {
		for _, c := range binding.Clips {
			add(row{binding.ID, c.Layer}, c.StartFrame, c.EndFrame, b.Clips[ClipRef{binding.ID, c.ID}])
		}
	}
	for _, l := range b.Lines {
		add(row{l.BindingID, -1}, l.Start, l.End, true)
	}
	for _, t := range d.Tracks {
		if r := (row{t.BindingID, -1}); taken[r] != nil && kinds.Of(t) == kinds.Subtitle {
			for i, k := range t.Keys.All() {
				if k.Value.Text() != "" { // a line that nothing ends gives way after its first frame
					add(r, k.Frame, max(t.Keys.At(min(i+1, t.Keys.Len()-1)).Frame, k.Frame+1), false)
				}
			}
		}
	}
	var ruledOut []span // of shifts
	for r, run := range runs {
		for _, other := range taken[r] {
			ruledOut = append(ruledOut, span{other.start - run.end, other.end - run.start})
		}
	}
	slices.SortFunc(ruledOut, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	first, last := b.Span(d)
	frames := last - first
	if from, to, hasKeys := query.Span(d, b.Keys.Keys()); hasKeys {
		frames = max(frames, to-from+1)
	}
	for _, shifts := range ruledOut {
		if shifts.start < frames {
			frames = max(frames, shifts.end)
		}
	}
	return frames
}

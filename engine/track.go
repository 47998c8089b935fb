package engine

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"cueline/doc"
)

// Track is a track compiled for sampling: flat arrays, with specs resolved once.
// It is safe for concurrent use; each goroutine takes a Sampler of its own.
type Track struct {
	source    *doc.Track
	valueType doc.ValueType
	// pages is never empty, and starts holds the position of each one's first key.
	pages       []*page
	starts      []int
	first, last float64

	before, after           doc.Extrapolation
	slopeBefore, slopeAfter doc.Channels

	framesOnce sync.Once
	frames     []float64
}

// Compile returns the compiled form of t. Keys out of order are played in frame order.
func (r *Resolver) Compile(t *doc.Track) *Track {
	width, inOrder := survey(t.Keys, 0, t.Keys.Len())
	if !inOrder {
		keys := t.Keys.Slice()
		slices.SortStableFunc(keys, func(a, b doc.Keyframe) int { return cmp.Compare(a.Frame, b.Frame) })
		t = t.WithKeys(doc.NewKeys(keys...))
	}
	c := &Track{source: t}
	c.addPages(r, 0, t.Keys.Len(), width)
	return c.finished()
}

// survey returns the most numbers that any of keys first..end-1 holds, and whether they are in order.
func survey(keys doc.Keys, first, end int) (width int, inOrder bool) {
	inOrder, frame := true, 0
	for i, k := range keys.From(first) {
		if i == end {
			break
		}
		width, inOrder, frame = max(width, k.Value.Type().ChannelCount()), inOrder && (i == first || k.Frame >= frame), k.Frame
	}
	return width, inOrder
}

// recompile is Compile for an edit of a track that was compiled earlier. It keeps the pages before and after what changed.
func (r *Resolver) recompile(t *doc.Track, earlier *known) *Track {
	const reach = 2 // a segment's shape depends on a further key to each side
	old := earlier.compiled
	if (t.Cycles() || old.source.Cycles()) && !sameEndTangents(t, old.source) {
		return r.Compile(t) // a cycle's end tangents depend on keys at its other end
	}
	leading, trailing := earlier.common(t.Keys, old.source.Keys)
	head := max(sort.SearchInts(old.starts, leading-reach+1)-1, 0)
	tail := max(sort.SearchInts(old.starts, old.Len()-trailing+reach-1), head+1)
	first, end, shift := old.starts[head], t.Keys.Len(), t.Keys.Len()-old.Len()
	if tail < len(old.pages) {
		end = old.starts[tail] + shift + 1
	}
	width, inOrder := survey(t.Keys, first, end)
	if !inOrder || width >= old.pages[0].stride || end-first < 2 {
		return r.Compile(t)
	}
	c := &Track{source: t, pages: slices.Clone(old.pages[:head]), starts: slices.Clone(old.starts[:head])}
	c.addPages(r, first, end, old.pages[0].stride-1)
	for i := tail; i < len(old.pages); i++ {
		c.pages, c.starts = append(c.pages, old.pages[i]), append(c.starts, old.starts[i]+shift)
	}
	return c.finished()
}

// addPages compiles keys first..end-1 into even pages.
func (t *Track) addPages(r *Resolver, first, end, width int) {
	for pages := max((end-first-1+pageSegments-1)/pageSegments, 1); pages > 0; pages-- {
		next := first + (end-1-first)/pages
		t.pages, t.starts = append(t.pages, r.compilePage(t.source, first, next+1, width)), append(t.starts, first)
		first = next
	}
}

func (t *Track) finished() *Track {
	t.valueType, t.first, t.last = t.source.ValueType(), t.pages[0].first, t.pages[len(t.pages)-1].last
	t.prepareOutside()
	return t
}

// pageOf returns the page on which key i starts a segment, or ends the last, and its position there.
func (t *Track) pageOf(i int) (*page, int) {
	p := 0
	if len(t.pages) > 1 {
		p = sort.SearchInts(t.starts, i+1) - 1
	}
	return t.pages[p], i - t.starts[p]
}

// pageAt returns the last page that starts on or before a frame, or else the first.
func (t *Track) pageAt(frame float64) int {
	return sort.Search(len(t.pages)-1, func(p int) bool { return !(t.pages[p+1].first <= frame) })
}

// Recompiled returns the frames outside which t, from its first key up to its last, is known to sample as old does.
// That is narrow where Program.Update has followed an edit of a few keys of a long track. Old may be nil.
func (t *Track) Recompiled(old *Track) Extent {
	frames := Extent{math.Inf(-1), math.Inf(1)}
	if old == nil {
		return frames
	}
	most := min(len(t.pages), len(old.pages))
	for i := 0; i < most && t.pages[i] == old.pages[i]; i++ {
		frames.Min = t.pages[i].last
	}
	for i := 1; i <= most && t.pages[len(t.pages)-i] == old.pages[len(old.pages)-i]; i++ {
		frames.Max = t.pages[len(t.pages)-i].first
	}
	return frames
}

// Source returns the track that was compiled, with its keys in frame order.
func (t *Track) Source() *doc.Track { return t.source }

// ValueType returns the type of the first typed key.
func (t *Track) ValueType() doc.ValueType { return t.valueType }

// Len returns the number of keys.
func (t *Track) Len() int { return t.source.Keys.Len() }

// KeyFrame returns the frame of key i.
func (t *Track) KeyFrame(i int) float64 {
	p, i := t.pageOf(i)
	return p.frames[i]
}

// KeyNumber returns channel c of key i.
func (t *Track) KeyNumber(i, c int) float64 {
	p, i := t.pageOf(i)
	return p.number(i, c)
}

// Search returns the position of the first key on or after a frame, or Len.
func (t *Track) Search(frame float64) int {
	p := sort.Search(len(t.pages)-1, func(p int) bool { return t.pages[p].last >= frame })
	return t.starts[p] + sort.SearchFloat64s(t.pages[p].frames, frame)
}

// lastKeyBy returns the last key on or before frame, or -1.
func (t *Track) lastKeyBy(frame float64) int {
	p := t.pageAt(frame)
	return t.starts[p] + t.pages[p].lastKeyBy(frame)
}

// Frames returns the keys' frames in rising order. The list is shared, and must not be changed.
// On a long track that has just been edited it costs by the keys, as KeyFrame and Search do not.
func (t *Track) Frames() []float64 {
	t.framesOnce.Do(func() {
		t.frames = t.pages[0].frames
		if len(t.pages) > 1 {
			t.frames = make([]float64, t.Len())
			for i, p := range t.pages {
				copy(t.frames[t.starts[i]:], p.frames)
			}
		}
	})
	return t.frames
}

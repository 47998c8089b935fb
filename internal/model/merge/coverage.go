package merge

import (
	"cmp"
	"slices"
	"sort"

	"cueline/doc"
)

// coverage is the frames of the scene that the edit shows, as rising ranges that do not touch.
type coverage []shownRange

type shownRange struct {
	start, end int
	before     int // the frames in earlier ranges
}

func coverageOf(d *doc.Document) (c coverage) {
	if !d.HasEdit() {
		return coverage{{end: d.Duration}}
	}
	for _, s := range slices.SortedFunc(slices.Values(d.Shots), func(a, b doc.Shot) int { return cmp.Compare(a.InFrame, b.InFrame) }) {
		if s.Disabled {
			continue
		}
		end := max(s.OutFrame, s.InFrame+1) // a freeze shows its frame
		if last := len(c) - 1; last >= 0 && s.InFrame <= c[last].end {
			c[last].end = max(c[last].end, end)
		} else {
			c = append(c, shownRange{s.InFrame, end, c.before(s.InFrame)})
		}
	}
	return c
}

// before counts the frames shown before one.
func (c coverage) before(frame int) int {
	i := sort.Search(len(c), func(i int) bool { return c[i].start >= frame }) - 1
	if i < 0 {
		return 0
	}
	return c[i].before + min(frame, c[i].end) - c[i].start
}

func (c coverage) within(start, end int) int { return c.before(end) - c.before(start) }

package merge

import (
	"cmp"
	"slices"

	"cueline/internal/model/fields"
)

// row is one item of a list as each version has it; nil where a version does not.
type row[T any] struct {
	base, ours, theirs *T
	// merged is nil for an item that is deleted.
	merged *T
	// rival is the item with theirs winning each conflict; nil if there is none.
	rival *T
}

// latest returns the item as a side has it.
func (r *row[T]) latest() *T { return cmp.Or(r.ours, r.theirs) }

// side is one side's version of a list, set against the base.
type side[T any] struct {
	items       []*T
	from        []int // the position of each item in the base
	counterpart []int // and on the other side
	moved       []bool
	// anchored marks the items that keep their order on both sides.
	anchored []bool
}

func newSide[T any](base fields.Matcher[T], items []*T) *side[T] {
	from := base.Match(items)
	return &side[T]{
		items: items, from: from, moved: fields.Moved(from),
		counterpart: slices.Repeat([]int{fields.Absent}, len(items)), anchored: make([]bool, len(items)),
	}
}

// align returns a row for each item that either side has, in an order that
// keeps the moves of both. Where those clash ours wins, and orderClash is set.
func align[T any](kind *fields.Kind[T], base, ourItems, theirItems []*T) (rows []row[T], orderClash bool) {
	matcher := kind.Matcher(base)
	ours, theirs := newSide(matcher, ourItems), newSide(matcher, theirItems)
	findCounterparts(kind, len(base), ours, theirs)
	orderClash = findAnchors(ours, theirs)

	rows = make([]row[T], 0, max(len(ourItems), len(theirItems)))
	add := func(from, i, j int) {
		rows = append(rows, row[T]{base: at(base, from), ours: at(ourItems, i), theirs: at(theirItems, j)})
	}
	placedByTheirs := func(j int) bool {
		return theirs.counterpart[j] == fields.Absent || theirs.moved[j] && !ours.moved[theirs.counterpart[j]]
	}
	for i, j := 0, 0; ; i, j = i+1, j+1 {
		start := len(rows)
		for ; i < len(ourItems) && !ours.anchored[i]; i++ {
			if counterpart := ours.counterpart[i]; counterpart == fields.Absent || !placedByTheirs(counterpart) {
				add(ours.from[i], i, counterpart)
			}
		}
		split := len(rows)
		for ; j < len(theirItems) && !theirs.anchored[j]; j++ {
			if placedByTheirs(j) {
				add(theirs.from[j], theirs.counterpart[j], j)
			}
		}
		orderRuns(kind, rows[start:], split-start)
		if i == len(ourItems) {
			return rows, orderClash
		}
		add(ours.from[i], i, j)
	}
}

func at[T any](items []*T, i int) *T {
	if i == fields.Absent {
		return nil
	}
	return items[i]
}

// orderRuns orders by id what the two sides put in one gap, so that the result
// does not depend on which side is ours.
func orderRuns[T any](kind *fields.Kind[T], gap []row[T], split int) {
	if split > 0 && split < len(gap) && kind.ID(gap[split].latest()) < kind.ID(gap[0].latest()) {
		slices.Reverse(gap[:split])
		slices.Reverse(gap[split:])
		slices.Reverse(gap)
	}
}

// findCounterparts pairs the two sides' items: through the base, or else by a new id.
func findCounterparts[T any](kind *fields.Kind[T], baseLen int, ours, theirs *side[T]) {
	ourPosition := slices.Repeat([]int{fields.Absent}, baseLen)
	var ourNew, theirNew []*T
	var ourNewAt, theirNewAt []int
	for i, from := range ours.from {
		if from == fields.Absent {
			ourNew, ourNewAt = append(ourNew, ours.items[i]), append(ourNewAt, i)
		} else {
			ourPosition[from] = i
		}
	}
	for j, from := range theirs.from {
		if from == fields.Absent {
			theirNew, theirNewAt = append(theirNew, theirs.items[j]), append(theirNewAt, j)
		} else if i := ourPosition[from]; i != fields.Absent {
			ours.counterpart[i], theirs.counterpart[j] = j, i
		}
	}
	for n, m := range kind.Match(ourNew, theirNew) {
		// To both have no id is not to be the same thing.
		if m != fields.Absent && (kind.ID(theirNew[n]) != "" || kind.Equal(ourNew[m], theirNew[n])) {
			i, j := ourNewAt[m], theirNewAt[n]
			ours.counterpart[i], theirs.counterpart[j] = j, i
		}
	}
}

// findAnchors reports whether the sides disagree on the order of items that
// neither moved alone.
func findAnchors[T any](ours, theirs *side[T]) (clash bool) {
	candidates := slices.Clone(ours.counterpart)
	for i, j := range candidates {
		if j != fields.Absent && ours.moved[i] != theirs.moved[j] {
			candidates[i] = fields.Absent
		}
	}
	for i, outOfOrder := range fields.Moved(candidates) {
		if j := candidates[i]; outOfOrder {
			clash = true
		} else if j != fields.Absent {
			ours.anchored[i], theirs.anchored[j] = true, true
		}
	}
	return clash
}

// staysInFrameOrder merges, as one more field, whether the list is in frame order.
func staysInFrameOrder[T any](kind *fields.Kind[T], base, ours, theirs []*T) bool {
	our, their := kind.InFrameOrder(ours), kind.InFrameOrder(theirs)
	return our && their || our != their && !kind.InFrameOrder(base)
}

func sortByFrame[T any](kind *fields.Kind[T], items []*T) {
	if !kind.InFrameOrder(items) {
		slices.SortStableFunc(items, func(a, b *T) int { return cmp.Compare(kind.Frame(a), kind.Frame(b)) })
	}
}

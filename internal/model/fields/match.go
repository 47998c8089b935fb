package fields

import (
	"hash/maphash"
	"maps"
	"slices"
	"sort"
	"sync"
)

// Absent represents the position of an item that a list does not have.
const Absent = -1

// positionMaps spares a map for each track of a large sequence.
var positionMaps = sync.Pool{New: func() any { return map[string]int{} }}

func borrowPositions() map[string]int {
	positions, _ := positionMaps.Get().(map[string]int)
	return positions
}

func returnPositions(positions map[string]int) {
	clear(positions)
	positionMaps.Put(positions)
}

// Match returns, for each item of after, the position of the same item in
// before, or Absent. No position is given twice.
//
// Items are the same when their ids are. Where a broken document repeats an id,
// or leaves it empty, the items that share it are told apart by their content.
func (k *Kind[T]) Match(before, after []*T) []int { return k.Matcher(before).Match(after) }

// Matcher is a list whose repeated ids are known, so that several others can be matched against it.
type Matcher[T any] struct {
	kind     *Kind[T]
	items    []*T
	repeated map[string]bool
}

// Matcher prepares a list for matching.
func (k *Kind[T]) Matcher(items []*T) Matcher[T] { return Matcher[T]{k, items, k.repeatedIDs(items)} }

// Match is Kind.Match with the prepared list as before.
func (m Matcher[T]) Match(after []*T) []int {
	k, before := m.kind, m.items
	positions := borrowPositions()
	defer returnPositions(positions)
	unclear := map[string]bool{"": true}
	maps.Copy(unclear, m.repeated)
	// Most items follow the one that they followed before, and need no map.
	next, mapped := 0, false
	find := func(id string) (i int, found bool) {
		const lookAhead = 4
		for i = next; i < min(next+lookAhead, len(before)); i++ {
			if k.ID(before[i]) == id {
				return i, true
			}
		}
		for n := 0; n < len(before) && !mapped; n++ {
			positions[k.ID(before[n])] = n
		}
		mapped = true
		i, found = positions[id]
		return i, found
	}
	from, taken, broken := make([]int, len(after)), make([]bool, len(before)), false
	for j, item := range after {
		id := k.ID(item)
		i, found := find(id)
		if !found {
			from[j] = Absent
			continue
		}
		if taken[i] {
			unclear[id] = true
		}
		next = i + 1
		from[j], taken[i], broken = i, true, broken || id == "" || len(unclear) > 1
	}
	if broken {
		k.matchByContent(before, after, unclear, from)
	}
	return from
}

var idSeed = maphash.MakeSeed()

// repeatedIDs returns the ids that several items have. A map of a million ids would not fit the
// processor's cache, so only the items whose hashes meet in a table of bits are put in a map.
func (k *Kind[T]) repeatedIDs(items []*T) map[string]bool {
	positions := borrowPositions()
	defer returnPositions(positions)
	const bitsAnItem = 16
	words := len(items)*bitsAnItem/64 + 1
	table, places := make([]struct{ once, twice uint64 }, words), make([]uint32, len(items))
	for i, item := range items {
		places[i] = uint32(maphash.String(idSeed, k.ID(item))) % uint32(64*words)
	}
	for _, place := range places {
		word, bit := &table[place/64], uint64(1)<<(place%64)
		word.once, word.twice = word.once|bit, word.twice|word.once&bit
	}
	repeated := map[string]bool{}
	for i, place := range places {
		if table[place/64].twice>>(place%64)&1 == 1 {
			id, known := k.ID(items[i]), len(positions)
			positions[id] = i
			if len(positions) == known {
				repeated[id] = true
			}
		}
	}
	return repeated
}

// likeness is what two items must share to be paired in one round of matching.
type likeness struct{ id, content string }

// matchByContent redoes the entries of from for the items with unclear ids.
func (k *Kind[T]) matchByContent(before, after []*T, unclear map[string]bool, from []int) {
	loose := func(items []*T) (positions []int) {
		for i, item := range items {
			if unclear[k.ID(item)] {
				positions = append(positions, i)
			}
		}
		return positions
	}
	left, right := loose(before), loose(after)
	for _, j := range right {
		from[j] = Absent
	}
	paired := make([]bool, len(before))
	round := func(content func(*T) string, onlyEvenCounts bool) {
		group := func(items []*T, positions []int) map[likeness][]int {
			groups := map[likeness][]int{}
			for _, i := range positions {
				like := likeness{k.ID(items[i]), content(items[i])}
				groups[like] = append(groups[like], i)
			}
			return groups
		}
		candidates := group(before, left)
		for like, js := range group(after, right) {
			if is := candidates[like]; !onlyEvenCounts || len(is) == len(js) {
				for n := range min(len(is), len(js)) {
					from[js[n]], paired[is[n]] = is[n], true
				}
			}
		}
		left = slices.DeleteFunc(left, func(i int) bool { return paired[i] })
		right = slices.DeleteFunc(right, func(j int) bool { return from[j] != Absent })
	}
	if k.contents != nil {
		round(func(item *T) string { return k.Show(item).JSON + k.contents(item) }, false)
	}
	round(func(item *T) string { return k.Show(item).JSON }, false)
	if k.Frame != nil || k.Title != nil {
		round(k.Name, false)
	}
	// With uneven counts, pairing by order would guess which item was deleted.
	round(func(*T) string { return "" }, true)
}

// Moved returns, for a result of Match, which of the paired items changed place:
// as few as explain the new order.
func Moved(from []int) []bool {
	moved := make([]bool, len(from))
	if keepsOrder(from) {
		return moved
	}
	previous := make([]int, len(from))
	tails := make([]int, 0, len(from)) // tails[n] ends the lowest rising run of length n+1
	for j, i := range from {
		if i == Absent {
			continue
		}
		n := len(tails)
		if n > 0 && from[tails[n-1]] > i {
			n = sort.Search(n, func(t int) bool { return from[tails[t]] > i })
		}
		moved[j], previous[j] = true, Absent
		if n > 0 {
			previous[j] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, j)
		}
		tails[n] = j
	}
	if len(tails) > 0 {
		for j := tails[len(tails)-1]; j != Absent; j = previous[j] {
			moved[j] = false
		}
	}
	return moved
}

func keepsOrder(from []int) bool {
	last := Absent
	for _, i := range from {
		if i != Absent && i < last {
			return false
		}
		last = max(last, i)
	}
	return true
}

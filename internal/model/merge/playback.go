package merge

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// Fields that merge cleanly can still play wrongly together: one side's line ends the other's, or half of a split shot
// misses its new camera. So what the versions play is merged too, frame by frame, and the result must play just that.

// The versions of a document, as positions in a versions.
const (
	inBase = iota
	inOurs
	inTheirs
	inResult
)

type versions[T any] [4]T

var sides = [...]struct {
	name       sideName
	own, other int
}{{ourSide, inOurs, inTheirs}, {theirSide, inTheirs, inOurs}}

func (m *merger) documents() versions[*doc.Document] {
	return versions[*doc.Document]{m.base, m.ours, m.theirs, m.result}
}

// checkPlayback finds what no longer plays as a side made it. It leaves out what has a conflict already.
func (m *merger) checkPlayback() {
	contested := map[owner]bool{}
	for _, c := range m.conflicts {
		switch {
		case c.Type == TimeMoved || c.Type == FrameRateChanged:
			return // the two sides count frames differently
		case c.TrackID != "":
			contested[owner{fields.Track.Part, c.TrackID}] = true
		case c.Type != BothChanged: // which leaves a copy in the lane, if it concerns one
			contested[owner{c.Part, c.ID}] = true
		}
	}
	var all versions[*lanes]
	var shown versions[coverage]
	var order []lane
	for v, d := range m.documents() {
		all[v], shown[v] = lanesOf(d, shotsByID(m.result.Shots)), coverageOf(d)
		order = append(order, all[v].order...)
	}
	done := map[lane]bool{}
	for _, l := range order {
		if done[l] {
			continue
		}
		done[l] = true
		check := laneCheck{lane: l, report: &m.report, owner: owner{fields.Binding.Part, l.bindingID}}
		if l.kind == shotLane {
			check.owner = owner{fields.Sequence.Part, m.result.ID}
		}
		for v := range all {
			check.items[v], check.byID[v] = all[v].items[l], all[v].byID[l.family()]
		}
		if !check.isContested(contested) {
			check.run(&shown)
		}
	}
	m.checkEventOrder(contested)
	aboutShots := func(c Conflict) bool { return c.Part == fields.Sequence.Part && c.Type != BothChanged }
	if !slices.ContainsFunc(m.conflicts, aboutShots) {
		m.checkShotOrder()
		m.checkTakes()
		m.checkSpeedCurves()
	}
}

// owner is the item that a conflict is about.
type owner struct {
	part fields.Part
	id   string
}

// laneCheck compares the versions of one lane.
type laneCheck struct {
	lane
	owner  owner
	report *report
	items  versions[[]played]
	byID   versions[map[string]played]
}

func (c *laneCheck) isContested(contested map[owner]bool) bool {
	isRival := func(id string) bool { return strings.Contains(id, rivalSuffix) }
	for v, items := range c.items {
		for _, p := range items {
			if contested[owner{fields.Track.Part, p.trackID}] || v == inResult && isRival(p.id) {
				return true
			}
		}
	}
	return contested[c.owner] || isRival(c.bindingID)
}

func (c *laneCheck) run(shown *versions[coverage]) {
	same := func(a, b int) bool { return slices.Equal(c.items[a], c.items[b]) }
	if same(inBase, inOurs) && same(inBase, inTheirs) && same(inBase, inResult) {
		return
	}
	wrong := false
	for frame, now := range c.changes() {
		before := wrong
		wrong = !c.playsBoth(now)
		if wrong && !before {
			c.describe(frame, "ours plays %s, and theirs %s; merged, it plays %s",
				names(now[inOurs]), names(now[inTheirs]), names(now[inResult]))
		}
	}
	c.checkShown(shown)
}

func (c *laneCheck) describe(frame int, format string, args ...any) {
	subject := c.kind.label
	if c.bindingID != "" {
		subject = "the " + subject + " of " + doc.BindingLabel(c.bindingID)
	}
	message := subject + ": " + fmt.Sprintf(format, args...)
	if c.kind != propertyLane {
		message += fmt.Sprintf(" (frame %d)", frame)
	}
	c.report.conflicts = append(c.report.conflicts, Conflict{
		Type: PlaysDifferently, Part: c.owner.part, ID: c.owner.id, Frame: frame, Message: message,
	})
}

func names(items []played) string {
	const most = 4
	var list []string
	for _, p := range items[:min(len(items), most)] {
		list = append(list, p.name)
	}
	if len(items) > most {
		list = append(list, fmt.Sprint(len(items)-most, " more"))
	}
	return cmp.Or(strings.Join(list, " and "), "nothing")
}

// changes yields each frame on which an item starts or ends in any version, with what plays from there on.
func (c *laneCheck) changes() iter.Seq2[int, versions[[]played]] {
	starting := map[int]versions[[]played]{}
	for v, items := range c.items {
		for _, p := range items {
			if p.end <= p.start {
				continue
			}
			at := starting[p.start]
			at[v] = append(at[v], p)
			starting[p.start] = at
			if _, known := starting[p.end]; !known {
				starting[p.end] = versions[[]played]{}
			}
		}
	}
	return func(yield func(int, versions[[]played]) bool) {
		var now versions[[]played]
		for _, frame := range slices.Sorted(maps.Keys(starting)) {
			for v := range now {
				now[v] = append(slices.DeleteFunc(now[v], func(p played) bool { return p.end <= frame }), starting[frame][v]...)
			}
			if !yield(frame, now) {
				return
			}
		}
	}
}

// playsBoth reports whether the result has both sides' changes to what plays on one frame, and no others.
func (c *laneCheck) playsBoth(now versions[[]played]) bool {
	for _, side := range sides {
		placed := func(p played) bool {
			return !has(now[inBase], p.id) && !c.bothEdited(p.id) && !c.isPiece(p, now, side.own)
		}
		if c.kind.blends && len(now[inResult]) != len(now[side.own]) && slices.ContainsFunc(now[side.own], placed) {
			return false // it has gained or lost a cross-fade
		}
	}
	untouched := func(p played) bool { return c.neitherEdited(p.id) }
	asMany := func(items []played) bool { return len(items) == len(now[inResult]) }
	if c.kind.blends && !slices.ContainsFunc(now[:inResult], asMany) && slices.ContainsFunc(now[inBase], untouched) {
		return false // a cross-fade that neither side made, as when one moves a clip and the other changes its layer
	}
	if addsUp(now) {
		return true
	}
	// An item that both edited has been merged by its fields, and plays as neither made it.
	var rest versions[[]played]
	for v := range now {
		rest[v] = slices.DeleteFunc(slices.Clone(now[v]), func(p played) bool {
			return c.bothEdited(p.id) && !c.wasSplit(p.id, now) || c.kind.holds && c.neitherEdited(p.id)
		})
	}
	if c.kind.holds && len(rest[inResult]) == 1 && !has(slices.Concat(rest[inOurs], rest[inTheirs]), rest[inResult][0].id) {
		rest[inResult] = nil // it holds for longer, since the next one has moved or gone
	}
	return addsUp(rest)
}

func has(items []played, id string) bool {
	return slices.ContainsFunc(items, func(p played) bool { return p.id == id })
}

// addsUp reports whether the result plays each content as many times as the two sides' changes come to.
func addsUp(now versions[[]played]) bool {
	counts, frames := map[string]versions[int]{}, map[string]versions[[2]int]{}
	for v, items := range now {
		for _, p := range items {
			count, span := counts[p.content], frames[p.content]
			count[v]++
			span[v] = [2]int{span[v][0] + p.start, span[v][1] + p.end}
			counts[p.content], frames[p.content] = count, span
		}
	}
	for content, n := range counts {
		alike := n[inOurs] == n[inTheirs]
		addedTwice := alike && n[inOurs] > n[inBase] && frames[content][inOurs] == frames[content][inTheirs]
		once, sum := alike && n[inResult] == n[inOurs], n[inResult] == n[inOurs]+n[inTheirs]-n[inBase]
		if !once && (!sum || addedTwice) {
			return false
		}
	}
	return true
}

func (c *laneCheck) bothEdited(id string) bool {
	was, existed := c.byID[inBase][id]
	return existed && c.byID[inOurs][id] != was && c.byID[inTheirs][id] != was
}

// neitherEdited reports whether an item is as it was on both sides, except for when the next one ends it.
func (c *laneCheck) neitherEdited(id string) bool {
	was, ours, theirs := c.byID[inBase][id], c.byID[inOurs][id], c.byID[inTheirs][id]
	ours.end, theirs.end = was.end, was.end
	return ours == was && theirs == was
}

// wasSplit reports whether a side plays a piece of a base item in its place.
func (c *laneCheck) wasSplit(id string, now versions[[]played]) bool {
	for _, side := range sides {
		for _, p := range now[side.own] {
			if has(now[inBase], id) && c.isPieceOf(p, c.byID[inBase][id], now[side.own]) {
				return true
			}
		}
	}
	return false
}

func (c *laneCheck) isPiece(p played, now versions[[]played], side int) bool {
	return slices.ContainsFunc(now[inBase], func(whole played) bool { return c.isPieceOf(p, whole, now[side]) })
}

// isPieceOf reports whether p is new, and plays the source of a base item that has made way for it.
func (c *laneCheck) isPieceOf(p, whole played, playing []played) bool {
	_, old := c.byID[inBase][p.id]
	return !old && !c.kind.holds && p.source == whole.source && !has(playing, whole.id)
}

// checkShown finds a side's new items on frames that the other side has cut from the edit.
func (c *laneCheck) checkShown(shown *versions[coverage]) {
	if c.kind.showing == showsNothing || c.onEdit {
		return
	}
	for _, side := range sides {
		for _, p := range c.items[side.own] {
			_, old := c.byID[inBase][p.id]
			was, is := shown[side.own].within(p.start, p.end), shown[inResult].within(p.start, p.end)
			mustShowAll := c.kind.showing == showsAll && p.end != doc.MaxFrame
			if old || is >= was || is > 0 && !mustShowAll {
				continue
			}
			piece := func(whole played) bool {
				return whole.source == p.source && whole.start <= p.start && p.start < whole.end
			}
			if !slices.ContainsFunc(c.items[inBase], piece) {
				c.describe(p.start, "%s added %s, but the other side's shots leave out %d of its frames", side.name, p.name, was-is)
			}
		}
	}
}

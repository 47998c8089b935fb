package merge

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/pose"
)

// Inserting, deleting or stretching time changes many fields at once, and they
// only mean something together. Merged one by one, two inserts of ten frames
// would pass for one, and a new key would stay behind the keys around it.

// moment is a frame of the scene that one side holds, set against the base.
type moment struct {
	frame int
	was   doc.Optional[int]
	isKey bool // or marker
	// incidental marks a frame that tells nothing of where time was edited: the end of a clip with a new speed
	// that is on its old frame by chance, or a key of a cycle that has been written out.
	incidental bool
	name       func() string
}

func (t moment) wasPlaced() bool { return t.was != doc.Some(t.frame) }

// paired visits each item of a side with the same item of the base, or nil.
func paired[T any](kind *fields.Kind[T], base, side []*T, visit func(was, item *T)) {
	for j, i := range kind.Match(base, side) {
		visit(at(base, i), side[j])
	}
}

// moments yields every frame of the scene that side holds.
func moments(base, side *doc.Document) iter.Seq[moment] {
	return func(yield func(moment) bool) {
		wanted := true
		visit := func(t moment) { wanted = wanted && yield(t) }
		paired(fields.Track, base.Tracks, side.Tracks, func(was, t *doc.Track) {
			if !t.OnEdit || !side.HasEdit() {
				owner := func() string { return fields.Track.Name(t) + ", " }
				unrolled := was != nil && (was.Before != t.Before || was.After != t.After)
				momentsOf(func(key moment) {
					key.incidental = unrolled && !key.was.Set
					visit(key)
				}, owner, fields.Key, keysOf(was), keysOf(t), fields.Key.Frame)
			}
		})
		paired(fields.Binding, fields.Pointers(base.Bindings), fields.Pointers(side.Bindings), func(was, b *doc.Binding) {
			if was == nil {
				was = &doc.Binding{}
			}
			owner := func() string { return fields.Binding.Name(b) + ", " }
			paired(fields.Clip, fields.Pointers(was.Clips), fields.Pointers(b.Clips), func(old, c *doc.Clip) {
				start := moment{frame: c.StartFrame, name: func() string { return owner() + fields.Clip.Name(c) }}
				end := moment{frame: c.EndFrame, name: start.name}
				if old != nil {
					start.was, end.was = doc.Some(old.StartFrame), doc.Some(old.EndFrame)
					end.incidental = old.Speed != c.Speed && !end.wasPlaced()
				}
				visit(start)
				visit(end)
			})
			momentsOf(visit, owner, fields.Rig, attachments(was), attachments(b), func(r *doc.Rig) int { return r.StartFrame })
		})
		noOwner := func() string { return "" }
		momentsOf(visit, noOwner, fields.Shot, fields.Pointers(base.Shots), fields.Pointers(side.Shots),
			func(s *doc.Shot) int { return s.InFrame }, func(s *doc.Shot) int { return s.OutFrame })
		paired(fields.Shot, fields.Pointers(base.Shots), fields.Pointers(side.Shots), func(was, s *doc.Shot) {
			for i, p := range s.SpeedCurve {
				point := moment{frame: int(p.Frame), name: func() string { return "the speed curve of " + fields.Shot.Name(s) }}
				if was != nil && len(was.SpeedCurve) == len(s.SpeedCurve) {
					point.was = doc.Some(int(was.SpeedCurve[i].Frame))
				}
				visit(point)
			}
		})
		momentsOf(visit, noOwner, fields.Marker, fields.Pointers(base.Markers), fields.Pointers(side.Markers), fields.Marker.Frame)
	}
}

// momentsOnEdit yields the frames of the scene that show under the keys that a side added or moved on the edit.
func momentsOnEdit(base, side *doc.Document) iter.Seq[moment] {
	return func(yield func(moment) bool) {
		edit, wanted := pose.EditOf(side), side.HasEdit()
		visit := func(t moment) {
			if wanted && t.wasPlaced() {
				t.frame = int(edit.At(float64(t.frame)).Scene)
				wanted = yield(t)
			}
		}
		paired(fields.Track, base.Tracks, side.Tracks, func(was, t *doc.Track) {
			if t.OnEdit {
				momentsOf(visit, func() string { return fields.Track.Name(t) + ", " }, fields.Key, keysOf(was), keysOf(t), fields.Key.Frame)
			}
		})
	}
}

func attachments(b *doc.Binding) []*doc.Rig {
	return slices.DeleteFunc(fields.Pointers(b.Rigs), func(r *doc.Rig) bool { return r.Kind != doc.RigAttach })
}

func momentsOf[T any](visit func(moment), owner func() string, kind *fields.Kind[T], base, side []*T, frames ...func(*T) int) {
	paired(kind, base, side, func(was, item *T) {
		for _, frame := range frames {
			t := moment{frame: frame(item), isKey: kind.Frame != nil, name: func() string { return owner() + kind.Name(item) }}
			if was != nil {
				t.was = doc.Some(frame(was))
			}
			visit(t)
		}
	})
}

// ripple is what a side did to the end of the scene.
type ripple struct {
	// shift is the change of the duration, and from is the first frame of the base from which all moved that way.
	shift int
	from  doc.Optional[int]
	// exact counts what moved there by just the shift.
	exact int
	// after is the last frame that is known to have stayed. The edit may start anywhere between it and from.
	after int
}

func rippleOf(base, side *doc.Document) ripple {
	r, stayed := ripple{shift: side.Duration - base.Duration}, math.MinInt
	if r.shift == 0 {
		return r
	}
	var moved []moment
	var added []int
	for t := range moments(base, side) {
		t.name = nil
		switch {
		case t.incidental:
		case !t.wasPlaced():
			stayed = max(stayed, t.frame)
		case t.was.Set && (t.frame-t.was.Value)*r.shift > 0:
			moved = append(moved, t)
		default: // such as the end of a clip that the edit has split
			added = append(added, t.frame)
		}
	}
	for _, t := range moved {
		if t.was.Value > stayed {
			r.from = doc.Some(min(r.from.Or(t.was.Value), t.was.Value))
			if t.frame-t.was.Value == r.shift {
				r.exact++
			}
		}
	}
	// An edit that keeps the motion adds keys and cuts clips where it starts. One key that follows the end may be no ripple at all.
	if r.shift > 0 && slices.Contains(added, stayed+r.shift) { // time was inserted on a key
		added = append(added, stayed)
	}
	added = slices.DeleteFunc(added, func(frame int) bool { return frame < stayed || frame >= r.from.Value })
	switch {
	case len(added) > 0:
		r.after = slices.Min(added)
	case r.exact > 1 || r.from.Value < base.Duration:
		r.after = max(stayed, -1)
	default:
		r.after = r.from.Value - 1
	}
	return r
}

func (r ripple) String() string {
	if !r.from.Set {
		return fmt.Sprintf("moved the end alone by %+d frames", r.shift)
	}
	return fmt.Sprintf("moved the end by %+d frames, with all from frame %d on", r.shift, r.from.Value)
}

// checkTime finds edits of time that the merge of their fields does not add up.
func (m *merger) checkTime() {
	base, describe := m.base, about(&m.report, fields.Sequence, m.result)
	if base.Duration <= 0 {
		return
	}
	if m.ours.Rate != m.theirs.Rate {
		m.checkRateOfScenes(describe)
		return
	}
	ours, theirs := rippleOf(base, m.ours), rippleOf(base, m.theirs)
	switch {
	case ours.shift != 0 && theirs.shift != 0:
		if ours.from != theirs.from || ours.from.Set && ours.after != theirs.after {
			describe(TimeMoved, "ours %s, and theirs %s; the two do not add up here, so make one of them again", ours, theirs)
		}
	case ours.exact > 0:
		m.checkLeftBehind(describe, ours, ourSide, theirSide, m.theirs)
	case theirs.exact > 0:
		m.checkLeftBehind(describe, theirs, theirSide, ourSide, m.ours)
	}
}

// checkLeftBehind finds the frames that one side chose in a part of the scene that the other moved.
func (m *merger) checkLeftBehind(describe reporter, r ripple, mover, placer sideName, side *doc.Document) {
	first, count := firstOf(moments(m.base, side), func(t moment) bool { return t.wasPlaced() && t.frame > r.after })
	if count == 0 {
		first, count = firstOf(momentsOnEdit(m.base, side), func(t moment) bool { return t.frame > r.after })
	}
	if count > 0 {
		describe(TimeMoved, "%s %s; what %s put after frame %d has not moved: %s%s", mover, r, placer, r.after, first.name(),
			andMore(count))
		m.conflicts[len(m.conflicts)-1].Frame = first.frame
	}
}

// checkRateOfScenes is checkRate for clips, rigs and shots.
func (m *merger) checkRateOfScenes(describe reporter) {
	name, side := theirSide, m.theirs
	if m.result.Rate == side.Rate {
		name, side = ourSide, m.ours
	}
	if !fields.UsesScenes(side) {
		return
	}
	first, count := firstOf(moments(m.base, side), func(t moment) bool { return !t.isKey && t.wasPlaced() && t.frame != 0 })
	if count > 0 {
		describe(FrameRateChanged, "%s chose frames at %s fps, but the rate is now %s fps: %s%s",
			name, side.Rate, m.result.Rate, first.name(), andMore(count))
	}
}

// firstOf returns the earliest of the moments that are wanted, and counts them.
func firstOf(all iter.Seq[moment], wanted func(moment) bool) (first moment, count int) {
	for t := range all {
		if wanted(t) {
			count++
			if count == 1 || t.frame < first.frame {
				first = t
			}
		}
	}
	return first, count
}

func andMore(count int) string {
	if count == 1 {
		return ""
	}
	return fmt.Sprintf(", and %d more", count-1)
}

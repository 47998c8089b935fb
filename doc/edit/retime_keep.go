package edit

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/fit"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
)

// keeper applies one time map to a track, so that it plays its old motion.
type keeper struct {
	timeMap
	specs     *specTable
	tolerance doc.Tolerance
	policy    OnCollision
	duration  int // before the edit
}

// retimed returns t itself if nothing of it changes. The keys of a track with errors are only moved.
func (k *keeper) retimed(t *doc.Track, valid bool) (_ *doc.Track, err error) {
	if k.changesNothing() {
		return t, nil
	}
	old := t
	if valid && goesOn(t) && !k.keepsCycle(t) {
		if t, err = k.specs.unrolled(t, k.duration); err != nil {
			return nil, err
		}
	}
	var list []doc.Keyframe
	switch blends := t.ValueType().ChannelCount() > 0; {
	case !valid || !query.HasCurve(t):
		list = slices.DeleteFunc(t.Keys.Slice(), func(key doc.Keyframe) bool { return k.deleted(key.Frame) })
		list, err = placed(holding(t, list...), k.place, k.policy)
	case !k.scalesAll() && k.missesMotion(t):
		list, err = placed(t, k.place, k.policy)
	case !k.scalesAll() && k.length == 0 && (blends || k.deletes):
		list, err = k.closed(t)
	case !k.scalesAll() && k.from == k.to:
		list = k.paused(t)
	default:
		list, err = k.stretchedKeys(t)
	}
	if err == nil && valid {
		list, err = settle(t, named(list), framesOf(list), k.policy)
	}
	if err != nil || t == old && sameKeys(t.Keys, list) {
		return old, err
	}
	return t.WithKeys(old.Keys.Replace(list)), nil
}

// keepsCycle reports whether moving a track's keys also gives the right motion beyond them.
func (k *keeper) keepsCycle(t *doc.Track) bool {
	first, last := keySpan(t)
	ends := []int{first, last}
	if t.Before == doc.ExtrapolateLinear || t.After == doc.ExtrapolateLinear {
		ends = append(ends, t.Keys.At(1).Frame, t.Keys.At(t.Keys.Len()-2).Frame)
	}
	if t.Before != doc.ExtrapolateHold {
		first = min(first, 0)
	}
	if t.After != doc.ExtrapolateHold {
		last = max(last, k.duration+1)
		if k.to == k.duration && k.from < k.to {
			last--
		}
	}
	return k.even(first, last) && !slices.ContainsFunc(ends, func(frame int) bool { return !k.landsWhole(frame) })
}

// missesMotion reports whether the range holds no key, and nothing moves in it.
func (k *keeper) missesMotion(t *doc.Track) bool {
	first, last := keySpan(t)
	next, _ := t.Keys.Search(k.from + 1)
	return last <= k.from || first >= k.to && first > k.from || next > 0 && t.Keys.At(next).Frame > k.to && k.specs.rests(t, next-1)
}

// closed returns the keys with the range cut out.
func (k *keeper) closed(t *doc.Track) ([]doc.Keyframe, error) {
	for i, _ := t.Keys.Search(k.from); k.policy == Refuse && i+1 < t.Keys.Len() && t.Keys.At(i+1).Frame <= k.to; i++ {
		if held, next := t.Keys.At(i), t.Keys.At(i+1); k.specs.steps(t, held) && held.Value != next.Value {
			return nil, &ConflictError{Collisions: []Collision{{t.ID, k.from, next.ID, held.ID}}}
		}
	}
	keys := doc.NewKeys(k.specs.cut(t, k.from, k.to)...)
	first, last := keySpan(t.WithKeys(keys))
	left, right := part(keys, first, k.from, 0), part(keys, k.to, last, k.shift())
	switch n := len(left); {
	case n == 1 && t.Path == doc.PathSubtitle:
		return right, nil // nothing showed before its first key
	case n > 1 && right[0].ID == "" && left[n-2].Value == right[0].Value && k.specs.steps(t, left[n-2]) && k.specs.steps(t, right[0]):
		return append(left[:n-1], right[1:]...), nil
	}
	return k.specs.spliced(t, left, right), nil
}

// paused returns the keys with the value on frame from held for the inserted time.
func (k *keeper) paused(t *doc.Track) []doc.Keyframe {
	keys := doc.NewKeys(k.specs.cut(t, k.from)...)
	first, last := keySpan(t.WithKeys(keys))
	left, right := part(keys, first, k.from, 0), part(keys, k.from, last, k.length)
	left[len(left)-1] = k.specs.leaving(t, left[len(left)-1], linearEase)
	right[0] = handles.Without(right[0], handles.In)
	right[0].ID, right[0].Extra = "", nil
	return append(left, right...)
}

// stretchedKeys returns the keys on their new frames, refitted where one lands between two.
func (k *keeper) stretchedKeys(t *doc.Track) (list []doc.Keyframe, err error) {
	var motion fit.Motion
	if t.ValueType().ChannelCount() > 0 {
		motion = fit.Of(k.tolerance, k.specs.resolver.Compile(t))
		motion.MostSamples = longSegment
		if edges := k.bentEdges(t, motion); edges != nil {
			t = holding(t, k.specs.cut(t, edges...)...)
		}
	}
	var conflict ConflictError
	loose := map[*doc.Tangents]*doc.Tangents{}
	for start, n := 0, t.Keys.Len(); start < n; {
		end := start
		for end+1 < n && !k.specs.steps(t, t.Keys.At(end)) {
			end++
		}
		limit := max(k.end(k.duration), k.place(t.Keys.At(end).Frame))
		if end+1 < n {
			limit = k.place(t.Keys.At(end+1).Frame) - 1
		}
		switch held := t.Keys.At(end); {
		case k.place(t.Keys.At(start).Frame) <= limit:
			list = append(list, k.run(t, start, end, limit, motion, loose)...)
		case held.Value != t.Keys.At(end+1).Value && (list == nil || held.Value != list[len(list)-1].Value):
			conflict.Collisions = append(conflict.Collisions, Collision{t.ID, limit + 1, t.Keys.At(end + 1).ID, held.ID})
		}
		start = end + 1
	}
	if conflict.Collisions != nil && k.policy == Refuse {
		return nil, &conflict
	}
	loosen(t, list, loose)
	return list, nil
}

// bentEdges returns the edges of the range that need a key: those in a segment that stretching as a whole would change.
func (k *keeper) bentEdges(t *doc.Track, old fit.Motion) (edges []int) {
	wanted := old
	wanted.At = func(frame float64) doc.Channels { return old.At(k.source(frame)) }
	for _, edge := range [...]int{k.from, k.to} {
		next, onKey := t.Keys.Search(edge)
		if k.scalesAll() || onKey || next == 0 || next == t.Keys.Len() || k.specs.rests(t, next-1) {
			continue
		}
		a, b := t.Keys.At(next-1).Frame, t.Keys.At(next).Frame
		from, to := k.place(a), k.place(b)
		_, holds := wanted.Holds(from, to, fit.ByFrame(func(frame float64) doc.Channels {
			return old.At(float64(a) + float64(b-a)*(frame-float64(from))/float64(max(to-from, 1)))
		}))
		if !holds || from == to {
			edges = append(edges, edge)
		}
	}
	return edges
}

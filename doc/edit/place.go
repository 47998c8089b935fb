package edit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

// newKey is the origin of a key that the track did not have.
const newKey = math.MinInt

// settle puts a track's keys in order. origins holds the frame that each came from.
// Keys that shared a frame before the edit are no collision of this edit.
func settle(t *doc.Track, keys []doc.Keyframe, origins []int, policy OnCollision) ([]doc.Keyframe, error) {
	rising := true
	for i := range keys {
		k := &keys[i]
		if k.Frame < 0 && (k.Frame < origins[i] || origins[i] == newKey) {
			return nil, fmt.Errorf("a key of %q would be on frame %d, before the start", t.Label(), k.Frame)
		}
		if k.Frame > doc.MaxFrame || !k.Value.Finite() || !handlesFinite(k) {
			return nil, fmt.Errorf("a key of %q would be beyond what a file can hold", t.Label())
		}
		rising = rising && (i == 0 || k.Frame > keys[i-1].Frame)
	}
	if rising {
		return keys, nil
	}
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	arrives := func(i int) int {
		if keys[i].Frame != origins[i] {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(keys[a].Frame, keys[b].Frame), arrives(a)-arrives(b))
	})
	var conflict ConflictError
	settled := make([]doc.Keyframe, 0, len(keys))
	for n := 0; n < len(order); {
		end := n + 1
		for end < len(order) && keys[order[end]].Frame == keys[order[n]].Frame {
			end++
		}
		winner := order[end-1]
		for _, i := range order[n:end] {
			if i == winner || origins[i] == origins[winner] && origins[i] != newKey {
				settled = append(settled, keys[i])
			} else {
				conflict.Collisions = append(conflict.Collisions, Collision{t.ID, keys[i].Frame, keys[winner].ID, keys[i].ID})
			}
		}
		n = end
	}
	if conflict.Collisions != nil && policy == Refuse {
		return nil, &conflict
	}
	return settled, nil
}

func handlesFinite(k *doc.Keyframe) bool {
	sum := 0.0 // any infinity makes it NaN
	for c := range doc.MaxChannels {
		if k.Tangents != nil {
			t := &k.Tangents.Channels[c]
			sum += 0*t.In.Value + 0*t.Out.Value + 0*t.In.Time + 0*t.Out.Time
		}
		if k.Slice != nil {
			sum += 0 * k.Slice.Amplitude[c]
		}
	}
	return sum == 0
}

func framesOf(keys []doc.Keyframe) []int {
	frames := make([]int, len(keys))
	for i := range keys {
		frames[i] = keys[i].Frame
	}
	return frames
}

// finished tidies after an edit of keys: the duration grows to hold a key that
// was put past the end, and specs made for keys that are gone go too.
func finished(before, d *doc.Document, err error) (*doc.Document, error) {
	if err != nil || d == before {
		return d, err
	}
	for i, t := range d.Tracks {
		oldLast := 0
		if i < len(before.Tracks) {
			if t == before.Tracks[i] {
				continue
			}
			oldLast = query.LastFrame(before.Tracks[i])
		}
		if last := query.LastFrame(t); last > oldLast && query.FollowsShots(d, t) {
			if !fitsEdit(d, t) {
				return nil, pastEditError(t, pose.EditLength(d))
			}
		} else if last > d.Duration && last > oldLast && d.Duration > 0 {
			d = d.Clone()
			d.Duration = last
		}
	}
	return withoutUnusedSpecs(before, d), nil
}

// reshape changes the selected keys of a track so that each segment between them
// keeps its shape: handles that a mode derives are held, where it would now derive others.
func reshape(t *doc.Track, selected func(k *doc.Keyframe) bool, policy OnCollision,
	change func(k doc.Keyframe) doc.Keyframe) ([]doc.Keyframe, error) {
	keys := t.Keys.Slice()
	origins, loose := framesOf(keys), map[*doc.Tangents]*doc.Tangents{}
	changed := false
	for i, k := range keys {
		if !selected(&k) {
			continue
		}
		keys[i] = change(k)
		changed = changed || !keys[i].Equal(k)
		if held := handles.Held(t, i); held.Tangents != k.Tangents {
			unheld := keys[i].Tangents
			keys[i] = change(held)
			loose[keys[i].Tangents] = unheld
		}
	}
	if !changed {
		return t.Keys.Slice(), nil
	}
	keys, err := settle(t, keys, origins, policy)
	if err == nil {
		loosen(t, keys, loose)
	}
	return keys, err
}

// loosen gives held keys their former tangents back, where those derive the same handles.
func loosen(t *doc.Track, keys []doc.Keyframe, loose map[*doc.Tangents]*doc.Tangents) {
	if len(loose) == 0 {
		return
	}
	trial := slices.Clone(keys)
	for i := range trial {
		trial[i].Tangents = cmp.Or(loose[trial[i].Tangents], trial[i].Tangents)
	}
	derived := holding(t, trial...)
	for i := range keys {
		if keys[i].Tangents != trial[i].Tangents && derivesSame(derived, i, keys[i].Tangents) {
			keys[i] = trial[i]
		}
	}
}

func derivesSame(track *doc.Track, i int, held *doc.Tangents) bool {
	near := func(a, b doc.Handle) bool {
		return a.Time == b.Time && math.Abs(a.Value-b.Value) <= 1e-12*math.Abs(b.Value)
	}
	for c := range track.Keys.At(i).Value.Type().ChannelCount() {
		if t := engine.ResolveTangent(track, i, c); !near(t.In, held.Channels[c].In) || !near(t.Out, held.Channels[c].Out) {
			return false
		}
	}
	return true
}

// release lets the modes of keys first..last place their handles again.
func release(keys []doc.Keyframe, first, last int) {
	releaseChannels(keys, first, last, [doc.MaxChannels]bool{})
}

// releaseSeam releases both ends of a cycle on the channels where an edit of old released one, so that they still agree.
func releaseSeam(old *doc.Track, keys []doc.Keyframe) {
	if !old.Cycles() || old.Keys.Len() < 2 || len(keys) < 2 {
		return
	}
	last, spared := len(keys)-1, [...]bool{true, true, true}
	for _, end := range [...][2]*doc.Tangents{
		{old.Keys.At(0).Tangents, keys[0].Tangents},
		{old.Keys.At(old.Keys.Len() - 1).Tangents, keys[last].Tangents},
	} {
		for c := 0; c < len(spared) && end[0] != nil && end[1] != nil; c++ {
			before, after := end[0].Channels[c], end[1].Channels[c]
			spared[c] = spared[c] && (!before.Held || after.Held || placesHandles(after.Mode))
		}
	}
	releaseChannels(keys, 0, 0, spared)
	releaseChannels(keys, last, last, spared)
}

// alike marks the channels on which two values agree.
func alike(a, b doc.Value) (same [doc.MaxChannels]bool) {
	for c := range same {
		same[c] = a.Channels()[c] == b.Channels()[c]
	}
	return same
}

// releaseChannels is release for all but the spared channels.
func releaseChannels(keys []doc.Keyframe, first, last int, spared [doc.MaxChannels]bool) {
	for i := max(first, 0); i <= min(last, len(keys)-1); i++ {
		if keys[i].Tangents == nil {
			continue
		}
		t := *keys[i].Tangents
		for c := range t.Channels {
			if spared[c] {
				continue
			}
			t.Channels[c].Held = false
			if !placesHandles(t.Channels[c].Mode) {
				t.Channels[c] = doc.Tangent{Mode: t.Channels[c].Mode}
			}
		}
		if t != *keys[i].Tangents {
			keys[i].Tangents = &t
		}
	}
}

// placesHandles reports whether a mode's handles are the user's, rather than derived.
func placesHandles(m doc.TangentMode) bool { return m == doc.TangentAligned || m == doc.TangentBroken }

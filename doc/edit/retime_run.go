package edit

import (
	"math"

	"cueline/doc"
	"cueline/internal/model/fit"
	"cueline/internal/model/handles"
)

// landing is a key's position in its track, and its new frame.
type landing struct{ key, frame int }

// closeEnough is the fraction of the tolerance that a key may be off its motion, and keep its own value.
const closeEnough = 0.25

// run returns keys start..end, which no step parts, on new frames up to limit. It notes the tangents that it holds in loose.
func (k *keeper) run(t *doc.Track, start, end, limit int, old fit.Motion, loose map[*doc.Tangents]*doc.Tangents) []doc.Keyframe {
	first, last := t.Keys.At(start), t.Keys.At(end)
	motion := old
	motion.At = func(frame float64) doc.Channels {
		return old.At(min(max(k.source(frame), float64(first.Frame)), float64(last.Frame)))
	}
	exceeds := func(key doc.Keyframe, frame int) bool {
		return start < end && k.exact(key.Frame) != float64(frame) &&
			motion.Metric.Measure(new(key.Value.Channels()), new(motion.At(float64(frame)))).Ratio > closeEnough
	}
	// An end whose value holds moves outwards, so that the value stays.
	from, to := k.place(first.Frame), k.place(last.Frame)
	if start == 0 && from > 0 && exceeds(first, from) {
		from--
	}
	if exceeds(last, to) {
		to++
	}
	landings := k.landings(t, start, end, from, min(to, limit))

	list, exact := make([]doc.Keyframe, len(landings)), make([]bool, len(landings))
	whole := func(l landing) bool { return k.exact(t.Keys.At(l.key).Frame) == float64(l.frame) }
	for n, l := range landings {
		key := handles.Held(t, l.key)
		if own := t.Keys.At(l.key).Tangents; own != key.Tangents {
			loose[key.Tangents] = own
		}
		if len(landings) > 1 && exceeds(key, l.frame) {
			key.Value = key.Value.WithChannels(motion.At(float64(l.frame)))
		}
		list[n] = atFrame(key, l.frame)
		exact[n] = n+1 < len(landings) && landings[n+1].key == l.key+1 && whole(l) && whole(landings[n+1])
	}
	list, _ = k.specs.refit(t, list, motion, exact)
	return list
}

// landings puts keys start..end on frames from..to. Of those that share a frame it keeps an end, or else the nearest.
func (k *keeper) landings(t *doc.Track, start, end, from, to int) (landings []landing) {
	if from < to {
		landings = append(landings, landing{start, from})
	}
	off := func(l landing) float64 { return math.Abs(k.exact(t.Keys.At(l.key).Frame) - float64(l.frame)) }
	for i := start + 1; i < end; i++ {
		switch l := (landing{i, k.place(t.Keys.At(i).Frame)}); {
		case l.frame <= from || l.frame >= to:
		case l.frame > landings[len(landings)-1].frame:
			landings = append(landings, l)
		case off(l) < off(landings[len(landings)-1]):
			landings[len(landings)-1] = l
		}
	}
	return append(landings, landing{end, to})
}

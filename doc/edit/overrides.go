package edit

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/override"
)

// withoutOverridesIn removes the overrides for whoever plays bindings that are gone. A locked track keeps its own, which do nothing.
func withoutOverridesIn(d *doc.Document, gone map[string]string) (*doc.Document, error) {
	stale := slices.DeleteFunc(override.All(d), func(e override.Entry) bool {
		_, isGone := gone[e.BindingID]
		i := d.TrackIndex(e.Item.Key.Track)
		return !isGone || i >= 0 && d.Tracks[i].Locked
	})
	return override.Remove(d, stale...)
}

// ofChannel returns k with only the overrides of one channel.
func ofChannel(k doc.Keyframe, channel doc.Channel) doc.Keyframe {
	if len(k.Overrides()) == 0 {
		return k
	}
	return k.WithOverrides(slices.DeleteFunc(slices.Clone(k.Overrides()), func(o doc.Override) bool { return o.Member != string(channel) }))
}

// withOverridesOf returns joined keys with the overrides that their channels had on the same frames.
func withOverridesOf(joined *doc.Track, channels []*doc.Track) *doc.Track {
	byFrame := map[int][]doc.Override{}
	for _, t := range channels {
		for _, k := range t.Keys.All() {
			if list := k.Overrides(); list != nil {
				byFrame[k.Frame] = append(byFrame[k.Frame], list...)
			}
		}
	}
	if len(byFrame) == 0 {
		return joined
	}
	keys := joined.Keys.Slice()
	for i := range keys {
		keys[i] = keys[i].WithOverrides(byFrame[keys[i].Frame])
	}
	return joined.WithKeys(doc.NewKeys(keys...))
}

// retimedOverrides returns the overrides that a retimed clip needs, so that each character's version of it is retimed alike.
func retimedOverrides(old, retimed doc.Clip, retime func(doc.Clip) doc.Clip) []doc.Override {
	list, members := old.Overrides, override.OfClip(&old)
	for _, like := range old.Overrides {
		keep := func(member string, own, shared float64) {
			like.Member, like.Value = member, doc.FloatValue(own)
			if own != shared || slices.ContainsFunc(list, like.Replaces) {
				list = doc.WithOverride(list, like)
			}
		}
		own := retime(override.For(members, old, old.Overrides, like))
		keep("speed", own.Speed, retimed.Speed)
		keep("inSeconds", own.InSeconds, retimed.InSeconds)
		keep("offsetSeconds", own.OffsetSeconds, retimed.OffsetSeconds)
	}
	return list
}

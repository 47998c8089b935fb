package quickfix

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/query"
)

func keyFixes(d *doc.Document, issue engine.IssueType, track, key int) []Fix {
	t := d.Tracks[track]
	fix := func(label string, lossless bool, change func(d *doc.Document, list []doc.Keyframe) []doc.Keyframe) Fix {
		return Fix{label, lossless, func(d *doc.Document) (*doc.Document, error) {
			return edit.ReplaceKeys(d, track, change(d, d.Tracks[track].Keys.Slice()))
		}}
	}
	wholeTrack := func(label string, change func(list []doc.Keyframe)) []Fix {
		return []Fix{fix(fmt.Sprintf(label, t.Label()), true, func(_ *doc.Document, list []doc.Keyframe) []doc.Keyframe {
			change(list)
			return list
		})}
	}
	thisKey := func(label string, change func(d *doc.Document, k *doc.Keyframe)) Fix {
		return fix(label, false, func(d *doc.Document, list []doc.Keyframe) []doc.Keyframe {
			change(d, &list[key])
			if list[key].Frame != t.Keys.At(key).Frame {
				sortKeys(list)
			}
			return list
		})
	}
	remove := fix("Delete the key", false,
		func(_ *doc.Document, list []doc.Keyframe) []doc.Keyframe { return slices.Delete(list, key, key+1) })
	toFreeFrame := thisKey("Move the key to the next free frame", func(_ *doc.Document, k *doc.Keyframe) {
		*k = k.AtFrame(freeFrame(t, max(k.Frame, 0)))
	})

	switch issue {
	case engine.UnsortedFrames:
		return wholeTrack("Sort the keys of %q", sortKeys)
	case engine.InvalidKeyframeID:
		return wholeTrack("Give new ids to the keys of %q that need them", renewIDs)
	case engine.RotationFlip:
		return wholeTrack("Unwind %q to turn the short way", unwind)
	case engine.TimeFrameMismatch:
		return wholeTrack("Recompute the times of %q from its frames", func(list []doc.Keyframe) {
			for i, k := range list {
				list[i] = k.AtFrame(k.Frame)
			}
		})
	case engine.InterpolationPathMismatch:
		return []Fix{{fmt.Sprintf("Give %q specs that suit its path", t.Label()), true, func(d *doc.Document) (*doc.Document, error) {
			return edit.MatchSpecsToPath(d, d.Tracks[track].ID)
		}}}
	case engine.FrameOutOfRange:
		if t.Keys.At(key).Frame < 0 {
			return []Fix{toFreeFrame, remove}
		}
		if query.FollowsShots(d, t) {
			return []Fix{remove}
		}
		return []Fix{extendDuration(), remove}
	case engine.DuplicateFrame:
		return []Fix{toFreeFrame, remove}
	case engine.UntypedValue, engine.MismatchedValueTypes:
		return []Fix{thisKey("Give the key a value of the track's type", func(d *doc.Document, k *doc.Keyframe) {
			*k = k.WithValue(edit.ConvertValue(k.Value, edit.StartingValue(d, t).Type()))
		}), remove}
	case engine.UnknownInterpolationID:
		return []Fix{thisKey("Use the track's default ease", func(_ *doc.Document, k *doc.Keyframe) { k.InterpolationID = "" })}
	case engine.IDsDifferOnlyByCase:
		return []Fix{thisKey("Give the key a new id", func(_ *doc.Document, k *doc.Keyframe) { k.ID = doc.NewID() })}
	case engine.UnknownCameraCut:
		return []Fix{remove}
	default:
		return nil
	}
}

func sortKeys(list []doc.Keyframe) {
	slices.SortStableFunc(list, func(a, b doc.Keyframe) int { return cmp.Compare(a.Frame, b.Frame) })
}

func renewIDs(list []doc.Keyframe) {
	seen := map[string]bool{"": true}
	for i := range list {
		if seen[list[i].ID] {
			list[i].ID = doc.NewID()
		}
		seen[list[i].ID] = true
	}
}

// unwind takes a whole turn off each flip, and off all keys after it, so that they turn as they did.
func unwind(list []doc.Keyframe) {
	if !query.InOrder(list) {
		return // which keys are neighbours is not yet known
	}
	var turns, previous doc.Channels
	for i, k := range list {
		if k.Value.Type() != doc.TypeRotator {
			continue
		}
		angles := k.Value.Channels()
		for c, angle := range angles {
			if i > 0 && list[i-1].Value.Type() == doc.TypeRotator && engine.IsRotationFlip(previous[c], angle) {
				turns[c] -= math.Copysign(360, angle-previous[c])
			}
			previous[c], angles[c] = angle, angle+turns[c]
		}
		list[i].Value = k.Value.WithChannels(angles)
	}
}

func freeFrame(t *doc.Track, from int) int {
	taken := map[int]bool{}
	for _, k := range t.Keys.All() {
		taken[k.Frame] = true
	}
	for taken[from] && from < doc.MaxFrame {
		from++
	}
	return from
}

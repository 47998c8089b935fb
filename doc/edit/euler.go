package edit

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/query"
)

// EulerFilter gives the selected keys of rotations, for the same poses, the rotators that turn least from the
// key before. A split rotation is filtered as a whole if its channels have keys on the same frames; where
// they do not, each channel only loses its needless whole turns.
func EulerFilter(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	positions, err := tracksOf(d, keys)
	if err != nil {
		return nil, err
	}
	axes := splitRotationsOf(d)
	filtered := map[*doc.Track][]doc.Keyframe{}
	for _, i := range positions {
		t := d.Tracks[i]
		parts, split := axes[t.Property()]
		switch of, _ := t.Channel.Place(); {
		case filtered[t] != nil:
		case !query.InOrder(t.Keys.Slice()):
			return nil, unsortedError(t)
		case t.ValueType() == doc.TypeRotator:
			filterAxes(filtered, keys, t)
		case of != doc.TypeRotator || !split:
		case keyedTogether(parts):
			filterAxes(filtered, keys, parts[:]...)
		default:
			filtered[t] = unwound(t, keys[t.ID])
		}
	}
	positions = nil
	for i, t := range d.Tracks {
		if filtered[t] != nil {
			positions = append(positions, i)
		}
	}
	return changeTracks(d, positions, func(t *doc.Track) ([]doc.Keyframe, error) { return filtered[t], nil })
}

func keyedTogether(parts [doc.MaxChannels]*doc.Track) bool {
	for _, t := range parts {
		if t == nil || !slices.Equal(framesOf(t.Keys.Slice()), framesOf(parts[0].Keys.Slice())) {
			return false
		}
	}
	return true
}

// filterAxes filters one Rotator track, or the three channels of one.
func filterAxes(filtered map[*doc.Track][]doc.Keyframe, keys doc.KeySet, tracks ...*doc.Track) {
	for _, t := range tracks {
		filtered[t] = t.Keys.Slice()
	}
	width := doc.MaxChannels / len(tracks)
	var previous doc.Rotator
	for i := range tracks[0].Keys.Len() {
		var angles doc.Channels
		selected := false
		for n, t := range tracks {
			k := filtered[t][i]
			numbers := k.Value.Channels()
			copy(angles[n*width:], numbers[:width])
			selected = selected || keys[t.ID][k.ID]
		}
		pose := rotator(angles)
		if selected && i > 0 {
			pose = euler.Nearest(pose, previous)
			angles = anglesOf(pose)
			for n, t := range tracks {
				var numbers doc.Channels
				copy(numbers[:], angles[n*width:][:width])
				setNumbers(filtered[t], i, numbers)
			}
		}
		previous = pose
	}
}

// unwound returns the keys of one axis, each selected one within half a turn of the key before.
func unwound(t *doc.Track, selected map[string]bool) []doc.Keyframe {
	list := t.Keys.Slice()
	for i := 1; i < len(list); i++ {
		if angle := list[i].Value.Float(); selected[list[i].ID] && math.Abs(angle-list[i-1].Value.Float()) > 180 {
			setNumbers(list, i, doc.Channels{angle - 360*math.Round((angle-list[i-1].Value.Float())/360)})
		}
	}
	return list
}

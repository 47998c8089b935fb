package edit

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/query"
)

// run is the neighbouring selected keys first..last of a track.
type run struct{ first, last int }

func runsOf(list []doc.Keyframe, selected map[string]bool) (runs []run) {
	for i, k := range list {
		switch {
		case !selected[k.ID]:
		case len(runs) > 0 && runs[len(runs)-1].last == i-1:
			runs[len(runs)-1].last = i
		default:
			runs = append(runs, run{i, i})
		}
	}
	return runs
}

// runTool changes the values of each run of selected keys.
type runTool struct {
	// moves returns the keys of a run that may change, in a track of that many keys. None is a run that ends before it starts.
	moves func(r run, keys int) run
	// numbers changes the run's values channel by channel.
	numbers func(list []doc.Keyframe, r run, values []doc.Channels)
	// orientations changes the run's rotations in place of numbers, and reports whether it could.
	orientations func(list []doc.Keyframe, r run, poses []mgl64.Quat) bool
	// tangents, if set, follows the change of values.
	tangents func(specs *specTable, t *doc.Track, list []doc.Keyframe, r run)
}

func (tool runTool) apply(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	out, err := onWholeRotations(d, keys, func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
		specs := newSpecTable(d)
		out, err := specs.changeKeys(keys, func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
			list := t.Keys.Slice()
			if !query.HasCurve(t) || t.ValueType().ChannelCount() == 0 {
				return list, nil
			}
			if !query.InOrder(list) {
				return nil, unsortedError(t)
			}
			list = tool.changed(specs, t, list, runsOf(list, selected))
			return settle(t, list, framesOf(list), Refuse)
		})
		return finished(d, out, err)
	})
	if err != nil || out == d {
		return out, err
	}
	var same doc.Optional[doc.Extrapolation]
	return SetExtrapolation(out, keys, same, same) // a loop that now ends on the flipped branch must add no offset
}

func (tool runTool) changed(specs *specTable, t *doc.Track, list []doc.Keyframe, runs []run) []doc.Keyframe {
	moving := make([]bool, len(list))
	runs = slices.DeleteFunc(runs, func(r run) bool {
		moves := tool.moves(r, len(list))
		for i := moves.first; i <= moves.last; i++ {
			moving[i] = true
		}
		return moves.first > moves.last
	})
	if _, isAngle := firstAxis(t); isAngle {
		unwrap(t, list, moving)
	}
	var rotation *reorienting
	if t.ValueType() == doc.TypeRotator {
		rotation = newReorienting(specs, t, list)
	}
	for _, r := range runs {
		if rotation == nil || !tool.reorient(rotation, list, r) {
			tool.changeNumbers(list, r)
		}
	}
	if rotation != nil {
		rotation.apply(list)
	}
	for _, r := range runs {
		if tool.tangents != nil {
			tool.tangents(specs, t, list, r)
		}
	}
	releaseSeam(t, list)
	if rotation != nil {
		return rotation.refitted(list)
	}
	return list
}

func (tool runTool) reorient(rotation *reorienting, list []doc.Keyframe, r run) bool {
	poses := slices.Clone(rotation.poses[r.first : r.last+1])
	if !tool.orientations(list, r, poses) {
		return false
	}
	for n, pose := range poses {
		rotation.set(r.first+n, pose)
	}
	return true
}

func (tool runTool) changeNumbers(list []doc.Keyframe, r run) {
	values := make([]doc.Channels, r.last+1-r.first)
	for n := range values {
		values[n] = list[r.first+n].Value.Channels()
	}
	tool.numbers(list, r, values)
	for n, numbers := range values {
		setNumbers(list, r.first+n, numbers)
	}
}

// blendsAsOrientations reports whether keys of a Rotator track need more than a blend of each angle. They do not where yaw or roll
// stays the same, which keeps a camera level and is exact about one axis; nor where they spin, since their angles then count turns.
func blendsAsOrientations(keys []doc.Keyframe) bool {
	rotators := make([]doc.Rotator, len(keys))
	for i, k := range keys {
		rotators[i] = k.Value.Rotator()
		if i > 0 && spins(rotators[i-1], rotators[i]) {
			return false
		}
	}
	ranges := rangesOf(rotators...)
	return ranges[yaw].Size() > 0 && ranges[roll].Size() > 0
}

// setNumbers gives key i those numbers, but for any that differ from its own by rounding alone.
func setNumbers(list []doc.Keyframe, i int, numbers doc.Channels) {
	old := list[i].Value
	for c, own := range old.Channels() {
		if meet(doc.FloatValue(own), doc.FloatValue(numbers[c])) {
			numbers[c] = own
		}
	}
	if value := old.WithChannels(numbers); value != old {
		list[i].Value = value
		releaseChannels(list, i-1, i+1, alike(old, value))
	}
}

func poseOf(k doc.Keyframe) mgl64.Quat { return euler.Quat(k.Value.Rotator()) }

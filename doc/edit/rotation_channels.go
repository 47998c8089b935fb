package edit

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// splitRotations holds the channel tracks of each split rotation, nil where one has none.
type splitRotations map[doc.Property][doc.MaxChannels]*doc.Track

func splitRotationsOf(d *doc.Document) splitRotations {
	rotations := splitRotations{}
	for _, t := range d.Tracks {
		axis, isAngle := firstAxis(t)
		parts := rotations[t.Property()]
		if isAngle && t.Channel != "" && (parts[axis] == nil || parts[axis].Muted) {
			parts[axis] = t
			rotations[t.Property()] = parts
		}
	}
	return rotations
}

// keyedAt returns the whole rotator that t is part of, on a frame where all its channels have keys.
func (r splitRotations) keyedAt(t *doc.Track, frame int) (_ doc.Rotator, ok bool) {
	parts := r[t.Property()]
	if t.Channel == "" {
		i, found := t.Keys.Search(frame)
		return t.Keys.At(min(i, t.Keys.Len()-1)).Value.Rotator(), found
	}
	var angles doc.Channels
	for axis, part := range parts {
		if part == nil {
			return doc.Rotator{}, false
		}
		i, found := part.Keys.Search(frame)
		if !found {
			return doc.Rotator{}, false
		}
		angles[axis] = part.Keys.At(i).Value.Float()
	}
	return rotator(angles), slices.Contains(parts[:], t)
}

// branch returns what brings the angles of t's key from nearest to those of its key to. It is zero for any other kind of value.
func (r splitRotations) branch(t *doc.Track, from, to int) euler.Branch {
	if _, isAngle := firstAxis(t); !isAngle {
		return euler.Branch{}
	}
	a, hasFrom := r.keyedAt(t, t.Keys.At(from).Frame)
	b, hasTo := r.keyedAt(t, t.Keys.At(to).Frame)
	if hasFrom && hasTo {
		return euler.NearestBranch(a, b)
	}
	return euler.WholeTurns(rotatorOf(t, t.Keys.At(from).Value), rotatorOf(t, t.Keys.At(to).Value))
}

// selected returns the rotations with keys of all three channels selected. Only those may move to a flipped branch.
func (r splitRotations) selected(keys doc.KeySet) splitRotations {
	r = maps.Clone(r)
	maps.DeleteFunc(r, func(_ doc.Property, parts [doc.MaxChannels]*doc.Track) bool {
		return slices.ContainsFunc(parts[:], func(t *doc.Track) bool { return t == nil || keys[t.ID] == nil })
	})
	return r
}

// selectedRanges returns the ranges of the selected keys of one Rotator track, or of three channels.
func selectedRanges(keys doc.KeySet, tracks ...*doc.Track) angleRanges {
	ranges := rangesOf()
	for _, t := range tracks {
		axis, _ := firstAxis(t)
		for _, k := range t.Keys.Among(keys[t.ID]) {
			for c := range t.ValueType().ChannelCount() {
				ranges[axis+c] = ranges[axis+c].With(k.Value.Channels()[c])
			}
		}
	}
	return ranges
}

// onWholeRotations runs an edit that sees each split rotation as one Rotator track, if all its channels are selected over the
// same frames. Channels with keys of their own are joined only near gimbal lock, since each then gains the others' keys.
func onWholeRotations(
	d *doc.Document, keys doc.KeySet, change func(*doc.Document, doc.KeySet) (*doc.Document, error),
) (*doc.Document, error) {
	rotations := splitRotationsOf(d).selected(keys)
	if len(rotations) == 0 {
		return change(d, keys)
	}
	specs, joined, keys := newSpecTable(d), d.Clone(), maps.Clone(keys)
	joined.Tracks = slices.Clone(d.Tracks)
	for i, t := range d.Tracks {
		if parts := rotations[t.Property()]; parts[pitch] == t {
			joined.Tracks[i] = specs.joinSelected(parts, keys)
		}
	}
	joined = specs.addedTo(joined)
	out, err := change(joined, keys)
	if err != nil {
		return nil, err
	}
	if out == joined {
		return d, nil
	}
	restored := map[*doc.Track]*doc.Track{}
	for i, t := range d.Tracks {
		switch whole := out.Tracks[i]; {
		case joined.Tracks[i] == t:
		case whole == joined.Tracks[i]:
			restored[t] = t
		default:
			for axis, part := range rotations[t.Property()] {
				restored[part] = axisOf(whole, axis, part)
			}
		}
	}
	out = out.Clone()
	out.Tracks = slices.Clone(out.Tracks)
	for i, t := range d.Tracks {
		if restored[t] != nil {
			out.Tracks[i] = restored[t]
		}
	}
	return out, nil
}

// joinSelected returns the channels as one track with the pitch's id, and moves their selection onto it.
// If they are to stay apart, it returns the pitch's own track.
func (s *specTable) joinSelected(parts [doc.MaxChannels]*doc.Track, keys doc.KeySet) *doc.Track {
	frames, spans := map[int]bool{}, map[[2]int]bool{}
	for _, t := range parts {
		if t.Locked || !t.Keys.Rising() {
			return parts[pitch]
		}
		var own []int
		for _, k := range t.Keys.Among(keys[t.ID]) {
			own, frames[k.Frame] = append(own, k.Frame), true
		}
		if own == nil {
			return parts[pitch]
		}
		spans[[2]int{slices.Min(own), slices.Max(own)}] = true
	}
	_, together := zipped(parts, doc.TypeRotator)
	if len(spans) > 1 || !together && !selectedRanges(keys, parts[:]...).nearGimbalLock() {
		return parts[pitch]
	}
	j := joining{specs: s, parts: parts, rest: doc.ZeroValue(doc.TypeRotator)}
	whole, err := j.track(parts[pitch], s.doc.Duration)
	if err != nil {
		return parts[pitch] // one track cannot represent them
	}
	for _, t := range parts {
		delete(keys, t.ID)
	}
	for _, k := range whole.Keys.All() {
		if frames[k.Frame] {
			keys.Add(doc.KeyRef{Track: whole.ID, Key: k.ID})
		}
	}
	whole.Channel = ""
	return whole
}

// axisOf returns a channel track with its keys taken from a whole rotation. Those on its old frames keep their ids.
func axisOf(whole *doc.Track, axis int, old *doc.Track) *doc.Track {
	list := channelTrack(whole, axis, old.ID).Keys.Slice()
	for i := range list {
		list[i].ID, list[i].Extra = "", nil
		if own, found := old.Keys.Search(list[i].Frame); found {
			list[i].ID, list[i].Extra = old.Keys.At(own).ID, old.Keys.At(own).Extra
		}
	}
	t := old.WithKeys(old.Keys.Replace(named(list)))
	t.Before, t.After = whole.Before, whole.After
	return t
}

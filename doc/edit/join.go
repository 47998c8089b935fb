package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/handles"
	"cueline/internal/model/metric"
)

// JoinChannels makes one Vector or Rotator track of a channel's track and the others of its property, and returns
// its id. It has a key wherever any of them had, and the same shape; a channel with no track has its rest value.
// Unlike cycles are written out as keys. It refuses what one track cannot say, such as a step beside a move.
func JoinChannels(d *doc.Document, trackID string) (*doc.Document, string, error) {
	return joinChannels(d, trackID, false)
}

// JoinedNearly is JoinChannels that follows as nearly as it can what one track cannot say.
func JoinedNearly(d *doc.Document, trackID string) (*doc.Document, error) {
	d, _, err := joinChannels(d, trackID, true)
	return d, err
}

func joinChannels(d *doc.Document, trackID string, nearly bool) (*doc.Document, string, error) {
	index, err := findTrack(d, trackID)
	if err != nil {
		return nil, "", err
	}
	first := d.Tracks[index]
	positions, whole := channelsOf(d, first.BindingID, first.Path)
	if !slices.Contains(positions[:], index) {
		return nil, "", fmt.Errorf("%q is no channel of a split property", first.Label())
	}
	j := joining{specs: newSpecTable(d), rest: restValue(d, first.BindingID, first.Path, whole), nearly: nearly}
	problems := engine.Validate(d)
	for c, i := range positions {
		switch {
		case i < 0 || d.Tracks[i].Keys.Len() == 0 && !d.Tracks[i].Locked:
			continue
		case d.Tracks[i].Locked:
			return nil, "", lockedError(d.Tracks[i])
		case !problems.TrackValid(i) || d.Tracks[i].ValueType() != doc.TypeFloat:
			return nil, "", fmt.Errorf("%q has errors; fix them from the problems panel first", d.Tracks[i].Label())
		case d.Tracks[i].Muted != first.Muted || d.Tracks[i].OnEdit != first.OnEdit:
			return nil, "", fmt.Errorf("%q and %q must both be muted or neither, and both on the edit or neither",
				first.Label(), d.Tracks[i].Label())
		}
		j.parts[c] = d.Tracks[i]
	}
	channels := slices.DeleteFunc(slices.Clone(j.parts[:]), func(t *doc.Track) bool { return t == nil })
	joined, err := j.track(first, d.Duration)
	if err != nil {
		return nil, "", err
	}
	joined = withOverridesOf(joined, channels)
	out := j.specs.addedTo(d).Clone()
	out.Tracks = nil
	at := -1
	for i, t := range d.Tracks {
		if !slices.Contains(positions[:], i) {
			out.Tracks = append(out.Tracks, t)
		} else if at < 0 {
			at = len(out.Tracks)
		}
	}
	_, c := first.Channel.Place()
	joined.ID = doc.UniqueID(ExportedID(d, index), func(id string) bool { return out.TrackIndex(id) >= 0 })
	joined.Name, joined.Channel = strings.TrimSuffix(first.Name, " "+whole.ChannelName(c)), ""
	out.Tracks = slices.Insert(out.Tracks, at, joined)
	return withoutUnusedSpecs(d, out), joined.ID, nil
}

// joining makes one track of a property's channels.
type joining struct {
	specs *specTable
	parts [doc.MaxChannels]*doc.Track // nil where a channel rests
	rest  doc.Value
	// nearly accepts an error over the tolerance.
	nearly bool
}

func (j *joining) track(like *doc.Track, duration int) (*doc.Track, error) {
	present := func() []*doc.Track {
		return slices.DeleteFunc(slices.Clone(j.parts[:]), func(t *doc.Track) bool { return t == nil })
	}
	if len(present()) == 0 {
		return nil, fmt.Errorf("%q and its fellow channels have no keys to join", like.Label())
	}
	if err := j.agreeOnCycle(present(), duration); err != nil {
		return nil, err
	}
	joined := *like
	joined.Before, joined.After = present()[0].Before, present()[0].After
	if len(present()) == len(j.parts) {
		if list, ok := zipped(j.parts, j.rest.Type()); ok {
			return holding(&joined, list...), nil
		}
	}
	var frames []int
	for _, t := range present() {
		frames = append(frames, framesOf(t.Keys.Slice())...)
	}
	slices.Sort(frames)
	frames = slices.Compact(frames)
	var samplers [doc.MaxChannels]engine.Sampler
	for c, t := range j.parts {
		if t == nil {
			t = holding(&joined, doc.Keyframe{Frame: frames[0], Value: doc.FloatValue(j.rest.Channels()[c])})
		}
		samplers[c], j.parts[c] = j.specs.resolver.Compile(t).Sampler(), holding(t, j.specs.cut(t, frames...)...)
	}
	list, exact := j.keys()
	if slices.Contains(exact[:len(list)-1], false) {
		merged := holding(&joined, list...)
		for i := range list {
			list[i] = handles.Held(merged, i)
		}
		g := metric.Of(doc.Tolerance{}, j.specs.resolver.Compile(holding(&joined, list...)))
		motion := fit.Motion{Metric: &g, At: func(frame float64) doc.Channels {
			return doc.Channels{samplers[0].Float(frame), samplers[1].Float(frame), samplers[2].Float(frame)}
		}}
		var residual fit.MaxError
		list, residual = j.specs.refit(&joined, list, motion, exact)
		if !residual.Within() && !j.nearly {
			return nil, fmt.Errorf(
				"one track cannot represent what the channels of %q do near frame %.8g, where one steps or bounces as another "+
					"moves; export joins them as nearly as it can", like.Label(), residual.Frame)
		}
	}
	return holding(&joined, named(list)...), nil
}

// agreeOnCycle writes out what the channels do beyond their keys, unless they all do the same.
func (j *joining) agreeOnCycle(present []*doc.Track, duration int) (err error) {
	first, last := keySpan(present[0])
	if !slices.ContainsFunc(present, func(t *doc.Track) bool {
		from, to := keySpan(t)
		return t.Before != present[0].Before || t.After != present[0].After ||
			(goesOn(t) || goesOn(present[0])) && (from != first || to != last)
	}) {
		return nil
	}
	for c, t := range j.parts {
		switch {
		case t == nil:
		case goesOn(t):
			if j.parts[c], err = j.specs.unrolled(t, duration); err != nil {
				return err
			}
		default:
			j.parts[c] = t.WithKeys(t.Keys)
			j.parts[c].Before, j.parts[c].After = doc.ExtrapolateHold, doc.ExtrapolateHold
		}
	}
	return nil
}

// keys merges channels that have keys on the same frames, and marks the segments whose shape is sure to be kept.
func (j *joining) keys() (list []doc.Keyframe, exact []bool) {
	n, taken := j.parts[0].Keys.Len(), map[string]bool{"": true}
	list, exact = make([]doc.Keyframe, n), make([]bool, n)
	arrivesFree := false
	for i := range list {
		k, nextArrivesFree := j.parts[0].Keys.At(i), false
		if i+1 < n {
			k, nextArrivesFree, exact[i] = j.leaving(i)
		}
		sides, amplitude := [...]bool{arrivesFree, freeSides(k)[handles.Out] && i+1 < n}, doc.Channels{}
		var numbers doc.Channels
		k.ID, k.Tangents = "", nil
		if sides != [2]bool{} {
			k.Tangents = &doc.Tangents{In: sides[handles.In], Out: sides[handles.Out]}
		}
		for c, t := range j.parts {
			own := t.Keys.At(i)
			numbers[c] = own.Value.Float()
			if k.ID == "" && !taken[own.ID] {
				k.ID, k.Extra, taken[own.ID] = own.ID, own.Extra, true
			}
			if own.Slice != nil && i+1 < n && !j.specs.still(t, i, 0) {
				amplitude[c] = own.Slice.Amplitude[0]
			}
			if k.Tangents != nil {
				k.Tangents.Channels[c] = j.tangent(t, i, sides)
			}
		}
		k.Value = j.rest.WithChannels(numbers)
		if k.Slice != nil {
			k.Slice = &doc.CurveSlice{From: k.Slice.From, To: k.Slice.To, Amplitude: amplitude}
		}
		list[i], arrivesFree = k, nextArrivesFree
	}
	return list, exact
}

// tangent returns a channel's own tangent if it means the same with those sides free, and else the handles that it shows.
func (j *joining) tangent(t *doc.Track, i int, sides [2]bool) doc.Tangent {
	k, last := t.Keys.At(i), t.Keys.Len()-1
	own := freeSides(k)
	inUse := func(segment int) bool { return j.specs.resolver.Segment(t, segment).Kind == engine.SegmentFree }
	if k.Tangents != nil && (i == 0 || own[handles.In] == sides[handles.In] && (!own[handles.In] || inUse(i-1))) &&
		(i == last || own[handles.Out] == sides[handles.Out] && (!own[handles.Out] || inUse(i))) {
		return k.Tangents.Channels[0]
	}
	return shownTangent(j.specs.resolver, t, i, 0, doc.TangentBroken)
}

// leaving returns a key whose spec, slice and free Out side suit all channels that move in segment i.
func (j *joining) leaving(i int) (k doc.Keyframe, arrivesFree, exact bool) {
	var lead *doc.Track
	alike, curves := true, true
	for _, t := range j.parts {
		if j.specs.still(t, i, 0) {
			continue
		}
		lead = cmp.Or(lead, t)
		a, b := j.specs.resolver.Segment(lead, i), j.specs.resolver.Segment(t, i)
		curves = curves && (b.Kind == engine.SegmentEase || b.Kind == engine.SegmentFree)
		alike = alike && a.Kind == b.Kind && a.Spec.SameEase(b.Spec) && sameSlice(lead.Keys.At(i).Slice, t.Keys.At(i).Slice)
	}
	lead = cmp.Or(lead, j.parts[0])
	k = lead.Keys.At(i)
	switch kind := j.specs.resolver.Segment(lead, i).Kind; {
	case alike && kind != engine.SegmentFree:
		return handles.Without(k, handles.Out), false, true
	case kind == engine.SegmentHold || kind == engine.SegmentCustom:
		k = j.specs.leaving(lead, k, linearEase)
	}
	k.Tangents = &doc.Tangents{Out: true}
	return k, true, curves
}

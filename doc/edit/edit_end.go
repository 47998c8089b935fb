package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

// withinEdit returns d with no key past the end of its edit, after a change that may have shortened that.
// Tracks that still fit are left alone, as are those that did not fit before.
func withinEdit(before, d *doc.Document) (*doc.Document, error) {
	var positions []int
	end := pose.EditLength(d)
	for i, t := range d.Tracks {
		if t.OnEdit && end > 0 && query.LastFrame(t) > end && t.Keys.Rising() &&
			(i >= len(before.Tracks) || fitsEdit(before, before.Tracks[i])) {
			positions = append(positions, i)
		}
	}
	if positions == nil {
		return d, nil
	}
	specs := newSpecTable(d)
	return specs.changeWindows(positions, wholeTrack, func(_ int, t *doc.Track) ([]doc.Keyframe, error) { return specs.endingBy(t, end) })
}

// followingEdit returns d after a change of its shots. A curve that closed the edit, such as a fade to black, still does.
func followingEdit(before, d *doc.Document) (*doc.Document, error) {
	var positions []int
	was, end := pose.EditLength(before), pose.EditLength(d)
	for i, t := range d.Tracks {
		if end != was && end > was-query.LastFrame(t) && closesEdit(t, was, d.Rate) {
			positions = append(positions, i)
		}
	}
	if positions == nil {
		return withinEdit(before, d)
	}
	specs := newSpecTable(d)
	d, err := specs.changeWindows(positions, wholeTrack, func(_ int, t *doc.Track) ([]doc.Keyframe, error) {
		keys, err := specs.endingBy(t, query.LastFrame(t)+end-was)
		if err == nil && t.Keys.At(0).Frame == 0 && keys[0].Frame != 0 { // its one move starts with the edit too
			return t.Keys.Slice(), nil
		}
		return keys, err
	})
	if err != nil {
		return nil, err
	}
	return withinEdit(before, d)
}

// closesEdit reports whether a curve ends with an edit of that length, or fades out in its last second.
func closesEdit(t *doc.Track, length int, rate doc.FrameRate) bool {
	if !t.OnEdit || t.Locked || t.ValueType().ChannelCount() == 0 || !query.HasCurve(t) || !t.Keys.Rising() {
		return false
	}
	last := t.Keys.At(t.Keys.Len() - 1)
	early := float64(length - last.Frame)
	return early == 0 || t.Path == doc.PathFade && last.Value.Float() > 0 && early > 0 && early <= rate.Frames(1)
}

func fitsEdit(d *doc.Document, t *doc.Track) bool { return query.LastFrame(t) <= pose.EditLength(d) }

// endingBy returns the keys of t with the last on the end frame. The last move, such as a fade to black, comes earlier as a whole.
// With no room for that, a fade goes faster and another curve is cut off. Other keys are never lost: they move no further than they must.
func (s *specTable) endingBy(t *doc.Track, end int) ([]doc.Keyframe, error) {
	list, shift := t.Keys.Slice(), query.LastFrame(t)-end
	joined := func(i int) bool {
		if kinds.Of(t) == kinds.Subtitle {
			return list[i].Value.Text() != ""
		}
		return query.HasCurve(t) && !s.rests(t, i)
	}
	first := len(list) - 1
	for first > 0 && (list[first-1].Frame >= list[first].Frame-shift || joined(first-1)) {
		first--
	}
	switch {
	case query.HasCurve(t) && list[first].Frame >= shift:
		for i := first; i < len(list); i++ {
			list[i] = atFrame(list[i], list[i].Frame-shift)
		}
	case t.Path == doc.PathFade && len(list) <= end+1:
		for i := range list {
			frame := min(max(scaled(list[i].Frame, end, end+shift), i), end-(len(list)-1-i))
			if i > 0 {
				frame = max(frame, list[i-1].Frame+1)
			}
			list[i] = atFrame(list[i], frame)
		}
	case query.HasCurve(t) && t.ValueType().ChannelCount() > 0:
		keys := doc.NewKeys(s.cut(t, end)...)
		list = named(part(keys, keys.At(0).Frame, end, 0))
	case len(list) > end+1:
		return nil, fmt.Errorf("the edit would be too short for the %d keys of %q; delete some first", len(list), t.Label())
	default:
		for i := range slices.Backward(list) {
			list[i] = atFrame(list[i], min(list[i].Frame, end))
			end = list[i].Frame - 1
		}
	}
	return list, nil
}

func pastEditError(t *doc.Track, end int) error {
	return fmt.Errorf("a key of %q would be on frame %d, past the end of the edit, frame %d", t.Label(), query.LastFrame(t), end)
}

package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/query"
)

var errBadRate = errors.New("the frame rate must be a finite number above zero")

// Info is a sequence's own fields.
type Info struct {
	ID, Name string
	Rate     doc.FrameRate
	Duration int
	Tags     []string
}

// InfoOf returns the info of d.
func InfoOf(d *doc.Document) Info { return Info{d.ID, d.Name, d.Rate, d.Duration, d.Tags} }

// SetInfo changes the sequence's own fields. Keys keep their frames under a new
// rate; ChangeFrameRate keeps their timing instead.
func SetInfo(d *doc.Document, info Info) (*doc.Document, error) {
	if err := checkNewID("sequence", info.ID, d.ID, false); err != nil {
		return nil, err
	}
	if info.Rate != d.Rate && !info.Rate.Valid() {
		return nil, errBadRate
	}
	if info.Duration != d.Duration {
		if info.Duration < 1 || info.Duration > doc.MaxFrame {
			return nil, fmt.Errorf("the duration must be from 1 to %d frames", doc.MaxFrame)
		}
		for _, t := range d.Tracks {
			if last := query.LastFrame(t); last > info.Duration && info.Duration < d.Duration && !query.FollowsShots(d, t) {
				return nil, fmt.Errorf("%q has a key on frame %d; move it first, or retime the sequence", t.Label(), last)
			}
		}
		for _, m := range d.Markers {
			if m.Kind != "" && m.Frame > info.Duration && info.Duration < d.Duration {
				return nil, fmt.Errorf("the marker %q is on frame %d; move it first, or retime the sequence", m.Name, m.Frame)
			}
		}
		for _, s := range d.Shots {
			if s.OutFrame > info.Duration && info.Duration < d.Duration {
				return nil,
					fmt.Errorf("the shot %q shows frame %d; trim it first, or retime the sequence", cmp.Or(s.Name, s.ID), s.OutFrame)
			}
		}
	}
	d = d.Clone()
	d.ID, d.Name, d.Rate, d.Duration, d.Tags = info.ID, info.Name, info.Rate, info.Duration, info.Tags
	d.PlayRange = rangeWithin(d.PlayRange, d.Duration)
	return d, nil
}

// SetPlayRange sets the frames that the editor plays.
func SetPlayRange(d *doc.Document, r doc.FrameRange) (*doc.Document, error) {
	if end := cmp.Or(r.End, d.Duration); r.Start < 0 || r.Start >= end || end > d.Duration {
		return nil, fmt.Errorf("the range must lie within 0 to %d, with its start before its end", d.Duration)
	}
	r = rangeWithin(r, d.Duration)
	if r == d.PlayRange {
		return d, nil
	}
	d = d.Clone()
	d.PlayRange = r
	return d, nil
}

// rangeWithin lets a range that reaches the end follow the duration, and drops one that cannot be played.
func rangeWithin(r doc.FrameRange, duration int) doc.FrameRange {
	if r.End >= duration {
		r.End = 0
	}
	if r.Start < 0 || r.Start >= cmp.Or(r.End, duration) {
		return doc.FrameRange{}
	}
	return r
}

// SetMarker replaces the marker with m's id, or adds m. Markers are kept in frame order.
func SetMarker(d *doc.Document, m doc.Marker) (*doc.Document, error) {
	if err := checkFrame(m.Frame); err != nil {
		return nil, err
	}
	if m.Kind != "" && (m.Frame < 0 || m.Frame > d.Duration) {
		return nil, fmt.Errorf("playback would never reach this marker; keep it within frames 0 to %d", d.Duration)
	}
	if m.Kind != doc.MarkerWait {
		m.LoopFrames = 0
	} else if m.LoopFrames < 0 {
		return nil, errors.New("a wait's loop must start before its marker")
	}
	if slices.ContainsFunc(d.Markers, func(o doc.Marker) bool { return fields.Marker.Equal(&o, &m) }) {
		return d, nil
	}
	d = DeleteMarker(d, m.ID)
	d.Markers = append(d.Markers, m)
	slices.SortStableFunc(d.Markers, func(a, b doc.Marker) int { return cmp.Compare(a.Frame, b.Frame) })
	return d, nil
}

// DeleteMarker removes the first marker with that id.
func DeleteMarker(d *doc.Document, id string) *doc.Document {
	d = d.Clone()
	d.Markers = slices.Clone(d.Markers)
	if i := slices.IndexFunc(d.Markers, func(m doc.Marker) bool { return m.ID == id }); i >= 0 {
		d.Markers = slices.Delete(d.Markers, i, i+1)
	}
	return d
}

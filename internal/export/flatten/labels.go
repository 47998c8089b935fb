package flatten

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
)

// Label gives an authored key's identity to the fitted key in From..To that is nearest Frame and has none yet.
type Label struct {
	Frame, From, To float64
	Key             *doc.Keyframe
}

// labels returns the labels of the keys of some tracks, and the whole frames that must have a key for them.
func (c Coverage) labels(tracks []*doc.Track) (labels []Label, anchors []int) {
	var between, trimmed []Label
	shown := map[*doc.Keyframe]bool{}
	for _, t := range tracks {
		for f := range c.timeline.edit.Shown(t) {
			w := c.timeline.windowOf(f.Shot)
			if c.camera != pose.None && w.camera != c.camera {
				continue
			}
			shown[f.Key], anchors = true, append(anchors, int(math.Round(f.Frame)))
			if f.Frame == math.Trunc(f.Frame) {
				labels = append(labels, Label{f.Frame, f.Frame, f.Frame, f.Key})
			} else {
				between = append(between, Label{f.Frame, f.Frame - 1, f.Frame + 1, f.Key})
			}
		}
	}
	// A key that a shot trims away lives on in the key at the cut.
	for _, t := range tracks {
		for _, w := range c.windows {
			if t.OnEdit {
				w.In, w.Out = w.Start, w.End
			}
			start, end := float64(w.Start), float64(w.End)
			if i, onCut := t.Keys.Search(w.In); !onCut && !shown[pose.KeyAt(t, i-1)] && i > 0 {
				shown[pose.KeyAt(t, i-1)], anchors = true, append(anchors, w.Start)
				trimmed = append(trimmed, Label{start, start, start, pose.KeyAt(t, i-1)})
			}
			if w.End < c.timeline.length && c.Time(end).Shot != w.shot {
				end = math.Nextafter(end, 0) // the key on the cut is the next shot's
			}
			if i, _ := t.Keys.Search(w.Out); i < t.Keys.Len() && !shown[pose.KeyAt(t, i)] {
				trimmed = append(trimmed, Label{end, start, end, pose.KeyAt(t, i)})
			}
		}
	}
	return slices.Concat(labels, between, trimmed), anchors
}

// marks returns the whole frames of the edit that are nearest to wherever those of the scene show.
func (c Coverage) marks(frames ...int) (anchors []int) {
	for _, w := range c.windows {
		for _, frame := range frames {
			if frame > w.In && frame < w.Out {
				anchors = append(anchors, int(math.Round(w.Apply(float64(frame)))))
			}
		}
	}
	return anchors
}

func sortedOnce(frames []int) []int {
	slices.Sort(frames)
	return slices.Compact(frames)
}

// authored returns a fit.Signal's Authored for the segments of some tracks.
func (c Coverage) authored(tracks []*doc.Track) func(from, to float64) (fit.Part, bool) {
	type segmentOf struct {
		track *doc.Track
		key   int
	}
	var last segmentOf
	var segment *engine.Segment
	return func(from, to float64) (fit.Part, bool) {
		start := c.Time(from)
		w := c.timeline.windowOf(start.Shot)
		for _, t := range tracks {
			first, end := from, to
			if !t.OnEdit {
				if to > float64(w.End) {
					continue
				}
				first, end = start.Scene, start.Scene+(to-from)*float64(w.Span())/float64(w.Length())
				if w.Curved() {
					end = w.Source(to)
				}
			}
			cycles := cycleStart(t, first)
			first, end = first-cycles, end-cycles
			next, _ := t.Keys.Search(int(math.Floor(first)) + 1)
			if next == 0 || next == t.Keys.Len() || end > float64(pose.KeyAt(t, next).Frame) || end <= first {
				continue
			}
			if now := (segmentOf{t, next - 1}); now != last {
				last, segment = now, new(c.timeline.scene.Program().Resolver().Segment(t, now.key))
			}
			origin := float64(pose.KeyAt(t, next-1).Frame)
			length := float64(pose.KeyAt(t, next).Frame) - origin
			return fit.Part{Segment: segment, From: (first - origin) / length, To: (end - origin) / length}, true
		}
		return fit.Part{}, false
	}
}

// cycleStart returns how many frames after the keys themselves the cycle that has a frame starts.
func cycleStart(t *doc.Track, frame float64) float64 {
	first, last := float64(pose.KeyAt(t, 0).Frame), float64(pose.KeyAt(t, t.Keys.Len()-1).Frame)
	mode := t.After
	if frame < first {
		mode = t.Before
	}
	if first == last || mode != doc.ExtrapolateCycle && mode != doc.ExtrapolateCycleWithOffset {
		return 0
	}
	return (last - first) * math.Floor((frame-first)/(last-first))
}

package gltf

import (
	"fmt"
	"math"
	"sort"

	"cueline/doc"
	bezier "cueline/engine/curve"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
)

// losses is what a track's keys could not represent of its source.
type losses struct {
	// worst is the largest error on a quarter frame, if any is beyond the tolerance.
	worst fit.MaxError
	unit  metric.Unit
	// briefs counts the frames in which something shorter than a frame is lost.
	briefs     int
	firstBrief float64
	// winds means that yaw and roll make a whole turn against each other.
	winds bool
}

const (
	undersampledNote = "these tracks are exact on every frame, but change faster than the frame rate can represent between two"
	briefNote        = "these tracks had changes shorter than a frame, which only a higher frame rate can keep"
	windNote         = "these rotations go round straight up or straight down, " +
		"which rotators can follow only by winding yaw and roll through a whole turn"
)

func (f *losses) note(n *notes, trackID string) {
	name := quoted(trackID)
	if !f.worst.Within() {
		n.add(undersampledNote, fmt.Sprintf("%s by %s on frame %s", name, f.unit.Format(f.worst.Amount), frameText(f.worst.Frame)))
	}
	if f.briefs == 1 {
		n.add(briefNote, fmt.Sprintf("%s on frame %s", name, frameText(f.firstBrief)))
	} else if f.briefs > 1 {
		n.add(briefNote, fmt.Sprintf("%s in %d places from frame %s", name, f.briefs, frameText(f.firstBrief)))
	}
	if f.winds {
		n.add(windNote, name)
	}
}

// findLosses gathers what the finished knots have lost of the source.
func (f *converter) findLosses() losses {
	found := losses{worst: f.worst, unit: f.metric.Unit, winds: f.winds()}
	last := -1.0
	for key, frame := range f.curve.frames {
		if math.Ceil(frame) > last && f.isBrief(key) && f.isLost(key) {
			found.briefs++
			if found.briefs == 1 {
				found.firstBrief = frame
			}
			last = math.Ceil(frame)
		}
	}
	return found
}

// isBrief reports whether a key's value comes or goes within a frame, and is on no frame.
func (f *converter) isBrief(key int) bool {
	frames, steps := f.curve.frames, f.curve.mode == asset.Step
	before, after := math.Inf(1), math.Inf(1)
	if key > 0 {
		before = frames[key] - frames[key-1]
	}
	if key+1 < len(frames) {
		after = frames[key+1] - frames[key]
	}
	switch frame := frames[key]; {
	case frame < 0:
		return false
	case frame == math.Floor(frame): // of keys that share a frame, the first and last are a jump's two sides
		return after == 0 && (steps || before == 0)
	default:
		return after < 1 || !steps && before < 1
	}
}

// isLost reports whether a key's value shows neither at its own time nor on the frames around it.
func (f *converter) isLost(key int) bool {
	frame := f.curve.frames[key]
	for _, at := range [...]float64{frame, math.Ceil(frame) - 1, math.Ceil(frame)} {
		shown := f.shown(at)
		if f.metric.Measure(&shown, new(f.mapping.toSequence(f.curve.value(key), shown))).Within() {
			return false
		}
	}
	return true
}

// shown returns what the knots play at a frame.
func (f *converter) shown(frame float64) doc.Channels {
	next := sort.Search(len(f.knots), func(i int) bool { return float64(f.knots[i].frame) > frame })
	from := f.knots[max(next-1, 0)]
	if next == 0 || next == len(f.knots) || f.knots[next].held {
		return from.value
	}
	to := f.knots[next]
	share := (frame - float64(from.frame)) / float64(to.frame-from.frame)
	var value doc.Channels
	for c, start := range from.value {
		value[c] = start + (to.value[c]-start)*share
		if h := to.handles; h != nil {
			value[c] = bezier.Bezier{
				X1: h.leave[c].Time, X2: 1 - h.arrive[c].Time,
				Y0: start, Y1: start + h.leave[c].Value, Y2: to.value[c] + h.arrive[c].Value, Y3: to.value[c],
			}.At(share)
		}
	}
	return value
}

// winds reports whether yaw and roll both end about a turn from their start, on a path that never faces away from it.
func (f *converter) winds() bool {
	first, last := f.knots[0].value, f.knots[len(f.knots)-1].value
	if f.mapping.property != rotation || min(math.Abs(last[yaw]-first[yaw]), math.Abs(last[roll]-first[roll])) < 270 {
		return false
	}
	start := f.mapping.toFile(first)
	for _, k := range f.knots {
		if degreesBetween(start, f.mapping.toFile(k.value)) > 135 {
			return false
		}
	}
	return true
}

package timeline

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/manipulator"
	"cueline/internal/view/words"
)

// scaleKeys scales the selection: on the curves by the box round it, and on the dope sheet by its brackets.
func scaleKeys(t *Timeline, p *probe) *view.Target {
	var manipulators []manipulator.Manipulator
	if len(p.traces) > 0 {
		_, manipulators = scaleBox(t, p.traces)
	} else if t.DopeSheet || len(t.traces()) == 0 {
		manipulators = scaleBrackets(t)
	}
	g, away := manipulator.Nearest(manipulators, p.Point)
	if g == nil || p.Button != view.Left {
		return nil
	}
	// The box may lie across keys and handles, and the nearest has the pointer.
	if tr, _, keyAway := nearestKey(t, p.traces, p.Point); tr != nil && keyAway < away {
		return nil
	}
	if handle, handleAway := manipulator.Nearest(tangentHandles(t, p.traces, false), p.Point); handle != nil && handleAway < away {
		return nil
	}
	return manipulatorTarget(t, g, nil)
}

// selectedSpan returns the frames of the selection, or no extent if it is on too many tracks to measure while painting.
func selectedSpan(t *Timeline) engine.Extent {
	const mostTracks = 64 // more are scaled from the Key menu
	s, span := t.editor.Session, engine.EmptyExtent()
	if len(s.Selection().Keys) > mostTracks {
		return span
	}
	for id := range s.Selection().Keys {
		track, ok := s.Program().FindTrack(id)
		for c := 0; ok && c < doc.MaxChannels; c++ {
			if selected := t.selectionOn(track, c).positions; len(selected) > 0 {
				span = span.With(track.KeyFrame(selected[0])).With(track.KeyFrame(selected[len(selected)-1]))
			}
		}
	}
	return span
}

// scaleBrackets returns a bracket under each end of the selection, which scales it about the other end.
func scaleBrackets(t *Timeline) (manipulators []manipulator.Manipulator) {
	span := selectedSpan(t)
	if !(span.Min < span.Max) {
		return nil
	}
	for _, ends := range [...]stretch{{span.Min, span.Max}, {span.Max, span.Min}} {
		g := scaleManipulator(t, bracketAt(t, t.X(ends.moving)), nil, ends, stretch{})
		g.Anchor = paint.Pt(g.At.X, HeaderHeight)
		g.Shape = manipulator.Bracket
		g.Colour = t.editor.Palette.Selected
		manipulators = append(manipulators, g)
	}
	return manipulators
}

// bracketAt returns the lowest place on an upright line where a bracket hides no key. With none, it is between two rows.
func bracketAt(t *Timeline, x float64) paint.Point {
	const halfHeight, clearance = 8, keyRadius + 3
	at, time, lanes := paint.Pt(x, t.bounds.H-halfHeight-3), t.time(), t.lanes()
	for _, l := range slices.Backward(lanes) {
		if math.Abs(l.y()-at.Y) >= halfHeight+keyRadius {
			continue
		}
		if first, end := keysBetween(t.laneFrames(l), time.Value(x-clearance), time.Value(x+clearance)); first < end {
			at.Y = l.y() - l.band.H
		}
	}
	if len(lanes) > 0 && at.Y < t.top {
		at.Y = lanes[len(lanes)-1].band.Y
	}
	return at
}

// stretch is the end of the selection that a manipulator moves, and the one that stays. They are equal where it scales nothing.
type stretch struct{ moving, pivot float64 }

// scaleGap is how far the box is from the keys, so that both can be reached.
const scaleGap = 14

// scaleBox returns the box round the selected keys of the curves, with manipulators at its sides and corners.
func scaleBox(t *Timeline, traces []trace) (box paint.Rect, manipulators []manipulator.Manipulator) {
	span, heights := selectedSpan(t), engine.EmptyExtent()
	for _, tr := range traces {
		if m := t.selectionOn(tr.track, tr.channel); len(m.positions) > 0 && !t.Speed {
			heights = heights.With(tr.axis.At(m.values[tr.channel].Min)).With(tr.axis.At(m.values[tr.channel].Max))
		}
	}
	if !(span.Min < span.Max) || t.isPlot {
		return box, nil
	} else if area := t.plotArea().Inset(2 * scaleGap); heights.Min > heights.Max {
		heights, traces = engine.Extent{Min: area.Y, Max: area.Bottom()}, nil
	}
	box = paint.Box(t.X(span.Min), heights.Min, t.X(span.Max)-t.X(span.Min), heights.Size()).Inset(-scaleGap)
	box = keptInView(box, t.plotArea())
	across := map[float64]stretch{box.X: {span.Min, span.Max}, box.Right(): {span.Max, span.Min}}
	down := map[float64]stretch{}
	if heights.Size() >= 1 && traces != nil {
		down = map[float64]stretch{box.Y: {heights.Min, heights.Max}, box.Bottom(): {heights.Max, heights.Min}}
	}
	for _, x := range [...]float64{box.X, box.Centre().X, box.Right()} {
		for _, y := range [...]float64{box.Y, box.Centre().Y, box.Bottom()} {
			if down[y] != (stretch{}) || across[x] != (stretch{}) && y == box.Centre().Y {
				manipulators = append(manipulators, scaleManipulator(t, paint.Pt(x, y), traces, across[x], down[y]))
			}
		}
	}
	return box, manipulators
}

// keptInView draws in the top and the bottom of a scale box whose keys show, so that its manipulators do too.
func keptInView(box, area paint.Rect) paint.Rect {
	const radius = 4
	top, bottom := box.Y, box.Bottom()
	if top+scaleGap > area.Y+radius {
		top = max(top, area.Y+radius)
	}
	if bottom-scaleGap < area.Bottom()-radius {
		bottom = min(bottom, area.Bottom()-radius)
	}
	return paint.Box(box.X, top, box.W, max(bottom-top, 0))
}

func drawScaleBox(t *Timeline, c *paint.Canvas, traces []trace) {
	if box, manipulators := scaleBox(t, traces); manipulators != nil {
		c.StrokeRect(box, paint.Fade(t.editor.Palette.Dim, 0.5))
		manipulator.Draw(c, t.editor.Palette, manipulators)
	}
}

// scaleManipulator scales the selection in frames, and the traces' keys in their height on the canvas.
func scaleManipulator(t *Timeline, at paint.Point, traces []trace, frames, heights stretch) manipulator.Manipulator {
	s, time := t.editor.Session, t.time()
	var snap *snapper
	g := manipulator.Manipulator{At: at, Shape: manipulator.Side, Colour: t.editor.Palette.Dim,
		Name: "Scale keys", Tip: "Drag to scale the selected keys"}
	g.Drag = func(to paint.Point, p view.Pointer) (session.Edit, string) {
		inTime := edit.Scale{PivotFrame: frames.pivot, Time: 1, Value: 1}
		inValue := 1.0
		readouts := []string{}
		if length := frames.moving - frames.pivot; length != 0 {
			if snap == nil {
				snap = new(newSnapper(t, s.Selection().Keys, "", true))
				snap.time = time
			}
			frame := max(snap.frameAt(p, time.At(frames.moving)+to.X-at.X), 0)
			inTime.Time = max((float64(frame)-frames.pivot)/length, 1/math.Abs(length))
			readouts = append(readouts,
				fmt.Sprintf("%s long, %.0f %%", words.Count(wholeFrame(inTime.Time*math.Abs(length)), "frame"), 100*inTime.Time))
		}
		if height := heights.moving - heights.pivot; height != 0 {
			inValue = math.Round(100*(height+to.Y-at.Y)/height) / 100
			readouts = append(readouts, fmt.Sprintf("Values %.0f %%", 100*inValue))
		}
		return s.Keys().Editing(func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
			d, err := edit.ScaleKeys(d, keys, inTime, policy)
			if err != nil || inValue == 1 {
				return d, err
			}
			return scaleValues(d, keys, traces, heights.pivot, inValue)
		}), strings.Join(readouts, " · ")
	}
	return g
}

// scaleValues scales each curve about its own value at a height, since normalised curves have an axis each.
func scaleValues(d *doc.Document, keys doc.KeySet, traces []trace, height, factor float64) (out *doc.Document, err error) {
	pivots := map[view.Curve]float64{}
	for _, tr := range traces {
		pivots[view.CurveOf(tr.track.Source(), tr.channel)] = math.Round(tr.axis.Value(height)*1e9) / 1e9
	}
	out = d
	for _, track := range d.Tracks {
		for c := 0; keys[track.ID] != nil && c < track.ValueType().ChannelCount() && err == nil; c++ {
			if pivot, shown := pivots[view.CurveOf(track, c)]; shown {
				out, err = edit.ScaleKeys(out, doc.KeySet{track.ID: keys[track.ID]},
					edit.Scale{Time: 1, PivotValue: pivot, Value: factor, Spared: session.AllBut(c)}, edit.Refuse)
			}
		}
	}
	return out, err
}

package timeline

import (
	"math"
	"slices"

	"cueline/internal/view"
)

// gesture is one thing that the pointer can do on the timeline. It returns what it offers under
// the pointer, or nil, and changes nothing, since hovering asks too.
type gesture func(t *Timeline, p *probe) *view.Target

// gestures is in order of priority: the first that offers something gets the pointer.
var gestures = []gesture{
	panView,
	dragPanes,

	// In the strip above the curves.
	useTool,
	switchChannel,
	pressLegend,

	// In the header.
	dragMarker,
	dragRange,
	dragCut,
	scrub,

	// The selection's scale box lies over lanes and curves.
	scaleKeys,

	// In lanes.
	dragClip,
	dragAttach,
	dragAudioBlock,
	dragPath,
	dragLaneKey,
	dragWeight,
	pressLane,

	// In the curve editor.
	dragHandle,
	dragCurveKey,
	pressCurve,

	selectBox,
}

// zone is a part of the timeline.
type zone uint8

const (
	onRuler zone = iota
	onMarkers
	onShots
	onLane
	onCurves
	belowRows
)

// probe is the pointer, with what several gestures need to know of its place.
type probe struct {
	view.Pointer
	zone   zone
	lane   lane    // when onLane
	traces []trace // when onCurves
}

func newProbe(t *Timeline, pointer view.Pointer) *probe {
	p, lanes := &probe{Pointer: pointer}, t.lanes()
	switch i := slices.IndexFunc(lanes, func(l lane) bool { return l.band.Contains(p.Point) }); {
	case p.Y < rulerHeight:
		p.zone = onRuler
	case p.Y < rulerHeight+markerHeight:
		p.zone = onMarkers
	case p.Y < HeaderHeight:
		p.zone = onShots
	case i >= 0:
		p.zone, p.lane = onLane, lanes[i]
	case t.DopeSheet:
		p.zone = belowRows
	default:
		p.zone, p.traces = onCurves, t.traces()
	}
	return p
}

func (p *probe) inHeader() bool { return p.zone <= onShots }

// near reports whether the pointer is on the upright line of a frame.
func (p *probe) near(t *Timeline, frame int) bool { return math.Abs(t.X(float64(frame))-p.X) <= 6 }

func (t *Timeline) find(pointer view.Pointer) *view.Target {
	p := newProbe(t, pointer)
	for _, g := range gestures {
		if found := g(t, p); found != nil {
			return found
		}
	}
	return &view.Target{Press: func(view.Pointer) *view.Drag { return nil }}
}

// Hover highlights and names what is under the pointer.
func (t *Timeline) Hover(p view.Pointer) view.Feedback {
	defer t.enter(t.DopeSheet)
	t.enterAt(p)
	t.pointer, t.hover = p, (view.Feedback{})
	if t.bounds.Contains(p.Point) && !t.editor.Dragging() {
		t.hover = t.find(p).Feedback
	}
	return t.hover
}

// Press starts whatever the thing under the pointer does.
func (t *Timeline) Press(p view.Pointer) *view.Drag {
	t.pointer, t.hover, t.Frame = view.Nowhere, view.Feedback{}, max(wholeFrame(t.time().Value(p.X)), 0)
	t.enterAt(p)
	return t.find(p).Press(p)
}

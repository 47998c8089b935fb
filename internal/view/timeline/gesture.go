package timeline

import (
	"math"
	"slices"

	"cueline/internal/view"
)

// gesture is one thing that the pointer can do on the timeline.
type gesture interface {
	// find returns what the gesture offers under the pointer, or nil. It changes nothing, since hovering asks too.
	find(t *Timeline, p *probe) *view.Target
}

type ranked struct {
	gesture
	rank int
}

// gestures lists them all by rank. The first to find something has the pointer.
var gestures []ranked

// offer adds a gesture; its file calls it from init.
func offer(rank int, g gesture) {
	gestures = append(gestures, ranked{g, rank})
	slices.SortStableFunc(gestures, func(a, b ranked) int { return a.rank - b.rank })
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
		if found := g.find(t, p); found != nil {
			return found
		}
	}
	return &view.Target{Press: func(view.Pointer) *view.Drag { return nil }}
}

// Hover highlights and names what is under the pointer.
func (t *Timeline) Hover(p view.Pointer) view.Feedback {
	t.pointer, t.hover = p, (view.Feedback{})
	if t.bounds.Contains(p.Point) && !t.editor.Dragging() {
		t.hover = t.find(p).Feedback
	}
	return t.hover
}

// Press starts whatever the thing under the pointer does.
func (t *Timeline) Press(p view.Pointer) *view.Drag {
	t.pointer, t.hover, t.Frame = view.Nowhere, view.Feedback{}, max(wholeFrame(t.time().Value(p.X)), 0)
	return t.find(p).Press(p)
}

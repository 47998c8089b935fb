package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/sys/scalar"
)

// Drag is where a handle is put.
type Drag struct {
	Frame, Value float64
	// Break frees the handle from the one on the other side of its key.
	Break bool
	// With holds more keys, whose handles on the same side move in proportion to their own segments.
	With Selection
}

// DragHandle puts a handle at a frame and value, within its segment's time. No other channel changes, and no
// key that shares a spec. The segment stays an ease while one can represent its shape, and else gets free tangents.
func DragHandle(d *doc.Document, h HandleRef, to Drag) (*doc.Document, error) {
	track, i, err := findKey(d, h.Key)
	if err != nil {
		return nil, err
	}
	if math.IsNaN(0 * (to.Frame + to.Value)) {
		return nil, errors.New("a handle must be at a finite frame and value")
	}
	g := newDragging(d, h.Out)
	g.breaks = to.Break
	lead, ok := g.handle(d.Tracks[track], i, h.Channel)
	if !ok {
		return nil, errors.New("the key has no such handle")
	}
	key := d.Tracks[track].Keys.At(i)
	frames, rise := to.Frame-float64(key.Frame)-lead.Frames, to.Value-key.Value.Channels()[h.Channel]-lead.Value
	g.place = func(own shownHandle) HandleOffset {
		wider := own.length / lead.length
		taller := wider
		if lead.height > 0 {
			taller = own.height / lead.height
		}
		if own.rise*lead.rise < 0 {
			taller = -taller // so that a fall gets the same ease as a rise
		}
		return HandleOffset{own.Frames + frames*wider, own.Value + rise*taller}
	}
	selected := to.With
	selected[h.Channel] = selected[h.Channel].Union(doc.NewKeySet(h.Key))
	return g.apply(d, selected)
}

// HandleOffset is where a handle is, measured from its key. An In handle's frames are negative.
type HandleOffset struct{ Frames, Value float64 }

// HandleOf returns the handle on one side of key i, if the segment there has handles.
func HandleOf(r *engine.Resolver, t *doc.Track, i, channel int, out bool) (HandleOffset, bool) {
	g := dragging{specs: &specTable{resolver: r}, side: sideOf(out)}
	h, ok := g.handle(t, i, channel)
	return h.HandleOffset, ok
}

// ChangeHandles puts the handle on one side of each selected key where change places it, within its segment's time.
func ChangeHandles(d *doc.Document, selected Selection, out bool, change func(HandleOffset) HandleOffset) (*doc.Document, error) {
	g, found := newDragging(d, out), false
	g.place = func(own shownHandle) HandleOffset {
		found = true
		return change(own.HandleOffset)
	}
	d, err := g.apply(d, selected)
	if err == nil && !found {
		return nil, errors.New("no selected key has a handle on that side")
	}
	return d, err
}

func sideOf(out bool) handles.Side {
	if out {
		return handles.Out
	}
	return handles.In
}

func newDragging(d *doc.Document, out bool) *dragging {
	return &dragging{specs: newSpecTable(d), side: sideOf(out), eases: map[string]doc.Spec{}}
}

func (g *dragging) apply(d *doc.Document, selected Selection) (*doc.Document, error) {
	keys := selected.Keys()
	g.uses = sync.OnceValue(func() map[string]int { return specUses(d, g.ownSpecs(keys)) })
	out, err := g.specs.changeKeysWithin(keys, around(keys), func(t *doc.Track, onAny map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for i, k := range list {
			for c := range k.Value.Type().ChannelCount() {
				if selected[c][t.ID][k.ID] || k.Value.Type() == doc.TypeFloat && onAny[k.ID] {
					g.move(t, list, i, c)
				}
			}
			if !handlesFinite(&list[i]) {
				return nil, fmt.Errorf("a handle of %q would be beyond what a file can hold", t.Label())
			}
		}
		return list, nil
	})
	if err == nil && len(g.eases) > 0 {
		out = out.Clone()
		out.Specs = slices.Clone(out.Specs)
		for n, spec := range out.Specs {
			if shaped, ok := g.eases[spec.ID]; ok {
				out.Specs[n] = shaped
			}
		}
	}
	return finished(d, out, err)
}

// dragging moves handles on one side of their keys.
type dragging struct {
	specs  *specTable
	side   handles.Side
	breaks bool
	place  func(own shownHandle) HandleOffset

	eases map[string]doc.Spec   // the keys' own specs that change in place
	uses  func() map[string]int // of each own spec that might
}

// segment returns the first key of the segment that key i's handle shapes.
func (g *dragging) segment(i int) int {
	if g.side == handles.In {
		return i - 1
	}
	return i
}

// shownHandle is a handle, with the size of its segment. The height includes both of the segment's handles.
type shownHandle struct {
	HandleOffset
	length, height, rise float64
}

// handle returns that of key i on channel c, if it has one.
func (g *dragging) handle(t *doc.Track, i, c int) (_ shownHandle, ok bool) {
	first := g.segment(i)
	if first < 0 || first+1 >= t.Keys.Len() || c < 0 || c >= t.Keys.At(i).Value.Type().ChannelCount() {
		return shownHandle{}, false
	}
	segment, length := g.specs.resolver.Segment(t, first), float64(t.Keys.At(first+1).Frame-t.Keys.At(first).Frame)
	b := segment.Channels[c]
	h := handles.Of(b, g.side)
	if g.side == handles.In {
		h.Time = -h.Time
	}
	height := max(b.Y0, b.Y1, b.Y2, b.Y3) - min(b.Y0, b.Y1, b.Y2, b.Y3)
	ok = length > 0 && (segment.Kind == engine.SegmentEase || segment.Kind == engine.SegmentFree)
	return shownHandle{HandleOffset{h.Time * length, h.Value}, length, height, b.Y3 - b.Y0}, ok
}

func (g *dragging) move(t *doc.Track, list []doc.Keyframe, i, c int) {
	own, ok := g.handle(t, i, c)
	if !ok {
		return
	}
	first, to := g.segment(i), g.place(own)
	fraction := scalar.Unit((float64(list[i].Frame-list[first].Frame) + to.Frames) / own.length)
	value := list[i].Value.Channels()[c] + to.Value
	if !freeSides(list[i])[g.side] {
		if g.reshapeEase(t, &list[first], first, c, fraction, value) {
			return
		}
		list[i].Tangents = handles.Follow(handles.Broken(handles.Held(t, i)), g.side, g.specs.resolver.Segment(t, first).Channels).Tangents
	}
	// The key is set among its neighbours, for its mode to place the other handle.
	near := slices.Clone(list[max(i-1, 0):min(i+2, len(list))])
	at := min(i, 1)
	if g.breaks {
		tangents := *near[at].Tangents
		tangents.Channels[c] = engine.ResolveTangent(holding(t, near...), at, c)
		tangents.Channels[c].Mode, near[at].Tangents = doc.TangentBroken, &tangents
	}
	h := HandleRef{Out: g.side == handles.Out, Channel: c}
	list[i].Tangents = movedTangent(holding(t, near...), at, h, fraction, value-list[i].Value.Channels()[c])
}

// reshapeEase moves a control point of the ease that leaves from, if it stays in its square and shapes channel c alone.
func (g *dragging) reshapeEase(t *doc.Track, from *doc.Keyframe, first, c int, fraction, value float64) bool {
	for other := range from.Value.Type().ChannelCount() {
		if other != c && !g.specs.still(t, first, other) {
			return false
		}
	}
	spec := g.specs.resolver.Spec(from.InterpolationID, t.Path)
	p1, p2 := engine.ControlPoints(spec)
	point := &p1
	if g.side == handles.In {
		point = &p2
	}
	point.X = fourDecimals(fraction)
	if v0, v1 := from.Value.Channels()[c], t.Keys.At(first + 1).Value.Channels()[c]; v0 != v1 || value != v0 {
		point.Y = fourDecimals((value - v0) / (v1 - v0))
	}
	switch {
	case !point.InUnitSquare():
		return false
	case spec.Own() && !t.Locked && g.uses()[spec.ID] == 1:
		spec.Mode, spec.P1, spec.P2 = doc.ModeCubicBezier, p1, p2
		g.eases[spec.ID] = spec
	default:
		from.InterpolationID = g.specs.addOwn(from.ID, p1, p2)
	}
	return true
}

// ownSpecs returns the ids of the own specs of the segments that the keys' handles shape.
func (g *dragging) ownSpecs(keys doc.KeySet) map[string]bool {
	ids := map[string]bool{}
	for _, t := range g.specs.doc.Tracks {
		for i := range t.Keys.Among(keys[t.ID]) {
			if spec := g.specs.resolver.Spec(t.Keys.At(max(g.segment(i), 0)).InterpolationID, t.Path); spec.Own() {
				ids[spec.ID] = true
			}
		}
	}
	return ids
}

// fourDecimals are finer than a pointer, and read well in a file.
func fourDecimals(v float64) float64 { return math.Round(v*1e4) / 1e4 }

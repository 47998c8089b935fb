// Package timeline is the ruler over the curve editor or the dope sheet: their layout, painting and gestures.
package timeline

import (
	"image"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/bar"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// The heights of the strips above the keys.
const (
	rulerHeight  = 22
	markerHeight = 17
	shotHeight   = 17
	// HeaderHeight is where the rows of the dope sheet start.
	HeaderHeight = rulerHeight + markerHeight + shotHeight
)

// Snapping says what a drag in time snaps to. Keys are on whole frames whatever it says.
type Snapping struct{ Frames, Keys, Markers, Playhead bool }

// Timeline is the ruler over the curve editor, the dope sheet or both. The two
// share the time axis and the selection. It leaves the playhead to its widget,
// so that playback need not paint it again.
type Timeline struct {
	// DopeSheet shows all tracks as rows of keys, in place of the shown tracks' curves.
	// While both show, it says which of them is being worked on.
	DopeSheet bool
	// Normalised fits each channel to -1..1; Speed plots change a second in place of value.
	Normalised, Speed bool
	// AllHandles shows the handles of every key in view, and not of the selection alone.
	AllHandles bool
	// Tools is the row of buttons at the top right of the curves.
	Tools []bar.Tool
	// Channels is shared with the track list, whose rows select them too.
	*rows.Channels
	Units words.Units
	Snap  Snapping
	// Marker is the id of the marker last pressed, and Frame the frame.
	Marker string
	Frame  int

	// both puts the dope sheet over the curves, in sheetFraction of the room.
	both          bool
	sheetFraction float64
	// whole is the view. Its bounds and top are those of the pane that is being worked on.
	whole paint.Rect

	editor         *view.EditorContext
	bounds         paint.Rect
	top            float64 // of the body
	isPlot         bool    // a picture, which has no controls or hints
	frames, values engine.Extent
	duration       int // as last committed
	// fitted is what the value axis was last fitted to; ownValues says that the user has moved it since.
	fitted    fitSubject
	ownValues bool
	// framed is what Fit last showed.
	framed fitSubject
	// slack is how many times taller than the curves the axis may be before it is fitted again.
	slack float64
	// height is that of the curves when they were last drawn.
	height float64
	// draggedRange is nil unless an end of the play range is being dragged.
	draggedRange *doc.FrameRange

	// hover is what lies under the pointer in the picture drawn last.
	pointer   view.Pointer
	hover     view.Feedback
	box       *paint.Rect
	handOver  *handOver
	extents   map[extentKey]engine.Extent
	envelopes map[envelopeKey]envelope
	readout   readout
	toolbar   bar.Bar
	selected  map[selectionKey]*keySelection
	summaries map[rows.Key]*summary
	points    []paint.Point
	// room holds what the texts of the curve editor keep clear of.
	room paint.Occupancy
}

// New returns the timeline of an editor context, showing the whole sequence.
func New(d *view.EditorContext) *Timeline {
	t := &Timeline{Channels: &d.Rows.Channels, pointer: view.Nowhere, editor: d, Snap: Snapping{true, true, true, true},
		sheetFraction: 0.45}
	t.resize(paint.Box(0, 0, 800, 400))
	t.changed(session.Opened)
	d.Session.Listen(t.changed)
	return t
}

func (t *Timeline) changed(c session.Change) {
	if c&(session.Opened|session.Edited|session.Selected) != 0 {
		t.selected = map[selectionKey]*keySelection{}
	}
	if c&session.Opened != 0 {
		t.extents = map[extentKey]engine.Extent{}
		t.envelopes = nil
		t.summaries = map[rows.Key]*summary{}
		t.fitted = fitSubject{}
		t.FitAll()
	}
	// A view that reached the end of the sequence goes on showing it when an edit moves that.
	if duration := t.editor.Session.Committed().Duration; duration != t.duration {
		if t.frames.Max >= float64(t.duration) && t.frames.Min <= 0 {
			t.showFrames(0, float64(max(duration, 10)))
		}
		t.duration = duration
	}
}

func (t *Timeline) time() axis.Axis { return axis.New(t.frames.Min, t.frames.Max, 0, t.bounds.W) }

func (t *Timeline) body() paint.Rect {
	return paint.Box(0, t.top, t.bounds.W, max(t.bounds.H-t.top, 1))
}

// X returns the position of a frame.
func (t *Timeline) X(frame float64) float64 { return t.time().At(frame) }

// Draw paints all but the playhead.
func (t *Timeline) Draw(img *image.RGBA, scale float64) {
	c := paint.New(img, scale)
	t.resize(c.Bounds())
	t.eachPane(func() {
		if !t.DopeSheet {
			t.keepValuesVisible()
		}
	})
	t.Hover(t.pointer) // keys and commands move things under a pointer that stays still
	t.eachPane(func() { drawPane(t, c.Clipped(t.body())) })
	if p, body := t.editor.Palette, c.Clipped(t.body()); t.box != nil {
		body.FillRect(*t.box, paint.Fade(p.Accent, 0.12))
		body.StrokeRect(*t.box, p.Accent)
	}
	drawHeader(t, c)
	drawPaneDivider(t, c)
	drawReadout(t, c, t.readout)
	drawHandOver(t, c)
}

func drawPane(t *Timeline, body *paint.Canvas) {
	if t.DopeSheet {
		drawDopeSheet(t, body)
		drawChannelSelection(t, body)
	} else {
		drawCurves(t, body)
	}
	drawMarkerLines(t, body)
	drawOtherTimeBase(t, body)
}

// Includes reports whether commands on "all" keys take in a track: one that the
// filter lets through, and in the curve editor is shown.
func (t *Timeline) Includes(track *doc.Track) bool {
	if shown := t.editor.Session.Selection().Shown; !t.DopeSheet && len(shown) > 0 {
		return shown[track.ID] && !t.Hides(track) && t.editor.Rows.MatchesFilter(track)
	}
	return t.editor.Rows.MatchesFilter(track)
}

func refOf(track *engine.Track, key int) doc.KeyRef {
	return doc.KeyRef{Track: track.Source().ID, Key: track.Source().Keys.At(key).ID}
}

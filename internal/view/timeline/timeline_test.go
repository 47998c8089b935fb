package timeline

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/tracklist"
	"cueline/internal/view/viewtest"
	"cueline/internal/view/words"
)

// bench is a timeline with a hand to work it.
type bench struct {
	*Timeline
	*viewtest.Simulator
	s *session.Session
}

func newBench(d *doc.Document) *bench {
	h, t := viewtest.New(d, 800, 400, New)
	return &bench{t, h, h.Session}
}

func short(d *doc.Document) *doc.Document {
	d.Duration = 100
	return d
}

func (b *bench) point(frame, value float64) paint.Point {
	return paint.Pt(b.X(frame), b.valueAxis().At(value))
}

func (b *bench) frames(track int) []int { return testkit.Frames(b.s.Document().Tracks[track]) }

func TestTheCurveDrawnIsTheCurvePlayed(t *testing.T) {
	d, err := edit.UseSpec(short(testkit.Floats(0, 0, 100, 80)), testkit.Keys("K0"), doc.SpecEaseInOut)
	require.NoError(t, err)
	b := newBench(d)
	for _, frame := range []float64{15, 25, 50, 85} {
		a := frame / 100
		p := b.point(frame, 80*(3*a*a-2*a*a*a))
		assert.Greater(t, b.Image.RGBAAt(int(p.X), int(p.Y)).G, uint8(150), "on the curve at %v", frame)
		assert.Less(t, b.Image.RGBAAt(int(p.X), int(p.Y)+6).G, uint8(80), "beside it")
	}
}

func TestASpikeAmongManyKeysShows(t *testing.T) {
	var pairs []float64
	for frame := range 20_000 {
		pairs = append(pairs, float64(frame), 0)
	}
	pairs[2*12_345+1] = 100
	d := testkit.Floats(pairs...)
	d.Duration = 20_000
	b, lit := newBench(d), false
	for dx := -1; dx <= 1; dx++ {
		p := b.point(12_345, 90)
		lit = lit || b.Image.RGBAAt(int(p.X)+dx, int(p.Y)).G > 150
	}
	assert.True(t, lit)
}

func TestAHandleOnItsKeyYieldsUnlessControlIsHeld(t *testing.T) {
	d, err := edit.ShapeEase(short(testkit.Floats(20, 0, 80, 60)), doc.KeyRef{Track: "T", Key: "K0"}, doc.Point{}, doc.Point{X: 0.5, Y: 1})
	require.NoError(t, err)
	b := newBench(d)
	b.Drag(view.Pointer{Point: b.point(20, 0)})
	b.Drag(view.Pointer{Point: b.point(20, 0), Control: true}, b.point(50, 15))
	assert.Equal(t, []int{20, 80}, b.frames(0))
	assert.Equal(t, doc.Point{X: 0.5, Y: 0.25}, b.s.Document().Specs[4].P1)

	b.s.Undo()
	b.Drag(view.Pointer{Point: b.point(20, 0)}, b.point(30, 0))
	assert.Equal(t, []int{30, 80}, b.frames(0))
}

func TestShiftLocksAnAxisAndEscapeCancels(t *testing.T) {
	b := newBench(short(testkit.Floats(20, 0, 80, 60)))
	b.Drag(view.Pointer{Point: b.point(20, 0), Shift: true}, b.point(50, 9))
	assert.Equal(t, doc.FloatValue(0), testkit.ValueAt(b.s.Document(), 50))

	values := b.values
	b.Hold(view.Pointer{Point: b.point(50, 0)}, b.point(10, 500))
	assert.Equal(t, values, b.values, "axes do not move during a drag")
	assert.True(t, b.editor.CancelDrag())
	assert.Equal(t, []int{50, 80}, b.frames(0))
}

func TestADragSnapsToAMarkerUnlessControlIsHeld(t *testing.T) {
	d := testkit.Floats(100, 0, 900, 60)
	d.Markers = []doc.Marker{{ID: "M", Frame: 503}}
	for control, want := range map[bool]int{false: 503, true: 500} {
		b := newBench(d)
		b.Drag(view.Pointer{Point: b.point(100, 0), Control: control}, b.point(500, 0))
		assert.Equal(t, want, b.frames(0)[0])
	}
}

func TestTheDopeSheetsSummaryMovesAllOfABindingsKeys(t *testing.T) {
	b := newBench(testkit.WalkShot(t))
	b.DopeSheet, b.Snap = true, Snapping{}
	const wideCamera = HeaderHeight + 3.5*rows.Height
	b.Drag(view.Pointer{Point: paint.Pt(b.X(180), wideCamera)}, paint.Pt(b.X(200), wideCamera))
	assert.Equal(t, [][]int{{0, 200}, {0, 200}, {0, 180}}, [][]int{b.frames(2), b.frames(4), b.frames(7)}, "dolly, zoom, and not the cut")
	assert.Equal(t, frameList{0, 200}, b.laneFrames(b.lanes()[3]))
}

func TestABracketStretchesTheSelection(t *testing.T) {
	b := newBench(short(testkit.Floats(10, 0, 20, 5, 40, 60)))
	b.s.SelectKeys(testkit.Keys("K0", "K1", "K2"), doc.KeyRef{})
	b.DopeSheet = true
	b.Drag(view.Pointer{Point: paint.Pt(b.X(40), 389)}, paint.Pt(b.X(70), 389))
	assert.Equal(t, []int{10, 30, 70}, b.frames(0))
}

func TestALockedTrackSaysWhyItDoesNotMove(t *testing.T) {
	d := short(testkit.Floats(20, 0, 80, 60))
	d.Tracks[0].Locked = true
	b := newBench(d)
	b.Drag(view.Pointer{Point: b.point(20, 0)}, b.point(30, 0))
	require.Len(t, b.Errors, 1)
	assert.ErrorContains(t, b.Errors[0], "locked")
	assert.False(t, b.s.Dirty())
}

func TestTheFilterNarrowsRowsAndCommands(t *testing.T) {
	b := newBench(testkit.WalkShot(t))
	b.s.SelectBinding(1)
	b.editor.Rows.SetFilter("wide ZOO")
	assert.Len(t, b.editor.Rows.All(), 2)
	assert.Equal(t, 2, session.KeysBetween(b.s.Document(), 0, 300, b.Includes).Len())
}

func TestNoGestureOnAnyDocumentPanicsOrOutlivesUndo(t *testing.T) {
	documents := []*doc.Document{session.Untitled(), viewtest.Rig(), testkit.Floats(0, -math.MaxFloat64, 9, math.MaxFloat64),
		testkit.Floats(-doc.MaxFrame, 1e-300, doc.MaxFrame, 0)}
	for _, c := range testkit.Cases[struct{ Document json.RawMessage }](t, "validation.json") {
		documents = append(documents, testkit.Decode(t, string(c.Document)))
	}
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Pick(t, testkit.Document(t), testkit.Pick(t, documents...))
		b, before := newBench(d), testkit.Encode(t, d)
		tracks, picture := tracklist.New(b.editor), image.NewRGBA(image.Rect(0, 0, 800, 400))
		place := func() paint.Point {
			if traces := b.traces(); len(traces) > 0 && testkit.Pick(t, true, false) {
				if p := b.keyPoint(&traces[0], 0); b.bounds.Contains(p) {
					return p
				}
			}
			return paint.Pt(testkit.Number(t, 0, 800), testkit.Number(t, 0, 400))
		}
		for range 8 {
			b.DopeSheet, b.Normalised, b.Speed, b.Units = testkit.Pick(t, false, true), testkit.Pick(t, false, true),
				testkit.Pick(t, false, false, true), testkit.Pick(t, words.InFrames, words.InSeconds, words.InTimecode)
			if all := b.Rows.All(); len(all) > 0 {
				b.Rows.Toggle(testkit.Pick(t, all...), false)
			}
			b.Overlay = testkit.Pick(t, nil, &view.Overlay{Program: engine.Compile(testkit.Pick(t, d, documents[1])),
				FrameScale: 2, Label: "Other", Over: testkit.Pick(t, false, true)})
			tracks.Draw(picture, 1)
			b.Timeline.Draw(b.Image, 1)
			p := view.Pointer{Point: place(), Button: testkit.Pick(t, view.Left, view.Left, view.Middle, view.Right),
				Shift: testkit.Pick(t, false, true), Control: testkit.Pick(t, false, true)}
			panel := testkit.Pick[view.ScrollingView](t, b.Timeline, b.Timeline, tracks)
			panel.Hover(p)
			b.View = panel
			if testkit.Pick(t, false, true) {
				b.DoubleDrag(p, place())
			} else {
				b.Drag(p, place())
			}
			panel.Scroll(p, 0, testkit.Number(t, -100, 100))
			require.GreaterOrEqual(t, b.s.Document().CountKeyframes(), d.CountKeyframes())
		}
		b.s.GoToStep(0)
		require.Equal(t, before, testkit.Encode(t, b.s.Document()))
	})
}

func TestAPictureHasTheSizeAskedFor(t *testing.T) {
	var out bytes.Buffer
	program := engine.Compile(testkit.WalkShot(t))
	require.NoError(t, Plot{Tracks: []int{4, 8}, Width: 640, Height: 360}.Write(&out, program))
	img, err := png.Decode(&out)
	require.NoError(t, err)
	assert.Equal(t, image.Rect(0, 0, 640, 360), img.Bounds())
	assert.ErrorContains(t, Plot{Tracks: []int{0}, Width: 1e6}.Write(&out, program), "each side")
}

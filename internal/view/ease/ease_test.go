package ease

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

// At 224 by 224, less a margin of 12, the unit square is 200 across: (x, y) shows at (12 + 200x, 212 - 200y).
func showing(spec doc.Spec, curves ...doc.Curve) (*viewtest.Simulator, *View) {
	d := testkit.Floats(0, 0, 10, 1)
	d.Specs, d.Curves = append([]doc.Spec{spec}, d.Specs...), curves
	return viewtest.New(d, 224, 224, func(editor *view.EditorContext) *View {
		return &View{Editor: editor, Spec: func() doc.Spec { return editor.Session.Document().Specs[0] },
			Shape: func(p1, p2 doc.Point) session.Edit {
				return session.Plain(func(d *doc.Document) (*doc.Document, error) {
					d = d.Clone()
					d.Specs = slices.Clone(d.Specs)
					d.Specs[0].P1, d.Specs[0].P2 = p1, p2
					return d, nil
				})
			}}
	})
}

var bezier = doc.Spec{ID: "S", Mode: doc.ModeCubicBezier, P1: doc.Point{X: 1.0 / 3}, P2: doc.Point{X: 2.0 / 3, Y: 1}}

func TestTheEaseDrawnIsTheEasePlayed(t *testing.T) {
	h, _ := showing(bezier)
	// With handles at the thirds it is 3x² - 2x³: 0.216 at 0.3, and 0.784 at 0.7.
	for _, on := range []image.Point{{72, 168}, {152, 55}} {
		assert.Greater(t, h.Image.RGBAAt(on.X, on.Y).B, uint8(200), "on the curve at %v", on)
		assert.Less(t, h.Image.RGBAAt(on.X, on.Y+8).B, uint8(80), "beside it")
	}
}

func TestAHandleFollowsThePointerWithinTheSquare(t *testing.T) {
	spec := doc.Spec{ID: "S", Mode: doc.ModeCubicBezier, P1: doc.Point{X: 0.25}, P2: doc.Point{X: 0.75, Y: 1}}
	h, v := showing(spec)
	assert.Equal(t, paint.Pt(62, 212), v.Hover(viewtest.At(64, 210)).Spot)
	h.Drag(viewtest.At(64, 210), paint.Pt(114, 160)) // taken off its middle, it does not jump
	assert.Equal(t, []doc.Point{{X: 0.5, Y: 0.25}, spec.P2}, []doc.Point{v.Spec().P1, v.Spec().P2})
	assert.Equal(t, "Point 1: 0.5, 0.25", h.Status)

	h.Drag(viewtest.At(162, 12), paint.Pt(900, 52))
	assert.Equal(t, doc.Point{X: 1, Y: 0.8}, v.Spec().P2)
	h.Drag(view.Pointer{Point: paint.Pt(112, 162), Shift: true}, paint.Pt(72, 150))
	assert.Equal(t, doc.Point{X: 0.3, Y: 0.25}, v.Spec().P1, "Shift keeps to one axis")

	h.Hold(viewtest.At(72, 162), paint.Pt(20, 20))
	require.True(t, h.CancelDrag())
	assert.Equal(t, doc.Point{X: 0.3, Y: 0.25}, v.Spec().P1)
	assert.Empty(t, h.Errors)
}

func TestAStepHasNothingToDrag(t *testing.T) {
	h, v := showing(doc.Spec{ID: "S", Mode: doc.ModeStep, P1: doc.Point{X: 0.25}})
	assert.Equal(t, view.Arrow, v.Hover(viewtest.At(62, 212)).Cursor)
	h.Drag(viewtest.At(62, 212), paint.Pt(100, 100))
	assert.False(t, h.Session.Dirty())
}

// An authored curve shows -0.2..1.2, so y shows at 112 - (y - 0.5) × 200 / 1.4.
func TestAnAuthoredCurveGainsMovesAndLosesAPoint(t *testing.T) {
	smooth := doc.Curve{ID: "C", Points: []doc.CurvePoint{{Out: doc.Handle{Time: 1.0 / 3}}, {X: 1, Y: 1, In: doc.Handle{Time: 1.0 / 3}}}}
	h, _ := showing(doc.Spec{ID: "S", Mode: doc.ModeCustomCurve, CurveID: "C"}, smooth)
	points := func() []doc.CurvePoint { return h.Session.Document().Curves[0].Points }
	h.DoubleDrag(viewtest.At(112, 200))
	require.Len(t, points(), 3)
	assert.InDeltaSlice(t, []float64{0.5, 0.5}, []float64{points()[1].X, points()[1].Y}, 1e-9, "on the curve, not at the pointer")

	h.Drag(viewtest.At(112, 112), paint.Pt(92, 62))
	assert.InDeltaSlice(t, []float64{0.4, 0.85}, []float64{points()[1].X, points()[1].Y}, 1e-9)

	h.DoubleDrag(viewtest.At(92, 62))
	assert.Len(t, points(), 2)
	assert.Empty(t, h.Errors)
}

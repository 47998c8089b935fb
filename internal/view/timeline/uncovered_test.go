package timeline

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

func TestTheToolbarCoversNoKeyAndNoCornerOfTheScaleBoxAtAnyHeight(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		h, tl := viewtest.New(short(testkit.Floats(0, 0, 100, 80)), 800, 500, New)
		h.Session.SelectKeys(testkit.Keys("K0", "K1"), doc.KeyRef{})
		for _, height := range rapid.SliceOfN(rapid.IntRange(HeaderHeight+70, 500), 1, 3).Draw(t, "heights") {
			tl.Draw(image.NewRGBA(image.Rect(0, 0, 800, height)), 1)
			below := paint.Box(0, HeaderHeight+legendHeight, 800, float64(height-HeaderHeight-legendHeight))
			traces := tl.traces()
			require.True(t, below.Inset(keyRadius).Contains(tl.keyPoint(&traces[0], 1)))
			_, corners := scaleBox(tl, traces)
			require.Len(t, corners, 8)
			for _, corner := range corners {
				require.True(t, below.Inset(1).Contains(corner.At), "%v in %v", corner.At, below)
			}
		}
	})
}

func TestAKeyThatIsPannedBehindTheLegendIsOutOfReach(t *testing.T) {
	b := newBench(short(testkit.Floats(0, 0, 50, 80, 100, 0)))
	b.pan(0, HeaderHeight+10-b.point(50, 80).Y)
	b.Drag(view.Pointer{Point: b.point(50, 80)})
	assert.Empty(t, b.s.Selection().Keys)
}

func TestALanesTagMovesOffItsKeys(t *testing.T) {
	tagged := func(d *doc.Document) (pixels int) {
		b := newBench(d)
		b.SetViews(false, true)
		lanes := b.lanes()
		l, img := lanes[len(lanes)-1], image.NewRGBA(b.Image.Rect)
		drawLaneTag(b.Timeline, paint.New(img, 1), l, "In the edit's frames")
		for _, frame := range b.frames(0) {
			for dx := -keyRadius; dx <= keyRadius; dx++ {
				assert.Zero(t, img.RGBAAt(int(b.X(float64(frame)))+dx, int(l.y())), "frame %d", frame)
			}
		}
		for x := range img.Rect.Dx() {
			pixels += min(int(img.RGBAAt(x, int(l.y())).A), 1)
		}
		return pixels
	}
	assert.Greater(t, tagged(short(testkit.Floats(0, 0, 85, 1, 95, 0, 100, 1))), 60)
	assert.Zero(t, tagged(short(testkit.Floats(0, 0, 10, 0, 20, 0, 30, 0, 40, 0, 50, 0, 60, 0, 70, 0, 80, 0, 90, 0, 100, 0))))
}

func TestDraggingTheRangeLeavesAToolOpen(t *testing.T) {
	b := newBench(short(testkit.Floats(0, 0, 100, 80)))
	trial := b.s.BeginTrial("Smooth", func(bool) {})
	const y = rulerHeight + markerHeight/2.0
	b.Drag(viewtest.At(b.X(100), y), paint.Pt(b.X(60), y))
	assert.Equal(t, doc.FrameRange{End: 60}, b.s.Range())
	assert.Same(t, trial, b.s.Trial())
}

func TestABracketHidesNoKeyOfTheLastRow(t *testing.T) {
	h, tl := viewtest.New(short(testkit.Floats(0, 0, 100, 80)), 800, 400, New)
	tl.SetViews(false, true)
	h.Session.SelectKeys(testkit.Keys("K0", "K1"), doc.KeyRef{})
	lanes := tl.lanes()
	last := lanes[len(lanes)-1]
	tl.Draw(image.NewRGBA(image.Rect(0, 0, 800, int(last.band.Bottom()))), 1)
	brackets := scaleBrackets(tl)
	require.Len(t, brackets, 2)
	for _, bracket := range brackets {
		assert.Greater(t, last.y()-bracket.At.Y, float64(view.HitRadius))
		assert.GreaterOrEqual(t, bracket.At.Y, float64(HeaderHeight))
	}
}

package layouts

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/render/paint"
)

// The room that a window of 1280×720 leaves between its bars, and a sequence with shots.
const width, height = 1280, 645

var edited = Content{HasShots: true, Aspect: 16.0 / 9, Transport: 32}

func using(l Layout) *Arrangement {
	a := New()
	a.Use(l)
	return a
}

func TestWhatEachLayoutShows(t *testing.T) {
	assert.Equal(t, Of(Stage, Tracks, Timeline, Curves, Inspector), using(Animate).Showing(edited))
	assert.Equal(t, Of(Stage, Tracks, Shots, Inspector), using(Direct).Showing(edited))
	assert.Equal(t, Of(Stage, Shots, Problems), using(Review).Showing(edited))
}

func TestEachLayoutHasOneRuler(t *testing.T) {
	for l := range LayoutCount {
		for _, hasShots := range []bool{false, true} {
			c := edited
			c.HasShots = hasShots
			placed := using(l).Place(width, height, c).Panels
			assert.NotEqual(t, placed[Timeline].H > 0, placed[Shots].H > 0, "%s, with shots: %t", l, hasShots)
		}
	}
}

func TestThePictureIsLargeAndFillsItsWidth(t *testing.T) {
	for _, l := range []Layout{Direct, Review} {
		for _, size := range [][2]float64{{width, height}, {1280, 575}, {1920, 950}, {1500, 600}} {
			stage := using(l).Place(size[0], size[1], edited).Panels[Stage]
			picture := min(stage.W, stage.H*16/9)
			assert.GreaterOrEqual(t, picture, 640.0, "%s in %v", l, size)
			if l == Direct {
				assert.InDelta(t, stage.W, picture, 2, "in %v", size)
			}
		}
	}
}

func TestADragIsKeptByItsOwnLayoutUntilAReset(t *testing.T) {
	a := New()
	before := a.Place(width, height, edited)
	a.Drag(ColumnWidth, before, -40)
	a.Drag(TracksWidth, before, 30)
	a.Drag(TimelineHeight, before, 25)
	a.Use(Direct)
	assert.Equal(t, using(Direct).Place(width, height, edited), a.Place(width, height, edited))
	a.Use(Animate)
	after := a.Place(width, height, edited)
	assert.InDelta(t, before.Dividers[ColumnWidth].X-40, after.Dividers[ColumnWidth].X, 0)
	assert.InDelta(t, before.Dividers[TracksWidth].X+30, after.Dividers[TracksWidth].X, 0)
	assert.InDelta(t, before.Dividers[TimelineHeight].Y+25, after.Dividers[TimelineHeight].Y, 0)
	a.Reset()
	assert.Equal(t, before, a.Place(width, height, edited))
}

func TestWhatACommandRevealsIsNotRemembered(t *testing.T) {
	a := using(Direct)
	a.Reveal(Curves)
	a.Unfold(Problems)
	assert.Equal(t, Of(Stage, Tracks, Shots, Inspector, Timeline, Curves, Problems), a.Showing(edited))
	a.Use(Direct)
	assert.Equal(t, Of(Stage, Tracks, Shots, Inspector, Problems), a.Showing(edited))
}

func TestMaximiseAndRestore(t *testing.T) {
	for pointed, want := range map[Panel]Set{
		Stage: Of(Stage), Inspector: Of(Inspector), Tracks: Of(Tracks, Timeline, Curves), Timeline: Of(Tracks, Timeline, Curves),
	} {
		a := New()
		a.Maximise(pointed, edited)
		assert.Equal(t, want, a.Showing(edited), pointed)
		a.Restore()
		assert.Equal(t, New().Showing(edited), a.Showing(edited), pointed)
	}
}

// store is a Store in memory.
type store struct {
	texts map[string]string
	lists map[string][]string
	sizes map[string][]float64
}

func newStore() store {
	return store{map[string]string{}, map[string][]string{}, map[string][]float64{}}
}

func (s store) String(key string) string                 { return s.texts[key] }
func (s store) SetString(key, value string)              { s.texts[key] = value }
func (s store) StringList(key string) []string           { return s.lists[key] }
func (s store) SetStringList(key string, value []string) { s.lists[key] = value }
func (s store) FloatList(key string) []float64           { return s.sizes[key] }
func (s store) SetFloatList(key string, value []float64) { s.sizes[key] = value }

func TestStoredNonsenseGivesTheDefaults(t *testing.T) {
	s := newStore()
	assert.False(t, Saved(s))
	s.SetString("layout", "Sculpt")
	s.SetStringList("layout.Direct.panels", []string{"Outliner"})
	s.SetFloatList("layout.Animate.splits", []float64{math.NaN(), -1, 7, math.Inf(1), 0, 0})
	s.SetFloatList("layout.Review.splits", []float64{0.5})
	assert.Equal(t, New(), Load(s))
}

// used returns the layouts after some changes.
func used(t *rapid.T, c Content) *Arrangement {
	a := New()
	for range rapid.IntRange(0, 12).Draw(t, "steps") {
		panel := Panel(rapid.IntRange(0, int(Problems)).Draw(t, "panel"))
		switch rapid.IntRange(0, 6).Draw(t, "step") {
		case 0:
			a.Use(Layout(rapid.IntRange(0, int(Review)).Draw(t, "layout")))
		case 1:
			a.Fold(panel)
		case 2:
			a.Unfold(panel)
		case 3:
			a.Reveal(panel)
		case 4:
			if a.Showing(c).Has(panel) {
				a.Maximise(panel, c)
			}
		case 5:
			a.SetViews(Of(Curves, DopeSheet))
		default:
			split := Split(rapid.IntRange(0, int(SplitCount)-1).Draw(t, "split"))
			a.Drag(split, a.Place(width, height, c), rapid.Float64Range(-2000, 2000).Draw(t, "by"))
		}
	}
	return a
}

func anyContent(t *rapid.T) Content {
	is := func(name string) bool { return rapid.Bool().Draw(t, name) }
	return Content{
		HasShots: is("shots"), StageAway: is("away"), Wall: is("wall"), Faults: is("faults"),
		Aspect: rapid.Float64Range(0.5, 3).Draw(t, "aspect"), Transport: float64(rapid.IntRange(32, 94).Draw(t, "transport")),
	}
}

func TestThePanelsThatShowTileTheRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyContent(t)
		a := used(t, c)
		room := image.Rect(0, 0, rapid.IntRange(LeastWidth, 3000).Draw(t, "width"), rapid.IntRange(LeastHeight, 2000).Draw(t, "height"))
		placed := a.Place(float64(room.Dx()), float64(room.Dy()), c)
		for p := range Curves {
			if a.Showing(c).Has(p) {
				require.Positive(t, placed.Panels[p].W*placed.Panels[p].H, p)
			}
		}
		var boxes []image.Rectangle
		area := 0
		for _, b := range append(append([]paint.Rect{placed.Transport}, placed.Panels[:]...), placed.Dividers[:]...) {
			box := image.Rect(int(b.X), int(b.Y), int(b.Right()), int(b.Bottom()))
			require.True(t, box.In(room), box)
			for _, other := range boxes {
				require.False(t, box.Overlaps(other), "%v and %v", box, other)
			}
			boxes, area = append(boxes, box), area+box.Dx()*box.Dy()
		}
		require.Equal(t, room.Dx()*room.Dy(), area)
	})
}

func TestARevealedPanelShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, p := used(t, edited), Panel(rapid.IntRange(0, int(PanelCount)-1).Draw(t, "revealed"))
		a.Reveal(p)
		require.True(t, a.Showing(edited).Has(p))
	})
}

func TestLayoutsLoadAsTheyWereSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, s := used(t, anyContent(t)), newStore()
		a.Save(s)
		a.Use(a.Current())
		require.Equal(t, a, Load(s))
	})
}

func TestAWindowIsKeptOnItsScreen(t *testing.T) {
	aboveTaskBar := image.Rect(0, 0, 1280, 680)
	assert.Equal(t, aboveTaskBar, OnScreen(image.Rect(-8, -31, 1288, 728), aboveTaskBar))
	assert.Equal(t, image.Rect(480, 0, 1280, 500), OnScreen(image.Rect(900, -20, 1700, 480), aboveTaskBar))
	assert.Equal(t, image.Rect(10, 20, 810, 520), OnScreen(image.Rect(10, 20, 810, 520), aboveTaskBar))
	assert.Equal(t, image.Rect(10, 20, 810, 520), OnScreen(image.Rect(10, 20, 810, 520), image.Rectangle{}))
}

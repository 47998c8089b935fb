package start

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"cueline/assets"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
)

// screen has items that note their titles when chosen.
func screen(chosen *string) *Screen {
	items := func(titles ...string) (all []Item) {
		for _, title := range titles {
			all = append(all, Item{Title: title, Picture: func(image.Point) *image.RGBA { return nil }, Run: func() { *chosen = title }})
		}
		return all
	}
	return &Screen{
		Editor: &view.EditorContext{Palette: &style.Dark}, Actions: items("New", "Open"), Examples: items("Duel", "Walk", "Council"),
		Recent: items("1", "2", "3", "4", "5", "6", "7", "8", "9", "10"), Learn: items("Shot", "Fight", "Manual"),
		AtStart: items("At start")[0], Ticked: func() bool { return true }, Close: func() { *chosen = "closed" },
	}
}

func TestArrowsAndClicksChoose(t *testing.T) {
	var chosen string
	s := screen(&chosen)
	s.Draw(image.NewRGBA(image.Rect(0, 0, 1280, 720)), 1)
	for _, c := range []struct {
		dx, dy float64
		want   string
	}{{0, 1, "New"}, {0, -1, "New"}, {0, 1, "Open"}, {0, 1, "1"}, {1, 0, "Duel"}, {1, 0, "Walk"}, {0, 1, "Shot"}} {
		s.Step(c.dx, c.dy)
		s.Choose()
		assert.Equal(t, c.want, chosen)
	}
	for at, want := range map[paint.Point]string{s.spots[1].box.Centre(): "Open", {X: 5, Y: 5}: "closed", {X: 640, Y: 100}: ""} {
		chosen = ""
		p := view.Pointer{Point: at, Button: view.Left}
		s.Press(p).Click(p)
		assert.Equal(t, want, chosen)
	}
}

func TestItemsStayApartAndOnTheCardInAnyWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := screen(new(string))
		s.Draw(image.NewRGBA(image.Rect(0, 0, rapid.IntRange(500, 1000).Draw(t, "width"), rapid.IntRange(340, 600).Draw(t, "height"))), 1)
		for i, a := range s.spots {
			assert.True(t, s.card.Contains(paint.Pt(a.box.Right(), a.box.Bottom())), a.Title)
			for _, b := range s.spots[:i] {
				assert.False(t, a.box.Overlaps(b.box), "%s and %s", a.Title, b.Title)
			}
		}
	})
}

func TestEveryExampleIsPresented(t *testing.T) {
	var names []string
	for _, x := range presented {
		names = append(names, x.name)
	}
	assert.ElementsMatch(t, assets.ExampleNames(), names)
}

package wall

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/check"
	"cueline/internal/dev/checktest"
	"cueline/internal/editor/session"
	"cueline/internal/project"
	"cueline/internal/render/paint"
	"cueline/internal/variant"
	"cueline/internal/view"
)

type harness struct {
	*Wall
	window *checktest.Window
	img    *image.RGBA
	asked  []string
}

func newHarness(t *testing.T) *harness {
	s := session.New(checktest.CloseUp())
	h := &harness{window: checktest.Review(t, s), img: image.NewRGBA(image.Rect(0, 0, 976, 400))}
	h.Wall = New(view.NewEditorContext(s, nil), h.window.Review, Actions{
		Open: func(v variant.Variant, f *check.Finding) {
			h.asked = append(h.asked, fmt.Sprint(v.Describe(nil), " ", f != nil))
		},
		GoTo:   func(f *check.Finding) { require.NoError(t, h.window.GoTo(f)) },
		Roster: func() { h.asked = append(h.asked, "roster") },
	}, h.window.Post)
	h.window.Changed = h.Update
	h.window.SetEvery(true)
	return h
}

// settle draws until the check and the pictures are done.
func (h *harness) settle() {
	for h.Draw(h.img, 1); h.window.Busy() || h.pictures.cancel != nil; h.Draw(h.img, 1) {
		h.window.Next()()
	}
}

func (h *harness) click(box paint.Rect) {
	p := view.Pointer{Point: box.Centre()}
	h.Press(p).Click(p)
	h.settle()
}

func (h *harness) first() string { return h.tiles[0].variant.Cast["Hero"] }

func TestTheWorstCellLeadsToItsFaultAndOpens(t *testing.T) {
	h := newHarness(t)
	h.settle()
	require.Len(t, h.tiles, 4)
	assert.Equal(t, "Giant", h.first())
	assert.Empty(t, h.tiles[3].buttons)
	assert.Equal(t, h.editor.Palette.Warning, h.colourOf(&h.tiles[0]), "its fault is in another shot")
	require.Equal(t, "See frame 10, Close", h.tiles[0].buttons[1].label)
	wide := h.pictures.kept[h.cells[3]].image
	h.click(h.tiles[0].buttons[1].box)
	assert.Equal(t, h.editor.Palette.Error, h.colourOf(&h.tiles[0]))
	assert.False(t, slices.Equal(wide.Pix, h.pictures.kept[h.cells[3]].image.Pix), "every picture follows the playhead")
	h.click(h.tiles[1].picture)
	h.click(h.tiles[2].picture)
	assert.Equal(t, []string{"Giant as Hero, mirrored true", "Ann as Hero false"}, h.asked)
}

func TestTheOrderHoldsUnderThePointer(t *testing.T) {
	h := newHarness(t)
	h.settle()
	h.Hover(view.Pointer{Point: h.tiles[0].picture.Centre()})
	p := checktest.Project()
	p.Characters[0].Scale = 1.6
	h.window.Session.SetProject(p, nil)
	h.settle()
	assert.Equal(t, "Giant", h.first())
	h.Hover(view.Nowhere)
	h.settle()
	assert.Equal(t, "Ann", h.first())
}

func TestOnlyPicturesNearTheViewAreKept(t *testing.T) {
	h := newHarness(t)
	p := checktest.Project()
	for i := range 70 {
		p.Characters = append(p.Characters, project.Character{ID: fmt.Sprint("C", i), Model: builtin.Figure, Scale: 1})
	}
	h.window.Session.SetProject(p, nil)
	h.window.Close() // the pictures need no findings
	h.settle()
	assert.Len(t, h.pictures.kept, len(h.tiles))
	for range 6 {
		h.Scroll(view.Nowhere, 0, -150)
		h.settle()
		assert.NotNil(t, h.pictures.kept[h.tiles[0].cell].image)
		assert.LessOrEqual(t, len(h.pictures.kept), 60)
	}
}

func TestWithNoRosterItLeadsToOne(t *testing.T) {
	h := newHarness(t)
	h.window.Session.SetProject(nil, nil)
	h.settle()
	h.click(h.hint.box)
	assert.Equal(t, []string{"roster"}, h.asked)
}

package checklist

import (
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
)

func TestOneGestureTicksManyRowsInOneStep(t *testing.T) {
	var unticked map[string]bool
	steps := 0
	l := &List{
		Editor: &view.EditorContext{Palette: &style.Dark}, Names: []string{"a", "b", "c", "d", "e"}, Matches: []int{0, 1, 2, 3, 4},
		Unticked: func() map[string]bool { return unticked },
		Set:      func(names map[string]bool) { unticked, steps = names, steps+1 },
	}
	l.Draw(image.NewRGBA(image.Rect(0, 0, 200, 200)), 1)
	on := func(row float64) view.Pointer {
		return view.Pointer{Point: paint.Pt(40, (row+0.5)*RowHeight), Button: view.Left}
	}
	click := func(p view.Pointer) { l.Press(p).Click(p) }
	expect := func(names ...string) {
		t.Helper()
		assert.Equal(t, names, slices.Sorted(maps.Keys(unticked)))
		assert.Equal(t, 1, steps)
		steps = 0
	}

	drag := l.Press(on(3))
	drag.Move(on(-4))
	drag.Drop(on(1))
	expect("b", "c", "d")
	click(on(1))
	expect("c", "d")
	reaching := on(3)
	reaching.Shift = true
	click(reaching)
	expect()

	l.Filter([]int{4, 0, 2})
	l.TickMatches(false)
	expect("a", "c", "e")
	alone := on(1)
	alone.Control = true
	click(alone)
	expect("c", "e")
}

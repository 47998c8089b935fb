package paint

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/dev/testkit"
)

func TestALabelMovesNoFurtherThanItMust(t *testing.T) {
	var o Occupancy
	o.Reset(Box(0, 0, 300, 100))
	o.Take(Box(100, 40, 100, 20))
	got, found := o.Nearest(Box(120, 38, 40, 10), 50, 50)
	assert.True(t, found)
	assert.Equal(t, Box(120, 30, 40, 10), got)
	_, found = o.Nearest(Box(120, 44, 40, 10), 10, 10)
	assert.False(t, found)
}

func TestPlacedLabelsAreInsideAndOverlapNothing(t *testing.T) {
	box := rapid.Custom(func(t *rapid.T) Rect {
		at, size := rapid.Float64Range(-50, 350), rapid.Float64Range(1, 150)
		return Box(at.Draw(t, "x"), at.Draw(t, "y"), size.Draw(t, "w"), size.Draw(t, "h")/4)
	})
	testkit.Property(t, func(t *rapid.T) {
		var o Occupancy
		area := Box(7.5, 20.25, 300, 200)
		o.Reset(area)
		taken := rapid.SliceOfN(box, 0, 20).Draw(t, "taken")
		for _, r := range taken {
			o.Take(r)
		}
		for _, wish := range rapid.SliceOfN(box, 1, 10).Draw(t, "labels") {
			if got, found := o.Nearest(wish, 60, 60); found {
				require.InDelta(t, wish.W*wish.H, got.SharedArea(area), 1e-6)
				for _, r := range taken {
					require.Less(t, got.SharedArea(r), 1e-3)
				}
				o.Take(got)
				taken = append(taken, got)
			}
		}
	})
}

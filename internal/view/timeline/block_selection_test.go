package timeline

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
)

// duoBench is actorBench with a second figure, which idles from 120 to 160. Its lanes are 3, and 4 for its clips.
func duoBench(t *testing.T) *bench {
	b := actorBench(t, true)
	require.NoError(t, b.s.Change("Add", func(d *doc.Document) (*doc.Document, error) {
		other := doc.NewBinding("C", doc.BindingEntity, "C")
		other.Model, other.Clips = builtin.Figure, []doc.Clip{doc.NewClip("Idle", "Idle", 120, 160)}
		d = d.Clone()
		d.Bindings = append(slices.Clone(d.Bindings), other)
		return d, nil
	}))
	b.Simulator.Draw()
	return b
}

func starts(b *bench, binding int) (frames []int) {
	for _, c := range b.s.Document().Bindings[binding].Clips {
		frames = append(frames, c.StartFrame)
	}
	return frames
}

func TestClipsAndLinesAreSelectedAndDraggedTogether(t *testing.T) {
	b := duoBench(t)
	selected := func() string { return session.NameBlocks(b.s.Blocks().Selected()) }
	click := func(frame float64, lane int, shift, control bool) {
		p := onBlocks(b, frame, lane)
		p.Shift, p.Control = shift, control
		b.Drag(p)
	}
	click(25, 0, false, false)
	click(35, 1, true, false)
	click(140, 4, false, true)
	click(80, 0, true, false)
	click(80, 0, false, true)
	assert.Equal(t, "2 clips and 1 line", selected())

	for _, lane := range []int{0, 1} {
		b.Drag(onBlocks(b, 33, lane), onBlocks(b, 38, lane).Point)
	}
	assert.Equal(t, [][]int{{20, 70}, {130}, {30, 60}, {30}}, [][]int{starts(b, 0), starts(b, 1), b.frames(0), b.frames(1)})
	b.Drag(onBlocks(b, 150, 4), onBlocks(b, 100, 4).Point)
	assert.Equal(t, [][]int{{0, 70}, {110}}, [][]int{starts(b, 0), starts(b, 1)}, "the first stops them at frame 0")

	free := onBlocks(b, 80, 0)
	free.Control = true
	b.Drag(free, onBlocks(b, 85, 0).Point)
	assert.Equal(t, []int{0, 75}, starts(b, 0), "Ctrl on a drag turns off snapping, and selects nothing more")

	b.Drag(onBlocks(b, 60, 0), onBlocks(b, 25, 1).Point)
	assert.Equal(t, "1 clip and 1 line", selected())
	b.SelectBetween(50, math.MaxInt)
	assert.Equal(t, "2 clips", selected())
	click(85, 0, false, false)
	assert.Equal(t, "clip", selected())
	assert.Empty(t, b.Errors)
}

func TestADragOntoAnotherCharacterMovesOrCopies(t *testing.T) {
	for alt, left := range map[bool][]int{false: {70}, true: {10, 70}} {
		b := duoBench(t)
		b.Drag(onBlocks(b, 60, 0), onBlocks(b, 25, 1).Point)
		from := onBlocks(b, 25, 0)
		from.Alt = alt
		b.Drag(from, paint.Pt(from.X+4, onBlocks(b, 0, 4).Y))
		assert.Equal(t, [][]int{left, {120, 10}}, [][]int{starts(b, 0), starts(b, 1)})
		line := b.s.Blocks().Selected().Lines[0]
		assert.Equal(t, []string{"C", "Halt", "halt.wav"}, []string{line.BindingID, line.Text, line.Sound})
		steps, _ := b.s.Steps()
		assert.Equal(t, 3, steps)
		assert.Empty(t, b.Errors)
	}
}

func TestADragChangesACrossFadeFrameByFrame(t *testing.T) {
	b := actorBench(t, true)
	b.Snap.Keys = true
	b.Drag(onBlocks(b, 80, 0), onBlocks(b, 50, 0).Point)
	assert.Equal(t, []int{10, 32}, starts(b, 0), "dropped against the walk, which ends on 40")
	b.Drag(onBlocks(b, 45, 0), onBlocks(b, 49, 0).Point)
	assert.Equal(t, []int{10, 36}, starts(b, 0))
}

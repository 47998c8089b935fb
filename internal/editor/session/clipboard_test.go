package session

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
)

func TestDuplicatingTwiceGivesTwoCopiesInARow(t *testing.T) {
	s := New(testkit.Floats(100, 0, 132, 5))
	s.Scrub(115)
	s.SelectKeys(testkit.Keys("K0", "K1"), doc.KeyRef{})
	require.NoError(t, s.Keys().Duplicate())
	require.NoError(t, s.Keys().Duplicate())
	assert.Equal(t, []int{100, 132, 133, 165, 166, 198}, testkit.Frames(s.Track()))

	s.Scrub(10)
	require.NoError(t, s.Keys().Duplicate())
	assert.Equal(t, []int{10, 42}, testkit.Frames(s.Track())[:2], "a playhead that was moved takes the copy")
}

func TestTheCopyOfALoopStartsOnItsLastFrame(t *testing.T) {
	s := New(testkit.Floats(0, 0, 10, 50, 30, 0))
	s.SelectKeys(testkit.Keys("K0", "K1", "K2"), doc.KeyRef{})
	require.NoError(t, s.Keys().SetTangentMode(doc.TangentLinear))
	require.NoError(t, s.Change("", func(d *doc.Document) (*doc.Document, error) {
		return edit.DragHandle(d, edit.HandleRef{Key: doc.KeyRef{Track: "T", Key: "K0"}, Out: true}, edit.Drag{Frame: 2, Value: 40})
	}))
	loop := s.Document()
	require.NoError(t, s.Keys().Duplicate())
	require.NoError(t, s.Keys().Duplicate())
	assert.Equal(t, []int{0, 10, 30, 40, 60, 70, 90}, testkit.Frames(s.Track()))
	for frame := range 90 {
		assert.InDelta(t, testkit.ValueAt(loop, float64(frame%30)).Float(), testkit.ValueAt(s.Document(), float64(frame)).Float(), 1e-9, frame)
	}
}

func TestPasteEaseGivesTheShapeSeenEvenInAnotherWindow(t *testing.T) {
	from, to := New(testkit.Floats(0, 0, 30, 100)), New(testkit.Floats(0, 10, 60, 20))
	require.NoError(t, from.Change("", func(d *doc.Document) (*doc.Document, error) {
		return edit.DragHandle(d, edit.HandleRef{Key: doc.KeyRef{Track: "T", Key: "K1"}}, edit.Drag{Frame: 20, Value: 200, Break: true})
	}))
	from.SelectKeys(testkit.Keys("K0"), doc.KeyRef{})
	to.SelectKeys(testkit.Keys("K0"), doc.KeyRef{})
	var text string
	err := from.Keys().Copy(func(copied string) error {
		text = copied
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, to.Keys().PasteEase(text))
	// Half way, the shape is (3·⅓ + 3·2 + 1) / 8 of its rise.
	assert.InDelta(t, 20, testkit.ValueAt(to.Document(), 30).Float(), 1e-9)
	assert.Greater(t, testkit.ValueAt(to.Document(), 45).Float(), 22.0)
}

package session

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

// slowWorker holds each job until the test finishes it.
type slowWorker struct {
	finish   func()
	reported error
}

func (w *slowWorker) Compute(_ string, job func(context.Context) error, done func(error)) {
	w.finish = func() { done(job(context.Background())) }
}

func (w *slowWorker) Report(err error) { w.reported = err }

func withSlowWorker() (*Session, *slowWorker) {
	s, w := New(testkit.Floats(0, 0, 10, 5)), &slowWorker{}
	s.Worker = w
	s.SelectKeys(KeysBetween(s.Document(), 0, 0, nil), doc.KeyRef{})
	return s, w
}

func TestALongEditAsksToReplaceKeysWhenItEnds(t *testing.T) {
	s, w := withSlowWorker()
	require.NoError(t, s.Keys().Nudge(10))
	w.finish()
	var question *ReplaceError
	require.ErrorAs(t, w.reported, &question)
	require.NoError(t, question.Replace())
	assert.Equal(t, []int{0, 10}, testkit.Frames(s.Document().Tracks[0]))
	w.finish()
	assert.Equal(t, []int{10}, testkit.Frames(s.Document().Tracks[0]))
}

func TestALongEditDoesNotUndoOneThatOvertookIt(t *testing.T) {
	s, w := withSlowWorker()
	require.NoError(t, s.Keys().Nudge(1))
	require.NoError(t, s.Keys().Insert(5, s.Track().ID))
	w.finish()
	require.ErrorIs(t, w.reported, ErrChangedMeanwhile)
	assert.Equal(t, []int{0, 5, 10}, testkit.Frames(s.Document().Tracks[0]))
}

func TestALongEditIsPreviewedInARunOfChanges(t *testing.T) {
	s, _ := withSlowWorker()
	run := s.Adjust()
	for _, frames := range []int{2, 3} {
		previewed, err := run.Preview(func() error { return s.Keys().Nudge(frames) })
		require.NoError(t, err)
		assert.True(t, previewed)
	}
	assert.Equal(t, []int{3, 10}, testkit.Frames(s.Document().Tracks[0]))
	assert.False(t, s.Dirty())
}

func TestAStepOfVeryManyKeysIsLongWork(t *testing.T) {
	var pairs []float64
	for frame := range mostSteppedAtOnce + 1 {
		pairs = append(pairs, float64(frame), 0)
	}
	s, w := New(testkit.Floats(pairs...)), &slowWorker{}
	s.Worker = w
	s.SelectKeys(KeysBetween(s.Document(), 0, doc.MaxFrame, nil), doc.KeyRef{})
	require.NoError(t, s.Adjust().Apply(func() error { return s.Keys().Nudge(1) }))
	assert.Equal(t, 0, s.Track().Keys.At(0).Frame)
	w.finish()
	assert.Equal(t, 1, s.Track().Keys.At(0).Frame)
}

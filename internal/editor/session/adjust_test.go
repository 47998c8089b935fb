package session

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
)

// lengthen adds to the duration that the session shows, as a field's setter would.
func lengthen(s *Session, frames int) func() error {
	return func() error {
		to := s.Document().Duration + frames
		return s.Change("Lengthen", func(d *doc.Document) (*doc.Document, error) {
			out := *d
			out.Duration = to
			return &out, nil
		})
	}
}

func TestARunOfChangesIsOneStepUntilAnotherEditComes(t *testing.T) {
	s := New(Untitled())
	run := s.Adjust()
	for range 3 {
		require.NoError(t, run.Apply(lengthen(s, 1)))
	}
	require.NoError(t, lengthen(s, 10)())
	require.NoError(t, run.Apply(lengthen(s, 1)))
	for _, want := range []int{314, 313, 303, 300} {
		assert.Equal(t, want, s.Document().Duration)
		assert.Equal(t, want != 300, s.Undo())
	}
}

func TestEachPreviewOfARunStartsAnewAndSettlesNothing(t *testing.T) {
	s := New(Untitled())
	var heard Change
	s.Listen(func(c Change) { heard |= c })
	run := s.Adjust()
	for _, frames := range []int{5, 7} {
		previewed, err := run.Preview(lengthen(s, frames))
		require.NoError(t, err)
		assert.True(t, previewed)
		assert.Equal(t, 300+frames, s.Document().Duration)
	}
	assert.Equal(t, Edited, heard)
	assert.False(t, s.Dirty())
	run.Withdraw()
	assert.Equal(t, 300, s.Document().Duration)
	assert.NotZero(t, heard&Settled)
}

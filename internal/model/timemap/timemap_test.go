package timemap_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/model/timemap"
)

func TestShotsMapFramesBothWays(t *testing.T) {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	assert.Equal(t, 100, timemap.EditLength(d))
	d.Shots = []doc.Shot{
		{InFrame: 10, OutFrame: 30},
		{InFrame: 50, OutFrame: 60, LengthFrames: doc.Some(40)},
		{InFrame: 70, OutFrame: 70, LengthFrames: doc.Some(5)},
	}
	assert.Equal(t, 65, timemap.EditLength(d))
	shots := timemap.Shots(d)
	for frame, source := range map[float64]float64{-3: 10, 5: 15, 20: 50, 30: 52.5, 62: 70, 99: 70} {
		assert.Equal(t, source, shots[shots.Find(frame)].Source(frame), "frame %g", frame)
	}
	assert.Equal(t, 30.0, shots[1].Apply(52.5))
	assert.Equal(t, 60.0, shots[2].Apply(70))
	assert.False(t, shots[1].Shows(60))
	assert.True(t, shots[2].Shows(70))
}

func TestJoinMergesOnlyMapsThatContinueAtOneSpeed(t *testing.T) {
	s := timemap.Sequence{}.Join(timemap.Map{Out: 10, End: 20}).Join(timemap.Map{In: 10, Out: 15, Start: 20, End: 30})
	assert.Equal(t, timemap.Sequence{{Out: 15, End: 30}}, s)
	assert.Len(t, s.Join(timemap.Map{In: 15, Out: 20, Start: 30, End: 35}), 2)
}

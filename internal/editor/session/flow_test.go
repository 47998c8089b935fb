package session_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
)

var roundTwo = doc.Parameters{{Name: "round", Value: doc.FloatValue(2)}}

// waitingScene is editedScene with parameters on the event of frame 61, and a Wait on frame 30, which the edit has on 49.
func waitingScene(t *testing.T) (*doc.Document, doc.KeyRef) {
	d := editedScene(t)
	ref := doc.KeyRef{Track: d.Tracks[4].ID, Key: d.Tracks[4].Keys.At(2).ID}
	d, err := edit.SetParameters(d, ref, roundTwo)
	require.NoError(t, err)
	d.Markers = []doc.Marker{{ID: "W", Name: "Ready", Frame: 30, Kind: doc.MarkerWait}}
	return d, ref
}

func TestTheTransportWaitsAndSkipsOnTheEdit(t *testing.T) {
	d, _ := waitingScene(t)
	transport := session.New(d).Transport()
	require.ErrorIs(t, transport.Release(), session.ErrNotWaiting)
	require.NoError(t, transport.Play(engine.Forward))
	transport.Tick(100)
	wait, waiting := transport.Wait()
	assert.True(t, waiting && transport.Holding())
	assert.Equal(t, d.Markers[0], wait)
	assert.Equal(t, 49.0, transport.Clock().Frame)

	require.NoError(t, transport.Skip())
	events, _ := transport.Events()
	require.Len(t, events, 5)
	assert.Equal(t, 61, events[3].Frame)
	assert.Equal(t, roundTwo, events[3].Parameters())
	assert.ErrorContains(t, transport.Skip(), "nothing to skip")
}

func TestParametersAreCopiedWithTheirKey(t *testing.T) {
	d, ref := waitingScene(t)
	copied := edit.Copy(d, doc.NewKeySet(ref))
	d, _, err := edit.Paste(d, testkit.Decode(t, testkit.Encode(t, copied)), 80, ref.Track, edit.Refuse)
	require.NoError(t, err)
	assert.Equal(t, 80, d.Tracks[4].Keys.At(4).Frame)
	assert.Equal(t, roundTwo, d.Tracks[4].Keys.At(4).Parameters())
}

package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
)

func TestNoEditMakesAValidSceneInvalid(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Cutscene(t)
		require.True(t, engine.Validate(d).Valid())
		for range 25 {
			name, out, err := testkit.SceneEdit(t, d)
			if err != nil {
				continue
			}
			report := engine.Validate(testkit.Decode(t, testkit.Encode(t, out)))
			for issue := range report.All() {
				// DeleteKeys leaves a track to paste on, which the Delete command then removes. A scene with nothing left is an error too.
				emptied := issue.Type == engine.EmptyTrack && name == "any key edit" || issue.Type == engine.MissingTracks
				require.True(t, emptied || issue.Severity() == engine.SeverityWarning, "%s: %s", name, issue.Message)
			}
			if report.Valid() && len(out.Tracks) > 0 {
				d = out
			}
		}
	})
}

func duel(t *testing.T) *doc.Document {
	return testkit.PlainDuel(t)
}

func TestTheClosingFadeStillEndsAShorterEdit(t *testing.T) {
	d := duel(t)
	fade := d.TrackIndex("Track.Global.Fade")
	require.Equal(t, []int{312, 336}, testkit.Frames(d.Tracks[fade]))
	out := must(t)(edit.TrimShot(d, len(d.Shots)-1, edit.ShotOut, -15))
	assert.Equal(t, []int{297, 321}, testkit.Frames(out.Tracks[fade]))
	out = must(t)(edit.DeleteShot(d, 0))
	assert.Equal(t, []int{202, 226}, testkit.Frames(out.Tracks[fade]))

	_, _, err := edit.SetKey(d, "Track.Global.Fade", 340, doc.FloatValue(1))
	assert.ErrorContains(t, err, "past the end of the edit, frame 336")
}

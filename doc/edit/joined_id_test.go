package edit_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
)

func splitBall(t require.TestingT) *doc.Document {
	d := testkit.OneTrack([]int{0, 20}, doc.VectorValue(0, 0, 0), doc.VectorValue(1, 2, 3))
	d.Tracks[0].ID, d.Tracks[0].Path = "Track.Ball.Location", doc.PathLocation
	x := edit.Keying{Frame: 5, Value: doc.VectorValue(9, 0, 0), Spared: [3]bool{false, true, true}}
	d, _, err := edit.KeyTrack(d, "Track.Ball.Location", x)
	require.NoError(t, err)
	require.Len(t, d.Tracks, 3)
	return d
}

func TestTheExportedIDOutlastsEveryEditOfChannels(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, want := splitBall(t), "Track.Ball.Location"
		if rapid.Bool().Draw(t, "named by hand") {
			d.Tracks[0].ID, d.Tracks[1].ID, d.Tracks[2].ID, want = "Run", "Drift", "Height", "Run"
		}
		for range 5 {
			i := rapid.IntRange(0, len(d.Tracks)-1).Draw(t, "track")
			track, err := d.Tracks[i], error(nil)
			switch action := testkit.Pick(t, "delete", "reorder", "key", "join"); {
			case track.Channel == "":
				d, _, err = edit.SplitChannels(d, track.ID)
			case action == "delete" && len(d.Tracks) > 1:
				d, err = edit.DeleteTrack(d, i)
			case action == "reorder":
				d = edit.MoveTrack(d, i, 0)
			case action == "key":
				d, _, err = edit.KeyProperty(d, track.BindingID, track.Path, edit.Keying{Frame: 7, Value: doc.VectorValue(4, 5, 6)})
			case action == "join":
				d, _, err = edit.JoinChannels(d, track.ID)
			}
			require.NoError(t, err)
			require.Equal(t, want, edit.ExportedID(d, 0))
		}
		export := testkit.Export(t, d)
		i := slices.IndexFunc(export.Tracks, func(t *doc.Track) bool { return t.Path == doc.PathLocation })
		require.Equal(t, want, export.Tracks[i].ID)
	})
}

func TestNoOtherTrackTakesTheIDOfASplitProperty(t *testing.T) {
	d := splitBall(t)
	d = must(t)(edit.AddTrack(d, d.Tracks[0].BindingID, edit.Template{Type: doc.TrackProperty, Path: "Size"}, 0))
	_, err := edit.SetExportedID(d, 3, "Track.Ball.Location")
	assert.ErrorContains(t, err, "another track has the id")

	copied, _ := edit.DuplicateBindings(d, []int{0})
	assert.Equal(t, "Track.Ball.Location", edit.ExportedID(copied, 0))
	assert.Equal(t, "Track.Ball.Location.2", edit.ExportedID(copied, 1))

	renamed := must(t)(edit.SetExportedID(d, 1, "Path"))
	assert.Equal(t, []string{"Path.x", "Path.y", "Path.z"}, []string{renamed.Tracks[0].ID, renamed.Tracks[1].ID, renamed.Tracks[2].ID})
}

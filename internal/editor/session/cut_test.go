package session

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
)

// cutTrack cuts all keys of track i, and returns the clipboard.
func cutTrack(t *testing.T, s *Session, i int) *doc.Document {
	track := s.Document().Tracks[i]
	s.SelectKeys(KeysBetween(s.Document(), 0, doc.MaxFrame, func(o *doc.Track) bool { return o == track }), doc.KeyRef{})
	var text string
	err := s.Keys().Copy(func(copied string) error {
		text = copied
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, s.Keys().Cut())
	assert.Equal(t, None, s.Document().TrackIndex(track.ID))
	assert.True(t, engine.Validate(s.Document()).Valid(), track.ID)
	clip, err := ReadClipboard(text)
	require.NoError(t, err)
	return clip
}

func TestPasteBringsBackATrackThatCutRemoved(t *testing.T) {
	d := testkit.WalkShot(t)
	events := *d.Tracks[slices.IndexFunc(d.Tracks, func(t *doc.Track) bool { return t.Type == doc.TrackEvent })]
	events.ID += ".More" // a second track that would take the same keys
	d.Tracks = append(d.Tracks, &events)
	for i, want := range d.Tracks {
		s := New(d)
		clip := cutTrack(t, s, i)
		s.Scrub(float64(want.Keys.At(0).Frame))
		require.NoError(t, s.Keys().Paste(clip))

		got := s.Document().Tracks
		require.Len(t, got, len(d.Tracks))
		assert.Equal(t, slices.Concat(d.Tracks[:i], d.Tracks[i+1:]), slices.Concat(got[:i], got[i+1:]))
		assert.Equal(t, want.WithKeys(doc.Keys{}), got[i].WithKeys(doc.Keys{}))
		require.Equal(t, want.Keys.Len(), got[i].Keys.Len())
		for n, key := range got[i].Keys.All() {
			assert.Equal(t, want.Keys.At(n).Frame, key.Frame)
			assert.Equal(t, want.Keys.At(n).Value, key.Value)
		}
		assert.True(t, engine.Validate(s.Document()).Valid())
	}
}

func TestCutKeysGoToATrackThatIsSelectedAfterwards(t *testing.T) {
	d := testkit.Floats(5, 1)
	d.Tracks = append(d.Tracks, doc.NewTrack("Other", "", doc.TrackProperty, "B", "Door.Open", d.Tracks[0].Keys.At(0)))
	s := New(d)
	clip := cutTrack(t, s, 0)
	s.SelectTrack(0, false)
	require.NoError(t, s.Keys().Paste(clip))
	require.Len(t, s.Document().Tracks, 1)
	assert.Equal(t, 2, s.Document().Tracks[0].Keys.Len())
}

func TestCuttingTheOnlyTrackOfASceneLeavesItValid(t *testing.T) {
	d := testkit.Floats(5, 1)
	d.Bindings = append(d.Bindings, doc.NewBinding("Camera", doc.BindingCamera, "Camera"))
	d.Shots = []doc.Shot{{ID: "Shot", CameraBindingID: "Camera", OutFrame: 10}}
	s := New(d)
	require.NoError(t, s.Keys().Paste(cutTrack(t, s, 0)))
	assert.Equal(t, 1, s.Document().CountKeyframes())
}

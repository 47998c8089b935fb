package ui

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func TestSubtitlesAreExportedOnceThereAreAny(t *testing.T) {
	d := testkit.Floats(0, 1)
	r, _ := openHarness(t, d)
	r.do("export.subtitles")
	assert.Contains(t, r.layout.status.Message(), "No subtitle shows")
	assert.Nil(t, r.dialogs.Top())

	d.Tracks = append(d.Tracks, doc.NewTrack("Line", "", doc.TrackProperty, d.Bindings[0].ID,
		doc.PathSubtitle, doc.Keyframe{ID: "K", Value: doc.StringValue("R&D")}))
	r, _ = openHarness(t, d)
	path := filepath.Join(t.TempDir(), "lines.vtt")
	r.do("export.subtitles")
	r.enter(r.field(), path)
	r.idle()
	assert.Contains(t, string(testkit.ReadFile(t, path)), ">R&amp;D</v>")
}

package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/projecttest"
	"cueline/internal/project"
	"cueline/internal/variant"
	"cueline/ui/internal/shelltest"
)

func TestAWaitIsAddedReachedAndReleased(t *testing.T) {
	r := newHarness(t, t.TempDir())
	transport := r.session.Transport()
	r.session.Scrub(40)
	r.do("marker.wait", "marker.skip", "play.start", "play.skip")
	assert.True(t, transport.Holding())
	assert.Equal(t, 40, r.session.Frame())
	r.do("play.release")
	assert.False(t, transport.Clock().Waiting)
}

func TestAnEventsTypoIsAProblemAndItsParametersAreEdited(t *testing.T) {
	r, folder := newHarness(t, t.TempDir()), t.TempDir()
	projecttest.Put(t, folder, project.FileName, projecttest.File)
	path := projecttest.Put(t, folder, "a.json", projecttest.Sequence("S"))
	dropped(r.editor, []fyne.URI{storage.NewFileURI(path)})
	r.until(func() bool { return r.files.Path() == path && r.session.Project() != nil })
	r.session.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: "Cues", Key: "A"}), doc.KeyRef{})
	const name, round = 1, 2
	page, problems := r.layout.inspector.Form, r.layout.lists.Problems

	r.enter(page().Entries()[name], "FigthStart")
	r.idle()
	require.Equal(t, 1, problems.Count())
	assert.Equal(t, "Change it to FightStart", problems.Fixes(0)[0].Label)

	r.enter(page().Entries()[name], "FightStart")
	r.idle()
	assert.Subset(t, shelltest.Texts(page().Object), []string{"round", "bFinal"})
	require.NoError(t, r.session.SetVariant(variant.Variant{Mirrored: true}))
	r.idle()
	r.enter(page().Entries()[round], "3")
	assert.Equal(t, "bFinal: false, round: 3", r.session.Authored().Tracks[1].Keys.At(0).Parameters().String())
	assert.Zero(t, problems.Count())
}

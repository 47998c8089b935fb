package ui

import (
	"context"
	"regexp"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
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

func TestAPropertyThatTheProjectListsIsNoProblem(t *testing.T) {
	r, folder := newHarness(t, t.TempDir()), t.TempDir()
	d := testkit.Floats(0, 1)
	typo := *d.Tracks[0]
	d.Tracks[0].Path, typo.ID, typo.Path = "Light.Intensity2", "Typo", "Audio.Volme"
	d.Tracks = append(d.Tracks, &typo)
	projecttest.Put(t, folder, project.FileName, `{"properties": ["Light.Intensity2"]}`)
	path := projecttest.Put(t, folder, "a.json", testkit.Encode(t, d))
	dropped(r.editor, []fyne.URI{storage.NewFileURI(path)})
	r.until(func() bool { return r.files.Path() == path && r.session.Project() != nil })
	r.idle()
	problems := r.layout.lists.Problems
	require.Equal(t, 1, problems.Count())
	assert.Equal(t, "Change its path to Audio.Volume", problems.Fixes(0)[0].Label)
}

func TestTheLiveLinkTellsAGameOfAWait(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.session.Scrub(40)
	r.do("marker.wait", "marker.skip", "play.start", "playback.live-link")
	address := regexp.MustCompile(`ws://\S+/link`).FindString(r.labels())
	r.answer("Live Link", "Close")
	t.Cleanup(func() {
		r.do("playback.live-link")
		r.answer("Live Link", "Turn Off")
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	game, _, err := websocket.Dial(ctx, address, nil)
	require.NoError(t, err)
	defer func() { _ = game.CloseNow() }()
	frameOnce := func(waiting bool) float64 {
		for {
			var m struct {
				Type    string
				Frame   float64
				Waiting bool `json:"bWaiting"`
			}
			require.NoError(t, wsjson.Read(ctx, game, &m))
			if m.Type == "playhead" && m.Waiting == waiting {
				return m.Frame
			}
		}
	}
	assert.Zero(t, frameOnce(false))
	r.do("play.skip")
	assert.Equal(t, 40.0, frameOnce(true))
	r.do("play.release")
	assert.GreaterOrEqual(t, frameOnce(false), 40.0)
}

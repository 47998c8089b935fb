package ui

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/command"
)

// ask runs a command, and answers its dialog's first field.
func (r *harness) ask(id command.ID, text string) {
	r.t.Helper()
	r.do(id)
	r.enter(r.field(), text)
	r.idle()
}

func TestCamerasAreCutToByName(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-camera", "Wide")
	r.ask("binding.add-camera", "Tight")
	r.ask("play.go-to", "2s")
	r.ask("shot.cut", "tig")
	r.ask("play.go-to", "+=30")
	r.do("shot.cut")
	r.press(fyne.KeyReturn)
	r.ask("play.go-to", "200")
	r.ask("select.binding", "tight")
	r.do("shot.cut-to-selected")
	var shots []string
	for _, s := range r.document().Shots {
		shots = append(shots, fmt.Sprint(doc.BindingLabel(s.CameraBindingID), " ", s.InFrame, " ", s.OutFrame))
	}
	assert.Equal(t, []string{"Camera.Wide 0 60", "Camera.Tight 60 90", "Camera.Wide 90 200", "Camera.Tight 200 300"}, shots)

	r.ask("play.go-to", "301")
	assert.NotNil(t, r.dialogs.Top(), "a frame past the end is refused")
}

func TestTheFirstShotStartsOnTheSelectedCamera(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-camera", "Wide")
	r.ask("binding.add-camera", "Tight")
	r.ask("select.binding", "wide")
	r.do("shot.cut")
	r.press(fyne.KeyReturn)
	assert.Equal(t, "Camera.Wide", doc.BindingLabel(r.document().Shots[0].CameraBindingID))
}

func TestAPathIsAddedOverTheFramesThatAreTyped(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-prop", "Cart")
	r.do("rig.add-path")
	r.fill("200", "8s")
	r.answer("Add a Path to Cart", "Add")
	assert.Equal(t, []int{200, 240}, r.frames())
	assert.Equal(t, doc.FrameRange{}, r.document().PlayRange)
}

func TestALineMovesTheMouthOfItsSpeaker(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-entity", "Host")
	r.until(func() bool { return r.context.Scene().Model(1) != nil })
	lastMouthKey := func() (last int) {
		for _, track := range r.document().Tracks {
			if kinds.Of(track) == kinds.Morph {
				last = max(last, slices.Max(testkit.Frames(track)))
			}
		}
		return last
	}
	r.ask("line.add", "Welcome, all of you.")
	short := lastMouthKey()
	require.Positive(t, short)
	r.do("line.edit")
	r.fill("Welcome, all of you, and do come in out of the rain.", "", "")
	r.enter(r.field(), "150")
	r.idle()
	assert.Greater(t, lastMouthKey(), short, "an edit of the line syncs it again")
}

func TestAWalkOnTheSpotSaysHowToTravel(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-entity", "Hero")
	r.ask("clip.add", "walk")
	assert.Contains(t, r.layout.status.Message(), "Hero walks on the spot")
	r.ask("clip.add", "walkforward")
	assert.NotContains(t, r.layout.status.Message(), "on the spot")
}

func TestANewActorKeepsClearOfWhereAnotherSetsOff(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	r.ask("binding.add-entity", "Hero")
	r.ask("rig.add-path", "0")
	r.ask("play.go-to", "200")
	r.ask("binding.add-entity", "Foe")
	foe := r.document().Bindings[r.session.SelectedBinding()]
	require.NotNil(t, foe.Rest, "the Hero starts at the origin")
	assert.NotEqual(t, doc.Vector{}, foe.Rest.Location)
}

func TestTheInspectorBlendsEverySelectedShot(t *testing.T) {
	r := editedHarness(t)
	edits := session.Shots(r.session)
	edits.Select(1)
	edits.Include(2)
	const blendIn = 5 // after the name, in, out, length and speed
	r.enter(r.layout.inspector.Form().Entries()[blendIn], "7")
	shots := r.document().Shots
	assert.Equal(t, []int{0, 7, 7}, []int{shots[0].BlendFrames, shots[1].BlendFrames, shots[2].BlendFrames})
}

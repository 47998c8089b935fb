package panel

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/ui/internal/shelltest"
)

func TestAnEmptySequenceGetsAHintAndABrokenOneItsErrors(t *testing.T) {
	broken := session.Untitled()
	broken.Duration = 0
	for want, d := range map[string]*doc.Document{"empty": session.Untitled(), "not valid": broken} {
		b := shelltest.New(t, d)
		status := NewStatus()
		status.Summarise(b.Editor)
		assert.Equal(t, want+" · 0 tracks · 0 keys · 30 fps", status.summary.Text)
		assert.Equal(t, map[string]Tally{"not valid": {Errors: 2}}[want], NewProblems(b.Editor).Tally(), want)
	}
}

func TestAProblemLeadsToItsKeyAndOffersAFix(t *testing.T) {
	d := testkit.Floats(0, 1, 9000, 2)
	d.Duration = 100
	b := shelltest.New(t, d)
	revealed := ""
	p := NewProblems(b.Editor)
	p.Reveal = func(track *doc.Track, frame *int) { revealed = fmt.Sprint(track.ID, " ", *frame) }
	require.Equal(t, 1, p.Count())
	p.Pick(0)
	assert.Equal(t, "T 9000", revealed)
	require.NoError(t, b.Editor.Session.Change("Fix", p.Fixes(0)[0].Apply))
	assert.Zero(t, p.Count())
}

func TestWhatStopsAnExportIsAnError(t *testing.T) {
	for animation, want := range map[string]string{"WalkForward": "valid", "Cartwheel": "not valid"} {
		d := testkit.Floats(0, 1)
		clip := doc.NewClip("C", animation, 0, 10)
		clip.RootMotion = doc.RootCarry
		hero := doc.NewBinding("Hero", doc.BindingEntity, "Hero")
		hero.Model = builtin.Figure
		hero.Clips = []doc.Clip{clip}
		d.Bindings = append(d.Bindings, hero)
		b := shelltest.New(t, d)
		status := NewStatus()
		b.Editor.SetModels(pose.Files(""))
		status.Summarise(b.Editor)
		assert.Regexp(t, "^"+want+" ·", status.summary.Text)
		if problems := NewProblems(b.Editor); want != "valid" {
			assert.Equal(t, b.Editor.Palette.Error, problems.item(0).Dot)
			assert.Equal(t, Tally{Errors: 1}, problems.Tally())
		}
	}
}

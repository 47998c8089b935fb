package tests

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view/style"
)

func TestAFigureWalksStrikesAndHoldsAnImportedSword(t *testing.T) {
	d := newDesktop(t, 1)
	sword, err := builtin.GLB(builtin.Sword)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(d.home, "blade.glb"), sword, 0o600))
	path := d.open("scene.json", session.Untitled())
	untilButton := func() { d.find(style.Dark.Accent, image.Rect(700, 100, 1000, 600), image.Point{}) } // these dialogs are tall
	answer := func(text string) {
		untilButton()
		d.fill(text)
		d.saved(path)
	}
	d.command("add actor")
	answer("Hero")
	for _, clip := range []string{"walk", "strike"} {
		d.keys("j")
		answer(clip)
	}
	d.keys("ctrl+i")
	answer("blade.glb")
	d.keys("ctrl+shift+t")
	untilButton()
	d.keys("Return") // the right hand is offered first
	scene := d.saved(path)
	d.snapshot("armed")

	require.Len(t, scene.Bindings, 3)
	assert.Len(t, scene.Bindings[1].Clips, 2)
	assert.Equal(t, "blade.glb", scene.Bindings[2].Model)
	poser := pose.Compile(engine.Compile(scene), pose.Files(path)).Poser()
	at := poser.Scene().Frame(40)
	hand, _ := poser.Node(1, "handslot.r", at)
	assert.InDelta(t, 0, hand.Origin.Sub(poser.Pose(2, at).Origin).Len(), 1e-6)
}

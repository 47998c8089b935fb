package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/ui/internal/command"
	"cueline/ui/internal/shelltest"
)

// available returns the labels of a menu of the bar that are enabled.
func (r *harness) available(title string) (labels []string) {
	menus := r.window.MainMenu().Items
	for _, item := range menus[slices.IndexFunc(menus, func(m *fyne.Menu) bool { return m.Label == title })].Items {
		if label, _, _ := strings.Cut(item.Label, "\t"); !item.IsSeparator && !item.Disabled {
			labels = append(labels, label)
		}
	}
	return labels
}

func TestWhatCannotRunIsDisabledAndGivesTheReason(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new")
	assert.Equal(t, []string{"Add…", "Select None", "Select by Name…", "Preferences…"}, r.available("Edit"))
	assert.Equal(t, []string{"Auto-Key", "New Keys Are Smooth"}, r.available("Key"))
	r.do("edit.undo")
	assert.Equal(t, "There is nothing to undo.", r.layout.status.Message())

	r, _ = openHarness(t, testkit.Floats(0, 1, 10, 2))
	r.do("select.all")
	assert.Subset(t, r.available("Edit"), []string{"Cut", "Copy", "Delete"})
	assert.Subset(t, r.available("Key"), []string{"Ease", "Reverse Keys"})
	assert.NotContains(t, r.available("Edit"), "Paste")
	r.do("edit.cut")
	assert.Subset(t, r.available("Edit"), []string{"Undo", "Paste"})
	assert.NotContains(t, r.available("Edit"), "Cut")
	r.do("edit.undo")
	assert.Contains(t, r.available("Edit"), "Redo")
	assert.NotContains(t, r.available("Edit"), "Undo")
}

func TestCommandsActOnTheShotThatWasSelectedLast(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("shot.from-cuts")
	r.session.SelectTrack(0, false)
	session.Shots(r.session).Select(0)
	before := r.document()
	for _, id := range []command.ID{
		"track.mute", "track.lock", "row.up", "row.down", "row.delete", "row.duplicate", "track.add", "key.add", "key.smooth",
		"cycle.seamless", "track.split-channels", "binding.attach", "rig.add-shake", "line.add", "select.track", "viewport.key-pose",
	} {
		r.do(id)
		assert.Same(t, before, r.document(), id)
		assert.Nil(t, r.dialogs.Top(), id)
		assert.NotEmpty(t, r.layout.status.Message(), id)
	}
	r.do("row.rename")
	r.answer("Rename Shot", "Cancel")

	r.session.SelectTrack(0, false)
	r.do("track.mute")
	assert.True(t, r.document().Tracks[0].Muted)
}

func TestMuteActsOnTheTrackOfAKeySelectedAfterItsBinding(t *testing.T) {
	r := newHarness(t, t.TempDir())
	track := r.document().Tracks[0]
	r.session.SelectBinding(r.document().BindingIndex(track.BindingID))
	require.Greater(t, len(r.session.Selection().Shown), 1)
	r.session.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: track.ID, Key: track.Keys.At(0).ID}), doc.KeyRef{})
	r.do("track.mute")
	for i, other := range r.document().Tracks {
		assert.Equal(t, i == 0, other.Muted, other.ID)
	}
}

func TestSelectingAShotReleasesTheCameraThatWasLookedThrough(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("shot.from-cuts")
	r.session.SelectBinding(r.document().BindingIndex(r.document().Shots[0].CameraBindingID))
	r.do("viewport.through-selected")
	require.NotEmpty(t, r.viewport.Camera)
	session.Shots(r.session).Select(0)
	assert.Empty(t, r.viewport.Camera)
	assert.True(t, r.viewport.ThroughCamera)
}

func TestTypingGoesToADialogAfterAClickHasClearedTheFocus(t *testing.T) {
	r := figureHarness(t)
	require.NoError(t, askClip(r.editor))
	r.window.Canvas().Unfocus()
	r.idle()
	require.NotNil(t, r.window.Canvas().Focused())

	r.window.Canvas().Unfocus()
	r.press(fyne.KeyS)
	test.Type(r.field(), "Strike")
	r.press(fyne.KeyReturn)
	assert.Equal(t, "Strike", r.document().Bindings[1].Clips[0].Animation)
}

func TestAClipKeepsItsFramesWithAnotherAnimation(t *testing.T) {
	r := figureHarness(t)
	answerWith(r, func() { r.do("clip.add") }, "Idle")
	want := r.document().Bindings[1].Clips[0]
	answerWith(r, func() { r.do("clip.animation") }, "Walk")
	want.Animation = "Walk"
	assert.Equal(t, want, r.document().Bindings[1].Clips[0])
}

func TestATargetThatWouldMakeALoopIsListedAndNamesIt(t *testing.T) {
	d := session.Untitled()
	a := doc.NewBinding("A", doc.BindingEntity, "A")
	a.Rigs = []doc.Rig{doc.NewRig("look", doc.RigLookAt)}
	a.Rigs[0].TargetBindingID = "B"
	d.Bindings = append(d.Bindings, a, doc.NewBinding("B", doc.BindingEntity, "B"))
	r, _ := openHarness(t, d)
	r.session.SelectBinding(2)
	r.do("rig.add-lookat")
	assert.Contains(t, r.layout.status.Message(), "a loop, in which B looks at A, which looks at B")
	r.do("binding.attach")
	r.enter(r.field(), "A")
	assert.Contains(t, strings.Join(shelltest.Texts(r.shell.Overlay()), " "), "a loop, in which B is attached to A, which looks at B")
}

func TestAButtonsMenuOpensUnderIt(t *testing.T) {
	r := figureHarness(t)
	r.shell.Input.Pointer = fyne.NewPos(5, 5)
	objects := test.LaidOutObjects(r.layout.inspector.Form().Object)
	button := objects[slices.IndexFunc(objects, func(o fyne.CanvasObject) bool {
		b, ok := o.(*widget.Button)
		return ok && b.Text == "Add Rig…"
	})].(*widget.Button)
	test.Tap(button)
	objects = test.LaidOutObjects(r.shell.Overlay())
	menu := objects[slices.IndexFunc(objects, func(o fyne.CanvasObject) bool {
		_, ok := o.(*widget.PopUpMenu)
		return ok
	})]
	assert.Equal(t, r.app.Driver().AbsolutePositionForObject(button).AddXY(0, button.Size().Height), menu.Position())
}

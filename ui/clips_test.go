package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
)

func figureHarness(t *testing.T) *harness {
	d := session.Untitled()
	d.Bindings = append(d.Bindings, doc.NewBinding("Hero", doc.BindingEntity, "Hero"))
	d.Bindings[1].Model = builtin.Figure
	r, _ := openHarness(t, d)
	r.until(func() bool { return r.context.Scene().Model(1) != nil })
	r.session.SelectBinding(1)
	return r
}

// answerWith runs a command, types into its dialog's first field and presses Enter.
func answerWith(r *harness, run func(), text string) {
	run()
	r.shell.PendingRune = false
	r.enter(r.field(), text)
	require.Nil(r.t, r.dialogs.Top())
}

func TestClipsAreAddedSplitAndDeletedByCommands(t *testing.T) {
	r := figureHarness(t)
	add := func() { r.do("clip.add") }
	answerWith(r, add, "walkf")
	answerWith(r, add, "walkf")
	clips := func() []doc.Clip { return r.document().Bindings[1].Clips }
	assert.Equal(t, []doc.Clip{doc.NewClip("WalkForward", "WalkForward", 0, 30), doc.NewClip("WalkForward.2", "WalkForward", 30, 60)}, clips())

	r.session.Scrub(45)
	r.do("edit.split")
	assert.Equal(t, 0.5, clips()[2].InSeconds)
	r.do("edit.delete", "edit.delete")
	require.Len(t, r.document().Bindings, 2, "a second Delete spares the binding")
	assert.Len(t, clips(), 2)

	answerWith(r, func() { r.do("joint.add") }, "head")
	assert.Equal(t, doc.JointPropertyPath("@head"), r.session.Track().Path)
}

func TestARoleIsCorrectedInOneUndoStep(t *testing.T) {
	r := figureHarness(t)
	r.do("joint.roles")
	r.await("Humanoid Joints of Hero")
	r.fill("@neck")
	for _, object := range test.LaidOutObjects(r.shell.Overlay()) {
		if choice, found := object.(interface{ SetSelected(string) }); found {
			choice.SetSelected(noJoint)
		}
	}
	r.answer("Humanoid Joints of Hero", "Apply")
	assert.Equal(t, []doc.JointRole{{Role: "neck"}}, r.document().Bindings[1].Joints)
	_, found := r.context.Scene().Model(1).Node("@neck")
	assert.False(t, found)
	r.do("edit.undo")
	_, found = r.context.Scene().Model(1).Node("@neck")
	assert.True(t, found)
}

func TestAClipIsCutAndPastedAtThePlayhead(t *testing.T) {
	r := figureHarness(t)
	answerWith(r, func() { r.do("clip.add") }, "walkf")
	r.do("edit.cut")
	require.Empty(t, r.document().Bindings[1].Clips)
	r.session.Scrub(20)
	r.do("edit.paste")
	assert.Equal(t, []doc.Clip{doc.NewClip("WalkForward", "WalkForward", 20, 50)}, r.document().Bindings[1].Clips)
}

func TestALineIsAddedDuplicatedAndRewordedAlone(t *testing.T) {
	r := figureHarness(t)
	answerWith(r, func() { r.do("line.add") }, "Halt! | Who goes?")
	r.do("edit.duplicate")
	subtitles := func() *doc.Track { return r.document().Tracks[0] }
	assert.Equal(t, []int{0, 45, 90}, testkit.Frames(subtitles()), "a second and a half each")
	r.enter(r.layout.inspector.Form().Entries()[0], "Me.")
	for i, want := range []string{"Halt!\nWho goes?", "Me.", ""} {
		assert.Equal(t, want, subtitles().Keys.At(i).Value.Text())
	}

	r.do("line.add")
	r.fill("Hm.", "gone.wav")
	r.press(fyne.KeyReturn)
	assert.NotNil(t, r.dialogs.Top(), "a missing sound is refused, and the text is kept")
}

func TestAMorphTrackIsAddedFromTheModelsTargets(t *testing.T) {
	d := session.Untitled()
	d.Bindings = append(d.Bindings, doc.NewBinding("Hero", doc.BindingEntity, "Hero"))
	d.Bindings[1].Model = testkit.Path("testdata", "cases", "scene-faults", "face-with-smile.gltf")
	r, _ := openHarness(t, d)
	r.until(func() bool { return r.context.Scene().Model(1) != nil })
	r.session.SelectBinding(1)
	answerWith(r, func() { r.do("morph.add") }, "smi")
	assert.Equal(t, "Morph.Smile", r.session.Track().Path)
	assert.Equal(t, doc.TypeFloat, r.session.Track().ValueType())
}

func TestClipsAddedInARowCrossFade(t *testing.T) {
	r := figureHarness(t)
	for _, name := range []string{"walkf", "idle", "strike", "idle"} {
		answerWith(r, func() { r.do("clip.add") }, name)
	}
	clips := r.document().Bindings[1].Clips
	require.Len(t, clips, 4)
	for i, c := range clips[1:] {
		assert.Equal(t, [2]int{8, 0}, [2]int{clips[i].EndFrame - c.StartFrame, c.Layer}, "a quarter of a second at 30 fps")
	}
}

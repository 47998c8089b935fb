package inspector

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/form"
	"cueline/ui/internal/shelltest"
)

func newInspector(t *testing.T, d *doc.Document) (*shelltest.Harness, *session.Session, *Inspector) {
	b := shelltest.New(t, d)
	s := b.Editor.Session
	files := &chooser.Chooser{Shell: b.Shell, Preferences: fyne.CurrentApp().Preferences()}
	in := New(Context{Shell: b.Shell, Session: s, Files: files, Path: form.Fixed(""), AutoKey: form.Fixed(true), Channel: form.Fixed(0)})
	b.Window.SetContent(in.Object)
	s.Listen(func(c session.Change) { in.Refresh(c&session.Selected != 0) })
	in.Refresh(true)
	return b, s, in
}

func TestTheKeyPageEditsItsKeyAndKeepsItsFields(t *testing.T) {
	b, s, in := newInspector(t, testkit.Floats(0, 1, 10, 2))
	s.SelectKeys(testkit.Keys("K1"), doc.KeyRef{})
	fields := in.Form().Entries()
	b.Enter(fields[0], "20")
	b.Enter(fields[1], "5")
	assert.Equal(t, doc.FloatValue(3), testkit.ValueAt(s.Document(), 10))
	s.Undo()
	assert.Equal(t, "2", fields[1].Text)
}

func TestATracksValueIsEditedAsItsKindAsks(t *testing.T) {
	_, s, in := newInspector(t, session.Untitled())
	for kind, label := range map[*kinds.Track]string{kinds.CameraCut: "Camera", kinds.Sound: "Sound file", kinds.Subtitle: "Value"} {
		require.NoError(t, s.Outline().AddKind("Binding.Global", kind))
		assert.Contains(t, shelltest.Texts(in.Form().Object), label)
	}
}

func TestIdsAreFoldedAwayUntilAskedForOrAtFault(t *testing.T) {
	_, s, in := newInspector(t, session.Untitled())
	texts := func() []string { return shelltest.Texts(in.Form().Object) }
	s.SelectBinding(0)
	assert.Equal(t, []string{"Fade"}, texts())
	require.NoError(t, s.Outline().AddBinding(doc.BindingCamera, "Wide"))
	assert.Subset(t, texts(), []string{"Location", "Rotation", "Lens", "Field of view"})
	assert.NotContains(t, texts(), "Entity id")

	s.Reveal(engine.Issue{Type: engine.InvalidBinding, Place: engine.Place{Part: engine.PartBinding, Index: 1}})
	assert.Contains(t, texts(), "Entity id")
	s.SelectBinding(1)
	assert.NotContains(t, texts(), "Entity id")

	require.True(t, in.Toggle("Advanced"))
	s.SelectScene()
	assert.NotContains(t, texts(), "Id", "each page has its own")
	s.SelectBinding(1)
	assert.Contains(t, texts(), "Entity id")
}

func TestTheHeadingNamesWhatWasSelectedLastAndLeadsUp(t *testing.T) {
	d := session.Untitled()
	crane := doc.NewBinding("Binding.Camera.Crane", doc.BindingCamera, "Camera.Crane")
	crane.Rigs = []doc.Rig{doc.NewRig("Shake", doc.RigShake)}
	d.Bindings = append(d.Bindings, crane)
	d.Shots = []doc.Shot{{ID: "S", Name: "Arrival", CameraBindingID: crane.ID, OutFrame: 30}}
	weight := doc.NewKeyframe(5, doc.FloatValue(1), "")
	d.Tracks = []*doc.Track{doc.NewTrack("W", "", doc.TrackProperty, crane.ID, "Rig.Shake.weight", weight)}
	_, s, in := newInspector(t, d)

	session.Shots(s).Select(0)
	assert.Equal(t, "Scene > Arrival: Shot", in.Heading())
	s.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: "W", Key: weight.ID}), doc.KeyRef{})
	for _, want := range []string{
		"Scene > Crane > Shake > Shake Weight > Frame 5: Key", "Scene > Crane > Shake > Shake Weight: Track",
		"Scene > Crane > Shake: Rig", "Scene > Crane: Camera",
	} {
		require.Equal(t, want, in.Heading())
		above := in.heading.title.above
		above[len(above)-1].choose()
	}
	assert.Equal(t, "Untitled: Scene", in.Heading())
}

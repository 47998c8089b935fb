package inspector

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/ui/internal/form"
	"cueline/ui/internal/shelltest"
)

func newInspector(t *testing.T, d *doc.Document) (*shelltest.Harness, *session.Session, *Inspector) {
	b := shelltest.New(t, d)
	s := b.Editor.Session
	in := New(Context{Shell: b.Shell, Session: s, AutoKey: form.Fixed(true), Channel: form.Fixed(0)})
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

func TestASectionShowsOnlyWhenItApplies(t *testing.T) {
	_, s, in := newInspector(t, session.Untitled())
	s.SelectBinding(0)
	assert.NotContains(t, shelltest.Texts(in.Form().Object), "Location")
	require.NoError(t, s.Outline().AddBinding(doc.BindingCamera, "Wide"))
	assert.Subset(t, shelltest.Texts(in.Form().Object), []string{"Entity id", "Location", "Field of view"})
	s.Inspect(engine.PartKey)
	assert.Equal(t, []string{"Click a key or a curve to edit it. Enter adds a key at the playhead."}, shelltest.Texts(in.Form().Object))
}

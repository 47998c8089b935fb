package ui

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/workspace"
	"cueline/persistence"
)

func renamed(d *doc.Document) *doc.Document {
	d = d.Clone()
	d.Name = "Theirs"
	return d
}

func TestAFileThatCannotBeReadLeavesTheDocument(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.do("select.all", "key.later")
	r.files.Open(testkit.TempFile(t, "bad.json", []byte("{")))
	r.answer("Save your changes?", "Don't Save")
	r.answer("Cannot open bad.json", "OK")
	assert.Equal(t, []int{1}, r.frames())
	assert.True(t, r.session.Dirty())
}

func TestAFailedSaveStaysDirtyAndStopsWhatWaitedForIt(t *testing.T) {
	r, path := openHarness(t, testkit.Floats(0, 1))
	r.do("select.all", "key.later")
	require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	r.do("file.new")
	r.answer("Save your changes?", "Save")
	r.answer("Cannot save", "OK")
	assert.Equal(t, []int{1}, r.frames())
	assert.True(t, r.session.Dirty())
}

func TestANewSequenceIsOfferedTheFolderOfTheLastOne(t *testing.T) {
	r, path := openHarness(t, testkit.Floats(0, 1))
	r.do("file.new", "file.open")
	r.enter(r.field(), testkit.TempFile(t, "elsewhere.json", []byte("{")))
	r.answer("Cannot open elsewhere.json", "OK")
	r.do("file.save")
	r.enter(r.field(), "next")
	r.until(func() bool { return r.files.Path() != "" })
	assert.Equal(t, filepath.Join(filepath.Dir(path), "next.json"), r.files.Path())
}

func TestAChangeOnDisk(t *testing.T) {
	for answer, want := range map[string]string{"Reload": "Theirs [0]", "Merge": "Theirs [1]", "Keep Mine": " [1]"} {
		base := testkit.Floats(0, 1)
		r, path := openHarness(t, base)
		r.do("select.all", "key.later")
		require.NoError(t, persistence.Save(t.Context(), path, renamed(base)))
		r.answer("The file changed on disk", answer)
		r.do("file.save")
		saved := testkit.Open(t, path)
		assert.Equal(t, want, fmt.Sprint(saved.Name, " ", testkit.Frames(saved.Tracks[0])), answer)
	}
}

func TestSaveNeverOverwritesAChangeUnasked(t *testing.T) {
	base := testkit.Floats(0, 1)
	r, path := openHarness(t, base)
	require.NoError(t, persistence.Save(t.Context(), path, renamed(base)))
	r.do("file.save")
	r.await("The file changed on disk")
	assert.Equal(t, "Theirs", testkit.Open(t, path).Name)
}

func TestRecoveredWorkMergesWithAFileThatChangedSince(t *testing.T) {
	base := testkit.Floats(0, 1)
	crashed, path := openHarness(t, base)
	crashed.do("select.all", "key.later")
	require.NoError(t, crashed.files.Close())
	require.NoError(t, persistence.Save(t.Context(), path, renamed(base)))

	r := newHarness(t, crashed.recoveryFolder)
	r.files.Start("")
	r.answer("Recover unsaved work?", "Recover")
	r.answer("The file changed on disk", "Merge")
	assert.Nil(t, r.dialogs.Top(), "no conflict")
	assert.Equal(t, "Theirs", r.document().Name)
	assert.Equal(t, []int{1}, r.frames())
}

// twoAnimations writes a glTF file in which a node rises by 1 m over 1 s, or by 1 m over 2 s.
func twoAnimations(t *testing.T) string {
	var buffer bytes.Buffer
	require.NoError(t, binary.Write(&buffer, binary.LittleEndian, []float32{0, 1, 0, 2, 0, 0, 0, 0, 1, 0}))
	animation := `{"name": %q, "samplers": [{"input": %d, "output": 2}],
		"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}`
	return testkit.TempFile(t, "lift.gltf", fmt.Appendf(nil, `{
	"asset": {"version": "2.0"}, "nodes": [{"name": "Lift"}],
	"buffers": [{"byteLength": 40, "uri": "data:application/octet-stream;base64,%s"}],
	"bufferViews": [{"buffer": 0, "byteLength": 40}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
		{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [2]},
		{"bufferView": 0, "byteOffset": 16, "componentType": 5126, "count": 2, "type": "VEC3"}],
	"animations": [%s, %s]}`, base64.StdEncoding.EncodeToString(buffer.Bytes()),
		fmt.Sprintf(animation, "Quick", 0), fmt.Sprintf(animation, "Slow", 1)))
}

func TestImportingTheSelectedAnimation(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.do("file.import")
	r.enter(r.field(), twoAnimations(t))
	r.await("Import lift.gltf")
	for _, object := range test.LaidOutObjects(r.shell.Overlay()) {
		if choices, ok := object.(interface{ SetSelectedIndex(int) }); ok {
			choices.SetSelectedIndex(1)
		} else if uses, ok := object.(*widget.RadioGroup); ok {
			uses.SetSelected(string(workspace.AsSequence))
		}
	}
	r.answer("Import lift.gltf", "Import")
	d := r.document()
	assert.InDelta(t, 2, d.Rate.Seconds(float64(d.Duration)), 1e-9)
	assert.Equal(t, doc.VectorValue(0, 0, 100), testkit.ValueAt(d, float64(d.Duration)))
	assert.Empty(t, r.files.Path(), "Save must not write over the file that was open")
	assert.True(t, r.session.Dirty())
}

func TestEveryWayOutOfAFilesDialogLeavesTheWorkAndTheNextQuestionComes(t *testing.T) {
	base := testkit.Floats(0, 1)
	r, path := openHarness(t, base)
	r.do("select.all", "key.later")
	for _, leave := range []func(){func() { r.press(fyne.KeyEscape) }, func() { r.dialogs.Top().Press("Cancel") }} {
		r.files.Open(twoAnimations(t))
		r.answer("Save your changes?", "Don't Save")
		r.await("Import lift.gltf")
		leave()
		r.do("file.save-as")
		r.await("Save")
		leave()
		r.do("file.new")
		r.await("Save your changes?")
		leave()
	}
	assert.Equal(t, []int{1}, r.frames())
	require.NoError(t, persistence.Save(t.Context(), path, renamed(base)))
	r.answer("The file changed on disk", "Merge")
	assert.Equal(t, "Theirs", r.document().Name)
}

package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/testkit"
	"cueline/internal/view/selected"
	"cueline/ui/internal/form"
)

func TestANewLineAndItsLipSyncAreOneUndoStep(t *testing.T) {
	r := figureHarness(t)
	before := r.document()
	r.ask("line.add", "Ah")
	require.Len(t, r.document().Tracks, 2, "the subtitles and a mouth shape")
	_, at := r.session.Steps()
	assert.Equal(t, "Add line", r.session.StepLabel(at))
	r.do("edit.undo")
	assert.Same(t, before, r.document())
}

func TestLipSyncIsOneUndoStepForALineOrAllOfThem(t *testing.T) {
	r := figureHarness(t)
	require.NoError(t, applyLine(r.editor, "Add line", func(d *doc.Document) (*doc.Document, doc.KeySet, error) {
		return edit.AddLine(d, edit.Line{BindingID: d.Bindings[1].ID, End: 45, Text: "Ah"})
	}))
	r.do("edit.duplicate")
	before := r.document()
	r.do("line.lip-sync")
	r.idle()
	require.Len(t, r.document().Tracks, 2)
	assert.Equal(t, "Morph.viseme_aa", r.document().Tracks[1].Path)
	assert.GreaterOrEqual(t, r.document().Tracks[1].Keys.At(0).Frame, 45, "the second line alone")
	r.do("edit.undo")
	assert.Same(t, before, r.document())

	r.do("binding.lip-sync")
	r.idle()
	assert.Less(t, r.document().Tracks[1].Keys.At(0).Frame, 3)
	assert.NotEmpty(t, r.document().Tracks[1].Keys.Slice()[4:])
	r.do("edit.undo")
	assert.Same(t, before, r.document())
}

func TestAMorphSliderFollowsAutoKey(t *testing.T) {
	r := figureHarness(t)
	r.session.Scrub(10)
	r.idle()
	require.True(t, r.layout.inspector.Toggle("Morph Targets"))
	var slider *form.SliderBar
	for _, object := range test.LaidOutObjects(r.layout.inspector.Form().Object) {
		if bar, isSlider := object.(*form.SliderBar); isSlider && slider == nil {
			slider = bar
		}
	}
	require.NotNil(t, slider)
	drag := func(to ...float32) {
		for _, x := range to {
			slider.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x*slider.Size().Width, 5)}})
		}
		slider.DragEnd()
	}
	before := r.document()
	drag(0.5, 1)
	assert.Equal(t, "Morph.viseme_aa", r.document().Tracks[0].Path)
	assert.Equal(t, doc.FloatValue(1), testkit.ValueAt(r.document(), 10))

	require.NoError(t, selected.Value{Editor: r.context, Binding: 1, Path: "Morph.viseme_aa"}.ToggleKey())
	r.do("key.auto")
	drag(0.5)
	assert.Equal(t, doc.FloatValue(0.5), testkit.ValueAt(r.document(), 10), "a key that is there still changes")
	r.session.Scrub(20)
	drag(0)
	assert.Equal(t, []int{10}, r.frames())
	assert.Equal(t, 0.5, slider.Value)
	r.do("edit.undo", "edit.undo", "edit.undo")
	assert.Same(t, before, r.document())
}

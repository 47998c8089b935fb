package edit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

func script(t *doc.Track) (keys []string) {
	for _, k := range t.Keys.All() {
		keys = append(keys, fmt.Sprint(k.Frame, ":", k.Value.Text()))
	}
	return keys
}

// exchange has a line from 10 to 40, and one with a sound from 40 to 60.
func exchange(t *testing.T) (d *doc.Document, first, second edit.Line) {
	d, _, err := edit.AddLine(figurePlaying(), edit.Line{BindingID: "B", Start: 10, End: 40, Text: "Who?"})
	require.NoError(t, err)
	d, _, err = edit.AddLine(d, edit.Line{BindingID: "B", Start: 40, End: 60, Text: "Me.", Sound: "me.wav"})
	require.NoError(t, err)
	first, _ = edit.LineAt(d, d.Tracks[0], 0, []int{0, 1})
	second, _ = edit.LineAt(d, d.Tracks[1], 0, []int{0, 1})
	return d, first, second
}

func TestALineIsPlainKeysThatMoveAndGoTogether(t *testing.T) {
	d, first, second := exchange(t)
	assert.Equal(t, []string{"10:Who?", "40:Me.", "60:"}, script(d.Tracks[0]))
	assert.Zero(t, engine.Validate(d).Errors())

	later := second
	later.Start, later.End = 190, 210
	out, keys, err := edit.SetLine(d, second, later)
	require.NoError(t, err)
	assert.Equal(t, []string{"10:Who?", "40:", "190:Me.", "210:"}, script(out.Tracks[0]), "the line before still ends on 40")
	assert.Equal(t, []string{"190:me.wav"}, script(out.Tracks[1]))
	assert.Equal(t, second.Keys(), keys)
	assert.Equal(t, 210, out.Duration)

	out = must(t)(edit.DeleteLine(d, second))
	assert.Equal(t, []string{"10:Who?", "40:"}, script(out.Tracks[0]))
	assert.Len(t, out.Tracks, 1, "the Audio track had no other sound")

	out, _, err = edit.DuplicateLine(d, first)
	require.NoError(t, err)
	assert.Equal(t, []string{"10:Who?", "40:Me.", "60:Who?", "90:"}, script(out.Tracks[0]))

	out, _, err = edit.SplitLine(d, second, 50)
	require.NoError(t, err)
	assert.Equal(t, []string{"10:Who?", "40:Me.", "50:Me.", "60:"}, script(out.Tracks[0]))
}

func TestALineNeverCutsAnotherShort(t *testing.T) {
	d, first, _ := exchange(t)
	for _, span := range [][2]int{{10, 41}, {45, 50}, {59, 80}, {0, 100}} {
		moved := first
		moved.Start, moved.End = span[0], span[1]
		_, _, err := edit.SetLine(d, first, moved)
		require.ErrorContains(t, err, "“Me.”", span)
	}
	assert.Equal(t, 60, edit.FreeForLine(d, "B", 20, 1))
	d.Tracks[1].Locked = true
	_, _, err := edit.AddLine(d, edit.Line{BindingID: "B", Start: 100, End: 110, Text: "No.", Sound: "no.wav"})
	assert.ErrorContains(t, err, "locked")
}

package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
)

// editedShot returns the text of the small test shot after those edits.
func editedShot(t *testing.T, edits ...mt.Edit) string {
	t.Helper()
	return testkit.Encode(t, mt.Apply(mt.Shot(), edits...))
}

func editedShotFile(t *testing.T, edits ...mt.Edit) string {
	t.Helper()
	return testkit.TempFile(t, "shot.json", []byte(editedShot(t, edits...)))
}

func TestDiffExitsWithOneWhenFilesDiffer(t *testing.T) {
	file, moved := editedShotFile(t), editedShot(t, mt.MoveKey(0, "b", 60))
	assert.Equal(t, outcome{}, run(t, strings.ReplaceAll(editedShot(t), "\n", "\r\n\t"), "diff", file, "-"))
	assert.Equal(t, outcome{status: 1, stdout: `track "T0", key "b" on frame 60: frame 50 → 60` + "\n"}, run(t, moved, "diff", file, "-"))

	type change struct {
		Change, TrackID, KeyframeID, Field string
		From, To                           int
	}
	assert.Equal(t, []change{{"changed", "T0", "b", "frameNumber", 50, 60}},
		decodeLines[change](t, run(t, moved, "diff", file, "-", "--json").stdout))
	for _, args := range [][]string{{"diff", file}, {"diff", file, file, file}, {"diff", file, "-"}, {"diff", "--git", file, file}} {
		assert.Equal(t, 2, run(t, "", args...).status, args)
	}
}

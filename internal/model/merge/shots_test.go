package merge_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/pose"
)

func TestTakesAndSpeedCurvesMerge(t *testing.T) {
	ok := func(d *doc.Document, err error) *doc.Document {
		require.NoError(t, err)
		return d
	}
	one := doc.New(doc.NewSequence("S", "", 30, 90))
	one.Bindings = []doc.Binding{doc.NewBinding("A", doc.BindingCamera, "A"), doc.NewBinding("B", doc.BindingCamera, "B")}
	one.Shots = []doc.Shot{{ID: "First", CameraBindingID: "A", OutFrame: 40}, {ID: "Last", CameraBindingID: "B", InFrame: 40, OutFrame: 90}}
	base := ok(edit.AddTake(ok(edit.AddTake(one, 0, "B")), 0, "A"))

	got := merged(t, base, ok(edit.UseTake(base, 1)), ok(edit.AddHitStop(ok(edit.SetBlend(base, 3, 6)), 50)))
	require.Empty(t, got.Conflicts)
	require.Equal(t, 94, pose.EditLength(got.Document))
	require.Equal(t, base.Shots[1].ID, got.Document.Shots[0].ID)

	require.NotEmpty(t, merged(t, base, ok(edit.UseTake(base, 1)), ok(edit.UseTake(base, 2))).Conflicts, "two takes would play")
	require.NotEmpty(t, merged(t, one, ok(edit.AddTake(one, 0, "B")), ok(edit.AddTake(one, 0, "A"))).Conflicts, "two new takes would play")
	trimmed := ok(edit.TrimShot(one, 0, edit.ShotOut, -20))
	require.NotEmpty(t, merged(t, one, ok(edit.AddHitStop(one, 5)), trimmed).Conflicts, "its speed changes")
}

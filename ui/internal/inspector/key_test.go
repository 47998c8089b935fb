package inspector

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/ui/internal/form"
)

func TestAMixedSelectionShowsMixedAndArithmeticChangesEachKey(t *testing.T) {
	b, s, in := newInspector(t, testkit.OneTrack([]int{0, 10}, doc.VectorValue(1, 5, 3), doc.VectorValue(2, 5, 4)))
	s.Keys().Select(edit.Select(testkit.Keys("K0", "K1"), session.AllBut(2)), doc.KeyRef{})
	y, z := in.Form().Entries()[2], in.Form().Entries()[3]
	assert.Equal(t, []string{"5", "", "mixed"}, []string{y.Text, z.Text, z.PlaceHolder})
	b.Enter(z, "*=10")
	require.Len(t, s.Document().Tracks, 1)
	assert.Equal(t, doc.VectorValue(1, 5, 30), testkit.ValueAt(s.Document(), 0))
	assert.Equal(t, doc.VectorValue(2, 5, 40), testkit.ValueAt(s.Document(), 10))
}

func TestTheKeyOfAColourTakesACode(t *testing.T) {
	d := testkit.OneTrack([]int{0, 10}, doc.VectorValue(1, 1, 1), doc.VectorValue(0, 0, 1))
	d.Tracks[0].Path = doc.PathLightColor
	b, s, in := newInspector(t, d)
	s.SelectKeys(testkit.Keys("K1"), doc.KeyRef{})
	code := in.Form().Entries()[1]
	require.Equal(t, "#0000FF", code.Text)
	b.Enter(code, "#FF0000")
	assert.Equal(t, doc.VectorValue(1, 0, 0), testkit.ValueAt(s.Document(), 10))
	assert.Equal(t, doc.VectorValue(1, 1, 1), testkit.ValueAt(s.Document(), 0))
}

func TestAPointTypedPastItsKeyOvershoots(t *testing.T) {
	b, s, in := newInspector(t, testkit.Floats(0, 0, 10, 80))
	s.SelectKeys(testkit.Keys("K0"), doc.KeyRef{})
	const secondPointsY = 5
	b.Enter(in.Form().Entries()[secondPointsY], "3")
	// Half way, the shape is (3·⅓ + 3·3 + 1) / 8 of its rise.
	assert.InDelta(t, 110, testkit.ValueAt(s.Document(), 5).Float(), 1e-9)
}

func selectAll(s *session.Session) {
	keys := doc.KeySet{}
	for _, t := range s.Document().Tracks {
		for _, k := range t.Keys.All() {
			keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
	}
	s.SelectKeys(keys, doc.KeyRef{Track: s.Document().Tracks[0].ID, Key: "K0"})
}

func TestAValueFieldChangesOnlyTheChannelThatItNames(t *testing.T) {
	d := testkit.OneTrack([]int{0, 10}, doc.VectorValue(1, 2, 3), doc.VectorValue(4, 5, 6))
	d.Tracks[0].Path = doc.PathLocation
	d, _, err := edit.SplitChannels(d, "T")
	require.NoError(t, err)
	add := func(id, path string, value doc.Value) {
		k := doc.Keyframe{ID: "K0", Value: value}
		d.Tracks = append(d.Tracks, doc.NewTrack(id, "", doc.TrackProperty, d.Tracks[0].BindingID, path, k))
	}
	add("R", doc.PathRotation, doc.RotatorValue(7, 8, 9))
	add("F", "Size", doc.FloatValue(10))
	b, s, in := newInspector(t, d)
	selectAll(s)
	const x, yaw, size = 1, 5, 7
	b.Enter(in.Form().Entries()[x], "500")
	b.Enter(in.Form().Entries()[yaw], "+=1")
	b.Enter(in.Form().Entries()[size], "*=2")
	var values []string
	for _, track := range s.Document().Tracks {
		for _, k := range track.Keys.All() {
			values = append(values, k.Value.String())
		}
	}
	assert.Equal(t, []string{"500", "500", "2", "5", "3", "6", "(7, 9, 9)", "20"}, values)
}

func TestAHandleFieldChangesEverySelectedKey(t *testing.T) {
	b, s, in := newInspector(t, testkit.Floats(0, 0, 30, 30, 60, 90, 90, 180))
	selectAll(s)
	require.NoError(t, s.Keys().SetTangentMode(doc.TangentLinear))
	field := func(fromEnd int) *form.Entry { return in.Form().Entries()[len(in.Form().Entries())-fromEnd] }
	assert.Equal(t, []string{"10", "", "mixed"}, []string{field(2).Text, field(1).Text, field(1).PlaceHolder})
	b.Enter(field(1), "*=2")
	for i, want := range []float64{20, 40, 60} {
		assert.InDelta(t, want, engine.ResolveTangent(s.Document().Tracks[0], i, 0).Out.Value, 1e-9)
	}
}

func TestAPointFieldLeavesEachKeyItsOtherPoints(t *testing.T) {
	second := doc.KeyRef{Track: "T", Key: "K1"}
	d, err := edit.ShapeEase(testkit.Floats(0, 0, 10, 1, 20, 0), second, doc.Point{X: 0.1}, doc.Point{X: 0.9, Y: 1})
	require.NoError(t, err)
	b, s, in := newInspector(t, d)
	selectAll(s)
	const firstX = 2
	assert.Equal(t, "mixed", in.Form().Entries()[firstX].PlaceHolder)
	b.Enter(in.Form().Entries()[firstX], "*=2")
	ease := func(i int) doc.Spec { return s.Program().Resolver().Segment(s.Track(), i).Spec }
	assert.InDeltaSlice(t, []float64{2.0 / 3, 2.0 / 3, 0.2, 0.9}, []float64{ease(0).P1.X, ease(0).P2.X, ease(1).P1.X, ease(1).P2.X}, 1e-9)
}

func TestFramesAndTextsThatDifferShowMixed(t *testing.T) {
	b, s, in := newInspector(t, testkit.OneTrack([]int{5, 10}, doc.NameValue("A"), doc.NameValue("B")))
	selectAll(s)
	frame, name := in.Form().Entries()[0], in.Form().Entries()[1]
	assert.Equal(t, []string{"", "mixed", "", "mixed"}, []string{frame.Text, frame.PlaceHolder, name.Text, name.PlaceHolder})
	for _, step := range []struct {
		typed string
		want  []int
	}{{"*=2", []int{10, 20}}, {"+=3", []int{13, 23}}, {"1s", []int{30, 40}}} {
		b.Enter(frame, step.typed)
		assert.Equal(t, step.want, testkit.Frames(s.Track()))
	}
	b.Enter(name, "A")
	assert.Equal(t, doc.NameValue("A"), s.Track().Keys.At(1).Value)
}

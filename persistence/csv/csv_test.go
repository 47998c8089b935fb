package csv_test

import (
	"context"
	stdcsv "encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/dev/testkit"
	"cueline/persistence/csv"
)

// shot returns two frames at 4 fps with one track for each list of values, keyed on frames 0 and 2.
func shot(tracks ...[]doc.Value) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 4, 2))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingGlobal, "")}
	for i, values := range tracks {
		var keys []doc.Keyframe
		for j, v := range values {
			keys = append(keys, doc.NewKeyframe(2*j, v, ""))
		}
		d.Tracks = append(d.Tracks, doc.NewTrack(string(rune('A'+i)), "", doc.TrackProperty, "B", "P", keys...))
	}
	return d
}

func export(ctx context.Context, w io.Writer, d *doc.Document) error {
	result, err := bake.ExportScene(ctx, pose.Compile(engine.Compile(d), nil), d.Export)
	if err != nil {
		return err
	}
	return csv.Write(ctx, w, result)
}

func exported(t require.TestingT, d *doc.Document) string {
	var out strings.Builder
	require.NoError(t, export(context.Background(), &out, d))
	return out.String()
}

func TestARowForEachFrameAndAColumnForEachChannel(t *testing.T) {
	d := shot(
		[]doc.Value{doc.FloatValue(-1), doc.FloatValue(4000001)},
		[]doc.Value{doc.VectorValue(0, 0, 1e-9), doc.VectorValue(1, -2, 1e-9)},
		[]doc.Value{doc.RotatorValue(1, 2, 3)},
		[]doc.Value{doc.BoolValue(true), doc.BoolValue(false)},
		[]doc.Value{doc.StringValue(`say "é", then`)},
		[]doc.Value{doc.NameValue("Open"), doc.NameValue("Shut")})
	d.Tracks[5].Type = doc.TrackEvent
	assert.Equal(t, `frame,seconds,A,B.x,B.y,B.z,C.pitch,C.yaw,C.roll,D,E,F
0,0,-1,0,0,1e-09,1,2,3,true,"say ""é"", then",Open
1,0.25,2000000,0.5,-1,1e-09,1,2,3,true,"say ""é"", then",
2,0.5,4000001,1,-2,1e-09,1,2,3,false,"say ""é"", then",Shut
`, exported(t, d))

	var out strings.Builder
	require.NoError(t, csv.Sample(t.Context(), &out, engine.Compile(d), []int{5, 0}, slices.Values([]float64{1.5})))
	assert.Equal(t, "frame,seconds,F,A\n1.5,0.375,Open,3000000.5\n", out.String())
}

func withText(text string) *doc.Document {
	d := shot([]doc.Value{doc.StringValue(text)})
	d.Tracks[0].ID = text
	return d
}

func TestTextThatCouldBeAFormulaIsMarked(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\tx": "'\tx", " =1": "' =1",
		"＝1": "'＝1", "\uFEFF=1": "'\uFEFF=1",
		"'a": "''a", "a;=1": "a;'=1", "a\n=1": "a\n'=1", "a=1; b-2": "a=1; b-2",
	} {
		rows, err := stdcsv.NewReader(strings.NewReader(exported(t, withText(text)))).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{want, want}, []string{rows[0][2], rows[1][2]})
	}
}

func TestNoCellIsAFormulaHoweverTheTableIsSplit(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		table := exported(t, withText(rapid.StringOfN(rapid.RuneFrom([]rune("=+-@;\t\r\n \"'a")), 1, 8, -1).Draw(t, "text")))
		cells := strings.FieldsFunc(table, func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) })
		for _, cell := range cells {
			assert.NotRegexp(t, `^[ "]*[-=+@]`, cell)
		}
	})
}

func TestABrokenSequenceIsSampledButNotExported(t *testing.T) {
	d := shot(nil, []doc.Value{doc.VectorValue(1, 2, 3), doc.NameValue("=x")})
	assert.ErrorAs(t, export(t.Context(), io.Discard, d), new(*bake.InvalidError))
	var out strings.Builder
	require.NoError(t, csv.Sample(t.Context(), &out, engine.Compile(d), []int{0, 1}, slices.Values([]float64{0, 2})))
	assert.Equal(t, "frame,seconds,A,B.x,B.y,B.z\n0,0,,1,2,3\n2,0.5,,'=x,,\n", out.String())
}

func TestExportCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, export(ctx, io.Discard, withText("a")), context.Canceled)
}

func TestAChannelIsJoinedAndItsCycleRunsOn(t *testing.T) {
	d := shot([]doc.Value{doc.FloatValue(0), doc.FloatValue(10)})
	d.Duration = 3
	d.Tracks[0].Path, d.Tracks[0].Channel, d.Tracks[0].After = doc.PathLocation, doc.ChannelZ, doc.ExtrapolateOscillate
	assert.Equal(t, "frame,seconds,A.x,A.y,A.z\n0,0,0,0,0\n1,0.25,0,0,5\n2,0.5,0,0,10\n3,0.75,0,0,5\n", exported(t, d))
}

func TestAnEventsParametersFollowItsName(t *testing.T) {
	d := shot([]doc.Value{doc.NameValue("Hit"), doc.NameValue("End")})
	keys := d.Tracks[0].Keys.Slice()
	keys[0] = keys[0].WithParameters(doc.Parameters{}.
		With("who", doc.StringValue(`Zoé, "Z"`)).With("force", doc.FloatValue(2.5)).With("bLast", doc.BoolValue(true)))
	d.Tracks[0] = doc.NewTrack("A", "", doc.TrackEvent, "B", "P", keys...)
	rows, err := stdcsv.NewReader(strings.NewReader(exported(t, d))).ReadAll()
	require.NoError(t, err)
	name, parameters, _ := strings.Cut(rows[1][2], " ")
	assert.Equal(t, []string{"Hit", "", "End"}, []string{name, rows[2][2], rows[3][2]})
	assert.JSONEq(t, `{"bLast": true, "force": 2.5, "who": "Zoé, \"Z\""}`, parameters)
}

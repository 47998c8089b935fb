package persistence_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/assets"
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/persistence"
)

var frozenSample = testkit.Path("testdata", "versions", "1.json")

// flat returns all that a document specifies, whatever the chunks of its keys.
func flat(d *doc.Document) *doc.Document {
	for i, t := range d.Tracks {
		d = d.WithTrack(i, t.WithKeys(doc.NewKeys(t.Keys.Slice()...)))
	}
	return d
}

func TestSaveThenOpenLosesNothing(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		for range 4 {
			if out, _, err := testkit.Edit(t, d); err == nil {
				d = out
			}
		}
		d.Name, d.Bindings[0].Rest = rapid.String().Draw(t, "name"), &doc.Pose{FieldOfView: rapid.Float64().Draw(t, "any number")}
		text := testkit.Encode(t, d)
		require.True(t, json.Valid([]byte(text)))
		require.Equal(t, flat(d), flat(testkit.Decode(t, text)))
		require.Equal(t, text, testkit.Encode(t, testkit.Decode(t, text)))
	})
}

func TestBrokenWorkSurvivesSave(t *testing.T) {
	for _, c := range testkit.Cases[struct{ Document json.RawMessage }](t, "validation.json") {
		d := testkit.Decode(t, string(c.Document))
		assert.Equal(t, d, testkit.Decode(t, testkit.Encode(t, d)))
	}
}

func TestTheFrozenSampleOfVersion1(t *testing.T) {
	d := testkit.Open(t, frozenSample)
	assert.Equal(t, string(testkit.ReadFile(t, frozenSample)), testkit.Encode(t, d))
	// Halfway along a cubic with even handles is (y0 + 3·y1 + 3·y2 + y3) / 8.
	assert.InDelta(t, (0+3*40+3*8+10)/8.0, testkit.ValueAt(d, 50).Float(), 1e-9)
	assert.InDelta(t, 15+8*((3*1+2)/8.0-1), testkit.ValueAt(d, 150).Float(), 1e-9)
	assert.Equal(t, "Actor", d.Bindings[1].Parent)
}

func TestTheLayoutIsThatOfTheCases(t *testing.T) {
	want := strings.ReplaceAll(string(testkit.ReadFile(t, testkit.Path("testdata", "cases", "walk-shot.json"))), ".0, ", ", ")
	assert.Equal(t, want, testkit.Encode(t, testkit.WalkShot(t)))
}

func TestMovingOneKeyChangesOneLine(t *testing.T) {
	d := testkit.WalkShot(t)
	moved, err := edit.MoveKeys(d, doc.KeySet{"Track.Guard.Walk": {"Key.Guard.Walk.2": true}}, edit.Offset{Frames: 3}, edit.Refuse)
	require.NoError(t, err)
	before, changed := strings.Split(testkit.Encode(t, d), "\n"), 0
	for i, line := range strings.Split(testkit.Encode(t, moved), "\n") {
		if line != before[i] {
			changed++
		}
	}
	assert.Equal(t, 1, changed)
}

func TestNTSCSurvivesReopening(t *testing.T) {
	d := testkit.Floats(1799, 1)
	d.Rate = doc.NewFrameRate(29.97)
	path := filepath.Join(t.TempDir(), "a shot é.json")
	require.NoError(t, persistence.Save(t.Context(), path, d))
	assert.Equal(t, d, testkit.Open(t, path))
	assert.Contains(t, string(testkit.ReadFile(t, path)), `"frameNumber": 1799, "timeSeconds": 60.02663333333333`)
}

func TestWhatCannotBeOpenedIsNotWritten(t *testing.T) {
	for want, value := range map[string]doc.Value{"not finite": doc.FloatValue(math.NaN()),
		"1 MiB": doc.StringValue(strings.Repeat("a", 1<<20+1))} {
		assert.ErrorContains(t, persistence.Encode(t.Context(), io.Discard, testkit.OneTrack([]int{0}, value)), want)
	}
}

// strictSchema compiles the schema with undeclared members forbidden, so that it cannot fall behind the writer.
func strictSchema(t *testing.T) *jsonschema.Schema {
	text := bytes.ReplaceAll(assets.Schema, []byte(`"type": "object"`), []byte(`"type": "object", "additionalProperties": false`))
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", parsed))
	return compiler.MustCompile("schema.json")
}

func TestTheSchemaHoldsWhatIsWritten(t *testing.T) {
	schema := strictSchema(t)
	check := func(t require.TestingT, text string) error {
		parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(parsed)
	}
	sample := testkit.Open(t, frozenSample)
	require.ErrorContains(t, check(t, testkit.Encode(t, sample)), "studio")
	sample.FileUnknown = nil
	require.NoError(t, check(t, strings.Replace(testkit.Encode(t, sample), `, "note": "kept"`, "", 1)))
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		testkit.SkipIfUndersampled(t, pose.Compile(engine.Compile(d), nil))
		exported := testkit.Export(t, d)
		require.NoError(t, check(t, testkit.Encode(t, d)))
		require.NoError(t, check(t, testkit.Encode(t, exported)))
	})
}

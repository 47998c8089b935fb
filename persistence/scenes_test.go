package persistence_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	mt "cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/persistence"
)

var frozenScene = testkit.Path("testdata", "versions", "2.json")

func schemaFaults(t *testing.T, text string) error {
	parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	require.NoError(t, err)
	return strictSchema(t).Validate(parsed)
}

func TestTheFrozenSampleOfVersion2(t *testing.T) {
	d, text := testkit.Open(t, frozenScene), string(testkit.ReadFile(t, frozenScene))
	assert.Equal(t, text, testkit.Encode(t, d))
	assert.NoError(t, schemaFaults(t, text))
	assert.Zero(t, engine.Validate(d).Warnings(), "no member is unknown")
	assert.Equal(t, doc.Clip{
		ID: "Wave", Animation: "Waving", Source: "models/moves.glb", StartFrame: 10, EndFrame: 40, InSeconds: 0.1,
		OutSeconds: doc.Some(0.9), Speed: 1, Layer: 1, MaskNode: "chest", FadeFrames: 5, RootMotion: doc.RootInPlace,
	}, d.Bindings[0].Clips[1])
	assert.Equal(t, doc.Rig{
		ID: "arm", Kind: doc.RigOrbit, Weight: 1, Frequency: 1, TargetBindingID: "Hero",
		Offset: doc.Vector{X: 1, Y: 2, Z: 150}, Yaw: 30, Pitch: 15, Distance: 400,
	}, d.Bindings[1].Rigs[0])
	assert.Equal(t, doc.Tolerance{Share: doc.Some(0.002), MaxDistance: doc.Some(0.5), MaxAngle: doc.Some(0.25)}, d.Export.Tolerance)
	assert.Equal(t, doc.Shot{ID: "Slow", CameraBindingID: "Crane", InFrame: 75, OutFrame: 100, LengthFrames: doc.Some(50)}, d.Shots[1])
}

func TestTheFrozenSampleOfVersion3(t *testing.T) {
	path := testkit.Path("testdata", "versions", "3.json")
	d, text := testkit.Open(t, path), string(testkit.ReadFile(t, path))
	assert.Equal(t, text, testkit.Encode(t, d))
	assert.NoError(t, schemaFaults(t, text))
	assert.Zero(t, engine.Validate(d).Warnings(), "no member is unknown")
	assert.Equal(t, []doc.JointRole{{Role: "leftToes"}, {Role: "upperChest", Node: "neck"}}, d.Bindings[0].Joints)
	assert.True(t, d.Bindings[0].Clips[1].Mirror)
}

func TestVersion2MayHoldTheNamesOfVersion3InAnotherShape(t *testing.T) {
	const file = `{"sequence": {"tickResolutionFps": 30,
		"bindings": [{"editor": {"joints": 53, "clips": [{"clipId": "C", "bMirror": "x"}]}}]}, "version": %d}`
	d := testkit.Decode(t, fmt.Sprintf(file, 2))
	grown := mt.Apply(d, func(d *doc.Document) { d.Bindings[0].HiddenNodes = []string{"@head"} })
	for suffix, d := range map[string]*doc.Document{"": d, "V1": grown} {
		text := testkit.Encode(t, d)
		assert.Equal(t, text, testkit.Encode(t, testkit.Decode(t, text)))
		assert.Contains(t, text, `"joints`+suffix+`": 53`)
		assert.Contains(t, text, `"bMirror`+suffix+`": "x"`)
	}
	_, err := persistence.Decode(t.Context(), "f", fmt.Appendf(nil, file, 3))
	assert.ErrorContains(t, err, `"joints" has a number where an object should be`)
}

// A field added to package doc fails here until the reader, the writer and the schema have it.
func TestEveryFieldOfTheModelIsSaved(t *testing.T) {
	for _, path := range mt.FieldPaths() {
		d := mt.Known(path)
		assert.Equal(t, d, testkit.Decode(t, testkit.Encode(t, d)), "%s does not survive", path)
	}
	assert.NotContains(t, fmt.Sprint(schemaFaults(t, testkit.Encode(t, mt.Known()))), "additional properties")
}

func TestTheVersionIsTheLowestThatHoldsTheDocument(t *testing.T) {
	for version, edits := range map[int][]mt.Edit{
		1: {
			func(d *doc.Document) { d.AspectRatio = 2 },
			func(d *doc.Document) { d.Bindings[0].StandIn, d.Bindings[0].Lens = doc.StandInBox, &doc.Lens{Near: 1} },
		},
		2: {
			func(d *doc.Document) { d.Export.Space = doc.SpaceLocal },
			func(d *doc.Document) { d.Origin.Rotation.Yaw = 1 },
			func(d *doc.Document) { d.Shots = []doc.Shot{{ID: "S"}} },
			func(d *doc.Document) { d.Bindings[1].Model = "a.glb" },
			func(d *doc.Document) { d.Bindings[1].Rigs = []doc.Rig{{ID: "R"}} },
			func(d *doc.Document) { d.Tracks[1].After = doc.ExtrapolateCycle },
			func(d *doc.Document) {
				d.Bindings[1].Clips = []doc.Clip{{ID: "C", Source: "cueline:figure", MaskNode: "@Odd"}}
			},
		},
		3: {
			func(d *doc.Document) { d.Tracks[1].Cosmetic = true },
			func(d *doc.Document) { d.Bindings[1].Joints = []doc.JointRole{{Role: "jaw"}} },
			func(d *doc.Document) { d.Bindings[1].HiddenNodes = []string{"@head"} },
			func(d *doc.Document) { d.Bindings[1].Model = "cueline:new" },
			func(d *doc.Document) { d.Bindings[1].Clips = []doc.Clip{{ID: "C", Mirror: true}} },
			func(d *doc.Document) { d.Bindings[1].Clips = []doc.Clip{{ID: "C", MaskNode: "@chest"}} },
			func(d *doc.Document) { d.Bindings[1].Clips = []doc.Clip{{ID: "C", FadeIn: &doc.Ramp{To: 0.5}}} },
			func(d *doc.Document) { d.Bindings[1].Rigs = []doc.Rig{{ID: "R", TargetNode: "@rightGrip"}} },
			func(d *doc.Document) { d.Bindings[1].Model, d.Tracks[1].Path = "a.glb", "Joint.@head.Rotation" },
			func(d *doc.Document) { d.Bindings[1].Model, d.Tracks[1].Path = "a.glb", "Rig.shake.phase" },
		},
	} {
		for _, edit := range edits {
			d := mt.Apply(mt.Shot(), edit)
			text := testkit.Encode(t, d)
			assert.Contains(t, text, fmt.Sprintf(`"version": %d,`, version))
			assert.Equal(t, flat(d), flat(testkit.Decode(t, text)))
			assert.Equal(t, version == 1, persistence.EncodeExport(t.Context(), io.Discard, d) == nil)
		}
	}
}

func TestAnExportWritesFalseFlags(t *testing.T) {
	var text strings.Builder
	require.NoError(t, persistence.EncodeExport(t.Context(), &text, mt.Shot()))
	for flag, count := range map[string]int{"bMuted": 2, "bLocked": 2, "bRebindable": 2 + 3} {
		assert.Equal(t, count, strings.Count(text.String(), `"`+flag+`": false`), flag)
	}
	assert.Equal(t, testkit.Encode(t, mt.Shot()), testkit.Encode(t, testkit.Decode(t, text.String())))
}

func TestVersion1MayHoldTheNamesOfScenesInAnotherShape(t *testing.T) {
	const file = `{"sequence": {"tickResolutionFps": 30,
		"bindings": [{"editor": {"Model": {"lod": 2}, "clips": [{"file": "a.fbx"}], "rigs": 3, "standIn": "Bob"}}],
		"tracks": [{"editor": {"channel": "left", "before": 1.50}}],
		"editor": {"shots": ["a"], "origin": "Maya", "export": {"to": "Game"}}}, "version": %d}`
	kept := []string{`"Model%s": {"lod": 2}`, `"clips%s": [{"file": "a.fbx"}]`, `"rigs%s": 3`, `"standIn%s": "Bob"`,
		`"channel%s": "left"`, `"before%s": 1.50`, `"shots%s": ["a"]`, `"origin%s": "Maya"`}
	d := testkit.Decode(t, fmt.Sprintf(file, 1))
	grown := mt.Apply(d, func(d *doc.Document) { d.Bindings[0].Clips = []doc.Clip{doc.NewClip("C", "Walk", 0, 9)} })
	for suffix, d := range map[string]*doc.Document{"": d, "V1": grown} {
		text := testkit.Encode(t, d)
		require.True(t, json.Valid([]byte(text)))
		assert.Equal(t, text, testkit.Encode(t, testkit.Decode(t, text)))
		assert.Contains(t, text, `"export": {"to": "Game"}`)
		for _, member := range kept {
			assert.Contains(t, text, fmt.Sprintf(member, suffix))
		}
	}
	_, err := persistence.Decode(t.Context(), "f", fmt.Appendf(nil, file, 2))
	assert.ErrorContains(t, err, `f:2:37: "model" has an object where a string should be`)
}

func TestScenesAreReadWhateverVersionAScriptWrote(t *testing.T) {
	text := string(testkit.ReadFile(t, frozenScene))
	for _, version := range []string{`"version": 1,`, ""} {
		assert.Equal(t, text, testkit.Encode(t, testkit.Decode(t, strings.Replace(text, `"version": 2,`, version, 1))))
	}
}

func TestNullIsNeverReadAsZero(t *testing.T) {
	for file, members := range map[string][]string{
		frozenSample: {`"x": 0.42`, `"y": -2,`, `"yaw": 5`, `"frame": 100`, `"to": 0.5`, `"y": 2, "in"`, `"startFrame": 10`},
		frozenScene:  {`"speed": 1.25`, `"distance": 400`, `"inFrame": 75`, `"z": 150`, `"near": 10`, `"x": 100`},
	} {
		for _, member := range members {
			name, value, _ := strings.Cut(member, ": ")
			text := strings.Replace(string(testkit.ReadFile(t, file)), member, name+": null"+strings.TrimLeft(value, "-.0123456789"), 1)
			_, err := persistence.Decode(t.Context(), "f", []byte(text))
			assert.ErrorContains(t, err, name+" has null where a number should be")
		}
	}
	for old, with := range map[string]string{`[0.25, 0]`: `[0.25, null]`, `{"x": 0.58, "y": 1}`: "null"} {
		_, err := persistence.Decode(t.Context(), "f", []byte(strings.Replace(string(testkit.ReadFile(t, frozenSample)), old, with, 1)))
		assert.ErrorContains(t, err, "has null where a")
	}
}

package project_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/project"
)

const full = `{"format": "cueline.project", "version": 1,
 "characters": [{"characterId": "Mira", "displayName": "Mïra", "entityId": "Actor.Mira", "model": "cast/mira.glb", "scale": 1.5,
                 "hiddenNodes": ["Cape"], "joints": {"head": "Head_01"}, "clips": {"Walk": "Walking_A"}}],
 "events": [{"name": "FightStart", "parameters": {"round": "Float", "bFinal": "Bool"}}],
 "entities": ["Camera.*"], "properties": [], "languages": ["en", "fr"], "thresholds": {"FootSlide": 3}}`

func file(t *testing.T, text string) string {
	return testkit.TempFile(t, project.FileName, []byte(text))
}

func TestAFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean": full, "BOM": "\ufeff" + full, "UTF-16": utf16, "CRLF": strings.ReplaceAll(full, "\n", "\r\n"),
		"comments":       strings.Replace(full, `"version": 1,`, `/* a */ "version": 1, // b`, 1) + "// the end",
		"quoted numbers": strings.NewReplacer(`"version": 1`, `"version": "1"`, "1.5", `"1.5"`).Replace(full),
		"last commas":    strings.ReplaceAll(full, `"]`, `",]`), "backslashes": strings.Replace(full, "cast/", `cast\\`, 1),
	} {
		path := file(t, text)
		p, err := project.Open(path)
		require.NoError(t, err, name)
		assert.Equal(t, &project.Project{
			Path: path,
			Characters: []project.Character{{
				ID: "Mira", DisplayName: "Mïra", EntityID: "Actor.Mira", Model: "cast/mira.glb", Scale: 1.5, HiddenNodes: []string{"Cape"},
				Joints: []doc.JointRole{{Role: "head", Node: "Head_01"}}, Clips: map[string]string{"Walk": "Walking_A"}, Line: 2,
			}},
			Events: []project.Event{{Name: "FightStart", Parameters: []project.Parameter{
				{Name: "round", Type: doc.TypeFloat}, {Name: "bFinal", Type: doc.TypeBool},
			}}},
			Entities: []string{"Camera.*"}, Properties: []string{}, Languages: []string{"en", "fr"}, Thresholds: map[string]float64{"FootSlide": 3},
		}, p, name)
	}
}

func TestAFaultNamesItsLineAndCause(t *testing.T) {
	character := func(members string) string { return "{\n\"characters\": [\n{" + members + "}]}" }
	for text, want := range map[string]string{
		character(`"characterId": "A", "modell": "a.glb"`):                           `3: the member "modell" is unknown; did you mean "model"?`,
		character(`"characterId": "A"`):                                              `line 3: the character "A" has no "model"`,
		character(`"model": "a.glb"`):                                                `line 3: a character has no "characterId"`,
		character(`"characterId": "A", "scale": "x"`):                                `line 3: "scale" has a string where a number should be`,
		character(`"characterId": "A", "scale": 0`):                                  `line 3: the scale is 0`,
		character(`"characterId": "A", "scale": 1e999`):                              `line 3: "scale" is too large`,
		character(`"joints": {"haed": "H"}`):                                         `line 3: "haed" is no role; did you mean "head"?`,
		character(`"model": "cast\mira.glb"`):                                        `write a path with / or with \\`,
		character(`"model": "cast\nina.glb"`):                                        `line 3: the model "cast\nina.glb" has a backslash`,
		character(`"characterId": "A", "model": "a"},` + "\n{\"characterId\":\"a\""): `line 4: the character "a" is already on line 3`,
		"{\"scenes\": 1,\n\"version\": 2}":                                           `line 2: the file is of version 2`,
		`{"format": "cueline.sequence"}`:                                             `line 1: the format is "cueline.sequence"`,
		`{"languages": ["../fr"]}`:                                                   `"../fr" is no language code`,
		`{"events": [{"name": "E", "parameters": {"n": "Number"}}]}`:                 `the parameter "n" has the type "Number"`,
		`{"entities": [], "entities": []}`:                                           `the member "entities" is repeated`,
		"{\n\"entities\": [\"a\" \"b\"]}":                                            `line 2: `,
		"{\n\"entities\": [\"caf\xe9\"]}":                                            `line 2: the text is not UTF-8`,
		"[]":                                                                         `has a list where an object should be`,
		" ":                                                                          `is empty`,
		strings.Repeat("[", 1<<20):                                                   `nested over 1000 deep`,
		strings.Repeat(" ", project.MaxFileBytes+1):                                  `over the limit of 4 MB`,
	} {
		path := file(t, text)
		_, err := project.Open(path)
		require.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, path)
	}
}

func TestTheNearestProjectAboveASequenceIsFound(t *testing.T) {
	path := file(t, `{"notes": 1, "characters": [{"characterId": "Mira", "model": "cast/mira.glb"}]}`)
	sequence := filepath.Join(filepath.Dir(path), "scenes", "act 1", "duel.json")
	p, err := project.Find(sequence)
	require.NoError(t, err)
	assert.Equal(t, "../../cast/mira.glb", p.ModelFrom(sequence, p.Character("Mira")))
	require.Len(t, p.Warnings(), 2)
	assert.ErrorContains(t, p.Warnings()[0], `line 1: the member "notes" is unknown`)
	assert.ErrorContains(t, p.Warnings()[1], "cast/mira.glb: is missing")

	p, err = project.Find(filepath.Join(t.TempDir(), "duel.json"))
	assert.NoError(t, err)
	assert.Nil(t, p)
}

func TestAnEditKeepsCommentsLayoutAndUnknownMembers(t *testing.T) {
	const before = `// Our roster
{
  "studio": {"id": 7},
  "characters": [
    {"characterId": "Old", "model": "old.glb"},
    // The heroine
    {"characterId": "Mira", "model": "cast\\mira.glb", "voice": "alto", "scale": 2}
  ],
  "languages": [/* first */ "en"]
}
`
	const after = `// Our roster
{
  "studio": {"id": 7},
  "characters": [
    // The heroine
    {"characterId": "Mira", "model": "cast\\mira.glb", "voice": "alto", "hiddenNodes": ["Cape", "Hat"], "clips": {"Walk": "Run"}},
    {"characterId": "IronGolem", "displayName": "Iron Golem", "entityId": "Actor.IronGolem", "model": "cast/iron-golem.glb"}
  ],
  "languages": [/* first */ "en", "fr"],
  "events": [
    {"name": "Hit", "parameters": {"force": "Float", "by": "String"}}
  ]
}
`
	for _, newline := range []string{"\n", "\r\n"} {
		path := file(t, strings.ReplaceAll(before, "\n", newline))
		_, err := project.Edit(path, func(p *project.Project) error {
			mira := p.Characters[1]
			mira.Scale, mira.HiddenNodes, mira.Clips = 1, []string{"Cape", "Hat"}, map[string]string{"Walk": "Run"}
			p.Characters = []project.Character{mira}
			p.AddCharacter(filepath.Join(filepath.Dir(path), "cast", "iron-golem.glb"))
			p.Languages = append(p.Languages, "fr")
			parameters, err := project.ParseParameters("force, by: string")
			p.Events = []project.Event{{Name: "Hit", Parameters: parameters}}
			return err
		})
		require.NoError(t, err)
		assert.Equal(t, strings.ReplaceAll(after, "\n", newline), string(testkit.ReadFile(t, path)))
	}
}

func TestNothingIsWrittenOverAFaultOrWithOne(t *testing.T) {
	twice := func(p *project.Project) error {
		p.Characters = append(p.Characters, project.Character{ID: "mira", Model: "a.glb"})
		return nil
	}
	for _, text := range []string{full, `{"characters": [`} {
		path := file(t, text)
		_, err := project.Edit(path, twice)
		require.Error(t, err)
		_, err = project.Create(path)
		require.ErrorContains(t, err, "there is a project there already")
		assert.Equal(t, text, string(testkit.ReadFile(t, path)))
	}
}

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	parse := func(data []byte) any {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		require.NoError(t, err)
		return value
	}
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("project.json", parse(project.Schema)))
	schema := compiler.MustCompile("project.json")
	created, err := project.Create(filepath.Join(t.TempDir(), project.FileName))
	require.NoError(t, err)
	text, err := os.ReadFile(created.Path)
	require.NoError(t, err)
	assert.NoError(t, schema.Validate(parse(text)))
	assert.NoError(t, schema.Validate(parse([]byte(full))))
	assert.Error(t, schema.Validate(parse([]byte(`{"characters": [{"characterId": "A"}]}`))))
}

// Package projecttest writes a project of many small sequences, a few of which have a typo.
package projecttest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/internal/project"
)

// File is the text of the project file.
const File = `{"format": "cueline.project", "version": 1,
 "events": [{"name": "FightStart", "parameters": {"round": "Float", "bFinal": "Bool"}}, {"name": "Door.Open"}],
 "entities": ["Camera.*", "Prop.Sword"], "properties": ["Fog.Density"]}`

// Sequence returns the text of a sequence that uses each kind of name, and has no fault.
func Sequence(id string) string {
	return fmt.Sprintf(`{"format": "cueline.sequence", "version": 3, "sequence": {
 "sequenceId": %q, "tickResolutionFps": 30, "durationFrames": 60,
 "bindings": [
  {"bindingId": "Eye", "bindingKind": "Camera", "entityId": "Camera.Hero"},
  {"bindingId": "Blade", "bindingKind": "Entity", "entityId": "Prop.Sword"}],
 "tracks": [
  {"trackId": "Mist", "trackType": "Property", "bindingId": "Eye", "propertyPath": "Fog.Density", "keyframes": [
   {"keyframeId": "K", "frameNumber": 0, "valueType": "Float", "floatValue": 1}]},
  {"trackId": "Cues", "trackType": "Event", "bindingId": "Blade", "propertyPath": "GameplayEvent", "keyframes": [
   {"keyframeId": "A", "frameNumber": 10, "valueType": "Name", "nameValue": "Door.Open"},
   {"keyframeId": "B", "frameNumber": 50, "valueType": "Name", "nameValue": "FightStart",
    "editor": {"parameters": {"bFinal": true, "round": 2}}}]}]}}`, id)
}

// Typo is a change to the text of one Sequence, and the warning that it must give.
type Typo struct {
	// Sequence is the position of the one that has it in a project.
	Sequence     int
	Right, Wrong string
	Type         engine.IssueType
	Line         int
	// Hint is part of the message.
	Hint string
}

// Typos lists those that Write plants, in the order of their sequences.
var Typos = []Typo{
	{3, `"FightStart"`, `"FigthStart"`, engine.UnknownEvent, 11, `Did you mean "FightStart"?`},
	{41, `"round"`, `"ruond"`, engine.UnknownParameter, 11, `Did you mean "round"?`},
	{42, `"round": 2`, `"round": "2"`, engine.WrongParameterType, 11, "makes it a Float"},
	{77, `"bFinal": true, `, ``, engine.MissingParameter, 11, `"bFinal"`},
	{99, `"Camera.Hero"`, `"Camra.Hero"`, engine.UnknownEntity, 4, `Did you mean "Camera.Hero"?`},
	{120, `"Prop.Sword"`, `"prop.sword"`, engine.UnknownEntity, 5, `Did you mean "Prop.Sword"?`},
	{150, `"Fog.Density"`, `"Fog.Densty"`, engine.UnknownProperty, 7, `Did you mean "Fog.Density"?`},
	{199, `"Seq.199"`, `"Seq.007"`, engine.DuplicateSequenceID, 2, "scene-007.json"},
}

// Write writes a project of 200 sequences into a new folder, and returns that and their sorted paths.
func Write(t testing.TB) (folder string, paths []string) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), "my game é")
	for i := range 200 {
		text := Sequence(fmt.Sprintf("Seq.%03d", i))
		for _, typo := range Typos {
			if typo.Sequence == i {
				require.Contains(t, text, typo.Right)
				text = strings.Replace(text, typo.Right, typo.Wrong, 1)
			}
		}
		paths = append(paths, Put(t, folder, fmt.Sprintf("act-%d/scene-%03d.json", i/50, i), text))
	}
	Put(t, folder, project.FileName, File)
	return folder, paths
}

// Put writes a file below a folder, and returns its path.
func Put(t testing.TB, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, filepath.FromSlash(name))
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

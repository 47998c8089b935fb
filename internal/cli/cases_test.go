package cli

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

type object = map[string]any

// assertHolds checks that got has all that want has, with numbers to 1e-7.
func assertHolds(t *testing.T, want, got any, path string) {
	t.Helper()
	switch want := want.(type) {
	case object:
		require.IsType(t, want, got, path)
		for name, member := range want {
			assertHolds(t, member, got.(object)[name], path+"."+name)
		}
	case []any:
		require.Len(t, got, len(want), path)
		for i, item := range want {
			assertHolds(t, item, got.([]any)[i], fmt.Sprint(path, ".", i))
		}
	case float64:
		assert.InDelta(t, want, got, 1e-7, path)
	default:
		assert.Equal(t, want, got, path)
	}
}

func TestValidationCases(t *testing.T) {
	type issue struct{ Type, Severity, TrackID, BindingID, KeyframeID string }
	for _, c := range testkit.Cases[struct {
		Name     string
		Document json.RawMessage
		Errors   []issue
		Warnings []string
	}](t, "validation.json") {
		t.Run(c.Name, func(t *testing.T) {
			got := run(t, string(c.Document), "validate", "--json", "-")
			assert.Equal(t, min(len(c.Errors), 1), got.status)
			line := decodeLines[struct {
				Valid  bool
				Issues []issue
			}](t, got.stdout)[0]
			assert.Equal(t, len(c.Errors) == 0, line.Valid)
			var errors []issue
			var warnings []string
			for _, found := range line.Issues {
				if found.Severity == "warning" {
					warnings = append(warnings, found.Type)
					continue
				}
				// A case gives the binding only where that is the subject.
				found.Severity = ""
				if found.TrackID != "" && found.Type != "UnknownTrackBinding" || found.Type == "MissingTrackId" {
					found.BindingID = ""
				}
				errors = append(errors, found)
			}
			assert.ElementsMatch(t, c.Errors, errors)
			assert.Subset(t, warnings, c.Warnings)
		})
	}
}

func TestSamplingCases(t *testing.T) {
	for _, c := range testkit.Cases[struct {
		Name     string
		Document json.RawMessage
		Samples  []object
	}](t, "sampling.json") {
		t.Run(c.Name, func(t *testing.T) {
			for _, want := range c.Samples {
				got := run(t, string(c.Document), "sample", "-", "--track", fmt.Sprint(want["trackId"]), "--frames",
					fmt.Sprint(want["frame"]))
				require.Equal(t, 0, got.status, got.stderr)
				assertHolds(t, want, decodeLines[object](t, got.stdout)[0], got.stdout)
			}
		})
	}
}

func TestPlaybackCases(t *testing.T) { runPlaybackCases(t, "playback.json") }

func TestFlowCases(t *testing.T) { runPlaybackCases(t, "flow.json") }

func runPlaybackCases(t *testing.T, file string) {
	for _, c := range testkit.Cases[struct {
		Name     string
		Document json.RawMessage
		Args     []string
		Results  []any
	}](t, file) {
		t.Run(c.Name, func(t *testing.T) {
			got := run(t, string(c.Document), append([]string{"play", "-"}, c.Args...)...)
			assertHolds(t, c.Results, decodeLines[any](t, got.stdout), "results")
			status := 0
			for _, result := range c.Results {
				status = max(status, min(len(result.(object)["issues"].([]any)), 1))
			}
			assert.Equal(t, status, got.status)
		})
	}
}

package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func TestLipsyncKeysTheSelectedSpeakers(t *testing.T) {
	d := testkit.Decode(t, run(t, "", "example", "duel").stdout)
	d.Tracks = slices.DeleteFunc(d.Tracks, func(t *doc.Track) bool { return strings.HasPrefix(t.Path, "Morph.") })
	speakers := func(args ...string) (ids []string) {
		got := run(t, testkit.Encode(t, d), append([]string{"lipsync", "-"}, args...)...)
		require.Zero(t, got.status, got.stderr)
		for _, track := range testkit.Decode(t, got.stdout).Tracks[len(d.Tracks):] {
			ids = append(ids, track.BindingID)
		}
		return slices.Compact(ids)
	}
	assert.Equal(t, []string{"Binding.Champion", "Binding.Challenger"}, speakers())
	assert.Equal(t, []string{"Binding.Champion"}, speakers("--binding", "Binding.Champion"))
	assert.Equal(t, []string{"Binding.Challenger"}, speakers("--frame", "200"))

	d.Bindings[d.BindingIndex("Binding.Champion")].Model = ""
	assert.Equal(t, []string{"Binding.Challenger"}, speakers(), "a speaker with no mouth is skipped")
	for want, args := range map[string][]string{
		"Champion has no mouth": {"--binding", "Binding.Champion"},
		"no binding":            {"--binding", "Nobody"},
		"a line on frame 3":     {"--frame", "3"},
	} {
		got := run(t, testkit.Encode(t, d), append([]string{"lipsync", "-"}, args...)...)
		assert.Equal(t, 1, got.status)
		assert.Empty(t, got.stdout)
		assert.Contains(t, got.stderr, want)
	}
}

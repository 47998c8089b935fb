package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCommandIsInAMenuAndEveryEntryNamesACommand(t *testing.T) {
	r := newHarness(t, t.TempDir())
	require.NoError(t, r.commands.Arrange(menuLayout))
}

func TestSearchFindsCommandsByStandardTerms(t *testing.T) {
	r := newHarness(t, t.TempDir())
	found := func(text string) (labels []string) {
		for _, match := range r.commands.Search(text) {
			labels = append(labels, match.Label)
		}
		return labels
	}
	assert.Equal(t, []string{"Render Movie…"}, found("movie"))
	assert.ElementsMatch(t, []string{"No Gizmo", "Move Gizmo", "Rotate Gizmo", "Scale Gizmo", "Gizmo on Local Axes"}, found("gizmo"))
	assert.Subset(t, found("viewport"), []string{"Move Gizmo", "Top View", "New Camera from This View", "Safe Areas"})
}

package ui

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryCommandIsInAMenuAndEveryEntryNamesACommand(t *testing.T) {
	r := newRig(t, t.TempDir())
	require.NoError(t, r.commands.Arrange(menuLayout))
}

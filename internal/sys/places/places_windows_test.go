package places

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

func TestDrivesHasTheSystems(t *testing.T) {
	assert.Contains(t, Drives(), os.Getenv("SystemDrive"))
}

func TestCheckName(t *testing.T) {
	assert.NoError(t, CheckName("scène 1.v2.json"))
	assert.NoError(t, CheckName("console.json"))
	assert.ErrorContains(t, CheckName("act 1: duel.json"), "cannot have :")
	assert.ErrorContains(t, CheckName("who?.json"), "cannot have ?")
	assert.ErrorContains(t, CheckName("aux.json"), "aux is kept for a device")
}

func TestExpand(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("act [1]", 0o777))
	for _, name := range []string{"a.json", "b.json", "c.txt"} {
		require.NoError(t, os.WriteFile(`act [1]\`+name, nil, 0o666))
	}
	assert.Equal(t, []string{"-", `act [1]\a.json`, `act [1]\b.json`, "*.none"}, Expand([]string{"-", `act [1]\*.json`, "*.none"}))
}

func TestHidden(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{".git", "marked", "plain"} {
		require.NoError(t, os.Mkdir(name, 0o777))
	}
	require.NoError(t, windows.SetFileAttributes(windows.StringToUTF16Ptr("marked"), windows.FILE_ATTRIBUTE_HIDDEN))
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	require.Len(t, entries, 3)
	for _, entry := range entries {
		assert.Equal(t, entry.Name() != "plain", Hidden(entry), entry.Name())
	}
}

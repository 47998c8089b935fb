package tests

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestDamagedPreferencesAreKeptAndAKillLosesNoChangedKey(t *testing.T) {
	const damaged = `{"recent":["a",1],"light":tr`
	d := newDesktop(t, 1)
	folder := filepath.Join(d.home, ".config", "fyne", "app.cueline.editor")
	file := filepath.Join(folder, "preferences.json")
	require.NoError(t, os.MkdirAll(folder, 0o700))
	require.NoError(t, os.WriteFile(file, []byte(damaged), 0o600))

	path := d.open("shot.json", testkit.Floats(10, 1))
	d.untilDialog(image.Point{})
	d.snapshot("damaged-preferences")
	d.keys("Return")
	d.command("hotkeys")
	d.fill("nudge later")
	d.keys("ctrl+d") // Duplicate's, which the menu bar gets first
	d.untilDialog(image.Point{})
	d.keys("Return") // Replace
	d.until("the saved key", func() bool { return strings.Contains(string(testkit.ReadFile(t, file)), "key.later = Ctrl+D") })
	d.kill(0)

	d.launch("shot.json", path)
	d.keys("ctrl+a", "ctrl+d")
	d.untilTitle("shot.json •")
	assert.Equal(t, []int{11}, testkit.Frames(d.saved(path).Tracks[0]))
	assert.Equal(t, damaged, string(testkit.ReadFile(t, filepath.Join(folder, "preferences.damaged-1.json"))))
	d.kill(0)
	assert.NotContains(t, d.log.String(), "Preferences")
}

package device

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

const childFlag = "CUELINE_TEST_OPEN_DEVICE"

// TestMain also serves as the child process, since the driver opens only once in each.
func TestMain(m *testing.M) {
	if os.Getenv(childFlag) == "" {
		os.Exit(m.Run())
	}
	out, err := Open()
	if err != nil {
		fmt.Print(err)
		return
	}
	pulled := make(chan struct{})
	out.Play(beep.Callback(func() { close(pulled) }))
	select {
	case <-pulled:
		fmt.Print("played")
	case <-time.After(time.Minute):
	}
	out.Stop()
}

// openWith returns all that a process prints when it opens the device under that ALSA configuration.
func openWith(t *testing.T, configuration string) string {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	child := exec.CommandContext(t.Context(), self)
	child.Env = append(os.Environ(), childFlag+"=1", "GOCOVERDIR="+t.TempDir(),
		"ALSA_CONFIG_PATH="+testkit.TempFile(t, "alsa.conf", []byte(configuration)))
	printed, err := child.CombinedOutput()
	require.NoError(t, err, string(printed))
	return string(printed)
}

func TestWithNoDeviceThereIsOneErrorAndNoNoise(t *testing.T) {
	assert.Equal(t, "no sound device could be opened", openWith(t, ""))
}

func TestADevicePullsTheStream(t *testing.T) {
	assert.Equal(t, "played", openWith(t, "pcm.default { type null }"))
}

package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

// holdBriefly keeps all others from a file for a moment, as a virus scanner does.
func holdBriefly(t *testing.T, path string) {
	t.Helper()
	held, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, 0, 0)
	require.NoError(t, err)
	time.AfterFunc(200*time.Millisecond, func() { _ = windows.CloseHandle(held) })
}

func TestAFileThatIsHeldBrieflyIsWrittenAndRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scène.json")
	require.NoError(t, os.WriteFile(path, []byte("older"), 0o666))
	holdBriefly(t, path)
	require.NoError(t, Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}))
	holdBriefly(t, path)
	file, err := Open(path)
	require.NoError(t, err)
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, "new", string(data))
}

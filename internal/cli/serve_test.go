package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
)

func TestServeFollowsTheFileAndItsModels(t *testing.T) {
	path := testkit.TempFile(t, "shot.json", []byte(testkit.Encode(t, testkit.Floats(0, 111))))
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	out, printed := io.Pipe()
	status := make(chan int)
	go func() { status <- Run(ctx, []string{"serve", path}, nil, printed, io.Discard) }()
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	conn, _, err := websocket.Dial(ctx, strings.TrimSpace(strings.TrimPrefix(line, "Link: ")), nil)
	require.NoError(t, err)
	until := func(want string) {
		for text := []byte{}; !strings.Contains(string(text), want); {
			_, text, err = conn.Read(ctx)
			require.NoError(t, err)
		}
	}
	until(`"floatValue": 111`)
	require.NoError(t, os.WriteFile(path, []byte("{"), 0o600))
	until(`"errors":["`)
	require.NoError(t, os.WriteFile(path, []byte(testkit.Encode(t, testkit.Floats(0, 222))), 0o600))
	until(`"floatValue": 222`)

	cast := testkit.Floats(0, 333)
	cast.Bindings[0].Model = "late.glb"
	require.NoError(t, os.WriteFile(path, []byte(testkit.Encode(t, cast)), 0o600))
	until(`"floatValue": 333`)
	model, err := builtin.GLB(builtin.Figure)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "late.glb"), model, 0o600))
	until(`"files":{"late.glb":`)
	stop()
	assert.Zero(t, <-status)
}

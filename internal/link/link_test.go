package link_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/link"
	"cueline/internal/pose"
)

type message struct {
	Type     string
	Revision int
	Export   json.RawMessage
	Files    map[string]string
	Errors   []string
	Frame    float64
}

type game struct {
	t    *testing.T
	conn *websocket.Conn
}

func listen(t *testing.T, origins ...string) *link.Server {
	s, err := link.Listen(link.Options{Origins: origins})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func connect(t *testing.T, s *link.Server) game {
	conn, _, err := websocket.Dial(t.Context(), s.Address()+"?name=Test", nil) //nolint:bodyclose // the library closes it
	require.NoError(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	g := game{t, conn}
	g.next("hello")
	return g
}

func (g game) next(kind string) (m message) {
	g.t.Helper()
	ctx, cancel := context.WithTimeout(g.t.Context(), time.Minute)
	defer cancel()
	_, text, err := g.conn.Read(ctx)
	require.NoError(g.t, err)
	require.NoError(g.t, json.Unmarshal(text, &m))
	require.Equal(g.t, kind, m.Type, string(text))
	return m
}

func offer(s *link.Server, d *doc.Document, path string) {
	s.Publish(engine.Compile(d), path, pose.Files(path), nil)
}

// fetch returns the status and the body. Header holds names and values by turns.
func fetch(t *testing.T, method, address string, header ...string) (int, string) {
	r, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	require.NoError(t, err)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(body)
}

func TestAGameKeepsTheLastGoodExportAndIsToldWhy(t *testing.T) {
	s, good := listen(t), testkit.Floats(0, 0, 10, 7)
	good.Export.Oversample = 2
	first := connect(t, s)
	offer(s, good, "")
	played := testkit.Play(t, string(first.next("export").Export))
	assert.Equal(t, [3]float64{3.5}, played.Numbers(&played.Sequence.Tracks[0], 10))
	s.SetPlayhead(link.Playhead{Frame: 4.5})
	assert.Equal(t, 9.0, first.next("playhead").Frame)

	offer(s, testkit.Floats(5, 1, 5, 2), "")
	assert.Contains(t, first.next("errors").Errors[0], "shares that frame")
	late := connect(t, s)
	assert.Equal(t, 1, late.next("export").Revision)
	assert.Len(t, late.next("errors").Errors, 1)
	assert.Equal(t, []string{"Test", "Test"}, s.Clients())

	offer(s, good, "")
	assert.Empty(t, first.next("errors").Errors)
	revision, _ := s.Status()
	assert.Equal(t, 1, revision, "the same export is not sent again")
	offer(s, testkit.Floats(0, 1), "")
	assert.Equal(t, 2, first.next("export").Revision)
}

func TestAClientThatReadsNothingHoldsUpNobody(t *testing.T) {
	s, d := listen(t), testkit.Floats(0, 0)
	d.Name = strings.Repeat("more than a socket holds ", 40_000)
	connect(t, s)
	reading := connect(t, s)
	for revision := 1; revision <= 20; revision++ {
		d = d.Clone()
		d.Duration++
		offer(s, d, "")
		require.Equal(t, revision, reading.next("export").Revision)
	}
}

func TestAClientThatSpeaksIsHungUpOn(t *testing.T) {
	g := connect(t, listen(t))
	require.NoError(t, g.conn.Write(t.Context(), websocket.MessageText, []byte(`{"type":"playhead","frame":5}`)))
	_, _, err := g.conn.Read(t.Context())
	assert.Equal(t, websocket.StatusPolicyViolation, websocket.CloseStatus(err))
}

func TestAWrongTokenHostOrOriginIsRefused(t *testing.T) {
	s := listen(t, "http://Localhost:5173/game.html")
	wrong := strings.Replace(s.Page(), s.Options().Token, strings.ToLower(s.Options().Token), 1)
	status := func(address string, header ...string) int {
		code, _ := fetch(t, http.MethodGet, address, header...)
		return code
	}
	for _, path := range []string{"", "link", "src/index.js"} {
		assert.Equal(t, http.StatusForbidden, status(wrong+path))
		assert.Equal(t, http.StatusForbidden, status(s.Page()+path, "Host", "rebound.example"))
		for _, origin := range []string{"https://foreign.example", "null", "http://localhost:5174", "http://127.0.0.1.example", "127.0.0.1:1"} {
			assert.Equal(t, http.StatusForbidden, status(s.Page()+path, "Origin", origin))
		}
	}
	assert.Equal(t, http.StatusOK, status(s.Page()))
	assert.Equal(t, http.StatusOK, status(s.Page()+"src/index.js", "Origin", "http://localhost:5173"))
	code, _ := fetch(t, http.MethodPut, s.Page()+"src/index.js")
	assert.Equal(t, http.StatusMethodNotAllowed, code)

	for _, bad := range []link.Options{{Token: "short"}, {Origins: []string{"*"}}, {Port: s.Options().Port}} {
		_, err := link.Listen(bad)
		assert.Error(t, err)
	}
}

func TestAClientMayLeaveOutThePort(t *testing.T) {
	s := listen(t)
	for _, origin := range []string{"127.0.0.1", "http://127.0.0.1", "localhost", "http://localhost"} {
		options := &websocket.DialOptions{Host: strings.TrimPrefix(origin, "http://"), HTTPHeader: http.Header{"Origin": {origin}}}
		conn, _, err := websocket.Dial(t.Context(), s.Address(), options) //nolint:bodyclose // the library closes it
		require.NoError(t, err, origin)
		game{t, conn}.next("hello")
		require.NoError(t, conn.CloseNow())
		code, _ := fetch(t, http.MethodGet, strings.Replace(s.Page(), s.Options().Token, "wrong", 1), "Host", options.Host, "Origin", origin)
		assert.Equal(t, http.StatusForbidden, code)
	}
}

func TestOnlyTheModelsAndSoundsThatTheSequenceNamesAreServed(t *testing.T) {
	folder := t.TempDir()
	sound := string(testkit.ReadFile(t, testkit.Path("testdata", "cases", "faults", "streamed.wav")))
	model := `{"asset":{"version":"2.0"},"animations":[{"samplers":[{"input":0}]}],"accessors":[{"bufferView":0}],
		"bufferViews":[{"buffer":0,"byteLength":4}],"buffers":[{"uri":"a%20b.bin","byteLength":4}]}`
	for name, content := range map[string]string{"hit #1.wav": sound, "other.wav": sound,
		"prop.gltf": model, "a b.bin": "1234", "secret.txt": "private"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	d := testkit.OneTrack([]int{0, 5}, doc.StringValue("hit #1.wav"), doc.StringValue("secret.txt"))
	d.Tracks[0].Type = doc.TrackAudio
	for _, name := range []string{"prop.gltf", builtin.Sword, "secret.txt"} {
		d.Bindings = append(d.Bindings, doc.Binding{ID: name, Kind: doc.BindingEntity, EntityID: "E", Model: name})
	}
	s := listen(t)
	g := connect(t, s)
	offer(s, d, filepath.Join(folder, "scene.json"))
	files := g.next("export").Files
	require.Len(t, files, 3)
	beside := func(name, other string) string {
		return files[name][:strings.LastIndexByte(files[name], '/')+1] + other
	}
	sword, err := builtin.GLB(builtin.Sword)
	require.NoError(t, err)
	for path, want := range map[string]string{files["hit #1.wav"]: sound, files["prop.gltf"]: model,
		beside("prop.gltf", "a%20b.bin"): "1234", files[builtin.Sword]: string(sword)} {
		_, got := fetch(t, http.MethodGet, s.Page()+path)
		assert.True(t, want == got, path)
	}
	for _, path := range []string{beside("hit #1.wav", "other.wav"), beside("prop.gltf", "secret.txt"),
		beside("prop.gltf", "%2e%2e/secret.txt"), "files/", "scene.json"} {
		code, _ := fetch(t, http.MethodGet, s.Page()+path)
		assert.Equal(t, http.StatusNotFound, code, path)
	}
}

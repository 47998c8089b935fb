package places

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTyped(t *testing.T) {
	t.Setenv("HOME", "/home/zoé")
	t.Setenv("USERPROFILE", `C:\Users\Zoé`)
	folder, cases := "/game/scenes", map[string]string{
		"":                "/game/scenes",
		"../a.json":       "/game/a.json",
		`"/a b/c.json"`:   "/a b/c.json",
		`say "hi"`:        `/game/scenes/say "hi"`,
		"~/a.json":        "/home/zoé/a.json",
		"~a.json":         "/game/scenes/~a.json",
		"D:":              "/game/scenes/D:",
		"/takes//a.json/": "/takes/a.json",
	}
	if runtime.GOOS == "windows" {
		folder, cases = `D:\game\scenes`, map[string]string{
			"":                `D:\game\scenes`,
			"../a.json":       `D:\game\a.json`,
			`"E:\a b\c.json"`: `E:\a b\c.json`,
			`~\a.json`:        `C:\Users\Zoé\a.json`,
			"E:":              `E:\`,
			"E:a.json":        `E:\a.json`,
			`\takes\a.json`:   `D:\takes\a.json`,
			"e:/takes/a.json": `e:\takes\a.json`,
		}
	}
	for text, want := range cases {
		assert.Equal(t, want, Typed(folder, text), text)
	}
}

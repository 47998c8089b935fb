package tests

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

// timeout is how long a slow machine may take over anything.
const timeout = 60 * time.Second

// desktop is a virtual screen and a home folder, on which the real editor gets real mouse and key events.
type desktop struct {
	t      *testing.T
	home   string
	env    []string
	editor *exec.Cmd
	log    bytes.Buffer
	window string
	// inputs counts each click, drag, shortcut and typed value so far.
	inputs int
}

func newDesktop(t *testing.T, scale int) *desktop {
	t.Helper()
	testkit.Need(t, "Xvfb", "xdotool", "import")
	d := &desktop{t: t, home: t.TempDir()}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-noreset", "-screen",
		"0", fmt.Sprintf("%dx%dx24", 1400*scale, 800*scale))
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	d.env = []string{"DISPLAY=:" + strings.TrimSpace(number), "HOME=" + d.home, "PATH=" + os.Getenv("PATH"),
		fmt.Sprint("FYNE_SCALE=", scale), "LANG=en_US.UTF-8"}
	return d
}

func (d *desktop) run(program string, args ...string) []byte {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), program, args...)
	cmd.Env = d.env
	out, err := cmd.Output()
	require.NoError(d.t, err, "%s %v\n%s", program, args, &d.log)
	return out
}

func (d *desktop) until(what string, holds func() bool) {
	d.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		require.Less(d.t, time.Since(start), timeout, "waiting for %s\n%s", what, &d.log)
	}
}

// start runs an editor, and waits until its title starts so.
func (d *desktop) start(program, title string, args ...string) {
	d.t.Helper()
	editor := exec.CommandContext(d.t.Context(), program, args...)
	editor.Env, editor.Dir, editor.Stderr = d.env, d.home, &d.log
	require.NoError(d.t, editor.Start())
	d.t.Cleanup(func() { _ = editor.Wait() })
	d.editor = editor
	d.until("the window", func() bool {
		search := exec.CommandContext(d.t.Context(), "xdotool", "search", "--onlyvisible", "--name", "Cueline")
		search.Env = d.env
		out, _ := search.Output() // it fails while there is none
		d.window = strings.TrimSpace(string(out))
		return d.window != ""
	})
	d.run("xdotool", "windowfocus", d.window, "mousemove", "--window", d.window, "700", "10")
	d.untilTitle(title)
}

func (d *desktop) untilTitle(start string) {
	d.t.Helper()
	d.until("the title "+start, func() bool { return bytes.HasPrefix(d.run("xdotool", "getwindowname", d.window), []byte(start)) })
}

// launch runs the editor as it is in this checkout, and waits until its title starts so.
func (d *desktop) launch(title string, args ...string) {
	d.t.Helper()
	d.start(editorProgram(d.t), title, args...)
}

// kill ends the editor as a crash would, once that many documents have a recovery copy.
func (d *desktop) kill(copies int) {
	d.t.Helper()
	d.until("the autosave", func() bool { return len(d.recoveryCopies()) >= copies })
	require.NoError(d.t, d.editor.Process.Kill())
	require.Error(d.t, d.editor.Wait())
}

// layout gives the screen a keyboard layout, such as "de". Call it before the editor starts.
func (d *desktop) layout(name string) {
	d.t.Helper()
	testkit.Need(d.t, "setxkbmap")
	d.keys("shift") // the server takes the first keys of xdotool for a new keyboard, and would drop the layout
	d.run("setxkbmap", name)
}

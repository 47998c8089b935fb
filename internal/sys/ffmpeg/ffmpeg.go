// Package ffmpeg runs the ffmpeg program.
package ffmpeg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// ErrMissing is the cause when ffmpeg is not installed. Its text continues a sentence such as "an MP4 needs".
var ErrMissing = errors.New(`the ffmpeg program, which is not on the PATH. Get it with "sudo apt install ffmpeg" on Debian or Ubuntu, ` +
	`"brew install ffmpeg" on macOS or "winget install ffmpeg" on Windows, or from ffmpeg.org`)

// Installed reports whether ffmpeg is on the PATH.
func Installed() bool {
	_, err := exec.LookPath("ffmpeg")
	return err == nil
}

// Run runs ffmpeg in a folder, with an input that may be nil. Callers give it a temporary folder and fixed
// file names: ffmpeg could take a user's name for an option, a protocol or a pattern.
func Run(ctx context.Context, folder string, input io.Reader, arguments ...string) error {
	if !Installed() {
		return ErrMissing
	}
	var messages bytes.Buffer
	command := exec.CommandContext(ctx, "ffmpeg", append([]string{"-nostdin", "-loglevel", "error"}, arguments...)...)
	command.Dir, command.Stdin, command.Stderr = folder, input, &messages
	hideConsole(command)
	if err := command.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("ffmpeg failed (%w): %.400s", err, strings.Join(strings.Fields(messages.String()), " "))
	}
	return ctx.Err()
}

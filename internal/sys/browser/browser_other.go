//go:build !windows

// Package browser shows a page in the user's web browser. Fyne's OpenURL does not tell when there is none.
package browser

import (
	"fmt"
	"os/exec"
	"runtime"
	"time"
)

// patience is how long the opener may take to fail. One that runs for longer is the browser itself.
const patience = 15 * time.Second

// Open shows a web address, or a file by its whole path. It may take a while to return.
func Open(page string) error {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	command := exec.Command(opener, page) // with no context, since the browser outlives the editor
	ended := make(chan error, 1)
	go func() { ended <- command.Run() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s failed with %w", opener, err)
		}
	case <-time.After(patience):
	}
	return nil
}

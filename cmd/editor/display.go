package main

import (
	"io"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.4/glfw"
)

// hasDisplay tries the display, since Fyne panics without one, and a set DISPLAY may lead nowhere.
func hasDisplay() (ok bool) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	if os.Getenv("WAYLAND_DISPLAY") == "" {
		// Else GLFW asks Wayland first, which complains aloud.
		if os.Getenv("DISPLAY") == "" || os.Setenv("XDG_SESSION_TYPE", "x11") != nil {
			return false
		}
	}
	// GLFW's binding logs some failures and panics on others.
	defer log.SetOutput(log.Writer())
	defer func() { ok = recover() == nil && ok }()
	log.SetOutput(io.Discard)
	if glfw.Init() != nil {
		return false
	}
	defer glfw.Terminate()
	return glfw.GetPlatform() != glfw.PlatformNull
}

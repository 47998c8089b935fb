// Command editor is Cueline's window.
package main

import (
	"fmt"
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/alecthomas/kong"

	"cueline"
	"cueline/assets"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/version"
	"cueline/ui"
)

const appID = "app.cueline.editor"

func main() {
	var flags struct {
		File    string           `arg:"" optional:"" help:"A sequence to open, or a glTF file to import. With none, the start screen shows."`
		Version kong.VersionFlag `help:"Print the version."`
	}
	kong.Parse(&flags, kong.Name("cueline-editor"),
		kong.Description("Author, preview and export cutscenes. For scripts, see the cueline command."),
		kong.Vars{"version": "cueline-editor " + version.Number}, kong.Exit(func(status int) { os.Exit(min(status, 2)) }))
	if !hasDisplay() {
		fail("there is no display to open a window on; the cueline command does the same work without one")
	}
	if cache, err := os.UserCacheDir(); err == nil {
		_ = os.MkdirAll(cache, 0o700) // Fyne logs errors on a new account that has none
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Cueline", Version: version.Number, Icon: fyne.NewStaticResource("icon.png", assets.Icon),
		Migrations: map[string]bool{"fyneDo": true},
	})
	err := ui.Run(newApp(), flags.File, cueline.Manual)
	atomicfile.Abandon() // a signal may have ended the window during an export
	if err != nil {
		fail(err.Error())
	}
}

func fail(message string) {
	fmt.Fprintln(os.Stderr, "cueline-editor:", message)
	os.Exit(2)
}

// Package ui is the editor's window. It joins the parts under internal, and has a
// file for each feature, which declares the feature's commands.
package ui

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"fyne.io/fyne/v2"

	"cueline/internal/editor/recovery"
	"cueline/internal/sys/atomicfile"
)

// Run shows the editor until the user quits. With no path it shows the start screen, over an example. Help shows the manual given.
func Run(app fyne.App, path string, manual fs.FS) (err error) {
	e := newEditor(app, "duel", recovery.DefaultFolder(), fyne.Do)
	e.manual = manual
	e.layout.start(path == "")
	if path == "" && e.start.Ticked() {
		e.start.show()
	}
	// Unsaved work reaches the disk also when a panic or a signal ends the loop.
	defer func() { err = errors.Join(err, e.close()) }()
	hangUp := make(chan os.Signal, 1)
	signal.Notify(hangUp, syscall.SIGHUP)
	go func() {
		<-hangUp
		_ = e.files.Flush() // nobody is left to tell
		atomicfile.Abandon()
		os.Exit(1)
	}()
	app.Lifecycle().SetOnStarted(func() {
		fyne.Do(func() {
			fitScreen(e.window)
			e.files.Start(path)
		})
	})
	e.window.ShowAndRun()
	return nil
}

package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"cueline/internal/editor/preferences"
)

// editorApp is Fyne's app with our store of preferences.
type editorApp struct {
	fyne.App
	store *preferences.Store
}

func (a editorApp) Preferences() fyne.Preferences { return a.store }

// UniqueID is how Wayland finds the package's icon.
func (editorApp) UniqueID() string { return appID }

func newApp() fyne.App {
	// Fyne's own store reads, watches and overwrites the file in the folder of its id, so that must not be ours.
	inner := app.NewWithID("cueline-editor")
	if lifecycle, ok := inner.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil) // it would save Fyne's empty store
	}
	a := editorApp{inner, preferences.Open(preferences.DefaultPath())}
	fyne.SetCurrentApp(a)
	return a
}

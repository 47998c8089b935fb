package ui

import (
	"cueline/internal/character/library"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
)

// models loads the document's models in the background, and shows each when it has loaded or changed.
type models struct {
	editor  *editor
	library *library.Library
	// path is the sequence's, against which model names are resolved.
	path string
	// listeners are called when a model has loaded or changed.
	listeners []func()
}

func newModels(e *editor) *models {
	m := &models{editor: e}
	m.library = library.Watch(func() {
		e.shell.Post(func() {
			m.publish()
			e.changed(session.Edited | session.Settled)
			for _, listener := range m.listeners {
				listener()
			}
		})
	})
	m.publish()
	return m
}

func (m *models) publish() {
	e := m.editor
	path := m.editor.files.Path()
	find := func(name string) (*pose.Model, error) { return m.library.Model(path, name) }
	m.path = path
	e.context.SetModels(find)
	e.viewport.SetModels(find)
	e.session.SetModels(path, find)
}

// loaded returns the models for work off Fyne's goroutine, which waits for them.
func (m *models) loaded() pose.Models {
	path := m.editor.files.Path()
	return func(name string) (*pose.Model, error) { return m.library.Load(path, name) }
}

func (m *models) changed(c session.Change) {
	if m.path != m.editor.files.Path() {
		m.publish()
	}
	if c&session.Opened != 0 {
		var names []string
		for _, b := range m.editor.document().Bindings {
			names = append(names, b.Model)
			for _, clip := range b.Clips {
				names = append(names, clip.Source)
			}
		}
		m.library.Keep(m.path, names)
	}
}

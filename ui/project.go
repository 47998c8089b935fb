package ui

import (
	"errors"
	"path/filepath"

	"cueline/internal/project"
	"cueline/internal/sys/filewatch"
	"cueline/internal/view/words"
	"cueline/ui/internal/dialog"
)

// projectFile keeps the session's project up with the open sequence and with the disk.
type projectFile struct {
	editor  *editor
	watcher *filewatch.Watcher
	// translations follows the PO files, and the voices of the language that shows.
	translations *filewatch.Watcher
	// sequencePath is the one that the project was found for.
	sequencePath string
}

func newProjectFile(e *editor) *projectFile {
	p := &projectFile{editor: e}
	p.watcher = filewatch.Watch(func() { e.shell.Post(p.read) })
	p.translations = filewatch.Watch(func() {
		e.shell.Post(func() {
			e.checking.Outdate() // it may be a language that does not show
			e.session.RefreshLanguage()
		})
	})
	return p
}

func (p *projectFile) changed() {
	if path := p.editor.files.ProjectAnchor(); path != p.sequencePath {
		p.sequencePath = path
		p.read()
	}
}

func (p *projectFile) read() {
	s := p.editor.session
	p.watcher.Follow(project.Candidates(p.sequencePath))
	p.watcher.Look()
	found, err := project.Find(p.sequencePath)
	if last := s.Project(); err != nil && last != nil && last.Path == project.Locate(p.sequencePath) {
		found = last // a file that is being typed in must not take the cast off the stage
	}
	if found != nil || err != nil || s.Project() != nil || s.ProjectError() != nil {
		s.SetProject(found, err)
	}
	if err != nil {
		p.editor.Report(errors.New("the project file has a fault; see Problems"))
	}
}

// edit changes the project's file at once.
func (p *projectFile) edit(change func(*project.Project) error) error {
	current := p.editor.session.Project()
	if current == nil {
		return errors.New("the project file is gone")
	}
	_, err := project.Edit(current.Path, change)
	if err == nil {
		p.read()
	}
	return err
}

// require calls then once the sequence has a project that can be read, and first leads the user to one.
func (p *projectFile) require(then func()) {
	e := p.editor
	cancel := dialog.Choice{Label: "Cancel"}
	p.read()
	switch folder := filepath.Dir(p.sequencePath); {
	case p.sequencePath == "":
		const text = "The roster and languages are kept in a project file, beside the sequences that share it. Save this one there first."
		e.dialogs.Choose("Save the sequence first", text, cancel,
			dialog.Choice{Label: "Save As…", Main: true, Run: func() { e.files.SaveThen(func() { p.require(then) }) }})
	case e.session.ProjectError() != nil:
		e.dialogs.Tell("The project file has a fault", e.session.ProjectError().Error()+
			".\nCorrect it in a text editor. Cueline reads it again when it is saved.")
	case e.session.Project() == nil:
		text := "This makes " + project.FileName + " in " + folder + ". Every sequence in or below that folder shares it."
		e.dialogs.Choose("Create a project?", text, cancel, dialog.Choice{Label: "Create", Main: true, Run: func() {
			if _, err := project.Create(filepath.Join(folder, project.FileName)); err != nil {
				e.dialogs.Tell("Cannot create the project", words.Sentence(err.Error()))
			} else {
				p.require(then)
			}
		}})
	default:
		then()
	}
}

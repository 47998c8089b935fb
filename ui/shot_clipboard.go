package ui

import (
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
)

func copyShots(e *editor) error {
	edits := session.Shots(e.session)
	text, err := edits.Copy()
	if err == nil {
		setClipboard(e, text)
		e.SetStatus("Copied " + words.Count(len(edits.All()), "shot") + ". A paste goes after the selected shot, or to the playhead.")
	}
	return err
}

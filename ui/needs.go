package ui

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view/selected"
)

// This file holds the Needs that commands of several features share.

// need returns the Needs of a command that can run while a condition holds.
func need(holds func() bool, otherwise error) func() error {
	return func() error {
		if holds() {
			return nil
		}
		return otherwise
	}
}

func needTracks(e *editor) func() error {
	return need(func() bool { return len(e.document().Tracks) > 0 }, errors.New("the sequence has no tracks yet"))
}

func needKeys(e *editor) func() error {
	return need(func() bool { return len(e.session.Selection().Keys) > 0 }, session.ErrNoKeys)
}

func needCurves(e *editor) func() error {
	return needCurve(e, func(*doc.Track) bool { return true }, selected.ErrNoCurve)
}

// needCurve asks for a selected curve that passes.
func needCurve(e *editor, passes func(t *doc.Track) bool, otherwise error) func() error {
	return need(func() bool { return slices.ContainsFunc(e.commands.curves.Get(&e.commands.Table).Tracks, passes) }, otherwise)
}

func needRows(e *editor) func() error {
	return need(func() bool { return !e.commands.rows.Get(&e.commands.Table).Empty() }, selected.ErrNoRow)
}

func needBinding(e *editor) func() error {
	return need(func() bool { return e.session.SelectedBinding() != session.None }, session.ErrNoBinding)
}

// needTransform requires a selected binding that has a transform.
func needTransform(e *editor) func() error {
	return need(hasTransform(e), errors.New("select an actor, a prop or a camera first"))
}

func needShots(e *editor) func() error {
	return need(func() bool { return len(e.document().Shots) > 0 }, session.ErrNoShots)
}

// needMovable is that of a command that moves keys, clips and lines.
func needMovable(e *editor) func() error {
	return need(func() bool { return len(e.session.Selection().Keys) > 0 || e.session.Blocks().HasClip() }, session.ErrNoKeys)
}

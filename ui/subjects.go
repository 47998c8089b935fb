package ui

import (
	"cmp"
	"errors"
	"slices"

	"cueline/ui/internal/command"
)

// subject is a kind of thing that the user can select, and what the Edit menu does to it.
type subject struct {
	// Rank settles which of several selected subjects a command acts on: the highest that has the action.
	Rank int
	// Selected must turn false once the user has selected something else.
	Selected func() bool
	// Needs, if set, returns why its actions cannot run now. Those of a lower subject do not run instead.
	Needs func() error
	// Each action may be nil.
	Delete, Duplicate, Split, Copy func() error
	// Cut removes what has been copied, where that is not Delete.
	Cut func() error
	// CopyAndCut takes the place of both where Copy may finish in the background.
	CopyAndCut func() error
}

// The ranks of subjects.
const (
	// rankFallback is for what an action means with nothing selected, such as the shot under the playhead.
	rankFallback = iota
	rankRows
	rankKeys
	// rankItems is for things with a selection of their own, and for keys that are more than keys.
	rankItems
)

// addSubject adds a subject. Call it from a feature's function.
func addSubject(e *editor, s subject) {
	e.subjects = append(e.subjects, s)
	slices.SortStableFunc(e.subjects, func(a, b subject) int { return cmp.Compare(b.Rank, a.Rank) })
}

// onSubject completes a command so that it runs one action of what is selected. The hint is the error when nothing is.
func onSubject(e *editor, hint string, action func(subject) func() error, c command.Command) command.Command {
	find := func() int {
		return slices.IndexFunc(e.subjects, func(s subject) bool { return action(s) != nil && s.Selected() })
	}
	c.Needs = func() error {
		switch i := find(); {
		case i < 0:
			return errors.New(hint)
		case e.subjects[i].Needs != nil:
			return e.subjects[i].Needs()
		default:
			return nil
		}
	}
	c.Run = func() error { return action(e.subjects[find()])() }
	return c
}

func subjectCommands(e *editor) []command.Command {
	return []command.Command{
		onSubject(e, "select keys or a row to duplicate first", func(s subject) func() error { return s.Duplicate }, command.Command{
			ID: "edit.duplicate", Label: "Duplicate", Keys: "Ctrl+D",
		}),
		onSubject(e, "select a clip, a line or a shot to split first", func(s subject) func() error { return s.Split }, command.Command{
			ID: "edit.split", Label: "Split at Playhead", Keys: "Ctrl+K",
		}),
		onSubject(e, "select keys or a row to delete first", func(s subject) func() error { return s.Delete }, command.Command{
			ID: "edit.delete", Label: "Delete", Keys: "Delete", Also: []command.Keys{"BackSpace"},
		}),
	}
}

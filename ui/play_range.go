package ui

import (
	"errors"

	"cueline/doc"
	"cueline/ui/internal/command"
)

func playRangeCommands(e *editor) []command.Command {
	s := e.session
	return []command.Command{
		{
			ID: "range.start", Label: "Set Range Start", Keys: "I",
			Run: func() error { return setRange(e, s.Frame(), s.Range().End) },
		},
		{
			ID: "range.end", Label: "Set Range End", Keys: "O",
			Run: func() error { return setRange(e, s.Range().Start, max(s.Frame(), 1)) },
		},
		{
			ID: "range.all", Label: "Reset Range",
			Needs: need(func() bool { return e.document().PlayRange != doc.FrameRange{} }, errors.New("the range is already the whole sequence")),
			Run:   func() error { return setRange(e, 0, 0) },
		},
	}
}

func setRange(e *editor, start, end int) error {
	return e.session.SetRange(doc.FrameRange{Start: start, End: end})
}

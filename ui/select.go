package ui

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func selectCommands(e *editor) []command.Command {
	s := e.session
	selectBetween := e.timeline.SelectBetween
	needSome := need(func() bool {
		d := e.document()
		return len(d.Tracks) > 0 || slices.ContainsFunc(d.Bindings, func(b doc.Binding) bool { return len(b.Clips) > 0 })
	}, errors.New("the sequence has no keys and no clips yet"))
	inRow := func(t *doc.Track) bool {
		own := s.Track()
		sel := s.Selection()
		sibling := own != nil && own.Channel != "" && t.BindingID == own.BindingID && t.Path == own.Path
		return t == own || (sibling || sel.Subject == engine.PartBinding) && sel.Shown[t.ID]
	}
	return []command.Command{
		{
			ID: "select.all", Label: "Select All", Keys: "Ctrl+A",
			Needs: needSome,
			Run:   command.Do(func() { selectBetween(math.MinInt, math.MaxInt) }),
		},
		{
			ID: "select.none", Label: "Select None", Keys: "Escape",
			Run: command.Do(func() {
				if s.ShotSelected() {
					session.Shots(s).Select(session.None)
				} else if len(s.Selection().Keys) > 0 || !e.viewport.LeaveJoint() {
					s.SelectKeys(nil, doc.KeyRef{})
				}
			}),
		},
		{
			ID: "select.track", Label: "Select Track's Keys", Keys: "T",
			Needs: need(func() bool { return s.SelectedTrack() != nil }, session.ErrNoTrack),
			Run:   command.Do(func() { e.timeline.Select(session.KeysBetween(e.document(), math.MinInt, math.MaxInt, inRow)) }),
		},
		{
			ID: "select.before", Label: "Select Before Playhead", Keys: "[",
			Needs: needSome,
			Run:   command.Do(func() { selectBetween(math.MinInt, s.Transport().FrameOf(s.Track())) }),
		},
		{
			ID: "select.after", Label: "Select After Playhead", Keys: "]",
			Needs: needSome,
			Run:   command.Do(func() { selectBetween(s.Transport().FrameOf(s.Track()), math.MaxInt) }),
		},
		{ID: "select.binding", Label: "Select by Name…", Keys: "Ctrl+F", Run: func() error { return askSelectBinding(e) }},
		{
			ID: "select.range", Label: "Select Range…",
			Needs: needSome, Run: command.Do(func() { askRange(e, selectBetween) }),
		},
	}
}

func askRange(e *editor, use func(first, last int)) {
	r := e.session.Range()
	f := form.New(e.shell)
	f.Row("From frame", f.Whole(form.Var(&r.Start)))
	f.Row("To frame", f.Whole(form.Var(&r.End)))
	e.dialogs.Ask("Select Range", "Select", f, func() error {
		use(min(r.Start, r.End), max(r.Start, r.End))
		return nil
	})
}

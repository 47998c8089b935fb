package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/rows"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func rowCommands(e *editor) []command.Command {
	s := e.session
	addSubject(e, subject{
		Rank: rankRows,
		// A row is highlighted while its curve is shown. That alone must not let Delete, meant for keys, delete the track.
		Selected: func() bool { return e.context.Rows.Selected().Picked || s.Selection().Subject == engine.PartBinding },
		Delete:   func() error { return deleteRows(e) }, Duplicate: func() error { return duplicateRows(e) },
	})
	move := func(step int) func() error {
		return func() error {
			return moveRows(e, step)
		}
	}
	flip := func(set, cleared string, flag func(t *doc.Track) *bool) func() error {
		return func() error {
			return changeRows(e, func(r selected.Rows) (*doc.Document, string, error) {
				d, on, err := r.Flip(flag)
				return d, map[bool]string{true: set, false: cleared}[on], err
			}, nil)
		}
	}
	setCollapsed := func(collapsed bool) func() error {
		return command.Do(func() {
			e.context.Rows.SetCollapsed(collapsed)
			e.Redraw()
		})
	}
	needAnyRow := need(func() bool { return len(e.context.Rows.All()) > 0 }, errors.New("the list has no rows"))
	return []command.Command{
		{
			ID: "row.rename", Label: "Rename…", Keys: "F2",
			Needs: func() error { return cannotRename(e) },
			Run:   func() error { return askRename(e) },
		},
		{
			ID: "row.up", Label: "Move Up", Keys: "Alt+Up",
			Needs: needRows(e),
			Run:   move(-1),
		},
		{
			ID: "row.down", Label: "Move Down", Keys: "Alt+Down",
			Needs: needRows(e),
			Run:   move(1),
		},
		{
			ID: "track.mute", Label: "Mute or Unmute", Keys: "Shift+M",
			Needs: needRows(e),
			Run:   flip("Muted", "Unmuted", func(t *doc.Track) *bool { return &t.Muted }),
		},
		{
			ID: "track.lock", Label: "Lock or Unlock", Keys: "Shift+L",
			Needs: needRows(e),
			Run:   flip("Locked", "Unlocked", func(t *doc.Track) *bool { return &t.Locked }),
		},
		{
			ID: "row.duplicate", Label: "Duplicate Rows",
			Needs: needRows(e),
			Run:   func() error { return duplicateRows(e) },
		},
		{
			ID: "row.delete", Label: "Delete Rows",
			Needs: needRows(e),
			Run:   func() error { return deleteRows(e) },
		},
		{ID: "row.arrange", Label: "Arrange", Opens: arrangeMenu},
		{ID: "row.collapse-all", Label: "Collapse All", Run: setCollapsed(true), Needs: needAnyRow},
		{ID: "row.expand-all", Label: "Expand All", Run: setCollapsed(false), Needs: needAnyRow},
	}
}

// changeRows makes an edit of the selected rows one step, which is named by the verb that the edit returns. Then may be nil.
func changeRows(e *editor, change func(r selected.Rows) (d *doc.Document, did string, err error), then func()) error {
	r, err := selected.RowsOf(e.document(), e.context.Rows.Selected())
	if err != nil {
		return err
	}
	start := e.session.Program()
	var did string
	var changed *engine.Program
	return e.session.Compute("Changing "+r.String(), func(context.Context) error {
		d, verb, err := change(r)
		if err == nil {
			changed, did = start.Update(d), verb+" "+r.String()
			changed.Report() // or the window would wait for it
		}
		return err
	}, func() error {
		before, selection := e.session.Committed(), e.session.Selection()
		if err := e.session.Adopt(did, changed); err != nil {
			return err
		}
		selected.ShowSuccessors(e.context, before, selection)
		e.SetStatus(did + ".")
		if then != nil {
			then()
		}
		return nil
	})
}

// moveRows keeps the same tracks selected: rows of one property are told apart only by their order.
func moveRows(e *editor, step int) error {
	before := e.document()
	selection := e.context.Rows.Selected()
	move := func(d *doc.Document) (*doc.Document, error) { return selected.Move(d, selection, step) }
	if err := e.session.Change("Move rows", move); err != nil {
		return err
	}
	moved := map[*doc.Track]bool{}
	for _, i := range selection.Tracks {
		moved[before.Tracks[i]] = true
	}
	isMoved := func(i int) bool { return moved[e.document().Tracks[i]] }
	how := rows.Alone
	if !slices.ContainsFunc(e.context.Rows.Selected().Tracks, func(i int) bool { return !isMoved(i) }) {
		return nil
	}
	for n, row := range e.context.Rows.All() {
		if row.Kind == rows.Property && slices.ContainsFunc(row.Tracks, isMoved) {
			e.context.Rows.Select(n, how)
			how = rows.Toggling
		}
	}
	return nil
}

func deleteRows(e *editor) error {
	return changeRows(e, func(r selected.Rows) (*doc.Document, string, error) {
		d, err := r.Delete()
		return d, "Deleted", err
	}, nil)
}

// duplicateRows leaves the first copy selected.
func duplicateRows(e *editor) error {
	var bindings, tracks []string
	return changeRows(e, func(r selected.Rows) (d *doc.Document, did string, _ error) {
		d, bindings, tracks = r.Duplicate()
		return d, "Duplicated", nil
	}, func() { selectCopy(e, bindings, tracks) })
}

func selectCopy(e *editor, bindings, tracks []string) {
	switch d := e.document(); {
	case len(bindings) > 0:
		e.session.SelectBinding(d.BindingIndex(bindings[0]))
	case len(tracks) > 0:
		i := d.TrackIndex(tracks[0])
		showsCopy := func(r rows.Row) bool { return r.Kind != rows.Binding && slices.Contains(r.Tracks, i) }
		if row := slices.IndexFunc(e.context.Rows.All(), showsCopy); row >= 0 {
			e.context.Rows.Select(row, rows.Alone)
		}
		if d.Tracks[i].Muted {
			e.SetStatus(e.layout.status.Message() + " The copy is muted, since one track drives a property.")
		}
	}
}

// cannotRename returns why what was selected last cannot be renamed, or nil.
func cannotRename(e *editor) error {
	switch s := e.session; {
	case e.context.Rows.OnClips():
		return errors.New("a clip is named after its animation; double-click it to change that")
	case s.ShotSelected(), s.SelectedTrack() != nil, s.Selection().Subject == engine.PartBinding && s.SelectedBinding() != session.None:
		return nil
	default:
		return errors.New("select a track, a binding or a shot first")
	}
}

func askRename(e *editor) error {
	s := e.session
	f := form.New(e.shell)
	switch sel := s.Selection(); {
	case s.ShotSelected():
		return askShotName(e)
	case sel.Subject == engine.PartBinding && sel.Binding != session.None:
		id := e.document().Bindings[sel.Binding].ID
		name := kinds.BindingName(id)
		prefix := strings.TrimSuffix(id, name)
		f.Row("Name", f.Text(form.Var(&name)))
		f.Note(form.Fixed("Its id changes with the name. Its tracks, shots, rigs and children follow."))
		e.dialogs.Ask("Rename Binding", "Rename", f, func() error {
			typed := strings.TrimPrefix(strings.TrimSpace(name), prefix) // a whole id is taken too
			if typed == "" {
				return errors.New("type a name")
			}
			return e.session.Outline().ChangeBinding(func(b *doc.Binding) { b.ID = prefix + typed })
		})
	case s.Track() != nil:
		old := words.Property(s.Track())
		name := old
		f.Row("Name", f.Text(form.Var(&name)))
		e.dialogs.Ask("Rename Track", "Rename", f, func() error {
			if name == old { // a track with no name shows another label
				return nil
			}
			return s.Apply("Rename track", selected.PropertyOf(s).Rename(name))
		})
	default:
		return session.ErrNoTrack
	}
	return nil
}

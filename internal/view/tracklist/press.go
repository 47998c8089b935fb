package tracklist

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
)

func (l *View) find(p view.Pointer) (rowPart, rows.Row) {
	all, i := l.editor.Rows.All(), l.editor.Rows.At(p.Y)
	if i < 0 || i >= len(all) {
		return rowPart{row: session.None}, rows.Row{}
	}
	r := all[i]
	for n, which := range rowKinds[r.Kind].switches(r) {
		if p.X >= l.switchX(n)-switchWidth/2 {
			return rowPart{i, which}, r
		}
	}
	if r.Expandable && p.X < l.left(r)+arrowWidth {
		return rowPart{i, partExpand}, r
	}
	return rowPart{i, partName}, r
}

// Hover names what is under the pointer.
func (l *View) Hover(p view.Pointer) view.Feedback {
	var r rows.Row
	l.hover, r = l.find(p)
	if l.hover.row == session.None {
		return view.Feedback{}
	}
	f := view.Feedback{Spot: paint.Pt(float64(l.hover.part), float64(l.hover.row+1)), Cursor: view.Hand, Tip: partTips[l.hover.part]}
	if l.hover.part == partName {
		f.Cursor, f.Tip = view.Arrow, rowKinds[r.Kind].tip(l.editor.Session.Document(), r)
	} else if r.Kind == rows.Clips {
		f.Tip = "Add a clip to this layer"
	}
	return f
}

// Press selects a row or works one of its switches. Dragging a row reorders it.
func (l *View) Press(p view.Pointer) *view.Drag {
	editor := l.editor
	if drag := view.Scrolling(&editor.Rows.Scroller, p, l.width, editor.Host.Redraw); drag != nil {
		return drag
	}
	switch found, r := l.find(p); {
	case p.Button == view.Middle:
		return view.Following(p, func(_, dy float64) { l.Scroll(p, 0, dy/2) })
	case found.part == partExpand && p.Button == view.Left:
		editor.Rows.Toggle(r, p.Shift)
		editor.Host.Redraw()
	case found.row == session.None || r.Kind == rows.Binding && r.Binding == session.None:
		editor.Session.SelectScene()
		if p.Button == view.Right {
			return editor.Requesting(view.AddTrackMenu)
		}
	case r.Kind == rows.Clips:
		return l.pressClips(p, found)
	case r.Kind == rows.Attaches:
		editor.Rows.Select(found.row, rows.Alone)
	case found.part == partAdd:
		editor.Rows.Select(found.row, rows.Alone)
		return editor.Requesting(view.AddTrackMenu)
	case p.Button == view.Right:
		// The menu is about all the picked rows, if this is one of them.
		if !editor.Rows.IsSelected(r) || !editor.Rows.Selected().Picked {
			editor.Rows.Select(found.row, rows.Alone)
		}
		return editor.Requesting(view.RowMenu)
	case found.part != partName:
		editor.Host.Report(l.flip(r, found.part))
	default:
		return l.pressName(p, found.row, r)
	}
	return nil
}

func (l *View) pressName(p view.Pointer, i int, r rows.Row) *view.Drag {
	how := rows.Alone
	if p.Shift {
		how = rows.Range
	} else if p.Control {
		how = rows.Toggling
	}
	l.editor.Rows.Select(i, how)
	switch {
	case r.Kind == rows.Channel && r.Tracks == nil:
		l.editor.Host.SetStatus(r.ChannelName() + " has no keys, so it stays at rest.")
		return nil
	case r.Kind == rows.Channel || how != rows.Alone:
		return nil
	case p.Double:
		return l.editor.Requesting(view.RenameRow)
	default:
		return l.reordering(r)
	}
}

// reordering moves a property within its binding, or a binding among those of the same parent.
func (l *View) reordering(moving rows.Row) *view.Drag {
	return &view.Drag{
		Move: func(p view.Pointer) {
			found, r := l.find(p)
			status := ""
			l.dropAt = found.row
			if found.row == session.None || r.Key == moving.Key {
				l.dropAt = session.None
			} else if !l.editor.Rows.Siblings(moving, r) {
				l.dropAt, status = session.None, "Drop it on another track of its binding."
				if moving.Kind == rows.Binding {
					status = "Drop it on another binding with the same parent."
				}
			}
			l.editor.Host.SetStatus(status)
		},
		Drop: func(view.Pointer) {
			if all := l.editor.Rows.All(); l.dropAt != session.None && l.dropAt < len(all) {
				l.editor.Host.Report(l.editor.Session.Change("Reorder", func(d *doc.Document) (*doc.Document, error) {
					return moved(d, moving, all[l.dropAt]), nil
				}))
			}
		},
		Done: func() { l.dropAt = session.None },
	}
}

func moved(d *doc.Document, moving, to rows.Row) *doc.Document {
	if moving.Kind == rows.Binding {
		return edit.MoveBinding(d, moving.Binding, to.Binding)
	}
	before, members := d, slices.Clone(moving.Members)
	if members[0] < to.Members[0] {
		slices.Reverse(members) // each lands just after the target, so the last goes first
	}
	for _, i := range members {
		from, target := slices.Index(d.Tracks, before.Tracks[i]), slices.Index(d.Tracks, before.Tracks[to.Members[0]])
		if from < target || moving.Members[0] > to.Members[0] {
			d = edit.MoveTrack(d, from, target)
		}
	}
	return d
}

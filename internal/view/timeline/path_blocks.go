package timeline

import (
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
	"cueline/internal/view"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
)

// dragPath moves a Path in time, or one of its ends. Keys between those are dragged as any others, and so is a selection of more.
func dragPath(t *Timeline, p *probe) *view.Target {
	if p.zone != onLane || p.Button != view.Left || p.Double || p.Shift {
		return nil
	}
	row, ok := pathRow(t, p.lane)
	if !ok {
		return nil
	}
	s, span := t.editor.Session, row.Blocks[0].Span
	track, selected := s.Document().Tracks[p.lane.Track()], s.Selection().Keys
	const reach = 5
	for _, k := range track.Keys.All() {
		inner := k.Frame != span.Start && k.Frame != span.End
		withOthers := len(selected) > 1 && selected.Has(doc.KeyRef{Track: track.ID, Key: k.ID})
		if x := t.X(float64(k.Frame)); (inner || withOthers) && p.X > x-reach && p.X < x+reach {
			return nil
		}
	}
	return row.Find(p.Pointer)
}

// pathRow has one block, from a Path's start to its end. It fails for lanes other than a Path's Progress, and for crowded ones.
func pathRow(t *Timeline, l lane) (block.Row, bool) {
	s := t.editor.Session
	d := s.Document()
	if l.Kind != rows.Property || l.Track() == session.None || l.Binding == session.None {
		return block.Row{}, false
	}
	track, b := d.Tracks[l.Track()], &d.Bindings[l.Binding]
	rig, number := kinds.RigNumberOf(b, track.Path)
	if number != rigs.Progress || track.Keys.Len() > mostBlockKeys || track.OnEdit || !s.Program().Report().TrackValid(l.Track()) {
		return block.Row{}, false
	}
	index := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == rig.ID })
	frames, ok := cast.PathFrames(d, l.Binding, index)
	if !ok || cast.NumberTrack(d, l.Binding, index, rigs.Progress) != l.Track() {
		return block.Row{}, false
	}
	retime := func(c block.Change) (session.Edit, string) {
		return session.Plain(func(d *doc.Document) (*doc.Document, error) {
			return cast.SetPathFrames(d, l.Binding, index, doc.FrameRange{Start: c.To.Start, End: c.To.End})
		}), ""
	}
	label := kinds.RigName(rig.ID)
	if rig.FaceBindingID != "" {
		label += ", to face " + kinds.BindingName(rig.FaceBindingID)
	}
	keys := cast.AllKeys(track)
	path := block.Block{
		Span: block.Span{Start: frames.Start, End: frames.End}, Noun: "path", Label: label,
		Colour: t.editor.Palette.Others[2], Dimmed: track.Muted || track.Locked,
		Select: func() {
			s.SelectKeys(keys, doc.KeyRef{Track: track.ID, Key: track.Keys.At(0).ID})
			s.Inspect(engine.PartTrack) // whose page has the rig
		},
		Move: retime, Stretch: retime,
	}
	if track.Keys.Len() > 2 {
		path.Covered = path.Length() // a key would lie on the label
	}
	return blockRow(t, l.content, []block.Block{path}), true
}

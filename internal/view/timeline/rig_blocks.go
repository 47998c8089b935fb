package timeline

import (
	"errors"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/rigs"
	"cueline/internal/view"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

// dragAttach works the blocks of a binding's holders.
func dragAttach(t *Timeline, p *probe) *view.Target {
	if p.zone != onLane || p.lane.Kind != rows.Attaches {
		return nil
	}
	if found := attachRow(t, p.lane).Find(p.Pointer); found != nil {
		return found
	}
	return &view.Target{Press: func(from view.Pointer) *view.Drag { return pressEmpty(t, from, nil, nil) }}
}

func drawAttaches(t *Timeline, c *paint.Canvas, l lane) {
	if l.content.Y > l.band.Y {
		title := words.Within(t.editor.Session.Document().Bindings[l.Binding].ID, rows.AttachesName)
		c.Text(paint.Pt(5, l.band.Y+8), c.Elide(title, style.SmallText, l.content.W-10), style.SmallText, t.editor.Palette.Dim)
	}
	attachRow(t, l).Draw(c, t.pointer)
}

// attachRow has a block for each holder, which lasts until the next Attach.
func attachRow(t *Timeline, l lane) block.Row {
	d := t.editor.Session.Document()
	b := &d.Bindings[l.Binding]
	order := cast.Attaches(b)
	moving := func(n, frame int) (session.Edit, string) {
		return session.Plain(func(d *doc.Document) (*doc.Document, error) {
			if n == len(order) {
				return nil, errors.New("it is held to the end; let it go on a frame with Attach or Detach")
			}
			return cast.MoveAttach(d, l.Binding, order[n], frame)
		}), ""
	}
	var blocks []block.Block
	for n, i := range order {
		r := &b.Rigs[i]
		span := block.Span{Start: r.StartFrame, End: max(d.Duration, r.StartFrame+1)}
		if n+1 < len(order) {
			span.End = b.Rigs[order[n+1]].StartFrame
		}
		if r.TargetBindingID == "" || span.Length() == 0 || float64(span.End) < t.frames.Min || float64(span.Start) > t.frames.Max {
			continue
		}
		colour := t.editor.Palette.Others[2]
		blocks = append(blocks, block.Block{
			Span: span, Noun: "attach", Label: cast.TargetOf(r).String(), Colour: colour,
			Covered: min(max(r.BlendFrames, 0), span.Length()),
			Select:  func() { t.editor.Session.SelectRig(l.Binding, r.ID) },
			Move:    func(c block.Change) (session.Edit, string) { return moving(n, c.To.Start) },
			Trim: func(c block.Change) (session.Edit, string) {
				if c.Part == block.Tail {
					return moving(n+1, c.To.End)
				}
				return moving(n, c.To.Start)
			},
			Paint: func(c *paint.Canvas, box paint.Rect) {
				if r.BlendFrames > 0 {
					c.Line(paint.Pt(box.X, box.Bottom()), paint.Pt(t.X(float64(r.StartFrame+r.BlendFrames)), box.Y), 1.2, colour)
				}
			},
		})
	}
	return blockRow(t, l.content, blocks)
}

// mostBlockKeys is how many keys a rig's track may have, and still show as blocks.
const mostBlockKeys = 200

// dragWeight moves the keys of a stretch in which a rig acts. Its keys themselves are dragged as any others.
func dragWeight(t *Timeline, p *probe) *view.Target {
	if row, ok := weightRow(t, p.lane); ok && p.zone == onLane && p.Button == view.Left && !p.Double {
		return row.Find(p.Pointer)
	}
	return nil
}

// weightRow has a block for each run of keys in which a rig's weight is over 0. It fails for other lanes, and for crowded ones.
func weightRow(t *Timeline, l lane) (block.Row, bool) {
	d := t.editor.Session.Document()
	if l.Kind != rows.Property || l.Track() == session.None || l.Binding == session.None {
		return block.Row{}, false
	}
	track := d.Tracks[l.Track()]
	rig, number := kinds.RigNumberOf(&d.Bindings[l.Binding], track.Path)
	if number != rigs.Weight || track.Keys.Len() > mostBlockKeys || track.OnEdit || !t.editor.Session.Program().Report().TrackValid(l.Track()) {
		return block.Row{}, false
	}
	label := kinds.RigName(rig.ID)
	if rig.TargetBindingID != "" {
		label = cast.TargetOf(rig).String()
	}
	keys := track.Keys.Slice()
	var blocks []block.Block
	for next := 0; next < len(keys); next++ {
		if keys[next].Value.Float() <= 0 {
			continue
		}
		first := next
		for next < len(keys) && keys[next].Value.Float() > 0 {
			next++
		}
		b := weightBlock(t, track, keys[max(first-1, 0):min(next+1, len(keys))])
		if first == 0 {
			b.Start = min(b.Start, 0)
		}
		if next == len(keys) {
			b.End = max(b.End, d.Duration)
		}
		b.Label, b.Covered = label, keys[first].Frame-b.Start
		const letterWidth = 7
		if first+1 < len(keys) && t.X(float64(keys[first+1].Frame))-t.X(float64(keys[first].Frame)) < float64(letterWidth*(len(label)+2)) {
			b.Covered = b.Length() // a key would lie on the label
		}
		blocks = append(blocks, b)
	}
	return blockRow(t, l.content, blocks), true
}

func weightBlock(t *Timeline, track *doc.Track, keys []doc.Keyframe) block.Block {
	set := doc.KeySet{}
	for _, k := range keys {
		set.Add(doc.KeyRef{Track: track.ID, Key: k.ID})
	}
	b := keyedBlock(t, set, doc.KeyRef{Track: track.ID, Key: keys[0].ID}, func(by int) session.Edit { return movingKeys(set, by) })
	selectKeys := b.Select
	b.Select = func() {
		selectKeys()
		t.editor.Session.Inspect(engine.PartTrack) // whose page has the rig
	}
	b.Span = block.Span{Start: keys[0].Frame, End: keys[len(keys)-1].Frame}
	b.Noun, b.Colour, b.Dimmed = "weight", t.editor.Palette.Others[2], track.Muted || track.Locked
	return b
}

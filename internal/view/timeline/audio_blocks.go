package timeline

import (
	"math"
	"path"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
)

// dragAudioBlock works the blocks of sounds and of lines of dialogue.
func dragAudioBlock(t *Timeline, p *probe) *view.Target {
	if row, _, ok := audioRow(t, p.lane); ok && p.zone == onLane {
		return row.Find(p.Pointer)
	}
	return nil
}

// audioRow returns the blocks in view of an Audio or Subtitle lane, and the positions of the keys that
// belong to none. It fails for other lanes, and where keys crowd too much to be told apart.
func audioRow(t *Timeline, l lane) (row block.Row, loose []int, ok bool) {
	if l.Kind != rows.Property || l.Track() == session.None {
		return row, nil, false
	}
	program := t.editor.Session.Program()
	d, track := program.Document(), program.Track(l.Track())
	source, kind := track.Source(), kinds.Of(track.Source())
	first, end := keysBetween(track, t.frames.Min, t.frames.Max)
	if kind != kinds.Sound && kind != kinds.Subtitle || float64(end-first) > t.bounds.W/4 || !program.Report().TrackValid(l.Track()) {
		return row, nil, false
	}
	// Found once, so that each key looks in few tracks.
	among := slices.DeleteFunc(slices.Clone(t.editor.Rows.TracksOf(l.Binding)), func(i int) bool {
		return d.Tracks[i].ValueType().ChannelCount() > 0
	})
	volume := volumeOf(t, l.Binding, source.OnEdit)
	var blocks []block.Block
	for i := max(first-1, 0); i < end; i++ {
		line, isLine := edit.LineAt(d, source, i, among)
		var b block.Block
		switch text := source.Keys.At(i).Value.Text(); {
		case text == "":
			if kind == kinds.Sound || i == 0 || source.Keys.At(i-1).Value.Text() == "" {
				loose = append(loose, i)
			}
			continue
		case kind == kinds.Subtitle:
			b = lineBlock(t, line)
		case isLine:
			b = soundBlock(t, l, volume, source, i, &line)
		default:
			b = soundBlock(t, l, volume, source, i, nil)
		}
		b.Dimmed = source.Muted || source.Locked
		blocks = append(blocks, b)
	}
	return blockRow(t, l.content, blocks), loose, true
}

// keyedBlock returns a block that represents some keys, and is selected while the first of them is selected.
// Its move, if it has one, is used where they are selected alone; otherwise all that is selected moves together.
func keyedBlock(t *Timeline, keys doc.KeySet, lead doc.KeyRef, move func(by int) session.Edit) block.Block {
	s := t.editor.Session
	return block.Block{
		Selected: s.Selection().Keys.Has(lead), Extend: extendingKeys(t, keys, lead), Done: func() { t.handOver = nil },
		Select: func() {
			s.SelectKeys(keys, lead)
			t.editor.InspectLine()
		},
		Grab: func(held *block.Block, part block.Part) {
			switch sel := s.Selection(); {
			case part != block.Body:
			case move != nil && len(sel.Clips) == 0 && sel.Keys.Len() <= keys.Len():
				held.Move = func(c block.Change) (session.Edit, string) { return move(c.To.Start - c.Was.Start), "" }
			default:
				grabSelection(t, held)
			}
		},
	}
}

func movingKeys(keys doc.KeySet, by int) session.Edit {
	return session.Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		return edit.MoveKeys(d, keys, edit.Offset{Frames: by}, policy)
	})
}

func placingLine(line edit.Line, to block.Span, endless bool) session.Edit {
	return session.Plain(func(d *doc.Document) (*doc.Document, error) {
		if to == (block.Span{Start: line.Start, End: line.End}) {
			return d, nil
		}
		placed := line
		placed.Start, placed.End, placed.Endless = to.Start, to.End, endless
		d, _, err := edit.SetLine(d, line, placed)
		return d, err
	})
}

// lineBlockBase returns what the two blocks of a line share, of which one is its subtitle's and one its sound's.
func lineBlockBase(t *Timeline, line edit.Line, lead doc.KeyRef) block.Block {
	b := keyedBlock(t, line.Keys(), lead, nil)
	b.Noun, b.Colour = "line", t.editor.Palette.Others[1]
	b.Open, b.Menu = func() { t.editor.Host.Request(view.EditLine) }, func() { t.editor.Host.Request(view.LineMenu) }
	return b
}

func lineBlock(t *Timeline, line edit.Line) block.Block {
	b := lineBlockBase(t, line, line.TextKey)
	b.Span, b.Label = block.Span{Start: line.Start, End: line.End}, strings.Join(strings.Fields(line.Text), " ")
	b.Trim = func(c block.Change) (session.Edit, string) {
		return placingLine(line, c.To, line.Endless && c.Part == block.Head), ""
	}
	if cue, ok := cueOf(t, line.SoundKey, line.Start); ok {
		b.Paint = func(c *paint.Canvas, box paint.Rect) {
			drawWave(t, c, cue, box.Inset(1), paint.Mix(t.editor.Palette.Canvas, b.Colour, 0.8))
		}
	}
	return b
}

// soundBlock returns the block of key i, which may be the sound of a line.
func soundBlock(t *Timeline, l lane, volume *engine.Track, track *doc.Track, i int, line *edit.Line) (b block.Block) {
	k := track.Keys.At(i)
	ref := doc.KeyRef{Track: track.ID, Key: k.ID}
	if line != nil {
		b = lineBlockBase(t, *line, ref)
	} else {
		b = keyedBlock(t, doc.NewKeySet(ref), ref, func(by int) session.Edit { return movingKeys(doc.NewKeySet(ref), by) })
		b.Noun, b.Colour = "sound", t.editor.Palette.Others[0]
		b.Open, b.Menu = func() { t.editor.Host.Request(view.EditKey) }, func() { t.editor.Host.Request(view.KeyMenu) }
	}
	b.Label, b.LabelOnTop = path.Base(strings.ReplaceAll(k.Value.Text(), `\`, "/")), l.content.H > rows.Height
	if cue, ok := cueOf(t, ref, k.Frame); ok {
		b.Span = block.Span{Start: k.Frame, End: max(int(math.Ceil(cue.End)), k.Frame+1)}
		b.Trim = trimmingSound(track, i, cue, t.editor.Session.Document().Rate, line)
		b.Paint = func(c *paint.Canvas, box paint.Rect) {
			if b.LabelOnTop {
				box.Y, box.H = box.Y+12, box.H-12
			}
			drawWave(t, c, cue, box.Inset(1), b.Colour)
			drawVolume(t, c, volume, box)
		}
		return b
	}
	// With no length known, it is drawn a second long.
	b.Span = block.Span{Start: k.Frame, End: k.Frame + max(wholeFrame(t.editor.Session.Document().Rate.Frames(1)), 1)}
	if i+1 < track.Keys.Len() {
		b.End = min(b.End, track.Keys.At(i+1).Frame)
	}
	if t.editor.Soundtrack != nil && slices.ContainsFunc(t.editor.Soundtrack.Issues(),
		func(issue engine.Issue) bool { return issue.KeyframeID == k.ID }) {
		b.Problem = "cannot be played"
	}
	return b
}

func drawAudioRow(t *Timeline, c *paint.Canvas, l lane, row block.Row, loose []int) {
	s := t.editor.Session
	track := s.Program().Track(l.Track())
	row.Draw(c, t.pointer)
	for _, i := range loose {
		colour := keyColour(t, l)
		if s.Selection().Keys.Has(refOf(track, i)) {
			colour = t.editor.Palette.Selected
		}
		c.Diamond(paint.Pt(t.X(track.KeyFrame(i)), l.y()), keyRadius, colour)
	}
}

package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/clipboard"
	"cueline/internal/model/kinds"
)

// ErrNoBlocks is the answer of a command that needs selected clips or lines.
var ErrNoBlocks = errors.New("select a clip or a line first")

// BlockEdits is the selection of clips and lines, and the edits of it, each one undo step. Selected keys go along.
// A line is selected while the key of its subtitle or of its sound is.
type BlockEdits struct{ s *Session }

// Blocks returns the edits of the selected clips and lines.
func (s *Session) Blocks() BlockEdits { return BlockEdits{s} }

// Any reports whether a line or a clip is selected, even a clip that has gone since.
func (e BlockEdits) Any() bool {
	program, sel := e.s.Keys().committed()
	if len(sel.Clips) > 0 {
		return true
	}
	for id := range sel.Keys {
		if t, ok := program.FindTrack(id); ok && (kinds.Of(t.Source()) == kinds.Subtitle || kinds.Of(t.Source()) == kinds.Sound) {
			return len(edit.LinesAmong(program.Document(), sel.Keys)) > 0
		}
	}
	return false
}

// HasClip reports whether a selected clip still exists.
func (e BlockEdits) HasClip() bool {
	clips := e.s.selection.Clips
	return clips[leadClip(e.s.Document(), clips, edit.ClipRef{})]
}

// Selected returns the selected clips and lines, and the other keys. They must not be written to.
func (e BlockEdits) Selected() edit.Blocks {
	program, sel := e.s.Keys().committed()
	if known := &e.s.blocks; known.in != program.Document() || known.hidden != e.s.Hidden() {
		*known = knownBlocks{edit.BlocksOf(program.Document(), sel.Clips, e.s.Keys().Selected()), program.Document(), e.s.Hidden()}
	}
	return e.s.blocks.Blocks
}

// knownBlocks is the selected blocks, found once for each selection, since panels ask at each move of a drag.
type knownBlocks struct {
	edit.Blocks
	in     *doc.Document
	hidden [doc.MaxChannels]bool
}

// SelectClip works on one clip, and so on its binding.
func (e BlockEdits) SelectClip(binding int, id string) {
	sel := e.s.ofBinding(binding)
	if id != "" {
		sel.Clip = edit.ClipRef{BindingID: e.s.Document().Bindings[binding].ID, ID: id}
		sel.Clips = edit.ClipSet{sel.Clip: true}
	}
	e.s.keepSelection(sel)
}

// SelectClips selects clips beside the selected keys. Lead becomes the active one. If it is not among them, a key or another clip does.
func (e BlockEdits) SelectClips(clips edit.ClipSet, lead edit.ClipRef) {
	d, sel := e.s.Document(), e.s.selection
	if !clips[lead] && len(sel.Keys) == 0 {
		lead = leadClip(d, clips, sel.Clip)
	}
	switch binding := d.BindingIndex(lead.BindingID); {
	case !clips[lead] || binding < 0:
		lead = edit.ClipRef{}
		if len(sel.Keys) > 0 && sel.Subject == engine.PartBinding {
			sel = sel.withKeys(d, sel.Keys, sel.Key)
		}
	case len(sel.Keys) == 0:
		sel = e.s.ofBinding(binding)
	default:
		sel.Subject, sel.Binding = engine.PartBinding, binding
	}
	sel.Clips, sel.Clip = clips, lead
	e.s.keepSelection(sel)
}

func leadClip(d *doc.Document, clips edit.ClipSet, wish edit.ClipRef) edit.ClipRef {
	for i := 0; i < len(d.Bindings) && len(clips) > 0 && !clips[wish]; i++ {
		if own, _ := clips.Of(&d.Bindings[i]); own != nil {
			wish = edit.ClipRef{BindingID: d.Bindings[i].ID, ID: own[0].ID}
		}
	}
	return wish
}

// NameBlocks is CountBlocks for a sentence or an undo step, where one block is just "clip" or "line".
func NameBlocks(b edit.Blocks) string {
	name := CountBlocks(b)
	if strings.Contains(name, " and ") {
		return name
	}
	return strings.TrimPrefix(name, "1 ")
}

// CountBlocks words some blocks, as "2 clips and 1 line".
func CountBlocks(b edit.Blocks) string {
	var parts []string
	keys, whole := wholeKeys(b.Keys)
	if !whole {
		keys = b.Keys.Keys()
	}
	counts := [...]int{len(b.Clips), len(b.Lines), keys.Len()}
	for i, noun := range [...]string{"clip", "line", "key"} {
		if n := counts[i]; n == 1 {
			parts = append(parts, "1 "+noun)
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, noun))
		}
	}
	if len(parts) > 2 {
		parts = slices.Replace(parts, 0, 2, parts[0]+", "+parts[1])
	}
	return strings.Join(parts, " and ")
}

// apply runs an edit of the selection. Its label is a verb, to which the selection's name is added.
func (e BlockEdits) apply(verb string, step func(b edit.Blocks) Edit) error {
	b := e.Selected()
	if len(b.Clips)+len(b.Lines) == 0 {
		return ErrNoBlocks
	}
	return e.s.ApplyLong(verb+" "+NameBlocks(b), Uninterrupted(step(b)), nil)
}

// MovingBlocks returns the edit that shifts blocks.
func MovingBlocks(b edit.Blocks, frames int) Edit {
	return Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		return edit.MoveBlocks(d, b, frames, policy)
	})
}

func (e BlockEdits) nudge(frames int) error {
	return e.apply("Move", func(b edit.Blocks) Edit { return MovingBlocks(b, frames) })
}

// Delete removes the selection.
func (e BlockEdits) Delete() error {
	return e.apply("Delete", func(b edit.Blocks) Edit {
		return Plain(func(d *doc.Document) (*doc.Document, error) { return withoutBlocks(d, b) })
	})
}

func withoutBlocks(d *doc.Document, b edit.Blocks) (*doc.Document, error) {
	d, err := edit.DeleteBlocks(d, b)
	if err != nil {
		return nil, err
	}
	d, _, err = edit.OnChannels(d, b.Keys, withoutKeys)
	return d, err
}

// ClipSplitter cuts a clip in two, and returns the id of the later piece. It may run off the session's goroutine.
type ClipSplitter func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error)

// Split cuts the clips and lines that play on a frame in two, and selects the later pieces.
func (e BlockEdits) Split(frame int, splitClip ClipSplitter, then Created) error {
	return e.create("Split", e.Selected(), func(d *doc.Document, b edit.Blocks, _ edit.OnCollision) (*doc.Document, clipboard.Pasted, error) {
		made := clipboard.Pasted{Clips: edit.ClipSet{}}
		within := func(start, end int) bool { return start < frame && frame < end || len(b.Clips)+len(b.Lines) == 1 }
		for i, binding := range d.Bindings {
			clips, _ := b.Clips.Of(&binding)
			for _, c := range slices.DeleteFunc(clips, func(c doc.Clip) bool { return !within(c.StartFrame, c.EndFrame) }) {
				out, id, err := splitClip(d, i, c)
				if err != nil {
					return nil, made, fmt.Errorf("%s: %w", binding.Label(), err)
				}
				d, made.Clips[edit.ClipRef{BindingID: binding.ID, ID: id}] = out, true
			}
		}
		for _, l := range slices.DeleteFunc(slices.Clone(b.Lines), func(l edit.Line) bool { return !within(l.Start, l.End) }) {
			out, keys, err := edit.SplitLine(d, l, frame)
			if err != nil {
				return nil, made, err
			}
			d, made.Keys = out, made.Keys.Union(keys)
		}
		if len(made.Clips)+len(made.Keys) == 0 {
			return nil, made, errors.New("put the playhead within a selected clip or line to split it")
		}
		return d, made, nil
	}, then)
}

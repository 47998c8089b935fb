package session

import (
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/clipboard"
	"cueline/internal/model/kinds"
)

// creation is an edit that makes blocks of others.
type creation func(d *doc.Document, b edit.Blocks, policy edit.OnCollision) (*doc.Document, clipboard.Pasted, error)

// create applies a creation, selects what it has made, and returns its notes.
func (e BlockEdits) create(verb string, b edit.Blocks, step creation) (notes []string, _ error) {
	if len(b.Clips)+len(b.Lines) == 0 {
		return nil, ErrNoBlocks
	}
	var made clipboard.Pasted
	selecting := func(err error) error {
		if err == nil {
			e.s.SelectKeys(made.Keys, doc.KeyRef{})
			e.SelectClips(made.Clips, leadClip(e.s.Document(), made.Clips, edit.ClipRef{}))
		}
		return err
	}
	err := e.s.Apply(verb+" "+NameBlocks(b), Placing(func(d *doc.Document, policy edit.OnCollision) (out *doc.Document, err error) {
		out, made, err = step(d, b, policy)
		return out, err
	}))
	if refusal, ok := errors.AsType[*ReplaceError](err); ok {
		return nil, &ReplaceError{refusal.ConflictError, func() error { return selecting(refusal.Replace()) }}
	}
	return made.Notes, selecting(err)
}

// Copy returns the selection as text for the system's clipboard. Path is the sequence's.
func (e BlockEdits) Copy(path string) (string, error) {
	b := e.Selected()
	if len(b.Clips)+len(b.Lines) == 0 {
		return "", ErrNoBlocks
	}
	copied, err := clipboard.CopyBlocks(e.s.Committed(), path, b)
	if err != nil {
		return "", err
	}
	return ClipboardText(copied)
}

// Paste adds what Copy took, and selects it.
func (e BlockEdits) Paste(copied *doc.Document, to clipboard.Destination) (notes []string, _ error) {
	return e.create("Paste", clipboard.Contents(copied),
		func(d *doc.Document, _ edit.Blocks, policy edit.OnCollision) (*doc.Document, clipboard.Pasted, error) {
			return clipboard.PasteBlocks(d, copied, to, policy)
		})
}

// Duplicate copies the selection to the first frames after it where there is room.
func (e BlockEdits) Duplicate(stage clipboard.Stage) error {
	_, err := e.copyWithin("Duplicate", false, func(d *doc.Document, b edit.Blocks) (clipboard.Destination, error) {
		first, _ := b.Span(d)
		return clipboard.Destination{Stage: stage, Frame: first + edit.RoomAfter(d, b)}, nil
	})
	return err
}

// CanTake reports whether a binding is one to offer blocks to: a character for clips, and for lines any speaker but a camera.
func CanTake(b *doc.Binding, blocks edit.Blocks) bool {
	return b.Kind != doc.BindingCamera && (b.Model != "" || len(blocks.Clips) == 0)
}

// HandOver moves or copies the selection to another binding, and some frames on.
func (e BlockEdits) HandOver(stage clipboard.Stage, binding, frames int, keep bool) (notes []string, _ error) {
	verb := "Move"
	if keep {
		verb = "Copy"
	}
	return e.copyWithin(verb, !keep, func(d *doc.Document, b edit.Blocks) (clipboard.Destination, error) {
		first, _ := b.Span(d)
		to := clipboard.Destination{Stage: stage, Frame: first + frames, Exact: true, BindingID: d.Bindings[binding].ID}
		if owners := b.Owners(d); len(owners) > 1 {
			return to, fmt.Errorf("the selection has parts of both %s and %s; select those of one",
				kinds.BindingName(d.Bindings[owners[0]].ID), kinds.BindingName(d.Bindings[owners[1]].ID))
		}
		return to, nil
	})
}

// copyWithin is a copy or a cut and a paste in one step, which leaves the clipboard alone.
// It works on the sequence as it is authored, since one variant's words and animations must not become everyone's.
func (e BlockEdits) copyWithin(verb string, cut bool, where func(*doc.Document, edit.Blocks) (clipboard.Destination, error),
) (notes []string, err error) {
	step := func(d *doc.Document, b edit.Blocks, policy edit.OnCollision) (_ *doc.Document, none clipboard.Pasted, _ error) {
		to, err := where(d, b)
		if err != nil {
			return nil, none, err
		}
		copied, err := clipboard.CopyBlocks(d, "", b)
		if err == nil && cut {
			d, err = withoutBlocks(d, b)
		}
		if err != nil {
			return nil, none, err
		}
		return clipboard.PasteBlocks(d, copied, to, policy)
	}
	err = e.s.AsAuthored(func() (err error) {
		notes, err = e.create(verb, e.Selected(), step)
		return err
	})
	return notes, err
}

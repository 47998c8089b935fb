package session

import (
	"context"
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/arrange"
	"cueline/internal/editor/clipboard"
	"cueline/internal/model/kinds"
	"cueline/persistence"
)

// creation is an edit that makes blocks of others. It may run off the session's goroutine.
type creation func(d *doc.Document, b edit.Blocks, policy edit.OnCollision) (*doc.Document, clipboard.Pasted, error)

// Created is called once new blocks are made and selected, with sentences on what did not carry over as it was.
type Created func(notes []string)

// create applies a creation, and selects what it has made.
func (e BlockEdits) create(verb string, b edit.Blocks, step creation, then Created) error {
	if len(b.Clips)+len(b.Lines) == 0 {
		return ErrNoBlocks
	}
	var made clipboard.Pasted
	making := Placing(func(d *doc.Document, policy edit.OnCollision) (out *doc.Document, err error) {
		out, made, err = step(d, b, policy)
		return out, err
	})
	return e.s.ApplyLong(verb+" "+NameBlocks(b), Uninterrupted(making), func() {
		e.s.SelectKeys(made.Keys, doc.KeyRef{})
		e.SelectClips(made.Clips, leadClip(e.s.Document(), made.Clips, edit.ClipRef{}))
		then(made.Notes)
	})
}

// Copy gives then the selection as text for the system's clipboard. Path is the sequence's.
func (e BlockEdits) Copy(path string, then func(text string) error) error {
	d, b := e.s.Committed(), e.Selected()
	if len(b.Clips)+len(b.Lines) == 0 {
		return ErrNoBlocks
	}
	var text strings.Builder
	return e.s.Compute("Copy "+NameBlocks(b), func(ctx context.Context) error {
		copied, err := clipboard.CopyBlocks(d, path, b)
		if err != nil {
			return err
		}
		return persistence.Encode(ctx, &text, copied)
	}, func() error { return then(text.String()) })
}

// Paste adds what Copy took.
func (e BlockEdits) Paste(copied *doc.Document, to clipboard.Destination, then Created) error {
	step := func(d *doc.Document, _ edit.Blocks, policy edit.OnCollision) (*doc.Document, clipboard.Pasted, error) {
		return clipboard.PasteBlocks(d, copied, to, policy)
	}
	return e.create("Paste", clipboard.Contents(copied), step, then)
}

// Duplicate copies the selection to the first frames after it where there is room.
func (e BlockEdits) Duplicate(stage func() arrange.Stage, then Created) error {
	return e.copyWithin("Duplicate", false, stage, then, func(d *doc.Document, b edit.Blocks) (clipboard.Destination, error) {
		first, _ := b.Span(d)
		return clipboard.Destination{Frame: first + edit.RoomAfter(d, b)}, nil
	})
}

// HandOver moves the selection to another binding and some frames on, or with keep copies it.
func (e BlockEdits) HandOver(stage func() arrange.Stage, binding, frames int, keep bool, then Created) error {
	verb := "Move"
	if keep {
		verb = "Copy"
	}
	return e.copyWithin(verb, !keep, stage, then, func(d *doc.Document, b edit.Blocks) (clipboard.Destination, error) {
		first, _ := b.Span(d)
		to := clipboard.Destination{Frame: first + frames, Exact: true, BindingID: d.Bindings[binding].ID}
		if owners := b.Owners(d); len(owners) > 1 {
			return to, fmt.Errorf("the selection has parts of both %s and %s; select those of one",
				kinds.BindingName(d.Bindings[owners[0]].ID), kinds.BindingName(d.Bindings[owners[1]].ID))
		}
		return to, nil
	})
}

// destination says where a copy of some blocks goes.
type destination func(d *doc.Document, b edit.Blocks) (clipboard.Destination, error)

// copyWithin is a copy or a cut and a paste in one step, which leaves the clipboard alone.
// It works on the sequence as it is authored, since one variant's words and animations must not become everyone's.
func (e BlockEdits) copyWithin(verb string, cut bool, stage func() arrange.Stage, then Created, where destination) error {
	var authored arrange.Stage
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
		to.Stage = authored
		return clipboard.PasteBlocks(d, copied, to, policy)
	}
	return e.s.AsAuthored(func() error {
		authored = stage()
		return e.create(verb, e.Selected(), step, then)
	})
}

package ui

import (
	"context"
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/clipboard"
	"cueline/internal/editor/session"
	"cueline/internal/model/refs"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

// blockCommands are those of the selected clips and lines.
func blockCommands(e *editor) []command.Command {
	blocks := e.session.Blocks()
	show := func([]string) { showBlocks(e) }
	needBlocks := need(func() bool { return len(e.session.Selection().Clips) == 0 && blocks.Any() || blocks.HasClip() }, session.ErrNoBlocks)
	selected := subject{
		// A clip stays selected once it is deleted, so that a second Delete does not delete the binding.
		Rank: rankItems, Selected: blocks.Any, Needs: needBlocks,
		Delete:     blocks.Delete,
		Duplicate:  func() error { return blocks.Duplicate(e.context.Stage, show) },
		Split:      func() error { return splitBlocks(e, show) },
		Copy:       func() error { return copyBlocks(e, func() error { return nil }) },
		CopyAndCut: func() error { return copyBlocks(e, blocks.Delete) },
	}
	addSubject(e, selected)
	takers := func(keep bool) func() []command.Command {
		return func() []command.Command { return takerItems(e, keep) }
	}
	return []command.Command{
		{ID: "block.split", Label: "Split at Playhead", Run: selected.Split},
		{ID: "block.duplicate", Label: "Duplicate", Run: selected.Duplicate},
		{ID: "block.delete", Label: "Delete", Run: selected.Delete},
		{ID: "block.copy-to", Label: "Copy To", Items: takers(true)},
		{ID: "block.move-to", Label: "Move To", Items: takers(false)},
	}
}

// takerItems lists the bindings that the selection can go to.
func takerItems(e *editor, keep bool) (items []command.Command) {
	const most = 20 // which fit a small window; the clipboard reaches the others
	d, selected := e.document(), e.session.Blocks().Selected()
	owners := selected.Owners(d)
	for i := 0; i < len(d.Bindings) && len(items) < most && len(owners) > 0; i++ {
		if (len(owners) > 1 || i != owners[0]) && e.context.Stage().CanTake(i, len(selected.Clips) > 0) {
			items = append(items, command.Command{
				Label: words.Binding(e.context.Scene(), d.Bindings[i].ID), Run: func() error { return e.context.HandOver(i, 0, keep) },
			})
		}
	}
	if items == nil {
		return []command.Command{{Label: "(none)", Run: func() error { return errors.New("there is no other character; add one first") }}}
	}
	return items
}

func splitBlocks(e *editor, then session.Created) error {
	s, scene, seconds := e.session, e.context.Scene(), map[edit.ClipRef]float64{}
	frame := s.Transport().FrameOf(s.Track())
	for _, b := range e.document().Bindings {
		clips, _ := s.Selection().Clips.Of(&b)
		for _, c := range clips {
			frame, seconds[edit.ClipRef{BindingID: b.ID, ID: c.ID}] = s.Frame(), e.context.AnimationSeconds(&b, &c)
		}
	}
	return s.Blocks().Split(frame, func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error) {
		if d != scene.Program().Document() {
			scene = scene.Update(scene.Program().Update(d))
		}
		return cast.SplitClip(scene, binding, c.ID, frame, seconds[edit.ClipRef{BindingID: d.Bindings[binding].ID, ID: c.ID}])
	}, then)
}

func copyBlocks(e *editor, then func() error) error {
	selected, where := e.session.Blocks().Selected(), "to the selected character"
	if len(selected.Owners(e.document())) > 1 {
		where = "to the same characters"
	}
	return e.session.Blocks().Copy(e.files.Path(), func(text string) error {
		setClipboard(e, text)
		e.SetStatus(fmt.Sprintf("Copied %s. A paste goes %s, at the playhead.", session.NameBlocks(selected), where))
		return then()
	})
}

// pasteBlocks first reads any model that the blocks came from, to fit them to the one that they go to.
func pasteBlocks(e *editor, copied *doc.Document) error {
	here, err := clipboard.Relocated(copied, e.files.Path())
	if err != nil {
		return err
	}
	var unread []string
	for r := range refs.All(here, refs.Model|refs.ClipSource) {
		if model, err := e.context.Models()(r.To); model == nil && err == nil {
			unread = append(unread, r.To)
		}
	}
	if unread == nil {
		return pasteLoadedBlocks(e, copied)
	}
	load := e.models.loaded()
	e.dialogs.Attempt("Reading Models", func(ctx context.Context) error {
		for i := 0; i < len(unread) && ctx.Err() == nil; i++ {
			_, _ = load(unread[i]) // the paste reports a file that it needs and cannot read
		}
		return ctx.Err()
	}, func() {
		e.models.publish()
		e.Report(e.session.AsAuthored(func() error { return pasteLoadedBlocks(e, copied) }))
	})
	return nil
}

func pasteLoadedBlocks(e *editor, copied *doc.Document) error {
	s, contents := e.session, clipboard.Contents(copied)
	to := clipboard.Destination{Stage: e.context.Stage(), Path: e.files.Path(), Frame: s.Frame(), BindingID: pasteTarget(e, copied, contents)}
	if len(contents.Clips) == 0 {
		to.Frame = s.Transport().FrameOf(s.Track())
	}
	return s.Blocks().Paste(copied, to, func(notes []string) {
		showBlocks(e)
		e.dialogs.Finished("Pasted "+session.NameBlocks(contents), notes)
	})
}

// pasteTarget returns the id of the selected binding, or of the only character. Without one, blocks go to their own.
func pasteTarget(e *editor, copied *doc.Document, contents edit.Blocks) string {
	d, binding := e.document(), e.session.SelectedBinding()
	if binding != session.None && d.Bindings[binding].Kind != doc.BindingCamera && d.Bindings[binding].Kind != doc.BindingGlobal {
		return d.Bindings[binding].ID
	}
	owners := contents.Owners(copied)
	if only, _, err := selectedCharacter(e); err == nil && len(owners) == 1 && d.BindingIndex(copied.Bindings[owners[0]].ID) < 0 {
		return d.Bindings[only].ID
	}
	return ""
}

// showBlocks brings what an edit has selected into view.
func showBlocks(e *editor) {
	if e.context.Rows.OnClips() {
		showClip(e)
	} else if len(e.session.Selection().Clips) == 0 {
		e.context.InspectLine()
	}
}

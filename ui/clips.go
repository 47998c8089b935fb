package ui

import (
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/clipboard"
	"cueline/internal/editor/session"
	"cueline/internal/model/timing"
	"cueline/internal/view"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
)

var errNoClip = errors.New("select a clip first")

func clipCommands(e *editor) []command.Command {
	// A step makes a document, and names the clip to work on next.
	act := func(label string, step func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error)) func() error {
		return func() error {
			binding, c := e.context.Rows.Clip()
			if c == nil {
				return errNoClip
			}
			return applyToClips(e, label, binding, func(d *doc.Document) (*doc.Document, string, error) { return step(d, binding, *c) })
		}
	}
	change := func(label string, to func(c doc.Clip, firstKey, seconds float64) doc.Clip) func() error {
		return act(label, func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error) {
			b := &d.Bindings[binding]
			out, err := edit.SetClip(d, binding, to(c, e.context.AnimationStart(b, &c), e.context.AnimationSeconds(b, &c)))
			return out, c.ID, err
		})
	}
	clips := subject{
		// It stays selected once its clip is deleted, so that a second Delete does not delete the binding.
		Rank: rankItems, Selected: e.context.Rows.OnClips,
		Needs: need(func() bool {
			_, c := e.context.Rows.Clip()
			return c != nil
		}, errNoClip),
		Delete: act("Delete clip", func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error) {
			out, err := edit.DeleteClip(d, binding, c.ID)
			return out, c.ID, err
		}),
		Duplicate: act("Duplicate clip", func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error) {
			return edit.DuplicateClip(d, binding, c.ID)
		}),
		Copy: func() error { return copyClip(e) },
		Split: act("Split clip", func(d *doc.Document, binding int, c doc.Clip) (*doc.Document, string, error) {
			return cast.SplitClip(e.context.Scene(), binding, c.ID, e.session.Frame(), e.context.AnimationSeconds(&d.Bindings[binding], &c))
		}),
	}
	addSubject(e, clips)

	add, replace := func() error { return askClip(e) }, func() error { return askAnimation(e) }
	menuOnRequest(e, view.ClipMenu, onClip)
	onRequest(e, view.AddClip, func() { e.Report(add()) })
	onRequest(e, view.PickAnimation, func() { e.Report(replace()) })
	onRequest(e, view.EditRoles, func() { e.Report(askRoles(e)) })
	onRequest(e, view.PickMask, func() { e.Report(askMask(e)) })
	has := func(what func(binding int) bool) func() bool {
		return func() bool {
			return e.session.SelectedBinding() != session.None && what(e.session.SelectedBinding())
		}
	}
	hasModel := has(func(binding int) bool { return e.document().Bindings[binding].Model != "" })
	needCharacter := func() error {
		_, _, err := selectedCharacter(e)
		return err
	}
	needMorphs := func() error {
		_, _, err := morphTargets(e)
		return err
	}
	addMorph := func() error { return askMorphTarget(e) }
	playOnce := func(c doc.Clip, firstKey, seconds float64) doc.Clip {
		c.Speed, c.Loop, c.MatchStride = 1, false, false
		return timing.FitClip(timing.Untrimmed(c, firstKey), e.document().Rate, seconds)
	}
	return []command.Command{
		{ID: "clip.add", Label: "Add Clip…", Keys: "J", Run: add, Needs: needCharacter},
		{ID: "clip.add-to-binding", Label: "Clip…", When: hasModel, Run: add},
		{
			ID: "joint.add", Label: "Rotate a Joint…",
			Needs: needCharacter, Run: func() error { return askJointRotation(e) },
		},
		{ID: "joint.roles", Label: "Humanoid Joints…", Needs: needCharacter, Run: func() error { return askRoles(e) }},
		{ID: "joint.add-to-binding", Label: "Joint Rotation…", When: hasModel, Run: func() error { return askJointRotation(e) }},
		{ID: "morph.add", Label: "Animate a Morph Target…", Needs: needMorphs, Run: addMorph},
		{
			ID: "morph.add-to-binding", Label: "Morph Target…",
			When: func() bool { return needMorphs() == nil }, Run: addMorph,
		},
		{ID: "clip.animation", Label: "Change Animation…", Run: replace},
		{ID: "clip.fit", Label: "Play Once in Full", Run: change("Reset clip", playOnce)},
		{ID: "clip.split", Label: "Split at Playhead", Run: clips.Split},
		{ID: "clip.duplicate", Label: "Duplicate", Run: clips.Duplicate},
		{ID: "clip.delete", Label: "Delete", Run: clips.Delete},
	}
}

func copyClip(e *editor) error {
	binding, c := e.context.Rows.Clip()
	if c == nil {
		return errNoClip
	}
	copied, err := clipboard.CopyClip(e.document(), binding, c.ID)
	if err != nil {
		return err
	}
	text, err := session.ClipboardText(copied)
	if err == nil {
		setClipboard(e, text)
		e.SetStatus("Copied " + c.Animation + ". Paste adds it to the selected character, at the playhead.")
	}
	return err
}

func pasteClip(e *editor, copied *doc.Document) error {
	binding, model, err := selectedCharacter(e)
	if err != nil {
		return err
	}
	return applyToClips(e, "Paste clip", binding, func(d *doc.Document) (*doc.Document, string, error) {
		return clipboard.PasteClip(d, copied, binding, e.session.Frame(), func(name string) bool { return model.Animation(name) != nil })
	})
}

// applyToClips makes one undo step, and then shows the clip whose id it returned.
func applyToClips(e *editor, label string, binding int, step func(d *doc.Document) (*doc.Document, string, error)) error {
	var id string
	err := e.session.Change(label, func(d *doc.Document) (out *doc.Document, err error) {
		out, id, err = step(d)
		return out, err
	})
	if err != nil {
		return err
	}
	e.context.Rows.SelectClip(binding, id)
	e.context.Rows.RevealClip()
	// With no curve to show, the dope sheet is more useful.
	if len(e.session.Selection().Shown) == 0 {
		e.layout.show(layouts.DopeSheet)
	}
	e.layout.show(layouts.Timeline)
	width := float64(e.layout.timeline.Object.Size().Width)
	if _, c := e.context.Rows.Clip(); c != nil && (e.timeline.X(float64(c.EndFrame)) < 0 || e.timeline.X(float64(c.StartFrame)) > width) {
		e.timeline.Reveal(c.StartFrame)
	}
	e.Redraw()
	return nil
}

package ui

import (
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/timing"
	"cueline/internal/view"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
)

var errNoClip = errors.New("select a clip first")

func clipCommands(e *editor) []command.Command {
	change := func(label string, to func(c doc.Clip, firstKey, seconds float64) doc.Clip) func() error {
		return func() error {
			selected := e.session.Blocks().Selected().Clips
			if len(selected) == 0 {
				return errNoClip
			}
			return e.session.Change(label, func(d *doc.Document) (_ *doc.Document, err error) {
				for i, b := range d.Bindings {
					clips, _ := selected.Of(&b)
					for _, c := range clips {
						if d, err = edit.SetClip(d, i, to(c, e.context.AnimationStart(&b, &c), e.context.AnimationSeconds(&b, &c))); err != nil {
							return nil, err
						}
					}
				}
				return d, nil
			})
		}
	}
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
	}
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
	showClip(e)
	return nil
}

// showClip brings the active clip into view.
func showClip(e *editor) {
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
}

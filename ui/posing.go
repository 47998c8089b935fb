package ui

import (
	"context"
	"errors"
	"fmt"

	"cueline/internal/editor/posing"
	"cueline/internal/view/viewport"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func posingCommands(e *editor) []command.Command {
	v := e.viewport
	needCharacter := need(v.HasCharacter, viewport.ErrNoCharacter)
	change := func(label string, step func(*posing.Change)) func() error {
		return func() error { return v.ChangePose(label, step) }
	}
	var copied *posing.Copied
	copyPose := func() error {
		pose, err := v.CopyPose()
		if err == nil {
			copied = pose
			e.commands.updateMenus()
		}
		return err
	}
	needCopy := func() error {
		if copied == nil {
			return errors.New("copy a pose first, with Key > Pose > Copy Pose")
		}
		return needCharacter()
	}
	hasClip := func() bool {
		_, clip := e.context.Rows.Clip()
		return clip != nil
	}
	return []command.Command{
		{ID: "pose.menu", Label: "Pose", Opens: poseMenu},
		{ID: "pose.copy", Label: "Copy Pose", Keys: "Alt+C", Needs: needCharacter, Run: copyPose},
		{
			ID: "pose.paste", Label: "Paste Pose", Keys: "Alt+V",
			Needs: needCopy, Run: change("Paste pose", func(ch *posing.Change) { ch.Paste(copied) }),
		},
		{ID: "pose.mirror", Label: "Mirror Pose", Keys: "Alt+M", Needs: needCharacter, Run: change("Mirror pose", (*posing.Change).Mirror)},
		{ID: "pose.reset-joint", Label: "Reset Joint", Keys: "Alt+R", Needs: need(v.HasJoint, viewport.ErrNoJoint), Run: v.ResetJoint},
		{
			ID: "pose.reset", Label: "Reset Pose", Keys: "Alt+Shift+R",
			Needs: needCharacter, Run: change("Reset pose", (*posing.Change).Reset),
		},
		command.Command{ID: "viewport.onion-skins", Label: "Onion Skins", Keys: "Alt+O"}.Toggling(&v.ShowOnionSkins),
		command.Command{ID: "viewport.joint-trail", Label: "Joint Trail"}.Toggling(&v.ShowTrail),
		{ID: "clip.bake", Label: "Bake Clip to Keys", Needs: need(hasClip, errNoClip), Run: func() error { return bakeClip(e) }},
	}
}

// bakeClip turns the selected clip into keys, in the background.
func bakeClip(e *editor) error {
	clip, binding, _, err := selectedClip(e)
	if err != nil {
		return err
	}
	d, models := e.document(), e.models.loaded()
	var baked *posing.Baked
	e.dialogs.Attempt("Baking", func(ctx context.Context) (err error) {
		baked, err = posing.BakeClip(ctx, d, models, binding, clip.ID)
		return err
	}, func() {
		if e.document() != d {
			e.Report(errors.New("the sequence changed meanwhile, so nothing was baked"))
			return
		}
		if err := e.session.Adopt("Bake clip", e.session.Program().Update(baked.Document)); err != nil {
			e.Report(err)
			return
		}
		e.context.Rows.Expand(d.Bindings[binding].ID)
		e.session.SelectBinding(binding)
		title := fmt.Sprintf("Baked %s into %s on %s", clip.Animation, words.Count(baked.Keys, "key"), words.Count(baked.Tracks, "track"))
		e.dialogs.Finished(title, baked.Notes)
	})
	return nil
}

package view

import (
	"cmp"
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/editor/arrange"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/view/words"
)

// The requests about clips. Each is about the one that is selected.
var (
	AddClip       = NewRequest()
	ClipMenu      = NewRequest()
	PickAnimation = NewRequest()
	PickMask      = NewRequest()
	EditRoles     = NewRequest()
)

// Models returns where models come from, or nil.
func (d *EditorContext) Models() pose.Models { return d.posing.models }

// Animation returns what a clip of a binding plays, or else a few words on why it cannot. While its file loads, it returns neither.
func (d *EditorContext) Animation(b *doc.Binding, c *doc.Clip) (found *character.Animation, problem string) {
	if b.Model == "" {
		return nil, "no model"
	} else if d.posing.models == nil {
		return nil, ""
	}
	switch model, err := d.posing.models(cmp.Or(c.Source, b.Model)); {
	case err != nil:
		return nil, "cannot read its file"
	case model == nil:
		return nil, ""
	case model.Animation(c.Animation) == nil:
		return nil, "no such animation"
	default:
		return model.Animation(c.Animation), ""
	}
}

// AnimationSeconds returns the length of what a clip plays, or 0 if that is not known.
func (d *EditorContext) AnimationSeconds(b *doc.Binding, c *doc.Clip) float64 {
	if found, _ := d.Animation(b, c); found != nil {
		return found.Length
	}
	return 0
}

// AnimationStart returns the time of the first key of what a clip plays, or 0 if that is not known.
func (d *EditorContext) AnimationStart(b *doc.Binding, c *doc.Clip) float64 {
	if found, _ := d.Animation(b, c); found != nil {
		return found.FirstKey()
	}
	return 0
}

// Stage returns the models of the document as it shows now.
func (d *EditorContext) Stage() arrange.Stage {
	return arrange.Stage{Scene: d.Scene(), Models: d.Models()}
}

// HandOver moves the selected clips and lines to another binding and some frames on, or with keep copies them, and says so.
func (d *EditorContext) HandOver(binding, frames int, keep bool) error {
	name, verb := session.NameBlocks(d.Session.Blocks().Selected()), "Moved"
	if keep {
		verb = "Copied"
	}
	return d.Session.Blocks().HandOver(d.Stage, binding, frames, keep, func(notes []string) {
		taker := &d.Session.Document().Bindings[binding]
		d.Rows.Expand(taker.ID)
		d.Rows.RevealClip()
		if len(d.Session.Selection().Clips) == 0 {
			d.InspectLine()
		}
		d.Host.SetStatus(fmt.Sprintf("%s %s to %s. %s", verb, name, words.Binding(d.Scene(), taker.ID), strings.Join(notes, " ")))
	})
}

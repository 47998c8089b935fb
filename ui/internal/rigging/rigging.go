// Package rigging holds the dialogs about rigs that both commands and the inspector open.
package rigging

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/posing"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
	"cueline/internal/view"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
)

// The requests of an object's page, which commands answer.
var (
	AddRigMenu    = view.NewRequest()
	AttachBinding = view.NewRequest()
	RecastBinding = view.NewRequest()
)

// Stage returns the document as it is at the playhead.
func Stage(d *view.EditorContext) cast.Stage {
	return cast.Stage{Poser: d.Poser(), Frame: d.Session.Frame(), Smooth: d.Session.SmoothKeys}
}

// PickTarget adds a list of a binding's targets to a form, and returns how to read the choice. The zero Target is listed as letting go.
func PickTarget(f *form.Form, stage cast.Stage, binding int, kind doc.RigKind,
	targets []cast.Target, current cast.Target) func() (cast.Target, error) {
	dependents := stage.Dependents(binding)
	loops := func(target int) bool { return dependents[target] && rigs.Of(kind).Stage != rigs.JointStage }
	return pick(f, stage.Poser.Scene(), targets, current, "Nothing: let go", loops)
}

// PickFocus is PickTarget for what a camera keeps in focus. The zero Target is listed as a distance.
func PickFocus(f *form.Form, stage cast.Stage, camera int, current cast.Target) func() (cast.Target, error) {
	targets := append([]cast.Target{{}}, stage.FocusTargets(camera)...)
	return pick(f, stage.Poser.Scene(), targets, current, "A distance, which can be keyed", func(int) bool { return false })
}

func pick(f *form.Form, scene *pose.Scene, targets []cast.Target, current cast.Target,
	none string, loops func(target int) bool) func() (cast.Target, error) {
	if !slices.Contains(targets, current) && current.Node != "" { // it names a node that the list has by its role
		targets = slices.Insert(slices.Clone(targets), 0, current)
	}
	if i := slices.Index(targets, current); i > 0 { // the likeliest comes first
		targets = slices.Concat(targets[i:i+1], targets[:i], targets[i+1:])
	}
	items := make([]list.Item, len(targets))
	for i, t := range targets {
		switch {
		case t == cast.Target{}:
			items[i].Text = none
		case t.Node == "":
			items[i] = list.Item{Text: words.Binding(scene, t.BindingID), Note: "whole"}
		default:
			items[i] = list.Item{Text: words.Joint(t.Node), Note: words.Binding(scene, t.BindingID)}
			if target := scene.Find(t.BindingID); target != pose.None && scene.Model(target).NodeName(t.Node) != items[i].Text {
				items[i].Note += " · " + scene.Model(target).NodeName(t.Node)
			}
		}
		if target := scene.Find(t.BindingID); target != pose.None && loops(target) {
			items[i].Note += " · makes a loop"
			items[i].Dim = true
		}
	}
	selected := f.Pick(form.Picks{Items: items, Hint: "Search bindings and joints"})
	return func() (cast.Target, error) {
		if selected() < 0 {
			return cast.Target{}, errors.New("no binding or joint has those words")
		}
		return targets[selected()], nil
	}
}

// Remove removes a rig of the selected binding, with its tracks.
func Remove(s *session.Session, rig int) error {
	return s.Change("Remove rig", func(d *doc.Document) (*doc.Document, error) { return cast.RemoveRig(d, s.Selection().Binding, rig) })
}

// Bake turns a rig into keys, in the background. It asks first if other rigs must go with it.
func Bake(editor *view.EditorContext, dialogs *dialog.Stack, models pose.Models, binding, rig int) {
	d := editor.Session.Document()
	var names []string
	for _, i := range cast.BakedWith(&d.Bindings[binding], rig) {
		names = append(names, kinds.RigName(d.Bindings[binding].Rigs[i].ID))
	}
	all := strings.Join(names, ", ")
	run := func() {
		var baked *posing.Baked
		dialogs.Attempt("Baking", func(ctx context.Context) (err error) {
			baked, err = bakeRigs(ctx, d, models, binding, rig)
			return err
		}, func() {
			if editor.Session.Document() != d {
				editor.Host.Report(errors.New("the sequence changed meanwhile, so nothing was baked"))
				return
			}
			if err := editor.Session.Adopt("Bake rig", editor.Session.Program().Update(baked.Document)); err != nil {
				editor.Host.Report(err)
				return
			}
			dialogs.Finished("Baked "+all+" into "+words.Count(baked.Keys, "key"), baked.Notes)
		})
	}
	if len(names) == 1 {
		run()
		return
	}
	dialogs.Choose("Bake "+words.Count(len(names), "rig")+"?",
		"A rig builds on those that act before it, so these become keys together: "+all+".",
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Bake", Main: true, Run: run})
}

func bakeRigs(ctx context.Context, d *doc.Document, models pose.Models, binding, rig int) (*posing.Baked, error) {
	if b := &d.Bindings[binding]; rigs.Of(b.Rigs[rig].Kind).Stage == rigs.JointStage {
		return posing.BakeJointRigs(ctx, d, models, binding, cast.BakedWith(b, rig))
	}
	out, result, err := cast.Bake(ctx, d, models, binding, rig)
	if err != nil {
		return nil, err
	}
	baked := &posing.Baked{Document: out, Keys: result.Document.CountKeyframes()}
	for _, excess := range result.Exceeded {
		baked.Notes = append(baked.Notes, fmt.Sprintf("Keys on whole frames cannot hold the tolerance: they are off by %s.", excess.Deviation))
	}
	return baked, nil
}

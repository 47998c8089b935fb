package inspector

import (
	"slices"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/place"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

var parentSection = section{When: hasTransform, Build: func(in *Context, f *form.Form) {
	parents := func() []string {
		own := in.Binding().ID
		return slices.Insert(bindingIDs(in, func(b *doc.Binding) bool { return b.ID != own && b.Kind != doc.BindingGlobal }), 0, "")
	}
	get := func() string { return in.Binding().Parent }
	f.Row("Parent", bindingChoice(in, f, "Parent", parents, get, func(id string) error { return askParent(in, id) }))
}}

// restPoseSection shows once keys hide the rest pose. Until then, the values at the top of the page are the rest pose.
var restPoseSection = section{
	Build: buildRestPose,
	When: func(in *Context) bool {
		return slices.ContainsFunc(kinds.For(in.Binding().Kind), func(kind *kinds.Track) bool {
			return place.InPose(kind) && valueOf(in, kind.Path).Tracks() != nil
		})
	},
	Shape: func(in *Context) string { return string(in.Binding().Kind) },
}

func buildRestPose(in *Context, f *form.Form) {
	f.Heading("Rest Pose")
	read := func() doc.Pose { return in.Binding().RestPose() }
	change := func(change func(p *doc.Pose)) error {
		before := in.Binding()
		err := in.Session.Outline().ChangeBinding(func(b *doc.Binding) {
			rest := b.RestPose()
			change(&rest)
			if rest != b.RestPose() {
				b.Rest = &rest
			}
		})
		reportOverridden(in, &before, new(in.Binding()))
		return err
	}
	vectorRow(f, "Location", form.Centimetres, read, change, func(p *doc.Pose) *doc.Vector { return &p.Location })
	rotatorRow(f, "Rotation", read, change, func(p *doc.Pose) *doc.Rotator { return &p.Rotation })
	if in.Binding().Kind != doc.BindingCamera {
		vectorRow(f, "Scale", form.Plain, read, change, func(p *doc.Pose) *doc.Vector { return &p.Scale })
		return
	}
	get, set := form.Member(read, change, func(p *doc.Pose) *float64 { return &p.FieldOfView })
	f.Row("Field of view", f.Measure(form.Degrees, get, set))
}

// reportOverridden explains why a change of the rest pose may not show.
func reportOverridden(in *Context, before, after *doc.Binding) {
	scene := in.Shell.Editor.Scene()
	for _, kind := range kinds.For(after.Kind) {
		if kinds.Rest(before, kind.Path) == kinds.Rest(after, kind.Path) {
			continue
		}
		if tracks := slices.Collect(scene.PropertyTracks(in.Session.Selection().Binding, kind.Path).Tracks()); tracks != nil {
			in.Shell.Editor.Host.SetStatus("The rest pose has changed, but keys override the " + kind.Label + ".")
		}
	}
}

// askParent asks whether the binding keeps its world transform, if the new parent would move it.
func askParent(in *Context, id string) error {
	set := func(edit func(cast.Stage, int, string) (*doc.Document, error)) error {
		return stageEdit(in, "Change parent", func(s cast.Stage, binding int) (*doc.Document, error) { return edit(s, binding, id) })
	}
	now := rigging.Stage(in.Shell.Editor)
	binding := in.Session.Selection().Binding
	if _, err := now.SetParent(binding, id); err != nil || !now.ParentMoves(binding, id) {
		return set(cast.Stage.SetParent)
	}
	in.Files.Dialogs.Choose("Keep the world transform of "+bindingName(in, in.Binding().ID)+"?",
		"Its rest pose and keys are relative to its parent. Keep World converts them to the new parent, as posed on this frame.",
		dialog.Choice{Label: "Cancel"},
		dialog.Choice{Label: "Keep Local", Run: func() { in.Shell.Report(set(cast.Stage.SetParent)) }},
		dialog.Choice{Label: "Keep World", Main: true, Run: func() { in.Shell.Report(set(cast.Stage.SetParentInPlace)) }})
	return nil
}

func vectorRow[S any](f *form.Form, label string, unit form.Unit, read func() S, change func(func(*S)) error, field func(*S) *doc.Vector) {
	f.Channels(label, words.Channels("", doc.TypeVector), func(c int) *form.Entry {
		get, set := form.Member(read, change, func(s *S) *float64 { return [...]*float64{&field(s).X, &field(s).Y, &field(s).Z}[c] })
		return f.Measure(unit, get, set)
	})
}

func rotatorRow[S any](f *form.Form, label string, read func() S, change func(func(*S)) error, field func(*S) *doc.Rotator) {
	f.Channels(label, words.Channels("", doc.TypeRotator), func(c int) *form.Entry {
		get, set := form.Member(read, change, func(s *S) *float64 { return [...]*float64{&field(s).Pitch, &field(s).Yaw, &field(s).Roll}[c] })
		return f.Measure(form.Degrees, get, set)
	})
}

package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/model/override"
	"cueline/internal/rigs"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/rigging"
)

func (r rigRows) attach() {
	// It is made anew on its own frame, since a jump brings keys with it.
	remake := func(s cast.Stage, binding int, holder cast.Target, keepPose bool) (*doc.Document, error) {
		s.Frame = r.read().StartFrame
		return s.Attach(binding, holder, keepPose)
	}
	r.f.Row("From frame", r.f.Whole(func() int { return r.read().StartFrame }, func(frame int) error {
		return bindingEdit(r.in, "Move attach", func(d *doc.Document, binding int) (*doc.Document, error) {
			return cast.MoveAttach(d, binding, r.rig, frame)
		})
	}))
	r.f.Row("Blend", r.f.FrameCount(form.Member(r.read, r.change, func(rig *doc.Rig) *int { return &rig.BlendFrames })))
	r.target("Held by", []cast.Target{{}}, func(s cast.Stage, binding int, t cast.Target) (*doc.Document, error) {
		return remake(s, binding, t, r.read().KeepPose)
	})
	r.f.Row("", r.f.Check("Keep its pose", func() bool { return r.read().KeepPose }, func(keep bool) error {
		return stageEdit(r.in, "Change attach", func(s cast.Stage, binding int) (*doc.Document, error) {
			return remake(s, binding, cast.TargetOf(new(r.read())), keep)
		})
	}))
	// A prop's own pose is the way to seat it in a hand, so these show only where a file has used them.
	own, usual := r.read(), doc.NewRig("", doc.RigAttach)
	if own.HolderRotation != usual.HolderRotation {
		rotatorRow(r.f, "Holder", r.read, r.change, func(rig *doc.Rig) *doc.Rotator { return &rig.HolderRotation })
	}
	for _, n := range rigs.Of(doc.RigAttach).Numbers {
		if n.Get(&own) != n.Get(&usual) || cast.NumberTrack(r.in.Session.Document(), r.in.Session.Selection().Binding, r.rig, n) >= 0 {
			r.number(n)
		}
	}
}

func (r rigRows) members() {
	kind := rigs.Of(r.read().Kind)
	if kind.Node != rigs.NoNode {
		r.node(kind)
	}
	if kind.Target != rigs.NoTarget {
		r.target("Target", nil, func(s cast.Stage, binding int, t cast.Target) (*doc.Document, error) {
			return s.Retarget(binding, r.rig, t)
		})
	}
	if kind.Travels {
		r.travel()
	}
	if kind.HasSubjects {
		r.subjects()
	}
	for _, number := range kind.Numbers {
		if (number != rigs.Azimuth && number != rigs.Elevation) || rigs.SetsDirection(new(r.read())) {
			r.number(number)
		}
	}
	if kind.MinPoints > 0 {
		r.f.Note(r.pathMotion)
		r.points()
	}
	for _, flag := range kind.Flags {
		get, set := form.Member(r.read, r.change, flag.Field)
		r.f.Row("", r.f.Check(flag.Label, get, set))
	}
	for _, integer := range kind.Integers {
		r.f.Row(integer.Label, r.f.Whole(form.Member(r.read, r.change, integer.Field)))
	}
}

// node adds a button that names the node that the rig moves, and asks for another.
func (r rigRows) node(kind *rigs.Kind) {
	in, button := r.in, &widget.Button{}
	current := func() string { return kind.NodeOf(new(r.read())) }
	button.OnTapped = func() {
		in.Shell.Canvas.Unfocus()
		names := rigging.Stage(in.Shell.Editor).RigNodes(in.Session.Selection().Binding, kind)
		items := make([]list.Item, len(names))
		for i, name := range names {
			items[i].Text = words.Joint(name)
		}
		f := form.New(in.Shell)
		selected := f.Pick(form.Picks{Items: items, Hint: "Search joints", Current: max(slices.Index(names, current()), 0)})
		in.Files.Dialogs.Ask(kind.Label+": the joint of "+bindingName(in, in.Binding().ID), "Choose", f, func() error {
			if selected() < 0 {
				return fmt.Errorf("no joint that %s can move has those words", kind.Label)
			}
			return r.change(func(rig *doc.Rig) { rig.Node = names[selected()] })
		})
	}
	r.f.Watch(func() {
		if name := look.Elided(cmp.Or(words.Joint(current()), "None"), 24); name != button.Text {
			button.SetText(name)
		}
	})
	r.f.Row("Joint", button)
	note := look.Paragraph("", widget.WarningImportance)
	note.Hide()
	r.f.Watch(func() {
		short := 0.0
		if r.read().Kind != "" {
			short = rigging.Stage(in.Shell.Editor).Shortfall(in.Session.Selection().Binding, r.read().ID)
		}
		if short > 0 {
			look.SetLabel(note, fmt.Sprintf("The target is %.0f cm out of reach.", short), widget.WarningImportance)
			note.Show()
		} else {
			note.Hide()
		}
	})
	r.f.Add(note)
}

// target adds a button that names the rig's target, and asks for another. The list starts with first.
func (r rigRows) target(label string, first []cast.Target, set func(s cast.Stage, binding int, t cast.Target) (*doc.Document, error)) {
	in, button := r.in, &widget.Button{}
	current := func() cast.Target { return cast.TargetOf(new(r.read())) }
	button.OnTapped = func() {
		in.Shell.Canvas.Unfocus()
		f := form.New(in.Shell)
		stage, binding := rigging.Stage(in.Shell.Editor), in.Session.Selection().Binding
		selected := rigging.PickTarget(f, stage, binding, r.read().Kind, append(first, stage.Targets(binding)...), current())
		in.Files.Dialogs.Ask(bindingName(in, in.Binding().ID)+" · "+label, "Choose", f, func() error {
			t, err := selected()
			if err != nil {
				return err
			}
			return stageEdit(in, "Change rig", func(s cast.Stage, binding int) (*doc.Document, error) { return set(s, binding, t) })
		})
	}
	r.f.Watch(func() {
		if name := targetName(in, current(), "Nothing"); name != button.Text {
			button.SetText(name)
		}
	})
	r.f.Row(label, button)
}

func (r rigRows) number(n *rigs.Number) {
	keyedRow(r.in, r.f, n.Label, doc.RigPropertyPath(r.read().ID, n.Member))
}

// pathMotion gives a path's length, and the speed along it at the playhead.
func (r rigRows) pathMotion() string {
	if r.read().Kind == "" {
		return ""
	}
	editor := r.in.Shell.Editor
	length, speed := editor.Poser().PathMotion(r.in.Session.Selection().Binding, r.read().ID, editor.Time())
	return fmt.Sprintf("Length %.0f cm, speed %.0f cm/s", length, speed)
}

// points shows one point of a path at a time, however many it has.
func (r rigRows) points() {
	selected := 0
	at := func(rig *doc.Rig) int { return min(selected, len(rig.Points)-1) }
	name := func(i int) string { return fmt.Sprintf("%d of %d", i+1, len(r.read().Points)) }
	names := func() (all []string) {
		for i := range r.read().Points {
			all = append(all, name(i))
		}
		return all
	}
	choice := r.f.Choice(names, func() string { return name(at(new(r.read()))) }, func(text string) (err error) {
		number, _, _ := strings.Cut(text, " ")
		selected, err = strconv.Atoi(number)
		selected--
		r.f.Refresh(true)
		return err
	})
	buttons, _ := r.bar(r.tool("+", "Add a point at the end", func() error {
		selected = len(r.read().Points)
		return r.change(cast.AddPoint)
	}), r.tool("−", "Remove this point", func() error {
		return r.change(func(rig *doc.Rig) { override.SplicePoints(rig, max(at(rig), 0), at(rig)+1) })
	}))
	r.f.Row("Point", container.NewBorder(nil, nil, nil, buttons, choice))
	vectorRow(r.f, "", form.Centimetres, r.read, r.change, func(rig *doc.Rig) *doc.Vector {
		if len(rig.Points) == 0 {
			return &doc.Vector{}
		}
		return &rig.Points[at(rig)]
	})
}

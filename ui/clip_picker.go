package ui

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/editor/arrange"
	"cueline/internal/editor/cast"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
	"cueline/internal/view/animpreview"
	"cueline/internal/view/list"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
)

// selectedCharacter returns the selected binding, or else the only one whose model has animations.
func selectedCharacter(e *editor) (binding int, model *pose.Model, err error) {
	scene := e.context.Scene()
	d := e.document()
	binding = e.session.SelectedBinding()
	if binding == session.None || d.Bindings[binding].Model == "" {
		var able []int
		for i := range d.Bindings {
			if m := scene.Model(i); m != nil && len(m.Animations) > 0 {
				able = append(able, i)
			}
		}
		if len(able) == 1 && (binding == session.None || d.Bindings[binding].Kind == doc.BindingGlobal) {
			binding = able[0]
		}
	}
	switch {
	case binding == session.None:
		return binding, nil, errors.New("select a character first, in the list or the viewport")
	case d.Bindings[binding].Model == "":
		return binding, nil, fmt.Errorf("%s has no model; select it, and choose one in the inspector",
			kinds.BindingName(d.Bindings[binding].ID))
	case scene.Model(binding) == nil:
		return binding, nil, fmt.Errorf("the model of %s is still loading, or cannot be read; see Problems",
			kinds.BindingName(d.Bindings[binding].ID))
	}
	return binding, scene.Model(binding), nil
}

// selectedClip returns the selected clip, with its binding and that binding's model.
func selectedClip(e *editor) (clip doc.Clip, binding int, model *pose.Model, err error) {
	_, found := e.context.Rows.Clip()
	if found == nil {
		return doc.Clip{}, session.None, nil, errNoClip
	}
	binding, model, err = selectedCharacter(e)
	return *found, binding, model, err
}

// animationPicker asks for one of the animations that a binding's model can play.
type animationPicker struct {
	binding     int
	model       *pose.Model
	title, verb string
	// current is highlighted at first. With none, the plainest name that has the word likely in it is.
	current, likely string
	// mirror is the state of the Mirror box, which is left out if it is nil.
	mirror *bool
	// rows adds any rows under the list.
	rows   func(f *form.Form)
	picked func(source string, a *character.Animation) error
}

// show lists the animations of a file, or with none those of the binding's own model.
func (p animationPicker) show(e *editor, source string) {
	if source == "" || source == e.document().Bindings[p.binding].Model {
		p.ask(e, "", p.model)
		return
	}
	var from *pose.Model
	var loadErr error
	load := e.models.loaded()
	e.dialogs.Attempt("Reading "+path.Base(source), func(ctx context.Context) error {
		from, loadErr = load(source)
		if loadErr == nil {
			loadErr = checkSource(p.model, from, path.Base(source))
		}
		return ctx.Err()
	}, func() {
		e.models.publish()
		if loadErr != nil {
			source, from = "", p.model
		}
		p.ask(e, source, from)
		e.Report(loadErr)
	})
}

// checkSource returns why a model can play none of a file's animations, or nil.
func checkSource(model, from *pose.Model, name string) error {
	err := errors.New("it has none")
	for _, a := range from.Animations {
		if err = model.CheckRetarget(a); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%s has no animation that this model can play: %w", name, err)
}

// clipSources lists the files besides a binding's model that it may take clips from: those that its own clips use,
// those of all other clips, the other characters' models, and Cueline's figure.
func clipSources(scene *pose.Scene, binding int) (sources []string) {
	bindings := scene.Program().Document().Bindings
	add := func(source string) {
		if source != "" && source != bindings[binding].Model && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	for _, c := range bindings[binding].Clips {
		add(c.Source)
	}
	if _, err := scene.Model(binding).Humanoid(); err != nil {
		return sources
	}
	for i := range bindings {
		for _, c := range bindings[i].Clips {
			add(c.Source)
		}
	}
	for i := range bindings {
		if model := scene.Model(i); model != nil && len(model.Animations) > 0 && model.Roles().LegLength > 0 {
			add(bindings[i].Model)
		}
	}
	add(builtin.Figure)
	return sources
}

func (p animationPicker) ask(e *editor, source string, from *pose.Model) {
	b := e.document().Bindings[p.binding]
	f := form.New(e.shell)
	var items []list.Item
	for _, a := range from.Animations {
		items = append(items, list.Item{Text: a.Name, Note: fmt.Sprintf("%.1f s", a.Length-a.FirstKey())})
	}
	preview := animpreview.New(e.context, b, source)
	object, surface := e.shell.Surface(preview, 190, 220)
	began := time.Now()
	preview.Mirror = p.mirror != nil && *p.mirror
	if a := cast.LikelyAnimation(from, p.likely); p.likely != "" && a != nil {
		p.current = a.Name
	}
	current := f.Pick(form.Picks{
		Items: items, Hint: "Search animations", Preview: object,
		Current: max(slices.IndexFunc(items, func(item list.Item) bool { return item.Text == p.current }), 0),
		Highlight: func(i int) {
			began = time.Now()
			if i >= 0 {
				preview.Play(items[i].Text)
			} else {
				preview.Play("")
			}
			surface.Redraw()
		},
	})
	if len(items) == 0 {
		f.Note(form.Fixed("This model has no animations. Under From, pick a file that has some."))
	}
	const own, other = "Its own model", "Another File…"
	sources := clipSources(e.context.Scene(), p.binding)
	if source != "" && !slices.Contains(sources, source) {
		sources = append(sources, source)
	}
	names := slices.Concat([]string{own}, sources)
	for _, model := range builtin.Models {
		if i := slices.Index(names, model.Name); i >= 0 {
			names[i] = model.Label
		}
	}
	sources = slices.Insert(sources, 0, "")
	f.Row("From", f.Choice(form.Fixed(append(names, other)), form.Fixed(names[slices.Index(sources, source)]), func(name string) error {
		e.dialogs.Top().Close()
		if i := slices.Index(names, name); i >= 0 {
			p.show(e, sources[i])
			return nil
		}
		e.chooser.Choose(chooser.Request{
			Verb: "Choose", Noun: "a File of Animations", Extensions: modelExtensions,
			Chosen: func(file string) { p.show(e, refs.FileName(e.files.Path(), file)) }, Cancelled: func() { p.ask(e, source, from) },
		})
		return nil
	}))
	if p.mirror != nil {
		f.Row("", f.Check("Mirror left and right", func() bool { return *p.mirror }, func(on bool) error {
			*p.mirror, preview.Mirror = on, on
			if current() >= 0 {
				preview.Play(items[current()].Text)
			}
			return nil
		}))
	}
	if p.rows != nil {
		p.rows(f)
	}
	asking := e.dialogs.Ask(p.title, p.verb, f, func() error {
		if current() < 0 {
			return errors.New("select an animation from the list")
		}
		return p.picked(source, from.Animations[current()])
	})
	whileInFront(e, asking, func() {
		if preview.Seek(time.Since(began)) {
			surface.Redraw()
		}
	})
}

// whileInFront calls tick on each frame of the window, until a dialog is closed or covered.
func whileInFront(e *editor, shown *dialog.Dialog, tick func()) {
	var clock *fyne.Animation
	clock = &fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		if e.dialogs.Top() != shown {
			clock.Stop()
		} else {
			tick()
		}
	}}
	clock.Start()
}

// askClip adds a clip at the playhead, or after the last clip if one has only just started there.
func askClip(e *editor) error {
	binding, model, err := selectedCharacter(e)
	if err != nil {
		return err
	}
	const atPlayhead, afterLast, onNewLayer = "At the playhead", "After the last clip", "At the playhead, on a new layer"
	b := e.document().Bindings[binding]
	frame := e.session.Frame()
	_, selected := e.context.Rows.Clip()
	layer, lastEnd, follows := arrange.Next(e.document(), binding, selected, frame)
	position, source, topLayer := atPlayhead, "", 0
	if follows {
		position = afterLast
	}
	if selected != nil {
		source = selected.Source
	}
	for _, c := range b.Clips {
		topLayer = max(topLayer, c.Layer)
	}
	p := animationPicker{binding: binding, model: model, title: "Add a Clip to " + kinds.BindingName(b.ID), verb: "Add", mirror: new(bool)}
	if len(b.Clips) > 0 {
		p.rows = func(f *form.Form) {
			get, set := form.Var(&position)
			f.Row("Position", f.Choice(form.Fixed([]string{atPlayhead, afterLast, onNewLayer}), get, set))
		}
	}
	p.picked = func(source string, a *character.Animation) error {
		c := timing.Untrimmed(doc.NewClip("", a.Name, frame, frame), a.FirstKey())
		rate := e.document().Rate
		onto := layer
		c.Source, c.Mirror = source, *p.mirror
		switch position {
		case afterLast:
			c.StartFrame = lastEnd
		case onNewLayer:
			onto = topLayer + 1
		}
		c = timing.OnLayer(timing.FitClip(c, rate, a.Length), rate, onto)
		c = cast.OverTravel(e.context.Scene(), binding, cast.WithDefaultStride(e.context.Scene(), binding, c))
		err := applyToClips(e, "Add clip", binding, func(d *doc.Document) (*doc.Document, string, error) {
			return arrange.AddClip(d, binding, c, e.context.Stage().CycleSeconds)
		})
		if err == nil && cast.WalksOnTheSpot(e.context.Scene(), binding, c) {
			e.SetStatus(kinds.BindingName(b.ID) + " walks on the spot until it has a Path: Track > Add Rig > Path.")
		}
		return err
	}
	if others := clipSources(e.context.Scene(), binding); source == "" && len(model.Animations) == 0 && len(others) > 0 {
		source = others[0]
	}
	p.show(e, source)
	return nil
}

// askAnimation gives the selected clip another animation. The clip keeps its frames, and so its cross-fades.
func askAnimation(e *editor) error {
	clip, binding, model, err := selectedClip(e)
	if err != nil {
		return err
	}
	mirror := clip.Mirror
	picked := func(source string, a *character.Animation) error {
		c := clip
		if c.Source != source || c.Animation != a.Name {
			c = timing.Untrimmed(c, a.FirstKey())
		} else if c.Mirror == mirror {
			return nil
		}
		c.Source, c.Animation, c.Mirror = source, a.Name, mirror
		if c.Source != clip.Source || c.Animation != clip.Animation {
			c = cast.WithDefaultStride(e.context.Scene(), binding, c)
		}
		return applyToClips(e, "Change animation", binding, func(d *doc.Document) (*doc.Document, string, error) {
			out, err := edit.SetClip(d, binding, c)
			return out, c.ID, err
		})
	}
	picker := animationPicker{binding: binding, model: model, title: "Change Animation", verb: "Change", current: clip.Animation}
	picker.picked, picker.mirror = picked, &mirror
	picker.show(e, clip.Source)
	return nil
}

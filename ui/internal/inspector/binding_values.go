package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
	"cueline/internal/render/stage"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var (
	lightSection      = kindsSection(isLight, kinds.LightColour, kinds.LightIntensity)
	fadeSection       = kindsSection(offered(kinds.Fade), kinds.Fade)
	visibilitySection = kindsSection(offered(kinds.Visibility), kinds.Visibility)
	lensSection       = section{When: offered(kinds.FieldOfView), Build: buildLens}
	transformSection  = section{When: hasTransform, Build: buildTransform, Shape: func(in *Context) string {
		return fmt.Sprint(offered(kinds.Scale)(in), overridesShape(restOverrides(in)), overruled(in))
	}}
	propertiesSection = section{Build: buildProperties, Shape: func(in *Context) (shape string) {
		for _, t := range properties(in) {
			shape += fmt.Sprintf("%q %q %v", t.Path, words.Property(t), valueOf(in, t.Path).Type())
		}
		return shape
	}}
)

// shortLabels names the kinds whose own labels say more than their page needs.
var shortLabels = map[*kinds.Track]string{
	kinds.LightColour: "Colour", kinds.LightIntensity: "Intensity", kinds.Visibility: "Visible", kinds.FieldOfView: "Field of view",
	kinds.FocusDistance: "Distance", kinds.Aperture: "Aperture f/",
	kinds.JointRotation: "Rotation", kinds.JointLocation: "Location", kinds.JointScale: "Scale",
}

func valueOf(in *Context, path string) selected.Value {
	return selected.Value{Editor: in.Shell.Editor, Binding: in.Session.Selection().Binding, Path: path}
}

func setValue(in *Context, path string, change func(doc.Value) doc.Value) error {
	in.Session.Transport().Pause()
	v, label := valueOf(in, path), "Set key"
	if v.State() == selected.NotAnimated {
		label = "Set value"
	}
	return v.Apply(label, v.Set(change(v.Get()), in.AutoKey()))
}

// withKeyButton gives the rows that add makes the key button of a value of the page's binding.
func withKeyButton(in *Context, f *form.Form, path func() string, add func()) {
	button, refresh := keyButton(in, func() selected.Value { return valueOf(in, path()) })
	f.Watch(refresh)
	first := len(f.Entries())
	f.WithButton(button, add)
	fields := f.Entries()[first:]
	f.Watch(func() {
		for _, field := range fields { // typing the number that shows holds it with a key
			field.AlwaysCommit = valueOf(in, path()).State() != selected.NotAnimated
		}
	})
}

// keyedRow adds the fields of one of the binding's values, as it is at the playhead, and its key button.
func keyedRow(in *Context, f *form.Form, label, path string) {
	const mostBeside = 13 // letters
	if look.Elided(label, mostBeside) != label {
		f.Add(look.Caption(look.Elided(look.OneLine(label), 40)))
		label = ""
	}
	withKeyButton(in, f, form.Fixed(path), func() {
		v := valueOf(in, path)
		like := valueLook{label: label, track: &doc.Track{Type: kinds.OfPath(path).Type, Path: path}, valueType: v.Type()}
		valueFields(in, f, like, func() doc.Value { return valueOf(in, path).Get() }, func(channel int, change func(doc.Value) doc.Value) error {
			if v := valueOf(in, path); v.State() != selected.NotAnimated && in.AutoKey() && change(v.Get()) == v.Get() {
				return v.Key(otherChannels(v.Type(), channel))
			}
			return setValue(in, path, change)
		})
	})
}

func kindRow(in *Context, f *form.Form, kind *kinds.Track) {
	keyedRow(in, f, cmp.Or(shortLabels[kind], kind.Label), kind.Path)
}

func kindsSection(when func(in *Context) bool, list ...*kinds.Track) section {
	return section{When: when, Build: func(in *Context, f *form.Form) {
		for _, kind := range list {
			kindRow(in, f, kind)
		}
	}}
}

func offered(kind *kinds.Track) func(in *Context) bool {
	return func(in *Context) bool { return slices.Contains(kinds.For(in.Binding().Kind), kind) }
}

func isLight(in *Context) bool {
	return in.Binding().StandIn == doc.StandInLight ||
		valueOf(in, kinds.LightColour.Path).Tracks() != nil || valueOf(in, kinds.LightIntensity.Path).Tracks() != nil
}

func buildTransform(in *Context, f *form.Form) {
	buildOverrides(in, f, func() []override.Entry { return restOverrides(in) })
	kindRow(in, f, kinds.Location)
	kindRow(in, f, kinds.Rotation)
	if offered(kinds.Scale)(in) {
		kindRow(in, f, kinds.Scale)
	}
	if note := overruled(in); note != "" {
		f.Note(form.Fixed(note))
	}
}

// overruled names the rigs that keep the location or the rotation from showing.
func overruled(in *Context) string {
	if len(in.Binding().Rigs) == 0 {
		return ""
	}
	editor := in.Shell.Editor
	subject := place.Take(editor.Poser(), in.Session.Selection().Binding, editor.Time())
	var notes []string
	if r := subject.Mover(); r != nil {
		notes = append(notes, kinds.RigName(r.ID)+" sets its location.")
	}
	if r := subject.Aimer(); r != nil {
		notes = append(notes, kinds.RigName(r.ID)+" aims it.")
	}
	return strings.Join(notes, " ")
}

func buildLens(in *Context, f *form.Form) {
	path := kinds.FieldOfView.Path
	get := func() float64 { return math.Round(100*stage.Millimetres(valueOf(in, path).Get().Float())) / 100 }
	withKeyButton(in, f, form.Fixed(path), func() {
		f.Row("Lens", f.Measure("mm", get, func(length float64) error {
			if length <= 0 {
				return errors.New("a lens is longer than 0 mm")
			}
			return setValue(in, path, func(doc.Value) doc.Value { return doc.FloatValue(stage.FieldOfView(length)) })
		}))
	})
	kindRow(in, f, kinds.FieldOfView)
}

// mostProperties keeps the page quick for a binding that a script has filled. The track list has them all.
const mostProperties = 40

// properties returns a track of each of the binding's properties that has no row elsewhere on its page.
func properties(in *Context) (found []*doc.Track) {
	listed := []*kinds.Track{kinds.Other, kinds.OtherColour, kinds.Volume, kinds.SoundOffset}
	for _, i := range in.Shell.Editor.Rows.TracksOf(in.Session.Selection().Binding) {
		t := in.Session.Document().Tracks[i]
		isNew := !slices.ContainsFunc(found, func(other *doc.Track) bool { return other.Path == t.Path })
		if isNew && t.ValueType() != doc.Untyped && slices.Contains(listed, kinds.Of(t)) {
			if found = append(found, t); len(found) > mostProperties {
				break
			}
		}
	}
	return found
}

func hasProperties(in *Context) bool { return properties(in) != nil }

func buildProperties(in *Context, f *form.Form) {
	all := properties(in)
	for _, t := range all[:min(len(all), mostProperties)] {
		keyedRow(in, f, words.Property(t), t.Path)
	}
	if len(all) > mostProperties {
		f.Note(form.Fixed("The track list has the rest."))
	}
}

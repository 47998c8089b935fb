// Package cast holds the edits that depend on where things are: adding a binding in a free
// location, changing its parent, attaching it and giving it rigs. Each returns a new document.
package cast

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

type vec = mgl64.Vec3

// Stage is a document as it is on one frame. Its locations are in the scene's axes, before the origin.
type Stage struct {
	Poser *pose.Poser
	Frame int
	// Smooth makes a key that is set on a rig's number Auto-Clamped.
	Smooth bool
}

func (s Stage) document() *doc.Document { return s.Poser.Scene().Program().Document() }

func (s Stage) time() pose.Time { return s.Poser.Scene().Frame(float64(s.Frame)) }

// showing returns the stage of an edited document, whose bindings have the same models.
func (s Stage) showing(d *doc.Document) Stage {
	scene, models := s.Poser.Scene(), map[string]*pose.Model{}
	for i, b := range s.document().Bindings {
		models[b.Model] = scene.Model(i)
	}
	s.Poser = pose.Compile(scene.Program().Update(d), func(name string) (*pose.Model, error) { return models[name], nil }).Poser()
	return s
}

// inScene takes the origin off a transform that the poser gave.
func (s Stage) inScene(world pose.Transform) pose.Transform {
	origin := s.document().Origin
	back, _ := pose.Transform{Axes: euler.Axes(origin.Rotation), Origin: vectors.FromDoc(origin.Location)}.Inverse() // it has no scale
	return back.Of(world)
}

func (s Stage) transformOf(binding int) pose.Transform {
	return s.inScene(s.Poser.Pose(binding, s.time()).Transform)
}

// figure is the room that a stand-in takes, at most.
var figure = character.Box{Low: [3]float32{-25, -25, 0}, High: [3]float32{25, 25, 180}}

// smallThing is the room of a stand-in that is no figure.
var smallThing = character.Box{Low: [3]float32{-20, -20, -20}, High: [3]float32{20, 20, 20}}

// ball is the room that something takes.
type ball struct {
	centre vec
	radius float64
}

// setRadius is the size from which a model counts as a set, in which others are placed.
const setRadius = 300

func ballOf(b *doc.Binding, model *pose.Model, place pose.Transform) ball {
	box := character.EmptyBox()
	if model != nil {
		box = model.Bounds(b.HiddenNodes)
	}
	switch {
	case !box.Empty():
	case b.Kind != doc.BindingCamera && isCharacter(b, nil):
		box = figure
	default:
		box = smallThing
	}
	corner := func(v [3]float32) vec { return place.Point(vec{float64(v[0]), float64(v[1]), float64(v[2])}) }
	low, high := corner(box.Low), corner(box.High)
	return ball{low.Add(high).Mul(0.5), high.Sub(low).Len() / 2}
}

func (s Stage) ball(binding int) ball {
	return ballOf(&s.document().Bindings[binding], s.Poser.Scene().Model(binding), s.transformOf(binding))
}

// isSubject reports whether a binding is something that a camera is there to see.
func isSubject(b *doc.Binding) bool {
	return b.Kind != doc.BindingGlobal && b.Kind != doc.BindingCamera && b.StandIn != doc.StandInLight &&
		(b.StandIn != doc.StandInNone || b.Model != "")
}

// isCharacter reports whether a binding can act. With a model, that alone tells.
func isCharacter(b *doc.Binding, model *pose.Model) bool {
	if model == nil {
		return b.StandIn == "" || b.StandIn == doc.StandInFigure
	}
	return len(model.Animations) > 0 || slices.ContainsFunc(model.Nodes, func(n character.Node) bool { return n.Joint })
}

// change returns d with binding i changed.
func change(d *doc.Document, i int, change func(b *doc.Binding)) (*doc.Document, error) {
	b := d.Bindings[i]
	change(&b)
	return edit.UpdateBinding(d, i, b)
}

// tidy rounds a number to what a person would type, well within what the eye can see.
func tidy(v float64) float64 { return mgl64.Round(v, 2) + 0 }

func tidyVector(v vec) doc.Vector { return doc.Vector{X: tidy(v[0]), Y: tidy(v[1]), Z: tidy(v[2])} }

// Package animpreview shows one character alone, to try an animation on it or to point at a joint.
package animpreview

import (
	"image"
	"time"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// rate is low, since the picture is small and shares the processor with the search field.
const rate = 20

// View is a small stage of its own. A drag orbits it.
type View struct {
	// Joint, if set, is marked with all the joints below it.
	Joint string
	// Mirror applies to what Play is given next.
	Mirror bool

	editor  *view.EditorContext
	stage   *stage.Stage
	binding doc.Binding
	source  string
	frame   int
	// framed says that the free view has been fitted to the character at rest.
	framed bool
	model  *pose.Model // the one that was framed
	rest   *engine.Program
	shown  *engine.Program
}

// New returns the view of a binding's model at rest. Animations come from the source, or with none from the model.
func New(d *view.EditorContext, b doc.Binding, source string) *View {
	v := &View{editor: d, source: source, binding: doc.NewBinding(b.ID, doc.BindingEntity, b.ID)}
	v.binding.Model, v.binding.HiddenNodes = b.Model, b.HiddenNodes
	v.binding.Joints = b.Joints
	v.Play("")
	v.rest, v.stage = v.shown, stage.New(v.shown)
	v.stage.NoLabels, v.stage.NoOverlays = true, true
	return v
}

// Play loops an animation on the spot; with no name, the model rests.
func (v *View) Play(animation string) {
	const frames = 3600 * rate
	d, b := doc.New(doc.NewSequence("Preview", "", rate, frames)), v.binding
	if animation != "" {
		c := doc.NewClip("Clip", animation, 0, frames)
		c.Source, c.Loop, c.RootMotion = v.source, true, doc.RootInPlace
		c.Mirror = v.Mirror
		c.InSeconds = v.editor.AnimationStart(&b, &c)
		b.Clips = []doc.Clip{c}
	}
	d.Bindings = []doc.Binding{b}
	v.shown, v.frame = engine.Compile(d), 0
}

// Seek goes to a time since Play, and reports whether that is another picture.
func (v *View) Seek(passed time.Duration) bool {
	before := v.frame
	v.frame = int(passed.Seconds() * rate)
	return v.frame != before
}

// Draw paints the character.
func (v *View) Draw(img *image.RGBA, scale float64) {
	v.frameModel(img, scale)
	v.stage.SetProgram(v.shown)
	v.stage.Draw(img, scale, float64(v.frame))
	v.drawJoints(paint.New(img, scale))
}

// frameModel fits the view to the model at rest, whenever that is a new one.
func (v *View) frameModel(img *image.RGBA, scale float64) {
	v.stage.Light = v.editor.Palette.Light
	model, _ := v.editor.Models()(v.binding.Model) // nil while it loads, and with an error
	if !v.framed || model != v.model {
		v.framed = true
		v.model = model
		v.stage.SetModels(v.editor.Models())
		v.stage.SetProgram(v.rest)
		from := v.stage.Viewpoint()
		from.Yaw, from.Pitch = 155, -12 // from the front, and a little to one side
		v.stage.SetViewpoint(from)
		v.stage.Fit() // which leaves room for a head that rises in an animation
		v.stage.FitNow(img, scale, 0)
	}
}

func (v *View) drawJoints(c *paint.Canvas) {
	if v.Joint == "" || v.model == nil {
		return
	}
	model := v.model.WithRoles(v.binding.Joints)
	mark := func(at paint.Point, radius float64) {
		c.Disc(at, radius+1.5, v.stage.Colours().Edge)
		c.Disc(at, radius, v.stage.Colours().Selected)
	}
	top, found := model.Node(v.Joint)
	if !found {
		return
	}
	for _, joint := range v.stage.Joints(v.binding.ID) {
		if node, _ := model.Node(joint.Name); node > top && node < model.Nodes[top].End {
			mark(joint.At, 2.5)
		}
	}
	// The stage lists only the joints of the body, and this may be any node.
	scene := pose.Compile(v.shown, v.editor.Models())
	node, _ := scene.Poser().Node(0, v.Joint, scene.Frame(float64(v.frame)))
	if at, _, inFront := v.stage.Lens().Project(node.Origin); inFront {
		mark(at, 5)
	}
}

// Hover says what a drag does.
func (*View) Hover(view.Pointer) view.Feedback { return view.Feedback{Tip: "Drag to orbit"} }

// Press orbits the view.
func (v *View) Press(p view.Pointer) *view.Drag { return view.Following(p, v.stage.Orbit) }

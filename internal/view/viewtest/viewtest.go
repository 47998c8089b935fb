// Package viewtest works a view with a pointer, and replaces the window.
package viewtest

import (
	"image"
	"time"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// Simulator is an editor context with one view on it. It draws the view after each input, as a widget does.
type Simulator struct {
	*view.EditorContext
	View  view.View
	Image *image.RGBA
	// Errors, Status and Requests are what the view has told the window.
	Errors   []error
	Status   string
	Requests []view.Request

	clock time.Time
}

// New returns a simulator of the view that open makes, drawn at that size.
func New[V view.View](d *doc.Document, width, height int, open func(*view.EditorContext) V) (*Simulator, V) {
	h := &Simulator{Image: image.NewRGBA(image.Rect(0, 0, width, height))}
	h.EditorContext = view.NewEditorContext(session.New(d), h)
	v := open(h.EditorContext)
	h.View = v
	h.Draw()
	return h, v
}

// Report is part of view.Host.
func (h *Simulator) Report(err error) {
	if err != nil {
		h.Errors = append(h.Errors, err)
	}
}

// SetStatus is part of view.Host.
func (h *Simulator) SetStatus(status string) { h.Status = status }

// Redraw is part of view.Host.
func (*Simulator) Redraw() {}

// Request is part of view.Host.
func (h *Simulator) Request(r view.Request) { h.Requests = append(h.Requests, r) }

// Draw paints the view.
func (h *Simulator) Draw() { h.View.Draw(h.Image, 1) }

// Hold presses, and moves through the points. It returns the pointer, still held.
func (h *Simulator) Hold(p view.Pointer, through ...paint.Point) view.Pointer {
	h.clock = h.clock.Add(time.Second)
	h.Press(h.View, p, h.clock)
	for _, p.Point = range through {
		h.Move(h.View, p)
		h.Draw()
	}
	return p
}

// Drag is Hold and a release; with no points, a click.
func (h *Simulator) Drag(p view.Pointer, through ...paint.Point) {
	h.Release(h.Hold(p, through...))
	h.Draw()
}

// DoubleDrag is Drag straight after a click; with no points, a double click.
func (h *Simulator) DoubleDrag(p view.Pointer, through ...paint.Point) {
	h.Drag(p)
	h.clock = h.clock.Add(-time.Second)
	h.Drag(p, through...)
}

// At returns the left button at a place.
func At(x, y float64) view.Pointer { return view.Pointer{Point: paint.Pt(x, y)} }

// Rig returns three bones, listed out of order, and a ball. Their rows are:
//
//	0 Hip: 1 Turn
//	  2 Knee: 3 Turn
//	    4 Foot: 5 Turn
//	6 Ball: 7 Location, split into X (track 3) and Z (track 4), with Y at rest on 7; 8 Events
func Rig() *doc.Document {
	d := doc.New(doc.NewSequence("Rig", "", 30, 100))
	for _, names := range [...][2]string{{"Foot", "Knee"}, {"Hip", ""}, {"Knee", "Hip"}, {"Ball", ""}} {
		b := doc.NewBinding(names[0], doc.BindingEntity, "Game."+names[0])
		b.Parent, b.Rest = names[1], new(doc.DefaultPose())
		d.Bindings = append(d.Bindings, b)
	}
	d.Bindings[3].Rest.Location.Y = 7
	add := func(id, name string, kind *kinds.Track, binding string, last int, from, to doc.Value) *doc.Track {
		t := doc.NewTrack(id, name, kind.Type, binding, kind.Path,
			doc.Keyframe{ID: id + "0", Frame: 10, Value: from}, doc.Keyframe{ID: id + "1", Frame: last, Value: to})
		d.Tracks = append(d.Tracks, t)
		return t
	}
	for i, bone := range [...]string{"Hip", "Knee", "Foot"} {
		add(bone, "Turn", kinds.Rotation, bone, 50+10*i, doc.RotatorValue(10, 20, 30), doc.RotatorValue(0, 0, 0))
	}
	add("X", "", kinds.Location, "Ball", 90, doc.FloatValue(0), doc.FloatValue(80)).Channel = doc.ChannelX
	add("Z", "", kinds.Location, "Ball", 30, doc.FloatValue(40), doc.FloatValue(0)).Channel = doc.ChannelZ
	add("Events", "Events", kinds.Event, "Ball", 30, doc.NameValue("Drop"), doc.NameValue("Land"))
	return d
}

package viewport

import (
	"image/color"

	"cueline/doc"
	"cueline/internal/editor/place"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

// Side is a way for the free view to look along an axis.
type Side struct{ Yaw, Pitch float64 }

// The sides. From the top, X is up the picture; the front view faces what faces forward.
var (
	Top   = Side{0, -90}
	Front = Side{180, 0}
	Right = Side{-90, 0}
)

// framing is the binding that Fit has framed, if the view has stayed there, and how the view faced before it went to a side.
type framing struct {
	binding string
	angled  Side
	// standIn says that the binding's model had not loaded.
	standIn bool
}

// LooksFrom reports whether the view is the orthographic one of a side.
func (v *View) LooksFrom(side Side) bool {
	at := v.Viewpoint()
	return !v.ThroughCamera && at.Orthographic && side == Side{at.Yaw, at.Pitch}
}

// LookFrom shows the orthographic view of a side, or leaves it if it shows already.
func (v *View) LookFrom(side Side) {
	at := v.Viewpoint()
	if !at.Orthographic {
		v.framed.angled = Side{at.Yaw, at.Pitch}
	}
	at.Orthographic = !v.LooksFrom(side)
	if !at.Orthographic {
		side = v.framed.angled
	}
	at.Yaw, at.Pitch, v.ThroughCamera = side.Yaw, side.Pitch, false
	v.SetViewpoint(at)
	if !v.touched {
		v.Stage.Fit()
	}
}

// LookThrough shows a camera's picture; with no id, that of the live camera.
func (v *View) LookThrough(cameraID string) {
	v.ThroughCamera, v.Camera = true, cameraID
	v.editor.Host.SetStatus(
		"Right-drag to look, with W, A, S, D, Q and E to fly. Drag to orbit, Shift+drag to pan, Ctrl+drag to dolly; the wheel sets the lens.")
	v.Switched()
}

// Fit frames the selected binding in the free view, and the next time everything.
func (v *View) Fit() {
	id := ""
	if i := v.selected(); i >= 0 && v.editor.Session.Document().Bindings[i].Kind != doc.BindingGlobal {
		id = v.editor.Session.Document().Bindings[i].ID
	}
	if id == v.framed.binding {
		id = ""
	}
	v.fit(id)
}

// FitAll frames everything in the free view.
func (v *View) FitAll() { v.fit("") }

func (v *View) fit(id string) {
	v.fitSelected(id)
	v.framed.binding, v.ThroughCamera, v.touched = id, false, v.touched || id != ""
	v.framed.standIn = v.lacksModel(id)
	v.Switched()
}

// fitSelected takes in the binding's motion path, unless a joint is being posed.
func (v *View) fitSelected(id string) {
	if v.HasJoint() {
		v.FitBinding(id)
	} else {
		v.FitTravel(id)
	}
}

// SetModels frames the view again, since a model's size differs from its stand-in's. A view that the user has moved stays.
// The editor context must have the models already.
func (v *View) SetModels(models pose.Models) {
	v.Stage.SetModels(models)
	switch id := v.framed.binding; {
	case !v.touched:
		v.Stage.Fit()
	case id != "" && v.framed.standIn && !v.lacksModel(id):
		v.fitSelected(id)
		v.framed.standIn = false
	}
}

func (v *View) lacksModel(bindingID string) bool {
	scene := v.editor.Scene()
	i := scene.Find(bindingID)
	return i == pose.None || scene.Model(i) == nil
}

// NewCamera adds a camera that sees what the view does, and looks through it.
func (v *View) NewCamera() error {
	s, lens := v.editor.Session, v.Lens()
	if at := v.Viewpoint(); v.viewer() == pose.None {
		at.Orthographic = false
		lens = new(at.Lens(lens.Window()))
	}
	across := min(lens.Window().W, lens.Window().H*s.Document().Aspect())
	err := s.Change("New camera", func(d *doc.Document) (*doc.Document, error) {
		return place.NewCamera(d, lens.Eye(), lens.Spanning(across))
	})
	if err == nil {
		last := len(s.Document().Bindings) - 1
		s.SelectBinding(last)
		v.LookThrough(s.Document().Bindings[last].ID)
	}
	return err
}

// The fractions of the picture's width and height that are safe for action, and for titles.
const actionSafe, titleSafe = 0.93, 0.9

func (v *View) drawGuides(c *paint.Canvas) {
	if v.viewer() == pose.None {
		return
	}
	w := v.Lens().Window()
	c.StrokeRect(w.Inset(-1), v.editor.Palette.GridStrong) // outside it, since a sky can have the panel's colour
	// A light line beside a dark one shows on any picture.
	for shift, colour := range [...]color.NRGBA{{R: 255, G: 255, B: 255, A: 120}, {A: 70}} {
		by := float64(shift) / c.Scale()
		for third := 1.0; v.Thirds && third < 3; third++ {
			c.FillRect(paint.Box(w.X+w.W*third/3+by, w.Y, 0.5, w.H), colour)
			c.FillRect(paint.Box(w.X, w.Y+w.H*third/3+by, w.W, 0.5), colour)
		}
		for _, fraction := range [...]float64{actionSafe, titleSafe} {
			if v.SafeAreas {
				c.StrokeRect(paint.Box(w.X+w.W*(1-fraction)/2, w.Y+w.H*(1-fraction)/2, w.W*fraction, w.H*fraction).Inset(by), colour)
			}
		}
	}
}

// Package viewport is the 3D viewport: selection, gizmos and navigation over the stage.
package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/check"
	"cueline/internal/editor/keymap"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// vec is a point or a direction of the world.
type vec = mgl64.Vec3

// View is the 3D stage at the playhead, with its gestures.
type View struct {
	*stage.Stage
	// Tool selects the gizmo. Each of its axes changes one channel, unless LocalAxes lines them up with the binding.
	Tool      Tool
	LocalAxes bool
	// Inset shows the live camera in the free view. Thirds and SafeAreas are guides in the camera view.
	Inset, Thirds, SafeAreas bool
	// Clean shows a camera's picture as the player sees it. Only the selection's gizmos show, while the pointer is over it.
	Clean bool
	// ShowOnionSkins shows the selected character on nearby frames, and ShowTrail the selected joint's path.
	ShowOnionSkins, ShowTrail bool
	Navigation                keymap.Navigation
	// AutoKey reports whether a change may add keys.
	AutoKey func() bool
	// Switched is called when the view goes to or from a camera.
	Switched func()
	// Finding gives the one to mark, or nil.
	Finding func() *check.Finding

	editor *view.EditorContext
	// touched says that the user has worked in the view, which from then on stays where they leave it.
	touched  bool
	framed   framing
	picking  *picking
	flight   *flight
	lastZoom lensZoom
	point    selectedPoint
	joint    selectedJoint
	inset    inset
	// parts are those of the last picture, and hot the name of the one under the pointer or being dragged.
	parts   []gizmoPart
	hovered partID
	readout readout
	// pointerInside says that the pointer is over the picture.
	pointerInside bool
	// drawn is what the last picture showed of the selection.
	drawn marks
}

// readout is what a drag has done so far, shown beside the pointer.
type readout struct {
	text string
	at   paint.Point
}

// New returns the viewport of an editor context.
func New(d *view.EditorContext) *View {
	v := &View{Stage: stage.New(d.Session.Program()), editor: d, Tool: Move, Inset: true, ShowTrail: true,
		AutoKey: func() bool { return true }, Switched: func() {}, Finding: func() *check.Finding { return nil }}
	v.Gizmos, v.Roomy = v.drawMarks, true
	d.Session.Listen(func(c session.Change) {
		if c&session.Opened != 0 {
			v.touched, v.Camera = false, ""
			v.joint = selectedJoint{}
		}
		if c&session.Selected != 0 {
			v.CancelPicking()
			v.forgetOthersJoint()
		}
		if c == session.Selected {
			v.point, v.lastZoom = selectedPoint{}, lensZoom{}
		}
		if c == session.Selected && v.Camera != "" && d.Session.ShotSelected() {
			v.Camera = "" // a shot is seen through its own camera
			v.Switched()
		}
		if c&session.Settled != 0 && !v.touched {
			v.Stage.Fit()
		}
	})
	return v
}

// Draw paints the stage.
func (v *View) Draw(img *image.RGBA, scale float64) {
	c := paint.New(img, scale)
	v.Light, v.Selected = v.editor.Palette.Light, ""
	if i := v.selected(); i != session.None && v.picking == nil {
		v.Selected = v.editor.Session.Document().Bindings[i].ID
	}
	v.drawn = v.marks()
	clean := v.showsClean()
	v.NoLabels, v.NoOverlays, v.NoAxes, v.Surround = clean, clean, clean, v.editor.Palette.Panel
	v.BriefSubtitles = v.HasCamera()
	t := show(v.Stage, v.editor, v.editor.Poser())
	v.OnionSkins = v.onionSkins(t)
	v.startInset(c)
	v.DrawAt(img, scale, t)
	v.placeInset(img, c)
	v.drawPicking(c)
	if v.readout.text != "" {
		v.Caption(c, paint.Pt(v.readout.at.X+16, v.readout.at.Y+20), v.readout.text)
	}
}

// drawMarks draws what lies under the names, and keeps them clear of it.
func (v *View) drawMarks(c *paint.Canvas) {
	v.Room().Take(v.inset.box)
	if exporting(v.editor) && v.picking == nil {
		v.Banner(c, "Playing the export")
	}
	v.drawGuides(c)
	v.drawFinding(c)
	v.drawGizmos(c)
}

// exporting reports whether the viewport plays an export in place of the document.
func exporting(d *view.EditorContext) bool { return d.Overlay != nil && d.Overlay.InViewport }

// show gives a stage what the editor plays, and returns the moment to draw. An export takes its looks from the source document.
func show(s *stage.Stage, d *view.EditorContext, cast *pose.Poser) pose.Time {
	t := d.Time()
	s.Source = nil
	if !exporting(d) {
		s.SetScene(d.Scene())
		return t
	}
	s.SetProgram(d.Overlay.Program)
	s.Source, s.SourceTime = cast, d.Scene().EditFrame(t.Edit)
	frame := t.Edit * max(d.Overlay.FrameScale, 1)
	return pose.Time{Scene: frame, Edit: frame, Shot: pose.None}
}

func (v *View) selected() int { return v.editor.Session.SelectedBinding() }

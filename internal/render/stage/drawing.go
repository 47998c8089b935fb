package stage

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

// drawing is the picture being drawn, and afterwards the last one, on which the pointer works.
type drawing struct {
	scene scene
	time  pose.Time
	paths map[int]*path
	poses []pose.Pose
	area  paint.Rect
	// eye is the evaluated camera of viewer.
	eye      pose.Camera
	lens     Lens
	palette  *palette
	selected int
	// camera is the live one, and viewer the one looked through while throughCamera is set.
	camera, viewer            int
	throughCamera, noOverlays bool
	solids                    solids
	labels                    []label
	room                      paint.Occupancy
	keys                      []PathKey
	outline                   []paint.Point
	corners                   []vec
}

// Lens returns that of the last picture.
func (s *drawing) Lens() *Lens { return new(s.lens) }

// Room holds the parts of the picture that names keep clear of.
func (s *drawing) Room() *paint.Occupancy { return &s.room }

// Viewer returns the id of the camera that the last picture was taken through, if it was.
func (s *drawing) Viewer() (bindingID string, ok bool) {
	if !s.throughCamera {
		return "", false
	}
	return s.scene.nodes[s.viewer].binding.ID, true
}

func (s *drawing) aspect() float64 { return Aspect(s.scene.look.Document()) }

// Aspect returns the width of a document's pictures over their height, within what can be drawn.
func Aspect(d *doc.Document) float64 { return mgl64.Clamp(d.Aspect(), 0.01, 100) }

// LiveCameraLabel names the camera that was live in the last picture, if any was.
func (s *drawing) LiveCameraLabel() string {
	if s.camera == none {
		return ""
	}
	return kinds.BindingName(s.scene.nodes[s.camera].binding.ID)
}

// shows reports whether node i is in the picture. Cameras and light icons are overlays, and no camera sees a camera.
func (s *drawing) shows(i int) bool {
	switch s.scene.nodes[i].shape {
	case shapeNone:
		return false
	case shapeCamera:
		return s.poses[i].Visible && !s.noOverlays && !s.throughCamera
	case shapeLight:
		return s.poses[i].Visible && !s.noOverlays
	default:
		return s.poses[i].Visible
	}
}

func (s *drawing) colour(i int) color.NRGBA {
	switch n := &s.scene.nodes[i]; {
	case i == s.selected:
		return s.palette.selected
	case i == s.camera:
		return s.palette.liveCamera
	case n.shape == shapeLight:
		return s.bulbColour(i)
	case n.shape == shapeCamera:
		return s.palette.camera
	default:
		return s.palette.tints[n.tint%len(s.palette.tints)]
	}
}

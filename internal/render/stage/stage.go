// Package stage shows a sequence in 3D with a software rasteriser, so that it
// needs no display: models and stand-ins on a grid, from a free view or through a camera.
package stage

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

// Stage draws one program, and answers for the pointer on the picture that it
// drew last. It keeps its buffers between frames, and is not safe for concurrent use.
type Stage struct {
	// Light chooses the light palette over the dark.
	Light bool
	// Surround is the colour around a camera's picture. With none, the bars are dark.
	Surround color.NRGBA
	// Selected is the id of the binding to highlight.
	Selected string
	// OnionSkins are drawn of the selected binding.
	OnionSkins []OnionSkin
	// Gizmos draws over the picture before the names are placed, and says with Room where they must not go. It may be nil.
	Gizmos func(c *paint.Canvas)
	// ThroughCamera shows the current camera's picture, if the sequence has a camera.
	ThroughCamera bool
	// Camera is the id of a camera to look through in place of the current one.
	Camera string
	// Source lends its looks and its clips to the bindings with the same ids, as an export has neither. It may be nil.
	Source *pose.Poser
	// SourceTime is the moment of the source.
	SourceTime pose.Time
	// Edit says that frames are the edit's, and not the scene's.
	Edit bool
	// NoGrid and NoLabels leave out the grid, and all text but subtitles. NoOverlays leaves out the
	// editor's other overlays: cameras, light icons, paths, arrows on the ground and the selection.
	NoGrid, NoLabels, NoOverlays bool
	// NoAxes draws the world's axes as plain lines of the grid.
	NoAxes bool
	// Roomy keeps a fit of the whole scene no nearer than the view of an empty one, so that a small thing has room to move.
	Roomy bool
	// NoSubtitles is for a picture too small to read, or one whose subtitles go beside it.
	NoSubtitles bool
	// BriefSubtitles gives each one a small line in the free view, where whole ones would cover the work.
	BriefSubtitles bool

	program *engine.Program
	models  pose.Models
	// given is the program's scene, if the caller has compiled it already.
	given     *pose.Scene
	viewpoint Viewpoint
	needsFit  bool
	// fitOnly is the id of the binding to fit, or empty for all.
	fitOnly string
	fitPath bool

	drawing
	backdrop     backdrop
	subtitleSpan subtitleSpan
	onionSkins   onionSkins
}

// New returns a stage of p, whose free view is fitted when it is first drawn.
func New(p *engine.Program) *Stage {
	return &Stage{program: p, viewpoint: defaultViewpoint(), needsFit: true, drawing: drawing{palette: &darkPalette, paths: map[int]*path{}}}
}

// SetProgram shows another program from the next Draw on. The view stays where it is.
func (s *Stage) SetProgram(p *engine.Program) { s.program = p }

// SetScene is SetProgram for a program that is compiled already, with its models.
func (s *Stage) SetScene(scene *pose.Scene) { s.program, s.given = scene.Program(), scene }

// SetModels says where the models come from. Call it again when one of them has loaded or changed.
func (s *Stage) SetModels(models pose.Models) { s.models, s.given, s.scene.program = models, nil, nil }

// FitNow fits the free view as a Draw into img would, so that later ones keep that view.
func (s *Stage) FitNow(img *image.RGBA, scale, frame float64) {
	s.arrange(paint.New(img, scale).Bounds(), s.timeOf(frame))
}

// BurnIn writes a name and some counters in the top right corner of the last picture. Any of them may be empty.
func (s *Stage) BurnIn(img *image.RGBA, scale float64, name string, counters ...string) {
	s.drawCorner(paint.New(img, scale), name, counters)
}

// HasCamera reports whether there is a camera to look through.
func (s *Stage) HasCamera() bool { return hasCamera(s.program.Document()) }

// Draw paints all of img with the stage at a frame, at scale pixels to a logical unit.
func (s *Stage) Draw(img *image.RGBA, scale, frame float64) { s.DrawAt(img, scale, s.timeOf(frame)) }

// DrawAt is Draw for a moment on both clocks.
func (s *Stage) DrawAt(img *image.RGBA, scale float64, t pose.Time) {
	if img.Rect.Empty() {
		return
	}
	c := paint.New(img, scale)
	s.arrange(c.Bounds(), t)
	s.solids.begin(&s.lens, s.palette, s.activeLights(), c.Scale(), img.Rect)
	setting := s.setting(img.Rect, c.Scale())
	s.backdrop.draw(img, setting)
	picture := c.Clipped(s.lens.window)
	if !s.NoOverlays {
		s.drawFootprints(picture)
	}
	s.addSolids()
	s.solids.Draw(img)
	s.defocus(img, c.Scale())
	s.drawOnionSkins(img, c.Scale())
	s.drawFade(picture)
	s.keys = s.keys[:0]
	if !s.NoOverlays {
		s.drawRays(picture)
		s.drawFrustums(picture)
		s.drawPaths(picture)
		s.drawSelectedAxes(picture)
	}
	s.drawTexts(c, setting.plainSpacing())
}

// drawTexts draws what has a fixed place first, so that the names can keep clear of it.
func (s *Stage) drawTexts(c *paint.Canvas, gridSpacing float64) {
	s.labels = s.labels[:0]
	s.room.Reset(s.lens.window.Inset(2))
	if !s.NoLabels {
		s.reservePeople()
		s.drawLegend(c, gridSpacing)
	}
	switch {
	case s.NoSubtitles:
	case s.BriefSubtitles && !s.throughCamera:
		s.drawBriefSubtitles(c)
	default:
		s.drawSubtitles(c)
	}
	if s.Gizmos != nil {
		s.Gizmos(c)
	}
	if !s.NoLabels {
		s.drawLabels(c.Clipped(s.lens.window))
	}
}

// load brings the scene up to date with the program.
func (s *Stage) load() {
	if s.given != nil && s.given.Program() != s.program {
		s.given = nil
	}
	before := s.scene.Scene
	sourceChanged := s.Source != s.scene.source
	s.scene.source, s.scene.sourceTime = s.Source, s.SourceTime
	switch {
	case s.given != nil && s.given != s.scene.Scene:
		s.scene.load(s.given)
	case s.scene.program != s.program:
		s.scene.load(pose.Compile(s.program, s.models))
	case sourceChanged:
		s.scene.load(s.scene.Scene)
	default:
		return
	}
	s.forgetPaths(before)
}

func (s *Stage) timeOf(frame float64) pose.Time {
	s.load()
	if s.Edit {
		return s.scene.EditFrame(frame)
	}
	return s.scene.Frame(frame)
}

// arrange poses the scene and sets up the lens.
func (s *Stage) arrange(area paint.Rect, t pose.Time) {
	s.load()
	s.time = t
	s.area, s.poses = area, s.scene.poses(s.time, s.poses)
	s.selected = s.scene.Find(s.Selected)
	s.noOverlays = s.NoOverlays
	if s.NoOverlays {
		s.selected = none
	}
	s.eye, _ = s.scene.poser.PreviewCamera(t)
	s.camera = s.eye.Binding
	if i := s.scene.Find(s.Camera); i != none && s.scene.nodes[i].binding.Kind == doc.BindingCamera {
		s.eye = s.scene.poser.CameraOf(i, t)
	}
	s.viewer = s.eye.Binding
	s.palette = &darkPalette
	if s.Light {
		s.palette = &lightPalette
	}
	s.throughCamera = s.ThroughCamera && s.viewer != none
	if s.throughCamera {
		s.lens = cameraLens(&s.eye, area, s.aspect())
		return
	}
	if s.needsFit {
		s.SetViewpoint(s.viewpoint.fitted(s.landmarks, area))
		if s.Roomy && s.fitOnly == "" {
			s.viewpoint.Distance = max(s.viewpoint.Distance, defaultViewpoint().Distance)
		}
	}
	s.lens = s.viewpoint.Lens(area)
}

func (s *Stage) setting(bounds image.Rectangle, scale float64) setting {
	centre, reach := vectors.FromDoc(s.viewpoint.Target), 1.6*s.viewpoint.Distance
	if s.throughCamera {
		centre, reach = s.lens.eye.Origin, 3000
	}
	reach = max(reach, 12*math.Abs(centre[2]))
	centre[2] = 0
	return setting{lens: s.lens, palette: s.palette, bounds: bounds, box: s.solids.box,
		scale: scale, centre: centre, reach: reach, noGrid: s.NoGrid, noAxes: s.NoAxes, surround: cmp.Or(s.Surround, s.palette.letterbox)}
}

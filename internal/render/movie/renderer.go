package movie

import (
	"cmp"
	"image"
	"strconv"

	"cueline/doc"
	"cueline/internal/pose"
	"cueline/internal/render/stage"
	"cueline/internal/view/words"
)

// unitsHigh is the most logical units in a picture's height; a larger one gets larger lines and text.
const unitsHigh = 450

// renderer draws the frames of a render, each into the same image.
type renderer struct {
	Options
	scene *pose.Scene
	rate  doc.FrameRate
	stage *stage.Stage
	img   *image.RGBA
}

func newRenderer(scene *pose.Scene, o Options) *renderer {
	p := scene.Program()
	r := &renderer{o, scene, p.Document().Rate, stage.New(p), image.NewRGBA(image.Rect(0, 0, o.Width, o.Height))}
	r.stage.ThroughCamera = o.ThroughCamera
	r.stage.Light = o.Light
	r.stage.Edit = true
	// The free view is asked for to see where cameras and lights are, so it keeps its overlays.
	r.stage.NoGrid = !o.Grid
	r.stage.NoLabels = !o.Labels
	r.stage.NoOverlays = !o.Labels && o.ThroughCamera
	r.stage.SetScene(scene)
	if o.Viewpoint != nil {
		r.stage.SetViewpoint(*o.Viewpoint)
	}
	// The view is fitted on the first frame, whichever frame this renderer is asked for first.
	r.stage.FitNow(r.img, r.scale(), float64(o.Start))
	return r
}

func (r *renderer) scale() float64 { return max(1, float64(r.Height)/unitsHigh) }

// draw returns picture i.
func (r *renderer) draw(i int) *image.RGBA {
	r.stage.Draw(r.img, r.scale(), float64(r.frame(i)))
	r.burnIn(r.frame(i))
	return r.img
}

// burnIn writes what the options ask for on a frame that has just been drawn.
func (r *renderer) burnIn(frame int) {
	var name string
	var counters []string
	if r.ShotName {
		name = r.shotName(frame)
	}
	if r.Timecode {
		counters = append(counters, words.Timecode(float64(frame), r.rate))
	}
	if r.FrameNumbers {
		counters = append(counters, strconv.Itoa(frame))
	}
	r.stage.BurnIn(r.img, r.scale(), name, counters...)
}

// shotName is the live camera's where a sequence has cuts and no shots.
func (r *renderer) shotName(frame int) string {
	if i := r.scene.EditFrame(float64(frame)).Shot; i != pose.None {
		shot := r.scene.Program().Document().Shots[i]
		return cmp.Or(shot.Name, shot.ID)
	}
	return r.stage.LiveCameraLabel()
}

package viewport

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// inset is the live camera's picture in a corner of the free view, kept until what it shows changes.
type inset struct {
	stage *stage.Stage
	img   *image.RGBA
	box   paint.Rect
	shows insetContent
	// cast is the inset's own poser, since it is drawn at the same time as the view.
	cast    *pose.Poser
	drawing sync.WaitGroup
}

type insetContent struct {
	scene            *pose.Scene
	time             pose.Time
	overlay          *view.Overlay
	light, exporting bool
	bounds           image.Rectangle
}

// startInset has the inset drawn on another core, if it shows and has changed.
func (v *View) startInset(c *paint.Canvas) {
	const margin, leastHeight = 8, 50
	in, area, aspect := &v.inset, c.Bounds(), v.editor.Session.Document().Aspect()
	height := min(area.H*0.36, area.W*0.26/aspect, 200)
	in.box = (paint.Rect{})
	if !v.Inset || v.ThroughCamera || !v.HasCamera() || v.picking != nil || !(height >= leastHeight) {
		return
	}
	in.box = paint.Box(area.Right()-margin-height*aspect, area.Bottom()-margin-height, height*aspect, height)
	pixel := func(v float64) int { return int(math.Round(v * c.Scale())) }
	box := image.Rect(pixel(in.box.X), pixel(in.box.Y), pixel(in.box.Right()), pixel(in.box.Bottom()))
	if in.stage == nil {
		in.stage = stage.New(v.editor.Session.Program())
		in.stage.ThroughCamera, in.stage.NoLabels, in.stage.NoOverlays, in.stage.NoSubtitles = true, true, true, true
		in.stage.NoAxes = true
	}
	now := insetContent{scene: v.editor.Scene(), overlay: v.editor.Overlay, exporting: exporting(v.editor),
		time: v.editor.Time(), light: v.Light, bounds: box}
	if now == in.shows {
		return
	}
	if now.bounds != in.shows.bounds {
		in.img = image.NewRGBA(box.Sub(box.Min))
	}
	if now.exporting && (in.cast == nil || in.cast.Scene() != now.scene) {
		in.cast = now.scene.Poser()
	}
	in.shows, in.stage.Light = now, v.Light
	t := show(in.stage, v.editor, in.cast)
	in.drawing.Go(func() { in.stage.DrawAt(in.img, c.Scale(), t) })
}

// placeInset waits for the inset, and lays it over the view.
func (v *View) placeInset(img *image.RGBA, c *paint.Canvas) {
	in := &v.inset
	in.drawing.Wait()
	if in.box != (paint.Rect{}) {
		draw.Draw(img, in.shows.bounds, in.img, image.Point{}, draw.Src)
		c.StrokeRect(in.box.Inset(-1), paint.Fade(v.Colours().Live, 0.8))
	}
}

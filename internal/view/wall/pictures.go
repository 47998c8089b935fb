package wall

import (
	"context"
	"image"
	"maps"
	"slices"

	"cueline/internal/check"
	"cueline/internal/check/report"
	"cueline/internal/editor/review"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/variant"
)

// keptScreens is how many times the cells in view may have a picture.
const keptScreens = 3

// pictures draws those of the cells in view, in the background. They arrive together, so that
// they all show one frame, and until then each cell's last one stands in.
type pictures struct {
	post func(func())
	kept map[*review.Cell]picture
	// cancel is set while the background has the stage.
	cancel context.CancelFunc
	stage  *stage.Stage
}

type picture struct {
	subject
	// Both are nil for a variant that cannot be made, which its label says.
	image *image.RGBA
	scene *pose.Scene
}

// subject is all that a cell's picture depends on.
type subject struct {
	version int
	time    pose.Time
	size    image.Point
	scale   float64
	light   bool
	marked  check.Identity
}

type request struct {
	subject
	cell *review.Cell
	mark *check.Finding
}

func (p *pictures) stop() {
	if p.cancel != nil {
		p.cancel()
	}
}

func (p *pictures) forget() {
	p.stop()
	p.kept, p.stage = nil, nil
}

// want starts on those of the pictures in view that are out of date, unless others are still being drawn.
func (p *pictures) want(source variant.Source, inView []request) {
	if p.cancel != nil {
		return
	}
	if len(p.kept) > keptScreens*len(inView) {
		maps.DeleteFunc(p.kept, func(c *review.Cell, _ picture) bool {
			return !slices.ContainsFunc(inView, func(r request) bool { return r.cell == c })
		})
	}
	outdated := slices.DeleteFunc(inView, func(r request) bool { return p.kept[r.cell].subject == r.subject })
	if len(outdated) == 0 {
		return
	}
	if p.kept == nil {
		p.kept, p.stage = map[*review.Cell]picture{}, stage.New(nil)
		p.stage.ThroughCamera, p.stage.NoLabels, p.stage.NoOverlays, p.stage.NoSubtitles = true, true, true, true
	}
	drawn := make([]picture, len(outdated))
	for i, r := range outdated {
		drawn[i].subject = r.subject
		if last := p.kept[r.cell]; last.version == r.version {
			drawn[i].scene = last.scene
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel = cancel
	into, s := p.kept, p.stage // which are left behind if the wall closes meanwhile
	go func() {
		done := 0
		for ; done < len(outdated) && ctx.Err() == nil; done++ {
			drawn[done].draw(s, source, outdated[done])
		}
		p.post(func() {
			for i := range done {
				into[outdated[i].cell] = drawn[i]
			}
			cancel()
			p.cancel = nil
		})
	}()
}

func (p *picture) draw(s *stage.Stage, source variant.Source, r request) {
	if p.scene == nil {
		var err error
		if p.scene, err = source.Scene(r.cell.Variant); err != nil {
			return
		}
	}
	p.image = image.NewRGBA(image.Rectangle{Max: r.size})
	s.SetScene(p.scene)
	s.Light = r.light
	s.Fit() // for a scene with no camera
	s.DrawAt(p.image, r.scale, r.time)
	if r.mark != nil {
		report.Mark(paint.New(p.image, r.scale), s.Lens(), r.mark)
	}
}

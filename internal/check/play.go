package check

import (
	"context"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/variant"
)

// black is the fade from which a picture shows nothing.
const black = 0.95

// play is one pass over the edit of one variant.
type play struct {
	checker *Checker
	variant variant.Variant
	scene   *pose.Scene
	doc     *doc.Document
	// poser keeps to the present frame, so that each pose is computed once, and probe looks at other moments.
	poser, probe *pose.Poser
	solids       []solid
	faders       []int
	// quick leaves out the camera and the solids, and lets a long contact be sampled sparsely.
	quick bool

	now, before moment
	// subjects are those of the present frame, and cameraInside says that its camera is inside a solid.
	subjects     []subject
	cameraInside bool
}

// moment is one frame of the edit.
type moment struct {
	frame  int
	time   pose.Time
	camera pose.Camera
	// shown is false in a fade to black, and before the first frame that is played.
	shown bool
	// filmed says that the audience sees it through the camera, and not in part through the game's.
	filmed bool
	// cut says that the camera or the time has jumped since the frame before.
	cut bool
}

func newPlay(c *Checker, scene *pose.Scene, v variant.Variant) *play {
	p := &play{checker: c, variant: v, scene: scene, doc: scene.Program().Document(), poser: scene.Poser(), probe: scene.Poser()}
	for i := range p.doc.Bindings {
		if scene.PropertyTracks(i, doc.PathFade).Whole != pose.None {
			p.faders = append(p.faders, i)
		}
	}
	return p
}

// run plays frames of the edit, and returns the findings of those types.
func (p *play) run(ctx context.Context, types []*Type, first, last int) (findings []Finding, err error) {
	if !p.quick {
		p.findSolids()
	}
	var recorders []*recorder
	var watchers []func()
	for _, t := range types {
		if t.watch != nil {
			r := &recorder{play: p, kind: t, threshold: p.checker.thresholds[t]}
			recorders, watchers = append(recorders, r), append(watchers, t.watch(p, r))
		}
	}
	for frame := max(first, 0); frame <= min(last, pose.EditLength(p.doc)-1); frame++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.advance(frame)
		for _, watch := range watchers {
			if p.now.shown {
				watch()
			}
		}
	}
	for _, r := range recorders {
		findings = append(findings, r.finish()...)
	}
	return findings, nil
}

func (p *play) advance(frame int) {
	p.before = p.now
	now := moment{frame: frame, time: p.scene.EditFrame(float64(frame)), shown: true}
	for _, i := range p.faders {
		now.shown = now.shown && p.poser.Value(i, doc.PathFade, now.time).Channels()[0] < black
	}
	if p.quick {
		p.now = now
		return
	}
	var hasCamera bool
	now.camera, hasCamera = p.poser.LiveCamera(now.time)
	now.filmed = hasCamera && now.shown && now.camera.Weight >= 1
	now.cut = now.camera.Binding != p.before.camera.Binding && !now.camera.Blending
	if from, to := p.before.time.Shot, now.time.Shot; from != to && from != pose.None && to != pose.None {
		now.cut = now.cut || p.doc.Shots[from].OutFrame != p.doc.Shots[to].InFrame
	}
	p.now, p.cameraInside = now, false
	p.subjects = p.subjectsOf(p.poser, &p.now, p.subjects[:0])
}

// name returns what people call a binding, whoever plays it.
func (p *play) name(binding int) string { return nameOf(&p.doc.Bindings[binding]) }

func nameOf(b *doc.Binding) string { return kinds.Speaker(&doc.Binding{ID: b.ID}) }

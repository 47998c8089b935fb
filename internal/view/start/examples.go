package start

import (
	"image"
	"slices"

	"cueline/assets"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// example is how a built-in sequence is presented.
type example struct {
	name, title, summary string
	// frame is the one pictured: through the live camera, or else as the stage is seen from outside.
	frame         float64
	throughCamera bool
}

var presented = []example{
	{"duel", "Duel", "Two fighters, six shots, dialogue and a strike in slow motion", 248, true},
	{"walk-shot", "Walk Shot", "A guard, a dolly and a cut: the first tutorial, finished", 200, true},
	{"council-intro", "Council Intro", "The smallest useful file: an actor, a camera and two events", 90, false},
}

// ExampleTitle returns what the window calls a built-in sequence.
func ExampleTitle(name string) string {
	if i := slices.IndexFunc(presented, func(x example) bool { return x.name == name }); i >= 0 {
		return presented[i].title
	}
	return name
}

// Examples returns an item for each built-in sequence. Pictures are drawn in the background; post then runs drawn.
func Examples(editor *view.EditorContext, post func(func()), drawn func(), open func(name string)) (items []Item) {
	all := slices.Clone(presented)
	for _, name := range assets.ExampleNames() {
		if !slices.ContainsFunc(all, func(x example) bool { return x.name == name }) {
			all = append(all, example{name: name})
		}
	}
	for _, x := range all {
		p := &picture{example: x, editor: editor, post: post, drawn: drawn}
		items = append(items, Item{Title: ExampleTitle(x.name), Note: x.summary, Picture: p.at, Run: func() { open(x.name) }})
	}
	return items
}

// picture keeps an example's picture for one size and theme.
type picture struct {
	example
	editor *view.EditorContext
	post   func(func())
	drawn  func()

	image       *image.RGBA
	light, busy bool
}

func (p *picture) at(size image.Point) *image.RGBA {
	light := p.editor.Palette.Light
	if !p.busy && (p.image == nil || p.image.Rect.Size() != size || p.light != light) {
		p.busy = true
		go func() {
			img := p.draw(size, light)
			p.post(func() {
				p.image, p.light, p.busy = img, light, false
				p.drawn()
			})
		}()
	}
	return p.image
}

// draw returns the middle of a wide picture, so that a camera's has no bars.
func (x example) draw(size image.Point, light bool) *image.RGBA {
	whole := size
	if x.throughCamera {
		whole = image.Pt(max(size.X, size.Y*16/9), max(size.Y, size.X*9/16))
	}
	img := image.NewRGBA(image.Rectangle{Max: whole})
	if d, err := assets.Example(x.name); err == nil { // else choosing it tells why
		s := stage.New(engine.Compile(d))
		s.SetModels(pose.Files(""))
		s.Light, s.ThroughCamera = light, x.throughCamera
		s.NoLabels, s.NoOverlays, s.NoSubtitles = true, x.throughCamera, true
		// As a panel of this height would show it, so that lines and marks keep their proportions.
		const panelHeight = 260
		s.Draw(img, float64(whole.Y)/panelHeight, x.frame)
	}
	return img.SubImage(image.Rectangle{Max: size}.Add(whole.Sub(size).Div(2))).(*image.RGBA)
}

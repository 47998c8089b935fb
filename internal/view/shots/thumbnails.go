package shots

import (
	"image"

	"cueline/internal/pose"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

// mostThumbnails is several strips' worth.
const mostThumbnails = 400

// thumbnails keeps a picture of the middle of each shot. One is drawn at a time, in the
// background and only when it is in view; until then the shot's last one stands in.
type thumbnails struct {
	editor *view.EditorContext
	post   func(func())
	kept   map[string]thumbnail // by shot id
	// busy says that the background has the stage.
	busy  bool
	stage *stage.Stage
	// edition counts the scenes seen, so that a thumbnail need not keep an old one alive.
	scene   *pose.Scene
	version int
}

type thumbnail struct {
	subject
	image *image.RGBA
}

// subject is all that a thumbnail depends on.
type subject struct {
	version int
	size    image.Point
	light   bool
}

func newThumbnails(d *view.EditorContext, post func(func())) *thumbnails {
	return &thumbnails{editor: d, post: post, kept: map[string]thumbnail{}}
}

func (t *thumbnails) forget() { t.kept, t.scene = map[string]thumbnail{}, nil }

// of returns the picture of shot i that there is, or nil, and starts on a new one if that is out of date.
func (t *thumbnails) of(i int, size image.Point) *image.RGBA {
	id := t.editor.Session.Document().Shots[i].ID
	known := t.kept[id]
	if t.busy || t.editor.Session.BeforeGesture() != nil { // a drag changes the document too often to keep up with
		return known.image
	}
	if scene := t.editor.Scene(); scene != t.scene {
		t.scene, t.version = scene, t.version+1
	}
	wanted := subject{t.version, size, t.editor.Palette.Light}
	if known.subject != wanted {
		t.start(id, wanted, t.scene.EditFrame(float64((t.scene.ShotStart(i)+t.scene.ShotStart(i+1))/2)))
	}
	return known.image
}

func (t *thumbnails) start(id string, wanted subject, at pose.Time) {
	if len(t.kept) > mostThumbnails {
		clear(t.kept)
	}
	t.busy = true
	if t.stage == nil {
		t.stage = stage.New(t.scene.Program())
		t.stage.ThroughCamera, t.stage.NoLabels, t.stage.NoOverlays, t.stage.NoSubtitles = true, true, true, true
	}
	t.stage.SetScene(t.scene)
	t.stage.Light = wanted.light
	into := t.kept // which is left behind if another file opens meanwhile
	go func() {
		img := image.NewRGBA(image.Rectangle{Max: wanted.size})
		t.stage.DrawAt(img, 1, at)
		t.post(func() { into[id], t.busy = thumbnail{wanted, img}, false })
	}()
}

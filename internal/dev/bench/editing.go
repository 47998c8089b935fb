package main

import (
	"image"
	"log"
	"runtime"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/internal/view/timeline"
	"cueline/internal/view/tracklist"
	"cueline/internal/view/viewport"
)

// panels is the window's pictures in Animate at 1280×720, with no window.
type panels struct {
	session  *session.Session
	timeline *timeline.Timeline
	editor   *view.EditorContext
	viewport *viewport.View
	views    []view.View
	images   []*image.RGBA
	// gesture is what a step of a drag does.
	gesture func(t *doc.Track, step int) session.Edit
}

func newPanels(d *doc.Document) *panels {
	editor := view.NewEditorContext(session.New(d), nil)
	p := &panels{session: editor.Session, timeline: timeline.New(editor), editor: editor, viewport: viewport.New(editor), gesture: move}
	p.views = []view.View{p.timeline, tracklist.New(editor), p.viewport}
	for _, size := range [...]image.Point{{725, 330}, {250, 274}, {980, 276}} {
		p.images = append(p.images, image.NewRGBA(image.Rectangle{Max: size}))
	}
	p.paint()
	return p
}

func (p *panels) paint() {
	for i, view := range p.views {
		view.Draw(p.images[i], 1)
	}
}

const steps = 100

// move returns an edit of the value and frame of one key of a track.
func move(t *doc.Track, step int) session.Edit {
	keys := doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: t.Keys.At(t.Keys.Len() - 1).ID})
	by := edit.Offset{Frames: 1 + step%2, Values: map[string]doc.Channels{t.ID: {float64(step + 1)}}}
	return session.Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		return edit.MoveKeys(d, keys, by, policy)
	})
}

// bend returns a drag of the handle that arrives at the last key of a Float track, which keeps its segment an ease.
func bend(t *doc.Track, step int) session.Edit {
	from, to := t.Keys.At(t.Keys.Len()-2), t.Keys.At(t.Keys.Len()-1)
	place := edit.Drag{Frame: float64(to.Frame) - 0.5, Value: to.Value.Float() + (from.Value.Float()-to.Value.Float())*float64(step)/steps}
	return session.Plain(func(d *doc.Document) (*doc.Document, error) {
		return edit.DragHandle(d, edit.HandleRef{Key: doc.KeyRef{Track: t.ID, Key: to.ID}}, place)
	})
}

func (p *panels) drag() {
	t := p.session.Track()
	p.session.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: t.Keys.At(t.Keys.Len() - 1).ID}), doc.KeyRef{})
	for step := range steps {
		check(p.session.Preview(p.gesture(t, step)))
		if !p.session.Program().Report().Valid() {
			log.Panic("the drag broke the sequence")
		}
		p.paint()
	}
	p.session.Cancel()
}

// bending returns panels on one Float track of that many keys, whose last segment has been given an ease of its own.
func bending(keys int) *panels {
	d := fixture.Sequence(3, keys, false)
	d.Tracks = d.Tracks[2:]
	p := newPanels(d)
	p.gesture = bend
	check(p.session.Apply("Bend", bend(d.Tracks[0], steps/2)))
	return p
}

func (p *panels) repaint(dopeSheet bool) {
	p.timeline.DopeSheet = dopeSheet
	for range steps {
		p.timeline.Draw(p.images[0], 1)
	}
}

// endingOnDraggedKey moves the last key of the first track to the end, so that each step of a drag changes the duration.
func endingOnDraggedKey(d *doc.Document) *doc.Document {
	t := d.Tracks[0]
	last := t.Keys.At(t.Keys.Len() - 1)
	return must(edit.MoveKeys(d, doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: last.ID}),
		edit.Offset{Frames: d.Duration - last.Frame}, edit.Refuse))
}

func showing24(d *doc.Document) *panels {
	p := newPanels(d)
	for i := 23; i >= 0; i-- {
		p.session.SelectTrack(i, i < 23)
	}
	p.paint()
	return p
}

func (b *bench) editing() {
	// With room for the dragged key, so that the duration stays.
	roomy := func(d *doc.Document) *doc.Document {
		d = d.Clone()
		d.Duration += 2
		return d
	}
	large, small := newPanels(roomy(b.linear)), newPanels(roomy(fixture.Sequence(10, 100, false)))
	compare := func(name string, target float64, work func(p *panels)) {
		ours, base := inTurns(timing(func() { work(large) }), timing(func() { work(small) }))
		atMost(name, duration(ours/steps), "1,000 keys, "+duration(base/steps), ours/base, target)
	}
	compare("A step of a key drag: edit, validate, repaint", 2, (*panels).drag)
	compareWith := func(name string, large, small *panels) {
		ours, base := inTurns(timing(large.drag), timing(small.drag))
		atMost(name, duration(ours/steps), "1,000 keys, "+duration(base/steps), ours/base, 3)
	}
	compareWith("The same, extending the duration", newPanels(endingOnDraggedKey(b.linear)),
		newPanels(endingOnDraggedKey(fixture.Sequence(10, 100, false))))
	compareWith("The same, with 24 curves shown", showing24(roomy(b.linear)), showing24(roomy(fixture.Sequence(24, 42, false))))
	compareWith("The same, with a million keys on one track", newPanels(roomy(fixture.Sequence(1, tracks*keys, false))),
		newPanels(roomy(fixture.Sequence(1, keys, false))))
	compareWith("The same, dragging an ease's handle on that many keys", bending(tracks*keys), bending(keys))
	compare("Repaint of the curve canvas, zoomed out", 3, func(p *panels) { p.repaint(false) })
	compare("Repaint of the dope sheet, zoomed out", 3, func(p *panels) { p.repaint(true) })

	empty := liveBytes()
	s := session.New(roomy(fixture.Sequence(tracks, keys, false)))
	document := liveBytes() - empty
	for i := range 1000 {
		check(s.Apply("Move", move(s.Document().Tracks[i%tracks], i)))
	}
	history := liveBytes() - empty - document
	runtime.KeepAlive(s)
	runtime.KeepAlive(large)
	runtime.KeepAlive(small)
	atMost("1,000 one-key edits in the undo history", megabytes(history), "the document, "+megabytes(document), history/document, 0.25)
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

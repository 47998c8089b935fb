package main

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/editor/lipsync"
	"cueline/internal/pose"
)

// manyLines has one speaker whose lines have lip sync already, as when a language is shown.
func (b *bench) manyLines(size int) []operation {
	const framesEach = 60
	lines := 100 * size
	var keys []doc.Keyframe
	for n := range lines {
		keys = append(keys,
			doc.NewKeyframe(n*framesEach, doc.StringValue(fmt.Sprint("Take it, you will need it for round ", n)), ""),
			doc.NewKeyframe((n+1)*framesEach-10, doc.StringValue(""), ""))
	}
	d := doc.New(doc.NewSequence("Speech", "", 30, lines*framesEach))
	d.Bindings = []doc.Binding{doc.NewBinding("Speaker", doc.BindingEntity, "Actor.Speaker")}
	d.Bindings[0].Model = builtin.Figure
	d.Tracks = []*doc.Track{doc.NewTrack("Lines", "", doc.TrackProperty, "Speaker", doc.PathSubtitle, keys...)}
	job := lipsync.Job{BindingID: "Speaker", Models: pose.Files("")}
	synced, _, err := job.Run(b.ctx, d)
	check(err)
	return []operation{{"lip sync again of 1,000 lines of one speaker", func() {
		_, _, err := job.Run(b.ctx, synced)
		check(err)
	}}}
}

package main

import (
	"fmt"
	"io"
	"log"
	"path/filepath"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/editor/clipboard"
	"cueline/internal/export"
	"cueline/internal/model/diff"
	"cueline/internal/model/merge"
	"cueline/internal/pose"
	"cueline/internal/render/movie"
	"cueline/persistence"
)

// shapes compares ten times the size with a tenth, for documents that are large in other ways than by their keys.
func (b *bench) shapes() {
	for _, operations := range []func(size int) []operation{b.manyTracks, b.oneLongTrack, b.manyBindings, b.longScene, b.manyLines} {
		b.compareSizes("Ten times the size", operations(10), operations(1))
	}
}

func (b *bench) manyTracks(size int) []operation {
	d, keys := fixture.Sequence(5000*size, 2, false), doc.KeySet{}
	for _, t := range d.Tracks {
		keys.Add(doc.KeyRef{Track: t.ID, Key: t.Keys.At(0).ID})
	}
	return []operation{
		{"copy and paste over 50,000 tracks", func() {
			var hidden [doc.MaxChannels]bool
			copied := must(clipboard.CopyChannels(d, edit.Select(keys, hidden)))
			_, _, err := clipboard.PasteChannels(d, copied, 100, "", hidden, edit.Refuse)
			check(err)
		}},
		{"duplicate over 50,000 tracks", func() {
			_, _, err := edit.DuplicateKeys(b.ctx, d, keys, 100, edit.Refuse)
			check(err)
		}},
	}
}

func (b *bench) oneLongTrack(size int) []operation {
	base := fixture.Sequence(1, 100_000*size, false)
	file := b.save(fmt.Sprint("long", size, ".json"), base)
	// Each side gives every tenth key another value.
	edited := func(rise float64) *doc.Document {
		d, keys := must(persistence.Open(b.ctx, file)), doc.KeySet{}
		for i, k := range d.Tracks[0].Keys.All() {
			if i%10 == 0 {
				keys.Add(doc.KeyRef{Track: d.Tracks[0].ID, Key: k.ID})
			}
		}
		return must(edit.MoveKeys(d, keys, edit.Offset{Values: map[string]doc.Channels{d.Tracks[0].ID: {rise}}}, edit.Refuse))
	}
	ours, theirs := edited(1), edited(2)
	return []operation{
		{"diff of a track of a million keys", func() { must(diff.Documents(b.ctx, ours, theirs)) }},
		{"merge of that track with 100,000 conflicts", func() {
			if len(must(merge.Documents(b.ctx, base, ours, theirs)).Conflicts) != 10_000*size {
				log.Panic("the merge lost conflicts")
			}
		}},
	}
}

func (b *bench) manyBindings(size int) []operation {
	d, path := fixture.Sequence(20_000*size, 2, false), filepath.Join(b.folder, "frame.png")
	options := movie.DefaultOptions(d, path)
	options.End = 0
	return []operation{{"render of 20,000 bindings", func() { must(movie.Render(b.ctx, engine.Compile(d), path, options)) }}}
}

func (b *bench) longScene(size int) []operation {
	d := b.character.Fight(2, 2000*size)
	return []operation{{"export of 1,600 clips, 800 attaches and 400 shots", func() {
		must(export.Write(b.ctx, io.Discard, export.Request{Scene: pose.Compile(engine.Compile(d), b.models), Output: "out.json"}))
	}}}
}

package main

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/export"
	"cueline/internal/model/diff"
	"cueline/internal/model/merge"
	"cueline/internal/pose"
	"cueline/persistence"
	"cueline/persistence/gltf"
)

type operation struct {
	name string
	run  func()
}

// operations returns the work whose cost must grow with the keys and no faster.
func (b *bench) operations(d *doc.Document) []operation {
	file := b.save(fmt.Sprint(len(d.Tracks), ".json"), d)
	// As read from files, the three versions share nothing.
	edited := func(key int) *doc.Document {
		out, keys := must(persistence.Open(b.ctx, file)), doc.KeySet{}
		for _, t := range out.Tracks {
			keys.Add(doc.KeyRef{Track: t.ID, Key: t.Keys.At(key).ID})
		}
		return must(edit.DeleteKeys(out, keys))
	}
	ours, theirs := edited(10), edited(500)
	var glb bytes.Buffer
	must(export.Write(b.ctx, &glb, export.Request{Scene: pose.Compile(engine.Compile(d), nil), Output: "scaled.glb"}))
	return []operation{
		{"open", func() { must(persistence.Open(b.ctx, file)) }},
		{"save", func() { b.save("saved.json", d) }},
		{"export", func() {
			must(export.Write(b.ctx, io.Discard, export.Request{Scene: pose.Compile(engine.Compile(d), nil), Output: "out.json"}))
		}},
		{"retime", func() {
			_, _, err := edit.ChangeTiming(d, edit.Timing{From: 100, To: 200, Length: 300, KeepMotion: true}, edit.Refuse)
			check(err)
		}},
		{"reduce", func() {
			_, _, err := bake.ReduceWithin(b.ctx, d, nil, doc.Tolerance{})
			check(err)
		}},
		{"diff", func() { must(diff.Documents(b.ctx, ours, theirs)) }},
		{"merge", func() {
			if result := must(merge.Documents(b.ctx, d, ours, theirs)); len(result.Conflicts) > 0 {
				log.Panic("the merge has conflicts")
			}
		}},
		{"import", func() {
			_, _, err := must(gltf.Read("scaled.glb", bytes.NewReader(glb.Bytes()), int64(glb.Len()))).Import(b.ctx, 0, 0)
			check(err)
		}},
	}
}

func (b *bench) scaling() {
	b.compareSizes("Ten times the keys", b.operations(b.linear), b.operations(fixture.Sequence(tracks/10, keys, false)))
}

func (b *bench) compareSizes(title string, wholes, tenths []operation) {
	for i, op := range wholes {
		whole, tenth := inTurns(timing(op.run), timing(tenths[i].run))
		atMost(title+": "+op.name+", time", duration(whole), "a tenth, "+duration(tenth), whole/tenth, 12)
		whole, tenth = allocated(op.run), allocated(tenths[i].run)
		atMost(title+": "+op.name+", bytes allocated", megabytes(whole), "a tenth, "+megabytes(tenth), whole/tenth, 12)
	}
}

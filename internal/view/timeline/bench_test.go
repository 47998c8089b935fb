package timeline

import (
	"math"
	"strconv"
	"testing"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// millionKeys returns a bench on that many joined tracks that share a million keys, with 40 keys of the first in view.
func millionKeys(tracks int) *bench {
	each := 1_000_000 / tracks
	d := doc.New(doc.NewSequence("Many", "", 30, each))
	for n := range tracks {
		id, keys := strconv.Itoa(n), make([]doc.Keyframe, each)
		for i := range keys {
			keys[i] = doc.Keyframe{ID: strconv.Itoa(i), Frame: i, Value: doc.VectorValue(100, 200, 300+20*math.Sin(float64(i)))}
		}
		d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingEntity, "Game."+id))
		d.Tracks = append(d.Tracks, doc.NewTrack(id, "", kinds.Location.Type, id, kinds.Location.Path, keys...))
	}
	b := newBench(d)
	b.AllHandles = true
	b.showFrames(500, 520)
	return b
}

func BenchmarkAMillionKeys(bm *testing.B) {
	for _, tracks := range []int{1000, 1} {
		b, name := millionKeys(tracks), strconv.Itoa(tracks)+" tracks/"
		for way, by := range map[string]paint.Point{"value": {Y: -10}, "time": {X: 40}} {
			bm.Run(name+"drag one channel in "+way, func(bm *testing.B) {
				from := b.point(510, 300+20*math.Sin(510))
				p := b.Hold(view.Pointer{Point: from}, paint.Pt(from.X+by.X, from.Y+by.Y))
				for bm.Loop() {
					b.Move(b.View, p)
					b.Simulator.Draw()
				}
				b.editor.CancelDrag()
			})
		}
		b.Select(session.KeysBetween(b.s.Document(), 0, math.MaxInt, b.Includes))
		b.Simulator.Draw()
		bm.Run(name+"draw with all selected", func(bm *testing.B) {
			for bm.Loop() {
				b.Simulator.Draw()
			}
		})
	}
}

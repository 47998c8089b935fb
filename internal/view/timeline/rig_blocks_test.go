package timeline

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func TestHoldersAndWeightsAreDraggedAsBlocks(t *testing.T) {
	d := doc.New(doc.NewSequence("S", "", 30, 200))
	d.Bindings = []doc.Binding{doc.NewBinding("Prop", doc.BindingEntity, "Prop"), doc.NewBinding("B", doc.BindingEntity, "B")}
	hold, drop := doc.NewRig("Hold", doc.RigAttach), doc.NewRig("Drop", doc.RigAttach)
	hold.TargetBindingID, hold.StartFrame = "B", 20
	drop.StartFrame = 100
	d.Bindings[0].Rigs = []doc.Rig{hold, drop, doc.NewRig("Shake", doc.RigShake)}
	key := func(id string, frame int, weight float64) doc.Keyframe {
		return doc.Keyframe{ID: id, Frame: frame, Value: doc.FloatValue(weight)}
	}
	d.Tracks = []*doc.Track{doc.NewTrack("W", "", doc.TrackProperty, "Prop", "Rig.Shake.weight",
		key("A", 10, 0), key("B", 20, 1), key("C", 60, 0), key("D", 150, 0), key("E", 160, 1))}
	b := newBench(d)
	b.DopeSheet, b.Snap = true, Snapping{}
	b.Simulator.Draw()

	b.Drag(onBlocks(b, 50, 0), onBlocks(b, 60, 0).Point)
	b.Drag(onBlocks(b, 100, 0), onBlocks(b, 120, 0).Point)
	moved := b.s.Document().Bindings[0].Rigs
	assert.Equal(t, [2]int{30, 120}, [2]int{moved[0].StartFrame, moved[1].StartFrame})

	b.Drag(onBlocks(b, 40, 1), onBlocks(b, 55, 1).Point)
	var frames []int
	for _, k := range b.s.Document().Tracks[0].Keys.All() {
		frames = append(frames, k.Frame)
	}
	assert.Equal(t, []int{25, 35, 75, 150, 160}, frames)
	assert.Empty(t, b.Errors)
}

func TestAPathIsMovedAndStretchedAsABlock(t *testing.T) {
	d := testkit.Walking("", "Walk")
	d.Bindings[0].Clips = nil
	b := newBench(d)
	b.DopeSheet, b.Snap = true, Snapping{}
	b.Simulator.Draw()
	for _, drag := range []struct {
		from, to float64
		want     []int
	}{{100, 80, []int{10, 80}}, {50, 60, []int{20, 90}}, {20, 35, []int{35, 90}}} {
		b.Drag(onBlocks(b, drag.from, 0), onBlocks(b, drag.to, 0).Point)
		assert.Equal(t, drag.want, testkit.Frames(b.s.Document().Tracks[0]))
	}
	assert.Empty(t, b.Errors)
}

package gltf_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

// The poses that come with the scenes were worked out by another program.
func TestScenesPlayInThreeAsTheyArePosed(t *testing.T) {
	var cases map[string][]struct {
		BindingID, Node   string
		Frame             float64
		Location, Forward mgl64.Vec3
	}
	require.NoError(t, json.Unmarshal(testkit.ReadFile(t, filepath.Join("..", "..", "testdata", "cases", "scenes", "poses.json")), &cases))
	for _, name := range []string{"channels", "crane", "clips", "hand-over"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := testkit.Shared(t, "cases", "scenes", name+".json")
			d := testkit.Open(t, path)
			w := exportWhole(t, d, path)
			var frames []float64
			for _, c := range cases[name] {
				frames = append(frames, c.Frame)
			}
			slices.Sort(frames)
			frames = slices.Compact(frames)
			require.NotEmpty(t, frames)
			played := w.play(t, frames...)
			var farthest, widest float64
			for _, c := range cases[name] {
				b := d.Bindings[w.Find(c.BindingID)]
				node, ahead := w.node(t, b.EntityID), mgl64.Vec3{1, 0, 0}
				if b.Kind == doc.BindingCamera {
					ahead = mgl64.Vec3{0, 0, -1}
				}
				if all := w.below(node); c.Node != "" {
					node = all[slices.IndexFunc(all, func(i int) bool { return w.file.Nodes[i].Name == c.Node })]
					ahead = mgl64.Vec3{0, 0, 1} // a joint keeps its model's axes
				}
				got := played[slices.Index(frames, c.Frame)][node]
				farthest = max(farthest, got.place().Sub(c.Location).Len())
				if c.Forward != (mgl64.Vec3{}) {
					widest = max(widest, got.degreesOff(ahead, c.Forward))
				}
			}
			t.Logf("%.3f cm, %.3f°", farthest, widest)
			assert.Less(t, farthest, 0.2)
			assert.Less(t, widest, 0.1)
		})
	}
}

func TestAChannelCyclesWithAJumpAtEachLap(t *testing.T) {
	t.Parallel()
	saw := track(doc.PathLocation, key(0, doc.FloatValue(0), ""), key(10, doc.FloatValue(100), ""))
	saw.Channel, saw.After = doc.ChannelZ, doc.ExtrapolateCycle
	d := shot(saw)
	d.Bindings[0].Rest = &doc.Pose{Location: doc.Vector{X: 700}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}}
	content, notes := exported(t, d, gltf.Text)
	assert.Empty(t, notes)
	frames, heights := []float64{5, 10, 10.5, 19.9, 20, 33, 59.5}, []float64{0.5, 1, 0.05, 0.99, 0, 0.3, 0.95}
	for i := range frames {
		frames[i] /= 30
	}
	for i, got := range validInThree(t, content, frames).series(0, "translation") {
		assert.InDeltaSlice(t, []float64{7, heights[i], 0}, got, 0.001, "frame %v", 30*frames[i])
	}
}

func TestAnExportFollowsTheShots(t *testing.T) {
	d := shot(track(doc.PathLocation, key(0, doc.VectorValue(0, 0, 0), ""), key(60, doc.VectorValue(600, 0, 0), "")))
	d.Bindings = append(d.Bindings, doc.NewBinding("Eye", doc.BindingCamera, "Eye"))
	d.Shots = []doc.Shot{{ID: "Late", CameraBindingID: "Eye", InFrame: 40, OutFrame: 50},
		{ID: "Early", CameraBindingID: "Eye", InFrame: 0, OutFrame: 20}}
	content, _ := exported(t, d, gltf.Binary)
	back, _ := imported(t, content)
	assert.Equal(t, map[int]doc.Channels{0: {400}, 9: {490}, 10: {0}, 30: {200}}, keyValues(back.Tracks[0]))
}

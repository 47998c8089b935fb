package place

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

func taken(d *doc.Document) *Subject {
	scene := pose.Compile(engine.Compile(d), nil)
	return Take(scene.Poser(), 0, scene.Frame(10))
}

func pair() *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	for _, id := range []string{"A", "P"} {
		b := doc.NewBinding(id, doc.BindingEntity, id)
		b.Rest = new(doc.DefaultPose())
		d.Bindings = append(d.Bindings, b)
	}
	return d
}

func TestAChangeInTheWorldIsWhatTheSceneThenShows(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		triple := func(name string) (v mgl64.Vec3) {
			for i := range v {
				v[i] = float64(rapid.IntRange(-400, 400).Draw(t, name))
			}
			return v
		}
		rotator := func(name string) doc.Rotator {
			v := triple(name)
			return doc.Rotator{Pitch: v[0], Yaw: v[1], Roll: v[2]}
		}
		d, size := pair(), rapid.SampledFrom([]float64{1, 0.01, 100, -2}).Draw(t, "scale")
		d.Origin = doc.Origin{Location: vectors.ToDoc(triple("origin")), Rotation: rotator("origin")}
		a, parent := &d.Bindings[0], d.Bindings[1].Rest
		a.Rest.Location, a.Rest.Rotation = vectors.ToDoc(triple("own")), rotator("own")
		parent.Location, parent.Rotation, parent.Scale = vectors.ToDoc(triple("parent")), rotator("parent"), doc.Vector{X: size, Y: size, Z: size}
		if rapid.Bool().Draw(t, "attached") {
			a.Rigs = []doc.Rig{{ID: "r", Kind: doc.RigAttach, Weight: 1, TargetBindingID: "P",
				StartFrame: 5, KeepPose: rapid.Bool().Draw(t, "keep")}}
		} else {
			a.Parent = "P"
		}
		if rapid.Bool().Draw(t, "animated") {
			var err error
			d, _, err = taken(d).Edit(d, (*Change).KeyPose)
			require.NoError(t, err)
		}
		by, angles := triple("move"), triple("turn")
		turn, s := mgl64.Rotate3DZ(angles[0]).Mul3(mgl64.Rotate3DX(angles[1])), taken(d)
		out, _, err := s.Edit(d, func(c *Change) {
			c.Move(by)
			c.Turn(turn)
		})
		require.NoError(t, err)
		got, place, axes := taken(out).Pose, s.Pose.Origin.Add(by), turn.Mul3(s.Pose.Axes)
		assert.InDeltaSlice(t, place[:], got.Origin[:], 0.02)
		assert.InDeltaSlice(t, axes[:], got.Axes[:], 1e-4*axes.Col(0).Len())
	})
}

func TestARigWithPartOfItsWeightIsNamed(t *testing.T) {
	d := pair()
	d.Bindings[0].Rigs = []doc.Rig{{ID: "arm", Kind: doc.RigOrbit, Weight: 0.5, TargetBindingID: "P"}}
	out, status, err := taken(d).Edit(d, func(c *Change) { c.Move(mgl64.Vec3{10, 0, 0}) })
	require.NoError(t, err)
	assert.Equal(t, doc.Vector{X: 10}, out.Bindings[0].Rest.Location)
	assert.Equal(t, `Location at rest: 10, 0, 0. It shows only in part, because of the Orbit rig "arm".`, status)
	assert.Zero(t, d.Bindings[0].Rest.Location, "the document that was given stays as it was")
	assert.Empty(t, d.Export.Space)
}

func TestAPathThatFacesForwardLeavesTheRoll(t *testing.T) {
	d := pair()
	d.Bindings[0].Rigs = []doc.Rig{{ID: "way", Kind: doc.RigPath, Weight: 1, FaceForward: true, Points: []doc.Vector{{}, {Y: 100}}}}
	_, _, err := taken(d).Edit(d, func(c *Change) { c.Turn(mgl64.Rotate3DZ(1)) })
	require.ErrorContains(t, err, `the Path rig "way" sets the yaw of A`)

	s, turn := taken(d), mgl64.Rotate3DY(0.5)
	out, _, err := s.Edit(d, func(c *Change) { c.Turn(turn) })
	require.NoError(t, err)
	want, got := turn.Mul3(s.Pose.Axes), taken(out).Pose.Axes
	assert.InDeltaSlice(t, want[:], got[:], 1e-4)
}

func TestAutoKeyBeyondALoopKeysTheLoop(t *testing.T) {
	d := pair()
	first, last := doc.NewKeyframe(0, doc.VectorValue(0, 0, 0), ""), doc.NewKeyframe(4, doc.VectorValue(40, 0, 0), "")
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackTransform, "A", doc.PathLocation, first, last)}
	d.Tracks[0].After = doc.ExtrapolateCycleWithOffset
	s := taken(d)
	s.AutoKey = true
	out, status, err := s.Edit(d, func(c *Change) { c.Move(mgl64.Vec3{7, 0, 0}) })
	require.NoError(t, err)
	assert.Equal(t, "Location keyed on frame 2 of its loop: 107, 0, 0.", status)
	assert.InDelta(t, 107, taken(out).Pose.Origin.X(), 1e-9)
	assert.Equal(t, doc.FloatValue(27), out.Tracks[0].Keys.At(1).Value)
}

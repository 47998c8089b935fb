package cast

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/persistence/gltf"
)

// bothWays imports a file's first animation as keys, and then adds the file as a model, which is the last binding.
func bothWays(t *testing.T, path string) (poser *pose.Poser, model int) {
	file, err := gltf.Open(path)
	require.NoError(t, err)
	d, _, err := file.Import(t.Context(), 0, 0)
	require.NoError(t, err)
	files, name := pose.Files(path), filepath.Base(path)
	loaded, err := files(name)
	require.NoError(t, err)
	d = valid(t)(Stage{Poser: pose.Compile(engine.Compile(d), files).Poser()}.Add(FromModel(name, loaded)))
	return pose.Compile(engine.Compile(d), files).Poser(), len(d.Bindings) - 1
}

func TestAnImportedCameraSeesItsSet(t *testing.T) {
	poser, set := bothWays(t, testkit.Path("testdata", "cases", "scene-faults", "set-and-camera.gltf"))
	now := poser.Scene().Frame(30)
	for name, want := range map[string]mgl64.Vec3{"RedAhead": {0, -500, 100}, "GreenRight": {500, 0, 100}} {
		mesh, _ := poser.Node(set, name, now)
		assert.InDelta(t, 0, mesh.Origin.Sub(want).Len(), 1e-9, name)
		assert.InDelta(t, 0, poser.Pose(poser.Scene().Find(name), now).Origin.Sub(want).Len(), 1e-9, name)
	}
	assert.InDelta(t, -1, poser.Pose(poser.Scene().Find("Cam"), now).Axes.Col(0).Y(), 1e-9)
}

func TestACharacterFacesForwardAsAModelAndAsKeys(t *testing.T) {
	glb, err := builtin.GLB(builtin.Figure)
	require.NoError(t, err)
	path := testkit.TempFile(t, "figure.glb", glb)
	poser, figure := bothWays(t, path)
	d := poser.Scene().Program().Document().Clone()
	assert.Equal(t, doc.Rotator{}, d.Bindings[figure].RestPose().Rotation)

	d.Bindings[figure].Rest = nil // it was added beside the keys
	d.Bindings[figure].Clips = []doc.Clip{doc.NewClip("C", poser.Scene().Model(figure).Animations[0].Name, 0, d.Duration)}
	poser = pose.Compile(engine.Compile(d), pose.Files(path)).Poser()
	now := poser.Scene().Frame(10)
	hand, _ := poser.Node(figure, "hand.r", now)
	assert.Greater(t, hand.Origin.Y(), 10.0, "the right hand is on the right")
	assert.InDelta(t, 0, poser.Pose(poser.Scene().Find("hand.r"), now).Origin.Sub(hand.Origin).Len(), 0.1)
}

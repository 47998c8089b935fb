package testkit

import (
	"math"
	"path/filepath"
	"sort"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/gltftest"
	"cueline/internal/pose"
)

// PublicModels lists the glTF files of the outside data, or skips the test.
func PublicModels(t testing.TB) (paths []string) {
	for _, folder := range []string{Shared(t, "models"), Shared(t, "gltf", "files")} {
		found, err := filepath.Glob(filepath.Join(folder, "*.gl*"))
		require.NoError(t, err)
		require.NotEmpty(t, found)
		paths = append(paths, found...)
	}
	return paths
}

// RequireGLTFPoses holds a glTF export to the scene's poses on those frames of the edit: every binding, joint and
// morph weight, and the camera that follows the cuts.
func RequireGLTFPoses(
	t require.TestingT, p *gltftest.Player, scene *pose.Scene, frames []float64, centimetres, degrees float64,
) (worst Errors) {
	return RequireGLTFPosesAndWeights(t, p, scene, frames, centimetres, degrees, 0.002)
}

// RequireGLTFPosesAndWeights is RequireGLTFPoses with a limit of its own for morph weights.
func RequireGLTFPosesAndWeights(
	t require.TestingT, p *gltftest.Player, scene *pose.Scene, frames []float64, centimetres, degrees, weightLimit float64,
) (worst Errors) {
	d, poser := scene.Program().Document(), scene.Poser()
	for _, frame := range frames {
		seconds, now := d.Rate.Seconds(frame), scene.EditFrame(frame)
		// within returns an error that is within its limit, and 0 for one that a jump excuses.
		within := func(what, name string, off, limit float64) float64 {
			if off <= limit {
				return off
			}
			if !insideJump(p, seconds) {
				require.Failf(t, "the glTF differs", "the %s of %s is off by %v on frame %v", what, name, off, frame)
			}
			return 0
		}
		compare := func(name string, got, want mgl64.Mat4) {
			off, turned := gltftest.Apart(got, want)
			worst = worst.Max(Errors{within("location", name, off, centimetres), within("rotation", name, turned, degrees)})
			for axis := range 3 {
				size := want.Col(axis).Len()
				within("scale", name, math.Abs(got.Col(axis).Len()-size), 0.01*max(size, 1))
			}
		}
		live := poser.Camera(now)
		for i, b := range d.Bindings {
			node, found := p.Binding(b.ID)
			if !found && b.Kind == doc.BindingGlobal || !IsBaked(poser, i, now) {
				continue
			}
			require.True(t, found, b.ID)
			want := poser.Pose(i, now)
			compare(b.ID, node.World(seconds), want.Matrix())
			require.Equal(t, want.Visible, node.Visible(seconds), "whether %s shows on frame %v", b.ID, frame)
			if b.Kind == doc.BindingCamera {
				within("lens", b.ID, lensError(node, seconds, want.Keyed.FieldOfView), degrees)
			}
			model := scene.Model(i)
			if model == nil {
				continue
			}
			joints, _ := poser.Nodes(i, now)
			world := poser.WorldNodes(i, now, nil)
			for j, shown := range model.Shown(b.HiddenNodes, nil) {
				name := model.Nodes[j].Name
				joint, found := node.Joint(name)
				if first, _ := model.Node(name); !shown || first != j || !found && name == b.EntityID { // that one is renamed
					continue
				}
				require.True(t, found, name)
				compare(b.ID+" "+name, joint.JointWorld(seconds), world[j])
				for target, weight := range model.Weights(joints, j) {
					if joint.HasMesh() {
						within("morph weight", name, math.Abs(joint.Weights(seconds)[target]-weight), weightLimit)
					}
				}
			}
		}
		if live != pose.None && (scene.HasEdit() || scene.Cuts() != nil) {
			cuts, found := p.Node("Cuts")
			require.True(t, found, "Cuts")
			want, _ := poser.LiveCamera(now)
			compare("Cuts", cuts.World(seconds), want.Matrix())
			within("lens", "Cuts", lensError(cuts, seconds, want.FieldOfView), degrees)
		}
	}
	return worst
}

func lensError(camera gltftest.Node, seconds, fieldOfView float64) float64 {
	return math.Abs(camera.Lens(seconds).FieldOfView - mgl64.Clamp(fieldOfView, 0, 180))
}

// insideJump reports whether a time is between two keys a millisecond apart, which is how glTF has a jump.
func insideJump(p *gltftest.Player, seconds float64) bool {
	for _, s := range p.Samplers {
		next := sort.SearchFloat64s(s.Times, seconds)
		if next > 0 && next < len(s.Times) && s.Times[next] > seconds && math.Abs(s.Times[next]-s.Times[next-1]-0.00101) < 0.00001 {
			return true
		}
	}
	return false
}

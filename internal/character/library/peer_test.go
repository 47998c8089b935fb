package library_test

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
)

type play struct {
	Animation int     `json:"animation"`
	Seconds   float64 `json:"seconds"`
	Weight    float64 `json:"weight"`
}

func builtIn(t testing.TB, name string) []byte {
	data, err := builtin.GLB(name)
	require.NoError(t, err)
	return data
}

func read(t testing.TB, data []byte) *character.Model {
	m, err := library.Read(data)
	require.NoError(t, err)
	return m
}

// fromGLTF is the rule of the file format, in centimetres.
func fromGLTF(p mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{100 * p[2], -100 * p[0], 100 * p[1]} }

// vertices returns those of a node's mesh in the model's space.
func vertices(m *character.Model, pose *character.Pose, node int) (all []mgl64.Vec3) {
	if m.Nodes[node].Mesh == nil {
		return nil
	}
	var palette character.Palette
	m.Palette(node, m.Matrices(pose, nil), mgl64.Ident4(), &palette)
	for _, part := range m.Nodes[node].Mesh.Parts {
		for _, v := range part.Deform(&palette, m.Weights(pose, node), nil) {
			all = append(all, mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})
		}
	}
	return all
}

func TestPublicModelsMatchThreeJS(t *testing.T) {
	for _, path := range []string{"models/Knight.glb", "models/robot.glb", "gltf/files/Fox.glb",
		"gltf/files/RiggedFigure.glb", "gltf/files/BoxAnimated.glb"} {
		t.Run(path, func(t *testing.T) {
			size := 1.0
			if path == "gltf/files/Fox.glb" {
				size = 0.01 // it is modelled a hundred times too large
			}
			requireMatchesThreeJS(t, testkit.ReadFile(t, testkit.Shared(t, path)), size)
		})
	}
}

func TestFigureMatchesThreeJS(t *testing.T) { requireMatchesThreeJS(t, builtIn(t, builtin.Figure), 1) }

// requireMatchesThreeJS checks every node and vertex, in animations alone and in cross-fades.
func requireMatchesThreeJS(t *testing.T, file []byte, size float64) {
	m := read(t, file)
	var poses [][]play
	for i := 0; i < len(m.Animations); i += 1 + len(m.Animations)/8 {
		poses = append(poses, []play{{i, 0.37 * m.Animations[i].Length, 1}})
		if other := (i + 2) % len(m.Animations); other != i {
			poses = append(poses, []play{{i, 0.81 * m.Animations[i].Length, 0.7}, {other, 0.29 * m.Animations[other].Length, 0.3}})
		}
	}
	request, err := json.Marshal(poses)
	require.NoError(t, err)
	var want [][]struct {
		Matrix   mgl64.Mat4
		Vertices []mgl64.Vec3
	}
	require.NoError(t, json.Unmarshal(testkit.Node(t, "gltf-pose.js", file, string(request)), &want))
	var joints, skin float64
	for p, plays := range poses {
		var pose, other character.Pose
		m.Animations[plays[0].Animation].Sample(plays[0].Seconds, &pose)
		for _, second := range plays[1:] {
			m.Animations[second.Animation].Sample(second.Seconds, &other)
			pose.Blend(&other, second.Weight, character.Mask{})
		}
		for i, matrix := range m.Matrices(&pose, nil) {
			theirs := want[p][m.Nodes[i].Source]
			for _, point := range []mgl64.Vec3{{}, {0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0.1}} {
				miss := mgl64.TransformCoordinate(fromGLTF(point), matrix).Sub(fromGLTF(mgl64.TransformCoordinate(point, theirs.Matrix)))
				joints = max(joints, size*miss.Len())
			}
			ours := vertices(m, &pose, i)
			require.Len(t, ours, len(theirs.Vertices), m.Nodes[i].Name)
			for v := range ours {
				skin = max(skin, size*ours[v].Sub(fromGLTF(theirs.Vertices[v])).Len())
			}
		}
	}
	t.Logf("in %d poses, joints miss by at most %.5f cm and vertices by %.5f cm", len(poses), joints, skin)
	require.Less(t, max(joints, skin), 0.05)
}

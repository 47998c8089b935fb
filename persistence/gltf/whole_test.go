package gltf_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	public "cueline/engine/pose"
	"cueline/internal/character"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
	"cueline/internal/gltf/asset"
	scenes "cueline/internal/pose"
	"cueline/persistence/gltf"
)

// whole is a scene, and its export as a .glb in which gltf-validator finds no error.
type whole struct {
	*scenes.Scene
	glb   []byte
	file  *asset.File
	notes []string
}

func exportWhole(t *testing.T, d *doc.Document, path string) whole {
	t.Helper()
	w := whole{Scene: scenes.Compile(engine.Compile(d), scenes.Files(path))}
	var out bytes.Buffer
	notes, err := gltf.ExportScene(t.Context(), &out, (*public.Scene)(w.Scene), gltf.Binary, doc.Tolerance{})
	require.NoError(t, err)
	w.glb, w.notes = out.Bytes(), notes
	require.JSONEq(t, "[]", string(testkit.Node(t, "gltf-check.js", w.glb)))
	w.file, err = asset.Read(bytes.NewReader(w.glb), int64(len(w.glb)))
	require.NoError(t, err)
	return w
}

// node returns the node that has a name, which must be the only one.
func (w *whole) node(t *testing.T, name string) int {
	t.Helper()
	named := func(n asset.Node) bool { return n.Name == name }
	i := slices.IndexFunc(w.file.Nodes, named)
	require.GreaterOrEqual(t, i, 0, name)
	require.False(t, slices.ContainsFunc(w.file.Nodes[i+1:], named), name)
	return i
}

// seen is a node as three.js has it, in glTF's world.
type seen struct {
	Matrix   mgl64.Mat4
	Vertices []mgl64.Vec3
}

func (s *seen) place() mgl64.Vec3 { return onStage(s.Matrix.Col(3).Vec3()) }

// degreesOff compares one of the node's axes with a direction of the stage.
func (s *seen) degreesOff(axis, want mgl64.Vec3) float64 {
	return mgl64.RadToDeg(onStage(s.Matrix.Mat3().Mul3x1(axis)).Normalize().Sub(want.Normalize()).Len())
}

func onStage(p mgl64.Vec3) mgl64.Vec3 { return swapYZ.Mul3x1(p).Mul(100) }

// play returns every node on each of those frames of the edit.
func (w *whole) play(t *testing.T, frames ...float64) (played [][]seen) {
	t.Helper()
	var poses [][]map[string]float64
	for _, frame := range frames {
		poses = append(poses, []map[string]float64{{"animation": 0, "seconds": w.Program().Document().Rate.Seconds(frame), "weight": 1}})
	}
	request, err := json.Marshal(poses)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(testkit.Node(t, "gltf-pose.js", w.glb, string(request)), &played))
	return played
}

// below lists a node and all under it, depth first.
func (w *whole) below(node int) []int {
	all := []int{node}
	for _, child := range w.file.Nodes[node].Children {
		all = append(all, w.below(int(child))...)
	}
	return all
}

// drawn returns the vertices that the stage draws for a binding.
func drawn(poser *scenes.Poser, binding int, at scenes.Time) (all []mgl64.Vec3) {
	model, place := poser.Scene().Model(binding), poser.Pose(binding, at).Matrix()
	limbs, matrices := poser.Nodes(binding, at)
	for i, shown := range model.Shown(poser.Scene().Program().Document().Bindings[binding].HiddenNodes, nil) {
		if !shown || model.Nodes[i].Mesh == nil {
			continue
		}
		var palette character.Palette
		model.Palette(i, matrices, place, &palette)
		for _, part := range model.Nodes[i].Mesh.Parts {
			for _, v := range part.Deform(&palette, model.Weights(limbs, i), nil) {
				all = append(all, mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})
			}
		}
	}
	return all
}

// requireAsOnTheStage compares every binding and vertex, and the camera that follows any cuts.
func (w *whole) requireAsOnTheStage(t *testing.T, frames ...float64) {
	t.Helper()
	var nodes, vertices, degrees float64
	poser := w.Poser()
	for i, got := range w.play(t, frames...) {
		at := w.EditFrame(frames[i])
		for b, binding := range w.Program().Document().Bindings {
			if !testkit.IsBaked(poser, b, at) {
				continue
			}
			node := w.node(t, binding.EntityID)
			nodes = max(nodes, got[node].place().Sub(poser.Pose(b, at).Origin).Len())
			if w.Model(b) == nil {
				continue
			}
			var theirs []mgl64.Vec3
			for _, part := range w.below(node) {
				theirs = append(theirs, got[part].Vertices...)
			}
			ours := drawn(poser, b, at)
			require.NotEmpty(t, ours)
			require.Len(t, theirs, len(ours))
			for v := range ours {
				vertices = max(vertices, onStage(theirs[v]).Sub(ours[v]).Len())
			}
		}
		if w.HasEdit() {
			camera, want := got[w.node(t, "Cuts")], poser.Pose(poser.Camera(at), at)
			nodes = max(nodes, camera.place().Sub(want.Origin).Len())
			degrees = max(degrees, camera.degreesOff(mgl64.Vec3{0, 0, -1}, want.Axes.Col(0)),
				camera.degreesOff(mgl64.Vec3{0, 1, 0}, want.Axes.Col(2)))
		}
	}
	t.Logf("%d bytes; nodes within %.2f cm, vertices within %.2f cm, the camera within %.2f°", len(w.glb), nodes, vertices, degrees)
	assert.Less(t, nodes, 0.1)
	assert.Less(t, vertices, 0.2)
	assert.Less(t, degrees, 0.1)
}

func duel(t *testing.T) *doc.Document { return testkit.Open(t, filepath.Join("testdata", "duel.json")) }

func TestAWholeDuelPlaysInThree(t *testing.T) {
	t.Parallel()
	d := duel(t)
	d.Origin, d.AspectRatio = doc.Origin{Location: doc.Vector{X: 500, Z: 30}, Rotation: doc.Rotator{Yaw: 40}}, 2
	w := exportWhole(t, d, "")
	w.requireAsOnTheStage(t, 0, 17, 33.5, 59, 59.5, 60, 81, 95.25, 109, 109.5, 110, 128, 150)
	assert.Len(t, w.file.Meshes, 2, "the fighters share theirs")
	require.Len(t, w.file.Skins, 2)
	assert.Equal(t, w.file.Skins[0].InverseBindMatrices, w.file.Skins[1].InverseBindMatrices)
	assert.InDelta(t, 2, w.file.Cameras[*w.file.Nodes[w.node(t, "Cuts")].Camera].Perspective.AspectRatio, 0)

	assert.Contains(t, w.notes[1], `the first field of view holds: "Cuts".`)
	back, _ := imported(t, string(w.glb))
	lens := player(t, back, "Cuts", doc.PathFieldOfView)
	for frame, want := range map[float64]float64{0: 60, 59.5: 60, 60: 40, 109.5: 40, 110: 60} {
		assert.InDelta(t, want, lens(frame / 30)[0], 0.01, "frame %v", frame)
	}
}

func TestTheWholeHandOverPlaysInThree(t *testing.T) {
	t.Parallel()
	path := testkit.Scenes(t, "hand-over")
	w := exportWhole(t, testkit.Open(t, path), path)
	w.requireAsOnTheStage(t, 0, 25, 48.5, 58, 78, 111)
	assert.False(t, slices.ContainsFunc(w.file.Nodes, func(n asset.Node) bool { return n.Name == "2H_Sword" }))
	assert.Len(t, w.file.Images, 1, "the knights and the sword share theirs")
	data, err := w.file.Image(0)
	require.NoError(t, err)
	got, err := png.Decode(data)
	require.NoError(t, err)
	want, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, testkit.Shared(t, "models", "knight_texture.png"))))
	require.NoError(t, err)
	for _, at := range []image.Point{{10, 10}, {300, 700}, {900, 150}} {
		assert.Equal(t, color.NRGBAModel.Convert(want.At(at.X, at.Y)), color.NRGBAModel.Convert(got.At(at.X, at.Y)))
	}
}

// A binding that stands still has moving joints and morph targets all the same.
func TestSkinsAndMorphTargetsOfOtherModelsPlayInThree(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"models/robot.glb", "gltf/files/AnimatedMorphCube.gltf"} {
		path := testkit.Shared(t, filepath.FromSlash(name))
		model, err := scenes.Files(path)(filepath.Base(path))
		require.NoError(t, err)
		d := doc.New(doc.NewSequence("S", "", 30, 90))
		d.Bindings = []doc.Binding{doc.NewBinding("A", doc.BindingEntity, "A")}
		d.Bindings[0].Model, d.Bindings[0].Clips = filepath.Base(path), []doc.Clip{doc.NewClip("C", model.Animations[0].Name, 0, 90)}
		d.Bindings[0].Rest = &doc.Pose{Scale: doc.Vector{X: 0.4, Y: 0.4, Z: 0.4}}
		w := exportWhole(t, d, path)
		w.requireAsOnTheStage(t, 0, 20, 47.5, 80)
	}
}

func TestTrianglesFaceOutwardsAsTheirNormalsDo(t *testing.T) {
	t.Parallel()
	model, err := library.Read(exportWhole(t, duel(t), "").glb)
	require.NoError(t, err)
	node, _ := model.Node("Figure")
	for _, part := range model.Nodes[node].Mesh.Parts {
		agreement := float32(0)
		for _, corners := range part.Triangles {
			a, b, c := part.Positions[corners[0]], part.Positions[corners[1]], part.Positions[corners[2]]
			agreement += b.Sub(a).Cross(c.Sub(a)).Dot(part.Normals[corners[0]])
		}
		assert.Positive(t, agreement)
	}
}

// The file's rules are stricter than the stage's, which takes all of this.
func TestAnUntidyModelGivesAValidFile(t *testing.T) {
	t.Parallel()
	var source asset.Builder
	corners := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}
	place, thrice := source.AddPositions(corners), func(n ...float32) []float32 { return slices.Repeat(n, 3) }
	others := map[string]asset.Whole{
		"NORMAL":     source.AddAttribute([]float32{0, 0, 3, 0, 0, 0, 0, 0, 1}, 3),
		"TEXCOORD_0": source.AddAttribute(thrice(0, 0), 2),
		"JOINTS_0":   source.AddJoints(slices.Repeat([]uint16{0, 1, 1, 2}, 3)), "WEIGHTS_0": source.AddAttribute(thrice(1, 2, 3, 1), 4),
		"JOINTS_1": source.AddJoints(slices.Repeat([]uint16{3, 4, 0, 0}, 3)), "WEIGHTS_1": source.AddAttribute(thrice(1, 9, 0, 0), 4),
	}
	source.Materials = []asset.Material{{AlphaMode: "MASK", NormalTexture: &asset.TextureUse{}}}
	source.Materials[0].Extensions.Unlit = &struct{}{}
	source.Meshes = []asset.Mesh{{Weights: []float64{0.5}, Primitives: []asset.Primitive{
		{Attributes: asset.Attributes{Position: place, Others: others}, Material: new(asset.Whole(0)),
			Targets: []asset.Attributes{{Position: place}}},
		{Attributes: asset.Attributes{Position: place, Others: others}},
	}}}
	source.Skins = []asset.Skin{{Joints: []asset.Whole{2, 3, 4, 5, 6}}}
	source.Nodes = asset.Nodes{{Name: "Skinned", Mesh: new(asset.Whole(0)), Skin: new(asset.Whole(0))},
		{Name: "Rigid", Mesh: new(asset.Whole(0))}, {Name: "Joint"}, {}, {}, {}, {}}
	var glb bytes.Buffer
	require.NoError(t, source.WriteBinary(&glb))
	path := testkit.TempFile(t, "untidy.glb", glb.Bytes())
	d := doc.New(doc.NewSequence("S", "", 30, 10))
	d.Bindings = []doc.Binding{doc.NewBinding("A", doc.BindingEntity, "A")}
	d.Bindings[0].Model, d.Bindings[0].HiddenNodes = "untidy.glb", []string{"Joint"}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackTransform, "A", doc.PathLocation,
		doc.Keyframe{ID: "K", Value: doc.VectorValue(0, 0, 50)})}
	w := exportWhole(t, d, path)
	w.requireAsOnTheStage(t, 0)
	assert.Equal(t, []string{`In the model "untidy.glb", a texture is left out: texture 0 does not exist.`}, w.notes)
}

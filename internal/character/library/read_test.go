package library_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/character"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
)

func dataURI(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }

func squareBuffer() (data []byte) {
	for _, list := range []any{
		[]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},                   // 0: positions
		[]uint8{0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255, 255, 0, 0}, // 48: colours, and padded texture coordinates
		[]uint8{3, 0, 1, 9}, // 64: a sparse index, and bad indices
		[]float32{0, 0, 2},  // 68: a sparse offset
		[]float32{0, 1},     // 80: times, and weights
		bytes.Repeat([]uint8{0, 1, 0, 0, 0, 51, 0, 0, 153, 0, 0, 0}, 4)[:48], // 88: joints, and two sets of weights
	} {
		data, _ = binary.Append(data, binary.LittleEndian, list)
	}
	return data
}

// picture is 2 × 2 pixels, of which one is red, under a header that claims a width.
func picture(width uint32) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	img.Pix[0], img.Pix[3] = 200, 255
	var file bytes.Buffer
	_ = png.Encode(&file, img) // memory takes any write
	data := file.Bytes()
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// square returns a skinned, morphed and textured metre square that faces +z, after replacing pairs of texts.
func square(pairs ...string) []byte {
	text := strings.NewReplacer(pairs...).Replace(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1,3]}],
"nodes":[{"name":"Square","mesh":0,"skin":0},{"name":"A","children":[2]},{"name":"Twin","translation":[0,4,0]},
 {"name":"Twin"},{"name":"Outside"}],
"skins":[{"joints":[1,2]}],
"meshes":[{"primitives":[{"mode":5,"material":0,"targets":[{"POSITION":3}],
 "attributes":{"POSITION":0,"COLOR_0":1,"TEXCOORD_0":2,"JOINTS_0":5,"WEIGHTS_0":6,"JOINTS_1":5,"WEIGHTS_1":7}}]}],
"materials":[{"alphaMode":"MASK","doubleSided":true,"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],"baseColorTexture":{"index":0}}}],
"textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071}],"images":[{"uri":"PICTURE"}],
"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}],"samplers":[{"input":4,"output":4}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
 {"bufferView":1,"componentType":5121,"normalized":true,"count":4,"type":"VEC3"},
 {"bufferView":1,"componentType":5121,"normalized":true,"count":4,"type":"VEC2"},
 {"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":1,"indices":{"bufferView":0,"byteOffset":64,"componentType":5121},
  "values":{"bufferView":0,"byteOffset":68}}},
 {"bufferView":0,"byteOffset":80,"componentType":5126,"count":2,"type":"SCALAR"},
 {"bufferView":2,"componentType":5121,"count":4,"type":"VEC4"},
 {"bufferView":2,"byteOffset":4,"componentType":5121,"normalized":true,"count":4,"type":"VEC4"},
 {"bufferView":2,"byteOffset":8,"componentType":5121,"normalized":true,"count":4,"type":"VEC4"},
 {"bufferView":0,"byteOffset":65,"componentType":5121,"count":3,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":88},{"buffer":0,"byteOffset":48,"byteLength":16,"byteStride":4},
 {"buffer":0,"byteOffset":88,"byteLength":48,"byteStride":12}],
"buffers":[{"byteLength":136,"uri":"BUFFER"}]}`)
	return []byte(strings.NewReplacer("PICTURE", dataURI(picture(2)), "BUFFER", dataURI(squareBuffer())).Replace(text))
}

func TestAMeshIsReadByTheSpecification(t *testing.T) {
	m := read(t, square())
	assert.Empty(t, m.Notes)
	var pose character.Pose
	m.Animation("Animation 0").Sample(0.5, &pose)
	// A quarter of each vertex follows a joint that is 4 m up, and the last is morphed halfway to 2 m ahead.
	for i, want := range []mgl64.Vec3{{0, 0, 100}, {0, -100, 100}, {0, 0, 200}, {100, -100, 200}} {
		assert.InDelta(t, 0, vertices(m, &pose, 0)[i].Sub(want).Len(), 1e-4)
	}
	part := m.Nodes[0].Mesh.Parts[0]
	assert.Equal(t, mgl32.Vec4{1, 0, 0, 1}, part.Colors[1])
	assert.Equal(t, []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, part.UVs)
	texture := part.Material.Texture
	assert.Equal(t, character.Material{Color: mgl32.Vec4{1, 0.5, 0, 1}, Cutoff: 0.5, DoubleSided: true, Texture: texture}, *part.Material)
	assert.Equal(t, []character.Wrap{character.Clamp, character.Repeat}, []character.Wrap{texture.WrapU, texture.WrapV})
	assert.Equal(t, []uint8{50, 0, 0, 64}, texture.Levels[1].Pix)
	assert.Equal(t, []bool{true, true, true, true, false}, m.Shown(nil, nil))
}

func TestStripsAndFansFaceForward(t *testing.T) {
	for mode, want := range map[string][][3]uint32{"4": {{0, 2, 1}}, "5": {{0, 2, 1}, {1, 2, 3}}, "6": {{0, 2, 1}, {0, 3, 2}}} {
		part := read(t, square(`"mode":5`, `"mode":`+mode)).Nodes[0].Mesh.Parts[0]
		require.Equal(t, want, part.Triangles)
		assert.Equal(t, mgl32.Vec3{1e4, 0, 0}, part.Positions[2].Cross(part.Positions[1]))
	}
}

func TestARepeatedNameMeansTheFirstInTheFile(t *testing.T) {
	m := read(t, square(`{"name":"A","children":[2]}`, `{"name":"A","children":[3,2]}`, `[0,1,3]`, `[0,1]`))
	twin, _ := m.Node("Twin")
	assert.Equal(t, 2, m.Nodes[twin].Source)
}

func TestAMatrixGivesTheSamePlaceAsItsParts(t *testing.T) {
	m := read(t, square(`"translation":[0,4,0]`, `"matrix":[0,0,2,0, 0,3,0,0, 4,0,0,0, 1,2,3,1]`))
	got := mgl64.TransformCoordinate(fromGLTF(mgl64.Vec3{1, 10, 100}), m.Nodes[2].Rest.Matrix())
	assert.InDelta(t, 0, got.Sub(fromGLTF(mgl64.Vec3{401, 32, 5})).Len(), 1e-6)
}

func TestWhatIsSkippedIsNoted(t *testing.T) {
	for want, file := range map[string][]byte{
		"Points and lines": square(`"mode":5`, `"mode":1`),
		"Draco": square(`"mode":5`, `"extensions":{"KHR_draco_mesh_compression":{}}`,
			`{"bufferView":0,"componentType":5126`, `{"componentType":5126`),
		"KTX2":               square(`"source":0`, `"extensions":{"KHR_texture_basisu":{"source":0}}`),
		"is no whole PNG":    square("PICTURE", dataURI([]byte("nonsense"))),
		"image 0 is damaged": square("PICTURE", dataURI(picture(2)[:45])),
		"no TEXCOORD_1":      square(`"index":0`, `"index":0,"texCoord":1`),
		"is not played":      square(`"path":"weights"`, `"path":"colour"`),
	} {
		notes := read(t, file).Notes
		require.Len(t, notes, 1, want)
		assert.Contains(t, notes[0], want)
	}
}

func TestDamageAndExcessAreNamedBeforeMemoryIsSpent(t *testing.T) {
	for want, file := range map[string][]byte{
		"node 0: mesh 0, primitive 0: a triangle uses vertex 9, and there are only 4": square(`"mode":5`, `"indices":8`),
		"mesh 0 follows joint 1, and skin 0 has only 1":                               square(`[1,2]`, `[1]`),
		"skin 0: node 7 does not exist":                                               square(`[1,2]`, `[1,7]`),
		"material 3 does not exist":                                                   square(`"material":0`, `"material":3`),
		"TEXCOORD_0: accessor 2 has 3 elements, where 4 are needed":                   square(`4,"type":"VEC2"`, `3,"type":"VEC2"`),
		"form a loop":                        square(`{"name":"Outside"}`, `{"children":[4]}`),
		"animation 0, channel 0: accessor 8": square(`"output":4`, `"output":8`),
		"the transform of node 2":            square(`[0,4,0]`, `[0,1e300,0]`),
		"vertices than the limit":            square(`"count":4`, `"count":4000001`),
		"triangles than the limit":           square(`"mode":5`, `"indices":8`, `"count":3`, `"count":24000003`),
		"limit of 100 million": square(`"bufferView":0,"byteOffset":80,"componentType":5126,"count":2`,
			`"componentType":5126,"count":2e9`),
		"limit of 8,192": square("PICTURE", dataURI(picture(1<<20))),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := library.Read(file)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), want)
	}
}

// Changed numbers leave the JSON whole, and so reach further than a fuzzer's changed bytes.
func TestAnyNumbersInAFileAreRefusedOrWork(t *testing.T) {
	text := string(square("BUFFER", "@", "PICTURE", "#", `"mode":5`, `"mode":5,"indices":8`, `"byteOffset":65`, `"byteOffset":64`))
	numbers := regexp.MustCompile(`[:,[]([0-9.]+)`).FindAllStringSubmatchIndex(text, -1)
	testkit.Property(t, func(t *rapid.T) {
		buffer := squareBuffer()
		buffer[rapid.IntRange(0, len(buffer)-1).Draw(t, "byte")] = rapid.Byte().Draw(t, "value")
		for range 8 {
			at := testkit.Pick(t, numbers...)
			changed := text[:at[2]] + testkit.Pick(t, "0", "1", "2", "3", "4", "6", "9", "5120", "5123", "1e9") + text[at[3]:]
			requireRefusedOrWorks(t, strings.Replace(changed, "#", dataURI(picture(2)), 1), buffer)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(string(square("BUFFER", "@")), squareBuffer())
	f.Add(string(square("BUFFER", "@", `"mode":5`, `"indices":8`, `"output":4`, `"output":0`, `"weights"`, `"scale"`)), squareBuffer())
	f.Fuzz(func(t *testing.T, text string, buffer []byte) { requireRefusedOrWorks(t, text, buffer) })
}

// requireRefusedOrWorks requires that whatever loads can be posed and deformed. The buffer goes where the text has an @.
func requireRefusedOrWorks(t require.TestingT, text string, buffer []byte) {
	m, err := library.Read([]byte(strings.Replace(text, "@", dataURI(buffer), 1)))
	if err != nil {
		return
	}
	var pose character.Pose
	m.Rest(&pose)
	for _, a := range m.Animations {
		a.Sample(a.Length/3, &pose)
		if root := a.RootMotion(0, a.Length, false); root != nil {
			root.Remove(a.Length/3, &pose)
		}
	}
	var palette character.Palette
	matrices := m.Matrices(&pose, nil)
	for i, node := range m.Nodes {
		if node.Mesh == nil {
			continue
		}
		m.Palette(i, matrices, mgl64.Ident4(), &palette)
		for _, part := range node.Mesh.Parts {
			part.Bounds(&palette)
			part.DeformNormals(&palette, m.Weights(&pose, i), nil)
			count := len(part.Deform(&palette, m.Weights(&pose, i), nil))
			for _, corners := range part.Triangles {
				require.Less(t, int(max(corners[0], corners[1], corners[2])), count)
			}
		}
	}
}

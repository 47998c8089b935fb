package character_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/character"
	"cueline/internal/dev/testkit"
)

// tree returns a model whose nodes have those one-letter names and parents, each 10 cm above its parent.
func tree(names string, parents ...int) *character.Model {
	nodes := make([]character.Node, len(names))
	for i := range nodes {
		nodes[i] = character.Node{Name: names[i : i+1], Parent: parents[i], Source: i, Rest: character.Identity(), Weights: []float64{0}}
		nodes[i].Rest.Translation[2] = 10
	}
	return character.New(nodes)
}

func slide(node int, values ...float64) character.Channel {
	return character.Channel{Node: node, Times: []float32{1, 3, 5}[:len(values)/3], Values: values}
}

func animate(m *character.Model, channels ...character.Channel) *character.Animation {
	m.AddAnimation("A", channels)
	return m.Animations[len(m.Animations)-1]
}

func sample(a *character.Animation, seconds float64) *character.Pose {
	var p character.Pose
	a.Sample(seconds, &p)
	return &p
}

func TestInterpolations(t *testing.T) {
	// Halfway through 2 s, a cubic is the mean of its ends plus 2 × (slope out - slope in) / 8.
	for interpolation, want := range map[character.Interpolation][]float64{
		character.Linear: {2, 2, 6, 10, 10}, character.Step: {2, 2, 2, 10, 10}, character.CubicSpline: {2, 2, 7, 10, 10},
	} {
		weights := []float64{2, 10}
		if interpolation == character.CubicSpline {
			weights = []float64{99, 2, 7, 3, 10, 99}
		}
		var places []float64
		for _, w := range weights {
			places = append(places, 0, w, 0)
		}
		times := []float32{1, 3}
		a := animate(tree("ab", -1, 0),
			character.Channel{Node: 1, Property: character.Weights, Interpolation: interpolation, Times: times, Values: weights},
			character.Channel{Node: 1, Interpolation: interpolation, Times: times, Values: places})
		assert.Equal(t, 3.0, a.Length)
		for seconds, value := range want {
			p := sample(a, float64(seconds))
			assert.Equal(t, []float64{0, value}, p.Weights)
			assert.Equal(t, mgl64.Vec3{0, value, 0}, p.Nodes[1].Translation)
			assert.Equal(t, mgl64.Vec3{0, 0, 10}, p.Nodes[0].Translation, "what is not moved rests")
		}
	}
}

func TestABlendTurnsEvenlyAndTheShortWay(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		axis := mgl64.Vec3{testkit.Number(t, -1, 1), testkit.Number(t, -1, 1), 0.3}.Normalize()
		from, by, share := testkit.Number(t, -3, 3), testkit.Number(t, -3.1, 3.1), testkit.Number(t, 0, 1)
		a := character.Pose{Nodes: []character.Transform{{Rotation: mgl64.QuatRotate(from, axis)}}}
		b := character.Pose{Nodes: []character.Transform{{Rotation: mgl64.QuatRotate(from+by+testkit.Pick(t, 0, 2*math.Pi), axis)}}}
		a.Blend(&b, share, character.Mask{})
		want, got := mgl64.QuatRotate(from+by*share, axis).Mat4(), a.Nodes[0].Rotation.Mat4()
		assert.InDeltaSlice(t, want[:], got[:], 1e-8)
	})
}

func TestAMaskPicksANodeAndAllBelowIt(t *testing.T) {
	m := tree("rabc", -1, 0, 1, 0)
	var p, other character.Pose
	m.Rest(&p)
	m.Rest(&other)
	for i := range other.Nodes {
		other.Nodes[i].Translation[2], other.Weights[i] = 50, 1
	}
	p.Blend(&other, 0.25, m.Mask(1))
	assert.Equal(t, []float64{0, 0.25, 0.25, 0}, p.Weights)
	for i, height := range []float64{10, 30, 50, 20} {
		assert.Equal(t, height, m.Matrices(&p, nil)[i][14])
		assert.Equal(t, height, m.Matrix(&p, i)[14])
	}
	assert.Equal(t, []bool{true, false, false, true}, m.Shown([]string{"a", "unknown"}, nil))
}

func TestRetargetingGoesByName(t *testing.T) {
	theirs := animate(tree("xba", -1, 0, 0), slide(0, 1, 1, 1, 2, 2, 2, 3, 3, 3), slide(2, 0, 0, 0, 8, 0, 0))
	ours := tree("ab", -1, 0).Retarget(theirs)
	assert.Equal(t, 5.0, ours.Length)
	p := sample(ours, 2)
	assert.Equal(t, []mgl64.Vec3{{4, 0, 0}, {0, 0, 10}}, []mgl64.Vec3{p.Nodes[0].Translation, p.Nodes[1].Translation})
}

func TestTravel(t *testing.T) {
	m := tree("rhlk", -1, 0, 1, 0)
	m.Nodes[0].Rest.Rotation = mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{0, 0, 1})
	m = character.New(m.Nodes)
	sway, stepAside := slide(2, 0, 0, 0, 5, 0, 0, 0, 0, 0), slide(3, 0, 0, 0, 30, 0, 0)
	walk := animate(m, slide(1, 7, 0, 90, 107, 0, 80), sway, stepAside)
	require.Equal(t, 1, walk.Traveller())
	root, p := walk.RootMotion(0, 3, false), sample(walk, 3)
	travel := root.At(3).Offset
	assert.InDeltaSlice(t, []float64{0, 100, -10}, travel[:], 1e-9, "in the model's space")
	root.Remove(3, p)
	hips := m.Matrix(p, 1)
	assert.InDeltaSlice(t, []float64{0, 7, 100}, hips[12:15], 1e-9)

	onTheSpot := animate(m, slide(1, 0, 0, 90, 9, 0, 80, 0, 0, 90), sway, stepAside)
	assert.Equal(t, character.None, onTheSpot.Traveller())
	assert.Nil(t, onTheSpot.RootMotion(0, 5, true))
}

func TestNormalsStayAtRightAnglesUnderAnUnevenScale(t *testing.T) {
	part := &character.Part{Positions: []mgl32.Vec3{{1, 1, 0}}, Normals: []mgl32.Vec3{{1, 1, 0}}}
	var palette character.Palette
	palette.Rigid(mgl64.Scale3D(-4, 3, 1))
	assert.True(t, palette.Mirrored())
	normal := part.DeformNormals(&palette, nil, nil)[0].Normalize()
	assert.InDeltaSlice(t, []float32{-0.6, 0.8, 0}, normal[:], 1e-6)
}

func TestVerticesThatMoveApartShareNoEdge(t *testing.T) {
	a, b, c, d := mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{1, 1, 0}, mgl32.Vec3{0, 1, 0}
	for name, tc := range map[string]struct {
		change func(p *character.Part)
		edges  int
	}{
		"alike":   {func(*character.Part) {}, 5},
		"morphed": {func(p *character.Part) { p.Targets = []character.Target{{Positions: []mgl32.Vec3{3: b, 5: a}}} }, 6},
		"skinned": {func(p *character.Part) {
			p.Influences, p.InfluenceEnds = []character.Influence{3: {Joint: 1}, 5: {}}, []uint32{1, 2, 3, 4, 5, 6}
		}, 6},
	} {
		part := &character.Part{Positions: []mgl32.Vec3{a, b, c, a, c, d}, Triangles: [][3]uint32{{0, 1, 2}, {3, 4, 5}}}
		tc.change(part)
		new(character.Mesh).Add(part)
		require.Len(t, part.Edges(), tc.edges, name)
	}
}

// BenchmarkEdges pairs those of a million triangles that share no vertex, as a flat-shaded set has them.
func BenchmarkEdges(b *testing.B) {
	const side = 707
	var part character.Part
	for i := range side * side {
		x, y, n := float32(i%side), float32(i/side), uint32(len(part.Positions))
		part.Positions = append(part.Positions, []mgl32.Vec3{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y}, {x + 1, y + 1}, {x, y + 1}}...)
		part.Triangles = append(part.Triangles, [3]uint32{n, n + 1, n + 2}, [3]uint32{n + 3, n + 4, n + 5})
	}
	for b.Loop() {
		new(character.Mesh).Add(&part)
		require.Len(b, part.Edges(), 3*side*side+2*side)
	}
}

package library_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
)

func TestBuiltInModelsAreValidGLTF(t *testing.T) {
	for _, name := range []string{builtin.Figure, builtin.Huge, builtin.Sword} {
		var report struct{ Errors, Warnings []string }
		require.NoError(t, json.Unmarshal(testkit.Node(t, "gltf-play.js", builtIn(t, name)), &report))
		assert.Empty(t, append(report.Errors, report.Warnings...), name)
	}
}

// builds gives each figure's height and stride, in centimetres.
var builds = map[string]struct{ height, stride float64 }{builtin.Figure: {180, 120}, builtin.Short: {127, 64.8}, builtin.Huge: {248, 150}}

func TestEveryBuildStandsOnTheGroundAndPlantsItsFeet(t *testing.T) {
	for name, build := range builds {
		t.Run(name, func(t *testing.T) {
			m := read(t, builtIn(t, name))
			checkGround(t, m, build.height)
			checkPlantedFoot(t, m, build.stride)
		})
	}
}

func TestEveryMorphTargetMovesTheFaceAlone(t *testing.T) {
	for name, build := range builds {
		m := read(t, builtIn(t, name))
		body, _ := m.Node("Figure")
		var pose character.Pose
		m.Rest(&pose)
		rest := vertices(m, &pose, body)
		require.Len(t, m.MorphTargets(), 12)
		for _, target := range m.MorphTargets() {
			m.Rest(&pose)
			pose.Weights[m.MorphWeights(target)[0]] = 1
			most := 0.0
			for i, v := range vertices(m, &pose, body) {
				moved := v.Sub(rest[i]).Len()
				require.True(t, moved == 0 || rest[i][2] > build.height-32, "%s of %s", target, name)
				most = max(most, moved)
			}
			assert.True(t, most > 0.2 && most < 4, "%s of %s moves %v cm", target, name, most)
		}
	}
}

func checkGround(t *testing.T, m *character.Model, height float64) {
	body, _ := m.Node("Figure")
	var pose character.Pose
	heights := func() (low, high float64) {
		low = math.Inf(1)
		for _, v := range vertices(m, &pose, body) {
			low, high = min(low, v[2]), max(high, v[2])
		}
		return low, high
	}
	m.Rest(&pose)
	_, high := heights()
	assert.InDelta(t, height, high, 0.5)
	for _, name := range []string{"Idle", "Walk", "WalkForward", "Strike", "Hit", "Give"} {
		for seconds := 0.0; seconds < m.Animation(name).Length; seconds += 0.05 {
			m.Animation(name).Sample(seconds, &pose)
			low, _ := heights()
			assert.InDelta(t, 0, low, height/120, "%s at %.2f s", name, seconds)
		}
	}
}

func checkPlantedFoot(t *testing.T, m *character.Model, stride float64) {
	assert.Equal(t, character.None, m.Animation("Walk").Traveller())
	walk := m.Animation("WalkForward")
	assert.InDelta(t, 0, walk.RootMotion(0, 1, true).At(1).Offset.Sub(mgl64.Vec3{stride, 0, 0}).Len(), 1e-3)
	toes, _ := m.Node("toes.l")
	at := func(seconds float64) mgl64.Vec3 {
		var pose character.Pose
		walk.Sample(seconds, &pose)
		return m.Matrix(&pose, toes).Col(3).Vec3()
	}
	for _, seconds := range []float64{0.2, 0.3, 0.4, 0.5} {
		assert.InDelta(t, 0, at(seconds).Sub(at(0.1)).Len(), 0.5)
	}
}

// player does a frame's work on one model.
type player struct {
	model       *character.Model
	walk, hit   *character.Animation
	pose, other character.Pose
	matrices    []mgl64.Mat4
	palette     character.Palette
	points      []mgl32.Vec3
}

func figurePlayer(t testing.TB) *player {
	m := read(t, builtIn(t, builtin.Figure))
	return &player{model: m, walk: m.Animation("Walk"), hit: m.Animation("Strike")}
}

func knightPlayer(t testing.TB) *player {
	m := read(t, testkit.ReadFile(t, testkit.Shared(t, "models", "Knight.glb")))
	return &player{model: m, walk: m.Animation("Walking_A"), hit: m.Animation("1H_Melee_Attack_Chop")}
}

func (p *player) crossFade(share float64) {
	p.walk.Sample(share*p.walk.Length, &p.pose)
	p.hit.Sample(share*p.hit.Length, &p.other)
	p.pose.Blend(&p.other, share, character.Mask{})
	p.matrices = p.model.Matrices(&p.pose, p.matrices)
}

func (p *player) skin(visit func(*character.Part)) {
	for i := range p.model.Nodes {
		if node := &p.model.Nodes[i]; node.Skin != nil {
			p.model.Palette(i, p.matrices, mgl64.Ident4(), &p.palette)
			for _, part := range node.Mesh.Parts {
				p.points = part.Deform(&p.palette, nil, p.points)
				visit(part)
			}
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	p := figurePlayer(t)
	root := p.model.Animation("WalkForward").RootMotion(0, 1, true)
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		p.crossFade(0.4)
		p.skin(func(*character.Part) {})
		root.Remove(0.3, &p.pose)
	}))
}

func TestBoundsHoldEverySkinnedVertex(t *testing.T) {
	p := figurePlayer(t)
	p.crossFade(0.6)
	p.skin(func(part *character.Part) {
		box := part.Bounds(&p.palette)
		for _, v := range p.points {
			for axis := range v {
				require.True(t, v[axis] > box.Low[axis]-1e-3 && v[axis] < box.High[axis]+1e-3)
			}
		}
	})
}

func BenchmarkFrame(b *testing.B) {
	for name, newPlayer := range map[string]func(testing.TB) *player{"figure": figurePlayer, "Knight": knightPlayer} {
		b.Run(name+" loaded", func(b *testing.B) {
			for b.Loop() {
				newPlayer(b)
			}
		})
		b.Run(name+" posed in a cross-fade", func(b *testing.B) {
			p := newPlayer(b)
			for i := 0; b.Loop(); i++ {
				p.crossFade(float64(1+i%99) / 100)
			}
		})
		b.Run(name+" skinned", func(b *testing.B) {
			p := newPlayer(b)
			p.crossFade(0.5)
			for b.Loop() {
				p.skin(func(*character.Part) {})
			}
		})
	}
}

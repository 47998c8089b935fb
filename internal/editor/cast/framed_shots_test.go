package cast

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

// opponents has two figures who face each other along x.
func opponents(gap float64) *doc.Document {
	d := doc.New(doc.NewSequence("Seq", "Seq", 30, 120))
	for i, name := range []string{"Actor.Hero", "Actor.Rival"} {
		b := doc.NewBinding("Binding."+name, doc.BindingEntity, name)
		b.Model, b.Rest = builtin.Figure, new(doc.DefaultPose())
		b.Rest.Location.X, b.Rest.Rotation.Yaw = gap*float64(i), 180*float64(i)
		d.Bindings = append(d.Bindings, b)
	}
	return d
}

func withShot(t *testing.T, d *doc.Document, f Framing, frame int, subjects ...int) *doc.Document {
	s := at(d, frame)
	d, _, err := s.AddFramedShot(f, subjects, s.time())
	return valid(t)(d, err)
}

// covered has each of the Framings, ten frames apart.
func covered(t *testing.T, d *doc.Document, lead, other int) *doc.Document {
	for i, f := range Framings {
		subjects := []int{lead}
		if f.Pair {
			subjects = append(subjects, other)
		}
		d = withShot(t, d, f, 10*i, subjects...)
	}
	return d
}

// hides reports whether a triangle of a binding's model lies between two points.
func hides(p *pose.Poser, binding int, t pose.Time, from, to vec) bool {
	model, matrices := p.Scene().Model(binding), p.WorldNodes(binding, t, nil)
	var palette character.Palette
	for node := range model.Nodes {
		if model.Nodes[node].Mesh == nil {
			continue
		}
		model.Palette(node, matrices, mgl64.Ident4(), &palette)
		for _, part := range model.Nodes[node].Mesh.Parts {
			vertices := part.Deform(&palette, nil, nil)
			at := func(i uint32) vec {
				return vec{float64(vertices[i][0]), float64(vertices[i][1]), float64(vertices[i][2])}
			}
			for _, corners := range part.Triangles {
				a := at(corners[0])
				// from + k(to - from) = a + u(b - a) + v(c - a)
				k, u, v := mgl64.Mat3FromCols(from.Sub(to), at(corners[1]).Sub(a), at(corners[2]).Sub(a)).Inv().Mul3x1(from.Sub(a)).Elem()
				if k > 0 && k < 1 && u >= 0 && v >= 0 && u+v <= 1 {
					return true
				}
			}
		}
	}
	return false
}

func requireComposed(t *testing.T, builds []string, gap float64) {
	for _, aspect := range []float64{16.0 / 9, 9.0 / 16} {
		d := opponents(gap)
		d.AspectRatio = aspect
		d = covered(t, d, hero, rival)
		for _, first := range builds {
			for _, second := range builds {
				d = d.Clone()
				d.Bindings = slices.Clone(d.Bindings)
				for i, model := range []string{first, second} {
					idle := doc.NewClip("Idle", "Idle", 0, 120)
					idle.Source, idle.Loop = builtin.Figure, true
					d.Bindings[i].Model, d.Bindings[i].Clips = model, []doc.Clip{idle}
				}
				requireShotsComposed(t, at(d, 0).Poser, fmt.Sprintf("%s with %s at %.2f", filepath.Base(first), filepath.Base(second), aspect))
			}
		}
	}
}

func requireShotsComposed(t *testing.T, p *pose.Poser, cast string) {
	for i, f := range Framings {
		now, name := p.Scene().EditFrame(float64(10*i)), f.Label+" of "+cast
		taken := p.Pose(p.Camera(now), now)
		camera, shown := taken.Decomposed(), []int{hero}
		if f.Pair && !f.OverShoulder {
			shown = append(shown, rival)
		}
		for _, binding := range shown {
			joint, _ := p.Node(binding, "@head", now)
			for _, point := range []vec{joint.Origin, p.Landmarks(binding, now).Crown} {
				x, y, depth := testkit.Project(camera, p.Scene().Program().Document().Aspect(), point)
				assert.True(t, depth > 0 && math.Abs(x) < 0.95 && math.Abs(y) < 0.97, "%s has a head at %.2f, %.2f", name, x, y)
			}
		}
		assert.Positive(t, camera.Location.Y, "%s is on the first shot's side", name)
		assert.Positive(t, camera.Location.Z, name)
		if face := p.Landmarks(hero, now).Head; len(shown) == 1 {
			assert.Greater(t, taken.Origin.Sub(face).Normalize()[0], 0.3, "%s is in front", name)
			assert.False(t, hides(p, rival, now, taken.Origin, face), "%s has the face hidden", name)
		}
	}
}

func TestEveryShotHoldsForAnyPairOfOurBuilds(t *testing.T) {
	for _, gap := range []float64{130, 400} {
		requireComposed(t, []string{builtin.Figure, builtin.Short, builtin.Huge}, gap)
	}
}

func TestEveryShotHoldsForAnyPairOfPublicCharacters(t *testing.T) {
	builds := []string{builtin.Short}
	for _, name := range []string{"Knight.glb", "robot.glb", "human-female.glb", "human-kenney.glb"} {
		builds = append(builds, testkit.Shared(t, "models", name))
	}
	requireComposed(t, builds, 400)
}

func TestShotsKeepToTheSideOfTheLineAndLeaveLookRoom(t *testing.T) {
	for _, side := range []float64{1, -1} {
		d := opponents(200)
		wide := doc.NewBinding("Binding.Camera.Wide", doc.BindingCamera, "Wide")
		wide.Rest = new(doc.DefaultPose())
		wide.Rest.Location = doc.Vector{X: 100, Y: 600 * side, Z: 150}
		d.Bindings = append(d.Bindings, wide)
		for _, lead := range []int{hero, rival} {
			p := at(covered(t, d, lead, 1-lead), 0).Poser
			for i, f := range Framings {
				now := p.Scene().EditFrame(float64(10 * i))
				camera := new(p.Pose(p.Camera(now), now)).Decomposed()
				own, _, _ := testkit.Project(camera, 1, p.Landmarks(lead, now).Head)
				assert.Positive(t, side*camera.Location.Y, f.Label)
				// From +y, the hero looks to the right, and so belongs on the left.
				assert.Less(t, own*side*float64(1-2*lead), -0.1, f.Label)
			}
		}
	}
}

func TestAFramedShotTakesTheRestOfTheShotAtThePlayhead(t *testing.T) {
	edit := func(d *doc.Document) (shots []string) {
		for _, s := range d.Shots {
			shots = append(shots, fmt.Sprint(s.Name, " ", s.InFrame, " ", s.OutFrame, " ", !s.Disabled))
		}
		return shots
	}
	d := withShot(t, opponents(200), Framings[3], 30, hero, rival)
	assert.Equal(t, []string{"Hero.Rival.TwoShot 0 120 true"}, edit(d))
	d = withShot(t, withShot(t, d, Framings[0], 80, rival), Framings[0], 40, rival)
	d = withShot(t, d, Framings[1], 80, hero)
	assert.Equal(t, []string{
		"Hero.Rival.TwoShot 0 40 true", "Rival.CloseUp.2 40 80 true", "Hero.Medium 80 120 true", "Rival.CloseUp 80 120 false",
	}, edit(d))
	_, _, err := at(d, 120).AddFramedShot(Framings[0], []int{hero}, at(d, 120).time())
	assert.ErrorContains(t, err, "before the end")
}

func TestPickingThePartnerAsTheSubjectGivesTheReverseShot(t *testing.T) {
	d := withShot(t, opponents(200), Framings[4], 0, hero, rival)
	reverse := valid(t)(ChangeRig(d, 2, 0, func(r *doc.Rig) { SetSubject(r, 0, d.Bindings[rival].ID) }))
	before, after := world(d, 2, 0).Origin, world(reverse, 2, 0).Origin
	assert.InDelta(t, 0, after.Sub(vec{200 - before[0], before[1], before[2]}).Len(), 0.01)
	_, err := ChangeRig(d, 2, 0, func(r *doc.Rig) { SetSubject(r, 0, "") })
	assert.ErrorContains(t, err, "needs a subject")
}

package check_test

import (
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/character/humanoid"
	"cueline/internal/check"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/render/stage"
)

var randomScenes = flag.Int("scenes", 40, "how many random scenes to compare with their pictures")

// look is a model, and the scale that makes it the size of a person.
type look struct {
	model string
	scale float64
}

func TestFiguresAgreeWithRenderedPictures(t *testing.T) {
	compareWithPictures(t, []look{{builtin.Figure, 1}, {builtin.Short, 1}, {builtin.Huge, 1}}, []look{{builtin.Sword, 3}})
}

func TestPublicModelsAgreeWithRenderedPictures(t *testing.T) {
	compareWithPictures(t, []look{
		{shared(t, "Knight.glb"), 0.75}, {shared(t, "robot.glb"), 0.4}, {shared(t, "human-female.glb"), 1},
		{shared(t, "human-kenney.glb"), 0.47}, {shared(t, "makehuman-face.glb"), 1},
	}, []look{{shared(t, "pillar.gltf.glb"), 0.45}, {shared(t, "wall.gltf.glb"), 0.42}, {shared(t, "wall_doorway.glb"), 0.55}})
}

// rates counts how often the check and the pictures agree on whether over half of a head is lost.
type rates struct {
	faults, misses, clean, falseAlarms int
	// furthest is the largest distance from a half of a fraction on which they differ.
	furthest float64
}

func (r *rates) add(lost float64, found bool) {
	if lost > 0.5 {
		r.faults++
	} else {
		r.clean++
	}
	switch {
	case found == (lost > 0.5):
		return
	case found:
		r.falseAlarms++
	default:
		r.misses++
	}
	r.furthest = max(r.furthest, math.Abs(lost-0.5))
}

func (r *rates) String() string {
	return fmt.Sprintf("%d misses of %d faults, %d false alarms in %d clean scenes, all within %.0f points of a half",
		r.misses, r.faults, r.falseAlarms, r.clean, math.Ceil(100*r.furthest))
}

func compareWithPictures(t *testing.T, people, things []look) {
	var framing, occlusion rates
	heads := map[string]*pose.Model{}
	for _, l := range people {
		heads[l.model] = paintedHead(t, l.model)
	}
	for seed := range *randomScenes {
		s := randomScene(rand.New(rand.NewPCG(uint64(seed), 1)), people, things)
		found := map[*check.Type]bool{}
		for _, f := range s.findings(t) {
			found[f.Type] = true
		}
		s.models["head"], s.binding("Hero").Model = heads[s.binding("Hero").Model], "head"
		among, _ := s.headPixels()
		s.Bindings = s.Bindings[:2]
		alone, _ := s.headPixels()
		// A picture that takes in three times as much has the real one in its middle.
		fieldOfView := &s.binding("Camera").Rest.FieldOfView
		*fieldOfView = 2 * mgl64.RadToDeg(math.Atan(3*math.Tan(mgl64.DegToRad(*fieldOfView/2))))
		whole, inside := s.headPixels()
		outside := 1 - float64(inside)/float64(max(whole, 1))
		framing.add(outside, found[check.SubjectOutOfFrame])
		if outside < 0.5 && !found[check.SubjectOutOfFrame] && !found[check.CameraInsideGeometry] {
			occlusion.add(1-float64(among)/float64(alone), found[check.Occluded])
		}
	}
	t.Logf("SubjectOutOfFrame: %v", &framing)
	t.Logf("Occluded: %v", &occlusion)
	for _, r := range []rates{framing, occlusion} {
		assert.Positive(t, min(r.faults, r.clean))
		assert.Less(t, r.furthest, 0.3)
	}
}

// randomScene has a camera that is aimed somewhere near a character's head, and one or two things near its line of sight.
func randomScene(random *rand.Rand, people, things []look) *scene {
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	s := newScene(1)
	s.project = &project.Project{Thresholds: map[string]float64{"Occluded": 0}}
	person := func(id string, x, y float64) {
		l := people[random.IntN(len(people))]
		b := s.actor(id, l.model, x, y, between(0, 360))
		b.HiddenNodes, b.Rest.Scale = knightSpares, doc.Vector{X: l.scale, Y: l.scale, Z: l.scale}
		b.Clips[0].Animation, b.Clips[0].OffsetSeconds = []string{"Idle", "Walk", "Strike", "Hit"}[random.IntN(4)], between(0, 1)
	}
	person("Hero", 0, 0)
	distance, fieldOfView := between(200, 450), between(25, 50)
	aim, halfWidth := lookAtHead("Hero"), distance*math.Tan(mgl64.DegToRad(fieldOfView/2))
	aim.Offset = doc.Vector{Y: between(-1.15, 1.15) * halfWidth, Z: between(-0.65, 0.65) * halfWidth}
	s.camera("Camera", -distance, 0, between(100, 220), fieldOfView).Rigs = []doc.Rig{aim}
	for i := range 1 + random.IntN(2) {
		id, x, y := fmt.Sprint("Thing", i), -distance*between(0.3, 0.7), between(-30, 30)
		switch l := things[random.IntN(len(things))]; random.IntN(3) {
		case 0:
			person(id, x, y)
		case 1:
			s.box(id, x, y, between(120, 200)).Rest.Rotation = doc.Rotator{Pitch: between(0, 90), Yaw: between(0, 90)}
		default:
			b := s.add(id, doc.BindingEntity, x, 2*y, 0)
			b.Model, b.HiddenNodes = l.model, []string{"wall_doorway_door"}
			b.Rest.Rotation.Yaw, b.Rest.Scale = between(0, 360), doc.Vector{X: l.scale, Y: l.scale, Z: l.scale}
		}
	}
	return s
}

// paintedHead returns a humanoid of which only the triangles that its head moves are drawn, in flat magenta.
func paintedHead(t *testing.T, name string) *pose.Model {
	model, err := files(name)
	require.NoError(t, err)
	head, nodes := model.Roles().Node(humanoid.Head), slices.Clone(model.Nodes)
	onHead := func(node int) bool { return node == head || model.IsBelow(node, head) }
	magenta := &character.Material{Color: mgl32.Vec4{1, 0, 1, 1}, Unlit: true, DoubleSided: true}
	for i, n := range model.Nodes {
		if n.Mesh == nil {
			continue
		}
		nodes[i].Mesh = new(character.Mesh)
		for _, p := range n.Mesh.Parts {
			elsewhere := func(corners [3]uint32) bool {
				if n.Skin == nil {
					return !onHead(i)
				}
				pulls, weight := p.Influences[:p.InfluenceEnds[corners[0]]], float32(0)
				if corners[0] > 0 {
					pulls = pulls[p.InfluenceEnds[corners[0]-1]:]
				}
				for _, pull := range pulls {
					if onHead(n.Skin.Joints[pull.Joint]) {
						weight += pull.Weight
					}
				}
				return weight < 0.5
			}
			nodes[i].Mesh.Add(&character.Part{
				Positions: p.Positions, Influences: p.Influences, InfluenceEnds: p.InfluenceEnds, Material: magenta,
				Triangles: slices.DeleteFunc(slices.Clone(p.Triangles), elsewhere),
			})
		}
	}
	return character.New(nodes)
}

// headPixels renders the camera's picture, and counts the magenta pixels in all of it and in its middle third.
func (s *scene) headPixels() (all, middle int) {
	const width, height = 480, 270
	img, st := image.NewRGBA(image.Rect(0, 0, width, height)), stage.New(engine.Compile(s.Document))
	st.SetModels(s.source().Models)
	st.ThroughCamera, st.NoGrid, st.NoLabels, st.NoOverlays = true, true, true, true
	st.Draw(img, 1, 0)
	for i := range width * height {
		if at := image.Pt(i%width, i/width); img.Pix[4*i] > 200 && img.Pix[4*i+1] < 60 && img.Pix[4*i+2] > 200 {
			if all++; at.In(image.Rect(width/3, height/3, 2*width/3, 2*height/3)) {
				middle++
			}
		}
	}
	return all, middle
}

package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/render/stage"
)

// alarm is a change to the stand-off, and all that is then to be found.
type alarm struct {
	name   string
	change func(t *testing.T, s *scene)
	want   []string
}

func runAlarms(t *testing.T, alarms []alarm) {
	for _, a := range alarms {
		t.Run(a.name, func(t *testing.T) {
			s := standOff()
			a.change(t, s)
			assert.Equal(t, a.want, s.found(t))
		})
	}
}

// cube adds the stand-in box as a model with one material, and with inward set its faces turned inside out.
func (s *scene) cube(x, y, z float64, material character.Material, inward bool) *doc.Binding {
	original := stage.StandInModel(doc.StandInBox).Nodes[0].Mesh.Parts[0]
	part := &character.Part{Positions: original.Positions, Triangles: slices.Clone(original.Triangles), Material: &material}
	for i := range part.Triangles {
		if inward {
			slices.Reverse(part.Triangles[i][:])
		}
	}
	mesh := new(character.Mesh)
	mesh.Add(part)
	s.models["cube"] = character.New([]character.Node{{Name: "Cube", Parent: character.None, Rest: character.Identity(), Mesh: mesh}})
	b := s.add("Cube", doc.BindingEntity, x, y, z)
	b.Model = "cube"
	return b
}

var (
	white = mgl32.Vec4{1, 1, 1, 1}
	solid = character.Material{Color: white}
)

// inTheWay puts a cube between the Hero and his close-up.
func (s *scene) inTheWay(material character.Material) *doc.Binding {
	return s.cube(-45, -40, 165, material, false)
}

func attach(target, node string) []doc.Rig {
	r := doc.NewRig("Attach", doc.RigAttach)
	r.TargetBindingID, r.TargetNode = target, node
	return []doc.Rig{r}
}

func (s *scene) fade(keys ...doc.Keyframe) {
	s.add("Global", doc.BindingGlobal, 0, 0, 0)
	s.track("Global", doc.PathFade, "Hold", keys...)
}

func shown(frame int, visible bool) doc.Keyframe {
	return doc.NewKeyframe(frame, doc.BoolValue(visible), "")
}

func TestWhatHidesAHead(t *testing.T) {
	hidden := []string{"Occluded OnHero Hero Cube [[30 59]]"}
	runAlarms(t, []alarm{
		{"a solid", func(_ *testing.T, s *scene) { s.inTheWay(solid) }, hidden},
		{"a mirrored solid", func(_ *testing.T, s *scene) { s.inTheWay(solid).Rest.Scale.Y = -1 }, hidden},
		{"a hidden node", func(_ *testing.T, s *scene) { s.inTheWay(solid).HiddenNodes = []string{"Cube"} }, nil},
		{"a solid of no size", func(_ *testing.T, s *scene) { s.inTheWay(solid).Rest.Scale = doc.Vector{} }, nil},
		{"smoke", func(_ *testing.T, s *scene) {
			s.inTheWay(character.Material{Color: mgl32.Vec4{1, 1, 1, 0.2}, Blended: true})
		}, nil},
		{"a cut-out", func(_ *testing.T, s *scene) {
			s.inTheWay(character.Material{Color: mgl32.Vec4{1, 1, 1, 0.2}, Cutoff: 0.5})
		}, nil},
		{"glass", func(_ *testing.T, s *scene) { s.inTheWay(character.Material{Color: white, Transmission: 1}) }, nil},
		{"a thin pole", func(_ *testing.T, s *scene) { s.inTheWay(solid).Rest.Scale = doc.Vector{X: 0.04, Y: 0.04, Z: 9} }, nil},
		{"a wall behind the head", func(_ *testing.T, s *scene) { s.cube(30, -150, 163, solid, false) }, nil},
		{"for 6 frames, and then 7", func(_ *testing.T, s *scene) {
			s.inTheWay(solid)
			s.track("Cube", doc.PathVisibility, "", shown(0, false), shown(32, true), shown(38, false), shown(45, true), shown(52, false))
		}, []string{"Occluded OnHero Hero Cube [[45 51]]"}},
		{"for 4 frames of the scene in slow motion", func(_ *testing.T, s *scene) {
			s.inTheWay(solid)
			s.track("Cube", doc.PathVisibility, "", shown(0, false), shown(32, true), shown(36, false))
			s.Shots[1].LengthFrames = doc.Some(60)
		}, []string{"Occluded OnHero Hero Cube [[34 41]]"}},
		{"in a fade to black", func(_ *testing.T, s *scene) {
			s.inTheWay(solid)
			s.fade(number(0, 0), number(40, 1))
		}, []string{"Occluded OnHero Hero Cube [[30 39]]"}},
		{"in another take", func(_ *testing.T, s *scene) {
			s.inTheWay(solid)
			s.Shots[1].Disabled = true
		}, nil},
		{"a helmet", func(_ *testing.T, s *scene) { s.cube(0, 0, 0, solid, false).Rigs = attach("Hero", "@head") }, nil},
		{"a helmet that is a child", func(_ *testing.T, s *scene) { s.cube(0, 0, 167, solid, false).Parent = "Hero" }, nil},
		{"the other character", func(_ *testing.T, s *scene) {
			s.binding("OnHero").Rest.Location = doc.Vector{Y: 200, Z: 167}
			s.Shots = s.Shots[1:2]
		}, []string{"Occluded OnHero Hero Rival [[0 29]]"}},
		{"a shoulder that is looked over", func(_ *testing.T, s *scene) {
			r := doc.NewRig("Frame", doc.RigFrame)
			r.Subjects, r.TargetBindingID, r.OverShoulder, r.ShotSize = []string{"Hero"}, "Rival", true, doc.ShotCloseUp
			s.binding("OnHero").Rigs, s.binding("Rival").Model = []doc.Rig{r}, builtin.Huge
			s.Shots = s.Shots[1:2]
		}, nil},
	})
}

func TestWhoseHeadMustBeInThePicture(t *testing.T) {
	atFeet := func(s *scene) *doc.Rig {
		r := &s.binding("OnHero").Rigs[0]
		r.TargetNode = ""
		return r
	}
	runAlarms(t, []alarm{
		{"a close-up that aims at the feet", func(_ *testing.T, s *scene) { atFeet(s) }, []string{"SubjectOutOfFrame OnHero Hero [[30 59]]"}},
		{"an insert of a foot", func(_ *testing.T, s *scene) { atFeet(s).TargetNode = "@leftFoot" }, nil},
		{"an insert of a hand", func(_ *testing.T, s *scene) { atFeet(s).TargetNode = "@rightHand" }, nil},
		{"a prop", func(_ *testing.T, s *scene) {
			atFeet(s).TargetBindingID = "Sword"
			s.add("Sword", doc.BindingEntity, 0, 0, 0).Model = builtin.Sword
		}, nil},
		{"a rig at no weight", func(_ *testing.T, s *scene) { atFeet(s).Weight = 0 }, nil},
		{"a pan to the subject", func(_ *testing.T, s *scene) {
			s.track("OnHero", "Rig.LookAt.weight", "Straight", number(30, 0), number(55, 1))
		}, nil},
		{"a subject who is invisible", func(_ *testing.T, s *scene) {
			atFeet(s)
			s.track("Hero", doc.PathVisibility, "", shown(0, true), shown(40, false))
		}, []string{"SubjectOutOfFrame OnHero Hero [[30 39]]"}},
		{"a blend between shots", func(_ *testing.T, s *scene) { s.Shots[2].BlendFrames = 20 }, nil},
		{"a blend from the gameplay camera", func(_ *testing.T, s *scene) {
			atFeet(s)
			s.Shots = s.Shots[1:2]
			s.Shots[0].BlendFrames = 10
		}, []string{"SubjectOutOfFrame OnHero Hero [[10 29]]"}},
		{"a scene that is far from the world's origin", func(_ *testing.T, s *scene) {
			s.Origin = doc.Origin{Location: doc.Vector{X: 3e7, Y: -2e7, Z: 1e5}, Rotation: doc.Rotator{Yaw: 70}}
		}, nil},
	})
}

func TestWhenACameraIsInside(t *testing.T) {
	// The wall is 2 cm thick, at x = -455.
	wall := func(s *scene) { s.cube(-455, 0, 120, solid, false).Rest.Scale = doc.Vector{X: 0.05, Y: 3, Z: 3} }
	room := func(s *scene, material character.Material, inward bool) {
		s.cube(0, 0, 0, material, inward).Rest.Scale = doc.Vector{X: 50, Y: 50, Z: 50}
	}
	runAlarms(t, []alarm{
		{"through a thin wall between frames", func(_ *testing.T, s *scene) {
			wall(s)
			s.track("Wide", doc.PathLocation, "Straight", at(0, -600, 0, 120), at(20, -400, 0, 120))
		}, []string{"CameraInsideGeometry Wide Wide Cube [[15 15]]"}},
		{"a wall that sweeps over it", func(_ *testing.T, s *scene) {
			wall(s)
			s.track("Cube", doc.PathLocation, "Straight", at(0, -455, 0, 120), at(20, -655, 0, 120))
		}, []string{"CameraInsideGeometry Wide Wide Cube [[15 15]]"}},
		{"a teleport past it", func(_ *testing.T, s *scene) {
			wall(s)
			s.track("Wide", doc.PathLocation, "Hold", at(0, -600, 0, 120), at(20, -400, 0, 120))
		}, nil},
		{"a cut past it", func(_ *testing.T, s *scene) { wall(s) }, nil},
		{"a quick orbit around it", func(_ *testing.T, s *scene) {
			s.cube(-600, 0, 120, solid, false)
			orbit := doc.NewRig("Orbit", doc.RigOrbit)
			orbit.TargetBindingID, orbit.Distance = "Cube", 60
			s.binding("Wide").Rigs = []doc.Rig{orbit}
			s.track("Wide", "Rig.Orbit.yaw", "Straight", number(3, 0), number(4, 180))
		}, nil},
		{"a room that faces inwards", func(_ *testing.T, s *scene) { room(s, solid, true) }, nil},
		{"a plain box as a room", func(_ *testing.T, s *scene) {
			room(s, character.Material{Color: white, DoubleSided: true}, false)
		}, nil},
		{"a fast car that it rides in", func(_ *testing.T, s *scene) {
			s.cube(0, 0, 0, solid, true)
			s.track("Cube", doc.PathLocation, "Straight", at(0, -4000, 0, 120), at(30, -600, 0, 120))
			s.binding("Wide").Parent, s.binding("Wide").Rest.Location = "Cube", doc.Vector{}
		}, nil},
		{"a chest", func(_ *testing.T, s *scene) { s.binding("Wide").Rest.Location = doc.Vector{Y: 100, Z: 130} },
			[]string{"CameraInsideGeometry Wide Wide Rival [[0 29]]"}},
		{"a character's own eyes", func(_ *testing.T, s *scene) {
			s.binding("Wide").Rigs, s.binding("Wide").Rest.Location = attach("Rival", "@head"), doc.Vector{Z: 8}
		}, nil},
	})
}

func TestWithPublicSetPieces(t *testing.T) {
	// The walls are 4 m wide and high and 1 m thick, and stand across the wide shot's line of sight.
	piece := func(t *testing.T, s *scene, name string, x, y float64) {
		s.add("Set", doc.BindingEntity, x, y, 0).Model = shared(t, name)
	}
	dolly := func(s *scene) {
		s.track("Wide", doc.PathLocation, "Straight", at(0, -900, 0, 120), at(2, -300, 0, 120))
	}
	runAlarms(t, []alarm{
		{"in a wall", func(t *testing.T, s *scene) { piece(t, s, "wall.gltf.glb", -600, 0) },
			[]string{"CameraInsideGeometry Wide Wide Set [[0 29]]"}},
		{"through a wall", func(t *testing.T, s *scene) {
			piece(t, s, "wall.gltf.glb", -450, 0)
			dolly(s)
		}, []string{"CameraInsideGeometry Wide Wide Set [[2 2]]"}},
		{"through an open doorway", func(t *testing.T, s *scene) {
			piece(t, s, "wall_doorway.glb", -600, 0)
			s.binding("Set").HiddenNodes = []string{"wall_doorway_door"}
			dolly(s)
		}, nil},
		{"through a closed door", func(t *testing.T, s *scene) {
			piece(t, s, "wall_doorway.glb", -450, 0)
			dolly(s)
		}, []string{"CameraInsideGeometry Wide Wide Set [[2 2]]"}},
		{"in a pillar", func(t *testing.T, s *scene) { piece(t, s, "pillar.gltf.glb", -600, 0) },
			[]string{"CameraInsideGeometry Wide Wide Set [[0 29]]"}},
		{"behind a pillar", func(t *testing.T, s *scene) {
			piece(t, s, "pillar.gltf.glb", -113, 50)
			s.binding("Set").Rest.Scale = doc.Vector{X: 0.3, Y: 0.3, Z: 1}
		}, []string{"Occluded OnHero Hero Set [[30 59]]"}},
		{"on a floor", func(t *testing.T, s *scene) { piece(t, s, "floor_tile_large.gltf.glb", -100, 0) }, nil},
	})
}

func TestWithPublicHumanoids(t *testing.T) {
	for name, scale := range map[string]float64{
		"Knight.glb": 0.75, "robot.glb": 0.4, "human-female.glb": 1, "human-kenney.glb": 0.47, "makehuman-face.glb": 1,
	} {
		t.Run(name, func(t *testing.T) {
			s := standOff()
			for _, id := range []string{"Hero", "Rival"} {
				b := s.binding(id)
				b.Model, b.HiddenNodes, b.Rest.Scale = shared(t, name), knightSpares, doc.Vector{X: scale, Y: scale, Z: scale}
				s.binding("On" + id).Rest.FieldOfView = 50
			}
			assert.Empty(t, s.found(t))

			s.track("Rival", doc.PathLocation, "Hold", at(0, 0, 100, 0), at(5, 0, -97, 0), at(15, 0, 100, 0))
			s.track("Hero", doc.PathLocation, "Straight", at(70, 0, -100, 0), at(80, 0, -120, 0))
			s.box("Crate", -120, 60, 155).Rest.Scale.Z = 2
			assert.Equal(t, []string{
				"BodiesOverlap Wide Hero Rival [[5 14]]", "Occluded OnHero Hero Crate [[30 59]]", "FootSlide OnRival Hero [[70 80]]",
			}, s.found(t))
		})
	}
}

func TestAWalkSlidesOnlyIfItsCharacterIsMoved(t *testing.T) {
	s := standOff()
	s.binding("Hero").Clips[0].Animation = "Walk"
	assert.Empty(t, s.found(t), "on the spot")
	s.track("Hero", doc.PathLocation, "Straight", at(0, 0, -100, 0), at(90, 0, -90, 0))
	assert.Contains(t, strings.Join(s.found(t), "\n"), "FootSlide Wide Hero", "10 cm in three seconds of walking")
}

func TestWhenACutCrossesTheLine(t *testing.T) {
	across := func(s *scene) { s.binding("OnRival").Rest.Location.X = 150 }
	runAlarms(t, []alarm{
		{"two wide shots with no rig", func(_ *testing.T, s *scene) {
			s.camera("Reverse", 600, 0, 120, 60).Rest.Rotation.Yaw = 180
			s.Shots = []doc.Shot{s.Shots[0], {ID: "Reverse", CameraBindingID: "Reverse", InFrame: 30, OutFrame: 60}}
		}, []string{"CrossesLine Reverse Hero Rival [[30 30]]"}},
		{"a blend", func(_ *testing.T, s *scene) {
			across(s)
			s.Shots[2].BlendFrames = 10
		}, nil},
		{"through black", func(_ *testing.T, s *scene) {
			across(s)
			s.fade(number(0, 0), number(55, 1), number(62, 0))
		}, nil},
		{"to a shot on the line", func(_ *testing.T, s *scene) { s.binding("OnRival").Rest.Location = doc.Vector{X: 1, Z: 165} }, nil},
		{"between two places", func(_ *testing.T, s *scene) {
			s.binding("Rival").Rest.Location.Y, s.binding("OnRival").Rest.Location = 5000, doc.Vector{X: 150, Y: 4800, Z: 160}
		}, nil},
	})
}

func TestWhenLinesFit(t *testing.T) {
	say := func(t *testing.T, s *scene, start int, sound string, keys ...doc.Keyframe) {
		s.withSounds(t)
		s.track("Hero", doc.PathSubtitle, "", keys...)
		s.track("Hero", "", "", text(start, sound))
	}
	runAlarms(t, []alarm{
		{"accents count once", func(_ *testing.T, s *scene) {
			s.track("Hero", doc.PathSubtitle, "", text(0, "e\u0301te\u0301 e\u0301te\u0301 e\u0301te\u0301\nété 日本語です"), text(30, ""))
		}, nil},
		{"a fast shot", func(_ *testing.T, s *scene) {
			s.track("Hero", doc.PathSubtitle, "", text(0, "Fifteen letters"), text(30, ""))
			s.Shots[0].LengthFrames = doc.Some(15)
		}, []string{"SubtitleTooFast Wide Hero [[0 14]]"}},
		{"over a cut", func(_ *testing.T, s *scene) {
			s.track("Hero", doc.PathSubtitle, "", text(28, "Fifteen letters"), text(58, ""))
		}, nil},
		{"one voice for two subtitles", func(t *testing.T, s *scene) {
			say(t, s, 0, "long.wav", text(0, "One"), text(20, "Two"), text(45, ""))
		}, nil},
		{"past the edit", func(t *testing.T, s *scene) { say(t, s, 70, "short.wav", text(70, "Bye")) },
			[]string{"LineOverruns OnRival Hero [[70 89]]"}},
		{"a sound that is no voice", func(t *testing.T, s *scene) { say(t, s, 70, "long.wav", text(0, "Hi"), text(30, "")) }, nil},
	})
}

func TestTheDepthOfAnOverlap(t *testing.T) {
	// A stand-in's trunk is 22 cm deep and 36 cm wide.
	for _, c := range []struct{ x, y, want float64 }{{12, 0, 10}, {0, 28, 8}, {0, 0, 22}, {17.5, 0, 0}, {20, 20, 0}} {
		s := newScene(1)
		s.add("A", doc.BindingEntity, 0, 0, 0).StandIn = doc.StandInFigure
		s.add("B", doc.BindingEntity, c.x, c.y, 0).StandIn = doc.StandInFigure
		s.camera("Camera", -500, 0, 100, 60)
		s.track("A", doc.PathLocation, "", at(0, 0, 0, 0))
		if findings := s.findings(t); c.want == 0 {
			assert.Empty(t, findings)
		} else {
			require.Len(t, findings, 1)
			assert.InDelta(t, c.want, findings[0].Amount, 0.5, "at %g, %g", c.x, c.y)
		}
	}
}

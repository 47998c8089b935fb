package stage

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/pose"
)

// none represents no node and no track.
const none = pose.None

// shape is what a binding shows as: a kind of stand-in, or its model.
type shape uint8

const (
	shapeNone shape = iota
	shapeFigure
	shapeProp
	shapeJoint
	shapeCamera
	shapeSphere
	shapeLight
	shapeModel
)

// node is a binding as the stage shows it.
type node struct {
	binding *doc.Binding
	// shape is the standIn, unless there is a model to draw. Of that, the nodes in meshes show.
	shape, standIn shape
	meshes         []int
	parent         int
	// root is the node's first ancestor, or the node itself.
	root int
	// tint picks the node's colour; all joints share one.
	tint int
	// part is the binding of the source that it looks like, or none.
	part int
}

func (n *node) innerJoint() bool { return n.shape == shapeJoint && n.parent != none }

// heldProp reports whether the node is a model for a joint to hold, whose label would cover its holder.
func (n *node) heldProp() bool {
	return n.shape == shapeModel && slices.ContainsFunc(n.binding.Rigs, func(r doc.Rig) bool {
		return r.Kind == doc.RigAttach && r.TargetNode != ""
	})
}

// scene is a posed scene with the look of each binding. Nodes are in the order of the bindings.
type scene struct {
	*pose.Scene
	program *engine.Program
	poser   *pose.Poser
	nodes   []node
	// look is the program that says how things look: the source's, if there is one.
	look       *engine.Program
	source     *pose.Poser
	sourceTime pose.Time
	// These list the nodes that shine, that have a fade, and that have subtitles.
	lights, faders, speakers []int
	palette                  character.Palette
}

// load arranges a scene, in the memory of the one before.
func (s *scene) load(posed *pose.Scene) {
	p := posed.Program()
	s.Scene = posed
	s.program = p
	s.nodes = s.nodes[:0]
	s.faders = s.faders[:0]
	s.speakers = s.speakers[:0]
	s.poser, s.look = s.poser.For(posed), p
	if s.source != nil {
		s.look = s.source.Scene().Program()
	}
	for i := range p.Document().Bindings {
		n := node{binding: &p.Document().Bindings[i], parent: s.Parent(i), part: none}
		if s.source != nil {
			n.part = s.source.Scene().Find(n.binding.ID)
			if n.part != none {
				n.binding = &s.look.Document().Bindings[n.part]
			}
		}
		s.nodes = append(s.nodes, n)
		if s.PropertyTracks(i, doc.PathFade).Whole != none {
			s.faders = append(s.faders, i)
		}
		if s.PropertyTracks(i, doc.PathSubtitle).Whole != none {
			s.speakers = append(s.speakers, i)
		}
	}
	s.assignShapes()
}

// Model returns node i's model, or nil.
func (s *scene) Model(i int) *pose.Model {
	if part := s.nodes[i].part; part != none {
		return s.source.Scene().Model(part)
	}
	return s.Scene.Model(i)
}

// skeletonPose is Poser.Nodes for the model that node i shows.
func (s *scene) skeletonPose(i int, t pose.Time) (*pose.ModelPose, []mgl64.Mat4) {
	if part := s.nodes[i].part; part != none {
		return s.source.Nodes(part, s.sourceTime)
	}
	return s.poser.Nodes(i, t)
}

// poses returns every node's pose at a time, in the memory of an earlier result.
func (s *scene) poses(t pose.Time, poses []pose.Pose) []pose.Pose {
	poses = slices.Grow(poses[:0], len(s.nodes))[:len(s.nodes)]
	for _, i := range s.Order() {
		poses[i] = s.poser.Pose(i, t)
	}
	return poses
}

// position returns where node i is on a frame of the scene.
func (s *scene) position(i int, frame float64) vec { return s.poser.Pose(i, s.Frame(frame)).Origin }

func hasCamera(d *doc.Document) bool {
	return slices.ContainsFunc(d.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingCamera })
}

// assignShapes gives each node a look that depends on its own binding and tracks alone.
func (s *scene) assignShapes() {
	shines := make([]bool, len(s.nodes))
	for _, t := range s.program.Document().Tracks {
		if t.Path == doc.PathLightColor || t.Path == doc.PathLightIntensity {
			if i := s.Find(t.BindingID); i != none {
				shines[i] = true
			}
		}
	}
	s.lights = s.lights[:0]
	for _, i := range s.Order() {
		n := &s.nodes[i]
		n.root = i
		if n.parent != none {
			n.root = s.nodes[n.parent].root
		}
		n.standIn = standInOf(n.binding, shines[i])
		n.shape = n.standIn
		if n.shape != shapeJoint {
			n.tint = int(crc32.ChecksumIEEE([]byte(n.binding.ID)) >> 1)
		}
		if m := s.Model(i); m != nil && n.binding.Kind != doc.BindingCamera {
			var drawable bool
			n.meshes, drawable = meshNodes(m, n.binding.HiddenNodes)
			if drawable {
				n.shape = shapeModel
			}
		}
		if shines[i] || n.standIn == shapeLight {
			s.lights = append(s.lights, i)
		}
	}
}

var standInShapes = map[doc.StandIn]shape{
	doc.StandInFigure: shapeFigure, doc.StandInBox: shapeProp, doc.StandInSphere: shapeSphere,
	doc.StandInLight: shapeLight, doc.StandInNone: shapeNone,
}

func standInOf(b *doc.Binding, shines bool) shape {
	if selected, known := standInShapes[b.StandIn]; known {
		return selected
	}
	switch {
	case b.Kind == doc.BindingGlobal:
		return shapeNone
	case b.Kind == doc.BindingCamera:
		return shapeCamera
	case pose.StandsInAsFigure(b) && (!shines || strings.HasPrefix(b.EntityID, "Actor.")):
		return shapeFigure
	case shines:
		return shapeLight
	case pose.NamedAfterNode(b) && b.Parent != "":
		return shapeJoint
	}
	return shapeProp
}

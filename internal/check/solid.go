package check

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/pose"
	"cueline/internal/render/raster"
	"cueline/internal/render/stage"
)

// opaque is the opacity from which a surface hides what is behind it.
const opaque = 0.5

// solid is a binding that a camera can see: a model, or a stand-in. Rays are cast in its own space.
type solid struct {
	binding int
	model   *pose.Model
	*character.Collider
	standIn, humanoid bool
	// still says that its nodes never move.
	still bool

	// placed is the frame of the edit that place is for, and posed likewise for the rest.
	placed, posed int
	place         placement
	pose          *pose.ModelPose
	matrices      []mgl64.Mat4
	bounds        character.Box
	meshBounds    []character.Box
	raycaster     character.Raycaster
}

// placement is where a solid is in the world, and the way back into its own space.
type placement struct {
	pose.Transform
	inverse pose.Transform
	visible bool
}

func placementOf(poser *pose.Poser, binding int, t pose.Time) placement {
	p := poser.Pose(binding, t)
	inverse, hasSize := p.Inverse()
	return placement{p.Transform, inverse, p.Visible && hasSize}
}

type colliderKey struct {
	model  *pose.Model
	hidden string
}

func (p *play) findSolids() {
	for i := range p.doc.Bindings {
		b := &p.doc.Bindings[i]
		s := solid{binding: i, model: p.scene.Model(i), placed: -1, posed: -1}
		moves := p.scene.ModelMoves(i)
		s.still, s.humanoid = moves.Min > moves.Max, p.scene.Measures(i).Humanoid
		if s.model == nil {
			s.model, s.standIn = stage.StandInModel(p.standIn(i)), true
		}
		if s.model == nil || b.Kind == doc.BindingCamera {
			continue
		}
		s.Collider = p.checker.colliders.get(colliderKey{s.model, strings.Join(b.HiddenNodes, "\x00")}, func() *character.Collider {
			return character.NewCollider(s.model, b.HiddenNodes)
		})
		p.solids = append(p.solids, s)
	}
}

// standIn returns the shape that a binding with no model stands for. A shape that nobody chose says nothing about
// what the game shows there, unless it is an actor's, and the game places a binding that the sequence does not.
func (p *play) standIn(binding int) doc.StandIn {
	b, location := &p.doc.Bindings[binding], p.scene.PropertyTracks(binding, doc.PathLocation)
	if b.StandIn != "" {
		return b.StandIn
	}
	placed := b.Rest != nil || b.Parent != "" || p.scene.Rigged(binding) || len(slices.Collect(location.Tracks())) > 0
	if placed && pose.StandsInAsFigure(b) && strings.HasPrefix(b.EntityID, "Actor.") {
		return doc.StandInFigure
	}
	return doc.StandInNone
}

// shows places a solid on the present frame, and reports whether it is visible.
func (p *play) shows(s *solid) bool {
	if s.placed != p.now.frame {
		s.placed, s.place = p.now.frame, placementOf(p.poser, s.binding, p.now.time)
	}
	return s.place.visible && len(s.Meshes) > 0
}

// poseSolid gives a solid its pose and its bounds on the present frame.
func (p *play) poseSolid(s *solid) {
	if s.posed == p.now.frame || s.still && s.posed >= 0 {
		return
	}
	s.posed = p.now.frame
	if s.standIn {
		s.pose = new(pose.ModelPose)
		s.model.Rest(s.pose)
		s.matrices = s.model.Matrices(s.pose, nil)
	} else {
		s.pose, s.matrices = p.poser.Nodes(s.binding, p.now.time)
	}
	s.bounds, s.meshBounds = character.EmptyBox(), s.meshBounds[:0]
	for i := range s.Meshes {
		s.meshBounds = append(s.meshBounds, s.Meshes[i].In(s.matrices))
		s.bounds.Cover(s.meshBounds[i])
	}
	s.raycaster.Begin(s.model, s.pose, s.matrices)
}

// cast visits the opaque surfaces of a posed solid that rays cross, from either side.
func (s *solid) cast(rays []character.Ray, visit func(hit *character.Hit)) {
	if !meetsAny(rays, &s.bounds) {
		return
	}
	for mesh := range s.Meshes {
		if meetsAny(rays, &s.meshBounds[mesh]) {
			s.castAt(mesh, rays, visit)
		}
	}
}

// castAt is cast for one of its meshes.
func (s *solid) castAt(mesh int, rays []character.Ray, visit func(hit *character.Hit)) {
	hits := s.raycaster.Cast(s.Meshes[mesh].Node, rays)
	for i := range hits {
		if raster.Opacity(&hits[i]) >= opaque {
			visit(&hits[i])
		}
	}
}

func meetsAny(rays []character.Ray, box *character.Box) bool {
	for i := range rays {
		if rays[i].Meets(box) {
			return true
		}
	}
	return false
}

func contains(box *character.Box, point mgl64.Vec3) bool {
	for axis, at := range point {
		if float32(at) < box.Low[axis] || float32(at) > box.High[axis] {
			return false
		}
	}
	return true
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// solidOf returns a binding's solid, or nil.
func (p *play) solidOf(binding int) *solid {
	if i, found := slices.BinarySearchFunc(p.solids, binding, func(s solid, binding int) int { return s.binding - binding }); found {
		return &p.solids[i]
	}
	return nil
}

package stage

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/raster"
)

var untinted = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// meshNodes returns the nodes of a model that have a mesh to draw, and whether any would with none hidden.
func meshNodes(m *pose.Model, hidden []string) (nodes []int, drawable bool) {
	for i, shown := range m.Shown(hidden, nil) {
		if m.Nodes[i].Mesh == nil {
			continue
		}
		drawable = true
		if shown {
			nodes = append(nodes, i)
		}
	}
	return nodes, drawable
}

// addModel reports whether the picture had room for all of node i's model.
func (s *drawing) addModel(i int) bool {
	m, place := s.scene.Model(i), s.poses[i].Matrix()
	skeletonPose, matrices := s.scene.skeletonPose(i, s.time)
	look := raster.Instance{Owner: i, Tint: untinted, CastsShadow: true, Outlined: i == s.selected}
	for _, node := range s.scene.nodes[i].meshes {
		if !s.solids.AddNode(m, node, matrices, m.Weights(skeletonPose, node), place, look) {
			return false
		}
	}
	return true
}

// modelBounds returns a box in the world around node i's model at a time; with all hidden, its origin.
func (s *scene) modelBounds(i int, t pose.Time) character.Box {
	m, place, box := s.Model(i), s.poser.Pose(i, t).Transform, character.EmptyBox()
	_, matrices := s.skeletonPose(i, t)
	for _, node := range s.nodes[i].meshes {
		m.Palette(node, matrices, place.Matrix(), &s.palette)
		for _, part := range m.Nodes[node].Mesh.Parts {
			box.Cover(part.Bounds(&s.palette))
		}
	}
	if box.Empty() {
		return character.Box{Low: narrow(place.Origin), High: narrow(place.Origin)}
	}
	return box
}

// bounds appends points of the world that roughly bound node i at a time, where it is drawn at a place.
func (s *scene) bounds(points []vec, i int, t pose.Time, place transform) []vec {
	if shape := s.nodes[i].shape; shape != shapeModel {
		for _, corner := range shape.corners() {
			points = append(points, place.Point(corner))
		}
		return points
	}
	// The middles of a box's sides fit a body more closely than its corners, which the ground needs.
	box := s.modelBounds(i, t)
	low, high := widen(box.Low), widen(box.High)
	middle := vectors.Lerp(low, high, 0.5)
	return append(points, vec{middle[0], middle[1], high[2]},
		low, vec{high[0], low[1], low[2]}, vec{low[0], high[1], low[2]}, vec{high[0], high[1], low[2]})
}

func narrow(v vec) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
func widen(v mgl32.Vec3) vec  { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

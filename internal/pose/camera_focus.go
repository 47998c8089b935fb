package pose

import (
	"cueline/doc"
	"cueline/engine"
)

// nearestFocus is the least distance, in centimetres, at which focus follows a target.
const nearestFocus = 10

// FocusTarget returns the binding that a camera keeps in focus, or None.
func (s *Scene) FocusTarget(binding int) int {
	if b := s.nodes[binding].binding; b.Kind == doc.BindingCamera && b.FocusBindingID != "" {
		return s.Find(b.FocusBindingID)
	}
	return None
}

// HasFocus reports whether a camera has depth of field: a target to focus on, or a track of the distance.
func (s *Scene) HasFocus(binding int) bool {
	return s.FocusTarget(binding) != None || s.PropertyTracks(binding, doc.PathFocusDistance).Whole != None
}

// focusDistance returns the depth of a camera's target, or else what its track gives.
func (p *Poser) focusDistance(camera *Camera, t Time) float64 {
	target := p.scene.FocusTarget(camera.Binding)
	if target == None {
		return p.Value(camera.Binding, doc.PathFocusDistance, t).Channels()[0]
	}
	at := p.Pose(target, t)
	if name := p.scene.nodes[camera.Binding].binding.FocusNode; name != "" {
		if node, found := p.Node(target, name, t); found {
			at = node
		}
	}
	return max(at.Origin.Sub(camera.Origin).Dot(camera.Axes.Col(0)), nearestFocus)
}

// checkFocus reports a node that a camera focuses on and that is not there.
func (s *Scene) checkFocus(binding int) {
	target, name := s.FocusTarget(binding), s.nodes[binding].binding.FocusNode
	switch {
	case target == None || name == "":
	case s.Model(target) != nil:
		s.findNode(binding, s.Model(target), name, true, "focuses on")
	case s.nodes[target].binding.Model == "":
		s.reportMissing(binding, engine.MissingModelNode, true, "focuses on the node %q of %q, which has no model; give it one",
			name, s.nodes[target].binding.ID)
	}
}

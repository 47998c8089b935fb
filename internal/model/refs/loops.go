package refs

import (
	"math"

	"cueline/doc"
)

// Loops returns the ids of the bindings that depend on themselves through references in those roles.
func Loops(d *doc.Document, roles Role) map[string]bool {
	s := loopSearch{uses: map[string][]string{}, depth: map[string]int{}, loops: map[string]bool{}}
	for r := range All(d, roles&(Parent|Target)) {
		if r.Weak {
			continue
		}
		s.uses[r.ID] = append(s.uses[r.ID], r.To)
		if r.ID == r.To {
			s.loops[r.ID] = true
		}
	}
	for id := range s.uses {
		s.visit(id)
	}
	return s.loops
}

// loopSearch finds strongly connected components, by Tarjan's method.
type loopSearch struct {
	uses  map[string][]string
	open  []string
	depth map[string]int // a place in open, or closed
	loops map[string]bool
}

const closed = math.MaxInt

// visit returns the shallowest open binding that id reaches.
func (s *loopSearch) visit(id string) int {
	if depth, seen := s.depth[id]; seen {
		return depth
	}
	own := len(s.open)
	s.open, s.depth[id] = append(s.open, id), own
	reach := own
	for _, used := range s.uses[id] {
		reach = min(reach, s.visit(used))
	}
	if reach < own {
		return reach
	}
	for _, member := range s.open[own:] {
		s.depth[member] = closed
		if len(s.open)-own > 1 {
			s.loops[member] = true
		}
	}
	s.open = s.open[:own]
	return closed
}

package character

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// heights is the range of some nodes' heights in the model's space.
type heights struct{ low, high float64 }

func heightsOf(matrices []mgl64.Mat4) heights {
	h := heights{math.Inf(1), math.Inf(-1)}
	for i := range matrices {
		h = heights{min(h.low, matrices[i][14]), max(h.high, matrices[i][14])}
	}
	return h
}

// restHeights returns a node's height at rest, and the range of it and all below it.
func (m *Model) restHeights(node int) (float64, heights) {
	rest := m.restMatrices()
	return rest[node][14], heightsOf(rest[node:m.Nodes[node].End])
}

// heightOf returns how far a node rests above the ground, or above its feet if those are lower.
func (m *Model) heightOf(node int) float64 {
	own, all := m.restHeights(node)
	return own - min(all.low, 0)
}

// raised reports whether a node rests well above the ground, as hips do and a root does not.
func (m *Model) raised(node int) bool {
	_, all := m.restHeights(node)
	return m.heightOf(node) > max(1, 0.15*(all.high-min(all.low, 0)))
}

func (m *Model) namedAsHips(node int) bool {
	name := strings.ToLower(m.Nodes[node].Name)
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if word == "hip" || strings.HasSuffix(word, "hips") && !strings.HasSuffix(word, "ships") || strings.HasSuffix(word, "pelvis") {
			return true
		}
	}
	return false
}

// isDedicatedRoot reports whether a node is there to move the whole model. Some skeletons
// call their hips "root", so the name counts only where no legs hang below it.
func (m *Model) isDedicatedRoot(node int) bool {
	own, all := m.restHeights(node)
	named := strings.Contains(strings.ToLower(m.Nodes[node].Name), "root")
	return !m.namedAsHips(node) && (!m.raised(node) || named && own-all.low <= 1)
}

// hips returns the topmost raised node, among those that pass, that the body hangs from; or None.
func (m *Model) hips(passes func(node int) bool) int {
	named := None
	for i := 0; i < len(m.Nodes) && named == None; i++ {
		if m.namedAsHips(i) && passes(i) {
			named = i
		}
	}
	for i := range m.Nodes {
		end := m.Nodes[i].End
		holdsBody := named == None && end > i+1 || i <= named && named < end
		if holdsBody && passes(i) && m.raised(i) {
			return i
		}
	}
	return named
}

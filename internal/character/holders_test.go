package character

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNamedNodesHoldsSocketsThatNoVertexFollows(t *testing.T) {
	m := New([]Node{{Name: "root", Parent: None}, {Name: "socket"}, {Name: "hips"}, {Name: "body"}})
	m.Nodes[3].Skin = &Skin{Joints: []int{2}}
	m.Nodes[3].Mesh = &Mesh{}
	assert.NotContains(t, m.Holders(), 1)
	assert.ElementsMatch(t, []int{0, 1, 2, 3}, m.NamedNodes())
}

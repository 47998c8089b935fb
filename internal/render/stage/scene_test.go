package stage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func loaded(d *doc.Document) *scene {
	s := new(scene)
	s.load(pose.Compile(engine.Compile(d), nil))
	return s
}

func TestALookDependsOnItsBindingAlone(t *testing.T) {
	knee, ball := at("Knee", "hips", 0, 0, 0), at("Actor.Ball", "", 0, 0, 0)
	knee.EntityID, ball.StandIn = "Knee", doc.StandInSphere
	d := sceneOf(at("guard", "", 0, 0, 0), at("torch", "guard", 0, 0, 0), at("Cam", "torch", 0, 0, 0), at("hips", "torch", 0, 0, 0), knee,
		at("Actor.Rider", "hips", 0, 0, 0), doc.NewBinding("G", doc.BindingGlobal, ""), doc.NewBinding("Cube", doc.BindingEntity, "Cube"),
		ball, at("lamp", "", 0, 0, 0))
	animate(d, "lamp", doc.PathLightIntensity, doc.FloatValue(1))
	s := loaded(d)
	for i, want := range []shape{shapeFigure, shapeProp, shapeCamera, shapeProp, shapeJoint,
		shapeFigure, shapeNone, shapeProp, shapeSphere, shapeLight} {
		assert.Equal(t, want, s.nodes[i].shape, s.nodes[i].binding.ID)
		alone := d.Clone()
		alone.Bindings = d.Bindings[i : i+1]
		n := loaded(alone).nodes[0]
		assert.Equal(t, want, n.shape, n.binding.ID)
		assert.Equal(t, s.nodes[i].tint, n.tint, n.binding.ID)
	}
}

func TestAPathPassesThroughItsKeys(t *testing.T) {
	traced := loaded(testkit.WalkShot(t)).tracePath(0)
	var keys []vec
	for _, key := range traced.keys {
		keys = append(keys, key.World)
	}
	require.Equal(t, []vec{{0, 0, 0}, {300, 0, 0}, {400, 100, 0}, {400, 250, 0}, {400, 550, 0}}, keys)
	assert.Subset(t, traced.points, keys)
}

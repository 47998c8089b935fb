package pose_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

func TestTwoArmsAgreeOnWhereTheyMeet(t *testing.T) {
	for _, c := range []struct{ other, want mgl64.Vec3 }{
		{mgl64.Vec3{120, 0, 0}, mgl64.Vec3{40, 0, -5}}, // a third of the way, and lower by what the short arm has spare
		{mgl64.Vec3{0, 0, 200}, mgl64.Vec3{0, 0, 45}},  // the taller makes up all that is lacking
	} {
		short, long := pose.Arm{Length: 50}, pose.Arm{Shoulder: c.other, Length: 100}
		assert.InDelta(t, 0, short.Meeting(long).Sub(c.want).Len(), 1e-9)
		assert.InDelta(t, 0, long.Meeting(short).Sub(c.want).Len(), 1e-9)
	}
}

func TestAPathStopsShortByArmLengths(t *testing.T) {
	d := testkit.Walking(builtin.Figure, "Walk")
	path := &d.Bindings[0].Rigs[0]
	path.Points = []doc.Vector{{X: -400}, {}}
	rigs.StopShort.Set(path, 2)
	scene := pose.Compile(engine.Compile(d), builtIn)
	const arm = 28.07 + 31.52 // the figure's upper arm, and its elbow to its grip
	assert.InDelta(t, -400, scene.Poser().Pose(0, scene.Frame(0)).Origin[0], 1e-6)
	assert.InDelta(t, -2*arm, scene.Poser().Pose(0, scene.Frame(110)).Origin[0], 0.1)
}

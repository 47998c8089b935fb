package cast

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestTwoWalkInAndCanPassAProp(t *testing.T) {
	d := facing(t, 400).Clone()
	d.Duration, d.Origin = 200, doc.Origin{}
	d.Bindings[hero].Clips, d.Bindings[rival].Clips = nil, nil
	d.Bindings[hero].Rest.Rotation.Yaw = 70
	walk := LikelyAnimation(at(d, 0).Poser.Scene().Model(hero), "walk")
	require.Equal(t, "Walk", walk.Name)
	arrival := at(d, 0).WalkInArrival()
	d, err := at(d, 0).WalkIn(hero, rival, arrival, "", walk)
	require.NoError(t, err)
	assert.Equal(t, 105, arrival)
	d, err = at(d, 10).WalkIn(rival, hero, 115, "", walk)
	d, _, err = at(valid(t)(d, err), 140).HandOver(sword)
	p := at(valid(t)(d, err), 0).Poser

	for walker, ahead := range map[int]vec{hero: {1, 0, 0}, rival: {-1, 0, 0}} {
		end := p.Pose(walker, p.Scene().Frame(130))
		assert.Greater(t, end.Axes.Col(0).Dot(ahead), 0.99)
		assert.Greater(t, end.Origin.Sub(p.Pose(walker, p.Scene().Frame(0)).Origin).Len(), 200.0)
		for _, c := range p.Contacts(walker, 0, 200) {
			assert.Less(t, c.Drift, 1.0, "from frame %v", c.First)
		}
	}
	assert.InDelta(t, 400, p.Pose(rival, p.Scene().Frame(130)).Origin[0], 2, "it was within reach already")
	assert.Greater(t, p.Pose(sword, p.Scene().Frame(140)).Axes.Col(2)[2], 0.99, "the blade is upright")
	assert.Greater(t, p.Pose(sword, p.Scene().Frame(152)).Axes.Col(2)[2], 0.99)

	assert.ErrorContains(t, at(d, 0).CheckWalkIn(hero), "on a Path already")
	assert.ErrorContains(t, at(d, 0).CheckWalkIn(sword), "no humanoid")
	assert.ErrorContains(t, at(facing(t, 95), 0).CheckWalkIn(hero), "has clips after frame 0")
}

func TestAWalkThatIsAddedOnAPathLastsUntilItStops(t *testing.T) {
	d := testkit.Walking("cueline:figure", "Walk")
	d.Bindings[0].Clips = nil
	scene := at(d, 0).Poser.Scene()
	assert.Equal(t, 100, OverTravel(scene, 0, WithDefaultStride(scene, 0, doc.NewClip("", "Walk", 0, 30))).EndFrame)
	assert.Equal(t, 30, OverTravel(scene, 0, WithDefaultStride(scene, 0, doc.NewClip("", "Idle", 0, 30))).EndFrame)
}

func TestSpareWeaponsAreHidden(t *testing.T) {
	knight, err := pose.Files("")(testkit.Shared(t, "models", "Knight.glb"))
	require.NoError(t, err)
	spare := []string{"1H_Sword_Offhand", "Badge_Shield", "Rectangle_Shield", "Round_Shield", "Spike_Shield", "1H_Sword", "2H_Sword"}
	assert.ElementsMatch(t, spare, SpareProps(knight))
}

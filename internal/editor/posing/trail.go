package posing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// maxTrailFrames bounds a trail on each side of the playhead, whatever the frame rate.
const maxTrailFrames = 120

// TrailPoint is where a joint is in the world on one frame.
type TrailPoint struct {
	Frame    int
	Location mgl64.Vec3
	// Key is true if the joint has a key on the frame.
	Key bool
}

// Trail returns a joint's path on each frame within a second of the playhead.
// For a bone of an arm or a leg it follows the far end, which the joint's own keys move.
func (c *Character) Trail(node int) (trail []TrailPoint) {
	d, tracks, traced := c.document(), c.Tracks(node), node
	if role, found := c.Model.Roles().Role(node); found {
		tip, _ := role.Tip()
		traced = max(c.Model.Roles().Node(tip), node)
	}
	now, reach := int(math.Round(c.time.Scene)), int(min(d.Rate.Frames(1), maxTrailFrames))
	var world []mgl64.Mat4
	for frame := max(now-reach, 0); frame <= min(now+reach, d.Duration); frame++ {
		t := c.poser.Scene().Frame(float64(frame))
		world = c.poser.WorldNodes(c.binding, t, world)
		key := slices.ContainsFunc(tracks, func(i int) bool {
			_, found := d.Tracks[i].Keys.Search(frame)
			return found && !d.Tracks[i].OnEdit
		})
		trail = append(trail, TrailPoint{frame, world[traced].Col(3).Vec3(), key})
	}
	return trail
}

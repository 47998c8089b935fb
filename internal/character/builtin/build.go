package builtin

import "github.com/go-gl/mathgl/mgl64"

// build is a figure's proportions.
type build struct {
	// scales stretch the standard build's body parts, each about its joint. They go by the joints of the trunk and the left side.
	scales map[int]vec
	// joints are the rest positions that result.
	joints [jointCount]vec
}

var (
	standardBuild = newBuild(nil)
	// shortBuild is stocky, with a large head and short limbs.
	shortBuild = newBuild(map[int]vec{
		hips: {1.05, 0.75, 1.15}, spine: {1.1, 0.7, 1.25}, chest: {0.98, 0.75, 1.05}, neck: {1.05, 0.8, 1.05}, head: {1.2, 1.12, 1.15},
		upperArm: {1, 0.66, 1}, lowerArm: {1.05, 0.66, 1.05}, hand: {1, 0.9, 1},
		upperLeg: {1.02, 0.54, 1.05}, lowerLeg: {1, 0.54, 1}, foot: {1.05, 0.9, 0.9}, toes: {1.05, 0.9, 0.9},
	})
	// hugeBuild has a deep, broad chest, long heavy arms and a small head.
	hugeBuild = newBuild(map[int]vec{
		hips: {1.7, 1.45, 1.75}, spine: {1.9, 1.6, 1.95}, chest: {2.15, 1.75, 2.1}, neck: {1.8, 1.45, 1.7}, head: {1.3, 1.2, 1.3},
		upperArm: {2.15, 1.6, 2.15}, lowerArm: {2.2, 1.7, 2.2}, hand: {2, 1.7, 1.9},
		upperLeg: {1.75, 1.25, 1.75}, lowerLeg: {1.75, 1.25, 1.75}, foot: {1.75, 1.5, 1.55}, toes: {1.75, 1.5, 1.55},
	})
)

func newBuild(scales map[int]vec) *build {
	b := &build{scales: scales}
	for joint, bone := range bones { // a parent comes before its children
		b.joints[joint] = bone.at.Add(b.displacement(bone.parent, bone.at))
	}
	sole := vec{bones[foot].at[0], 0, 0}
	lift := -b.displacement(foot, sole)[1]
	for joint := hips; joint < jointCount; joint++ {
		b.joints[joint][1] += lift
	}
	return b
}

func (b *build) scale(joint int) vec {
	if joint > toes {
		joint -= perSide
	}
	if scale, given := b.scales[joint]; given {
		return scale
	}
	return vec{1, 1, 1}
}

// displacement returns how far a point of the standard build moves with a joint's body part.
func (b *build) displacement(joint int, point vec) vec {
	moved, scale := b.joints[joint].Sub(bones[joint].at), b.scale(joint)
	for axis := range moved {
		moved[axis] += (scale[axis] - 1) * (point[axis] - bones[joint].at[axis])
	}
	return moved
}

// legScale is the length of the legs over the standard build's. Steps and the sway of the hips grow with it.
func (b *build) legScale() float64 { return float64(b.scale(upperLeg)[1]) }

func (b *build) restAt(joint int) mgl64.Vec3 {
	at := b.joints[joint]
	return mgl64.Vec3{float64(at[0]), float64(at[1]), float64(at[2])}
}

package builtin

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/gltf/asset"
)

// control is one number of a pose, in degrees, or in metres for legs of the standard length.
type control int

// The controls of the trunk, then those of the left side. The right side's follow in the same order.
const (
	travel control = iota // the root, forward
	shiftX                // the hips, from their rest
	shiftY
	shiftZ
	hipTwist // towards the left
	twist
	lean // forward
	nod
	armSwing // forward and up
	armSpread
	elbow
	wrist // tips what the hand holds away from the body
	stepZ // the ankle, from under the hip at rest
	stepY
	heel // raises the heel, or below 0 the toes

	controlsPerSide = heel + 1 - armSwing
	controlCount    = heel + 1 + controlsPerSide
)

func (s side) control(d control) control { return d + control(s)*controlsPerSide }

// pose is the figure's whole pose in few numbers. The legs follow from the hips and the ankles, so feet do not slide.
type pose [controlCount]float64

func about(axis int, degrees float64) mgl64.Quat {
	var v mgl64.Vec3
	v[axis] = 1
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), v)
}

func (s *pose) hips(b *build) mgl64.Vec3 {
	return b.restAt(hips).Add(mgl64.Vec3{s[shiftX], s[shiftY], s[shiftZ]}.Mul(b.legScale()))
}

// rotations returns each joint's rotation in its parent.
func (s *pose) rotations(b *build) (rotations [jointCount]mgl64.Quat) {
	const x, y, z = 0, 1, 2
	rotations[hips] = about(y, s[hipTwist])
	rotations[spine] = about(y, s[twist]/2).Mul(about(x, s[lean]/2))
	rotations[chest] = rotations[spine]
	// The head keeps looking ahead, mostly.
	rotations[neck] = about(y, -0.4*(s[hipTwist]+s[twist])).Mul(about(x, s[nod]/2-0.3*s[lean]))
	rotations[head] = rotations[neck]
	for _, side := range []side{left, right} {
		get := func(d control) float64 { return s[side.control(d)] }
		rotations[side.of(upperArm)] = about(x, -get(armSwing)).Mul(about(z, float64(side.sign())*get(armSpread)))
		rotations[side.of(lowerArm)] = about(x, -get(elbow))
		rotations[side.of(hand)] = about(x, get(wrist))

		hip := s.hips(b).Add(rotations[hips].Rotate(b.restAt(side.of(upperLeg)).Sub(b.restAt(hips))))
		ankle := mgl64.Vec3{0.015 * float64(side.sign()), get(stepY), get(stepZ)}.Mul(b.legScale())
		reach := b.restAt(side.of(foot)).Add(ankle).Sub(hip)
		thigh, shin := b.restAt(upperLeg)[y]-b.restAt(lowerLeg)[y], b.restAt(lowerLeg)[y]-b.restAt(foot)[y]
		far := min(reach.Len(), thigh+shin-1e-4)
		atHip := mgl64.RadToDeg(math.Acos((thigh*thigh + far*far - shin*shin) / (2 * thigh * far)))
		atKnee := 180 - mgl64.RadToDeg(math.Acos((thigh*thigh+shin*shin-far*far)/(2*thigh*shin)))
		thighRotation := mgl64.QuatBetweenVectors(mgl64.Vec3{0, -1, 0}, reach).Mul(about(x, -atHip))
		rotations[side.of(upperLeg)] = rotations[hips].Inverse().Mul(thighRotation)
		rotations[side.of(lowerLeg)] = about(x, atKnee)
		rotations[side.of(foot)] = thighRotation.Mul(about(x, atKnee)).Inverse().Mul(about(x, get(heel)))
		rotations[side.of(toes)] = about(x, -max(get(heel), 0))
	}
	return rotations
}

// clip is an animation: the pose at each phase, from 0 to 1.
type clip struct {
	name   string
	frames int
	at     func(b *build, phase float64) pose
}

const framesPerSecond = 30

func (c clip) addTo(file *asset.Builder, b *build) {
	var times, rootPositions, hipPositions []float32
	var rotations [jointCount][]float32
	for frame := range c.frames + 1 {
		s := c.at(b, float64(frame)/float64(c.frames))
		at := s.hips(b)
		times = append(times, float32(frame)/framesPerSecond)
		rootPositions = append(rootPositions, 0, 0, float32(s[travel]*b.legScale()))
		hipPositions = append(hipPositions, float32(at[0]), float32(at[1]), float32(at[2]))
		for joint, q := range s.rotations(b) {
			if q != (mgl64.Quat{}) {
				rotations[joint] = append(rotations[joint], float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W))
			}
		}
	}
	animation := asset.Animation{Name: c.name}
	input := file.AddTimes(times)
	drive := func(joint int, path string, values []float32) {
		animation.Channels = append(animation.Channels, asset.Channel{
			Sampler: new(asset.Whole(len(animation.Samplers))), Target: asset.Target{Node: new(asset.Whole(joint)), Path: path},
		})
		output := file.AddValues(values, len(values)/len(times))
		animation.Samplers = append(animation.Samplers, asset.Sampler{Input: &input, Output: &output})
	}
	drive(root, "translation", rootPositions)
	drive(hips, "translation", hipPositions)
	for joint, values := range rotations {
		if values != nil {
			drive(joint, "rotation", values)
		}
	}
	file.Animations = append(file.Animations, animation)
}

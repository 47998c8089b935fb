package pose_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

// requireNoJump halves each large step until it is small. A jump is a step that stays large, however short.
func requireNoJump(t *rapid.T, at track, frames float64) {
	const centimetres, degrees, shortest = 3, 3, 1e-8
	var check func(a, b float64, first, last pose.Transform)
	check = func(a, b float64, first, last pose.Transform) {
		moved, turned := first.Origin.Sub(last.Origin).Len(), degreesBetween(first, last)
		if moved < centimetres && turned < degrees {
			return
		}
		require.Greater(t, b-a, shortest, "a jump of %.1f cm and %.1f° on frame %v", moved, turned, b)
		middle := at((a + b) / 2)
		check(a, (a+b)/2, first, middle)
		check((a+b)/2, b, middle, last)
	}
	for frame := 0.0; frame < frames; frame++ {
		check(frame, frame+1, at(frame), at(frame+1))
	}
}

func floats(t *rapid.T, from ...float64) (values []doc.Value) {
	for range 5 {
		values = append(values, doc.FloatValue(testkit.Pick(t, from...)))
	}
	return values
}

func TestNoLookAtOrOrbitJumps(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		aim := rigged(doc.RigLookAt, "a", func(r *doc.Rig) { r.DampingSeconds = testkit.Pick(t, 0, 0, 0.3) })
		orbit := rigged(doc.RigOrbit, "a", func(r *doc.Rig) { r.Distance, r.Yaw = 300, 40 })
		d := sceneOf(at("Cam", "", 0, 0, 0, orbit, aim), at("a", "", 0, 0, 0))
		// Each variant passes through what is undefined: a pole, the target itself, or the far side of a blend.
		animate(d, "Cam", "Rig.Orbit0.yaw", floats(t, 40, 40, 170, -130, 300)...)
		switch testkit.Pick(t, "pole", "target", "weight", "damping") {
		case "pole":
			d.Bindings[0].Rigs[1].DampingSeconds = 0
			d.Tracks = nil
			animate(d, "Cam", "Rig.Orbit0.pitch", floats(t, 30, 90, 90, 125, -90)...)
		case "target":
			d.Tracks = nil
			animate(d, "Cam", "Rig.Orbit0.distance", floats(t, 0, 0, 300)...)
			d.Bindings[0].Rigs[0].Pitch = testkit.Pick(t, 0, 20, 90.0)
		case "weight":
			animate(d, "Cam", "Rig.LookAt1.weight", floats(t, 0, 0.3, 0.5, 1)...)
			animate(d, "Cam", doc.PathRotation, doc.RotatorValue(0, 0, 0), doc.RotatorValue(10, testkit.Number(t, -400, 400), 0))
		case "damping":
			animate(d, "Cam", "Rig.LookAt1.dampingSeconds", floats(t, 0, 0.2, 3)...)
			animate(d, "a", doc.PathLocation,
				doc.VectorValue(0, 0, 0), doc.VectorValue(0, 200, 0), doc.VectorValue(100, 0, 0), doc.VectorValue(0, 0, 100))
		}
		requireNoJump(t, trackIn(t, d, nil, "Cam", ""), 45)
	})
}

func TestNoPathOrShakeJumps(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		// The path never doubles back, which would be a jump of its own heading.
		points := []doc.Vector{{}}
		for range rapid.IntRange(1, 6).Draw(t, "steps") {
			next := points[len(points)-1]
			switch testkit.Pick(t, "on", "on", "up", "repeat") {
			case "on":
				next.X, next.Y = next.X+200, next.Y+testkit.Pick(t, -150, 0, 150.0)
			case "up":
				next.Z += testkit.Pick(t, -300, 300.0)
			}
			if len(points) < 2 || next != points[len(points)-2] {
				points = append(points, next)
			}
		}
		shake := rigged(doc.RigShake, "", func(r *doc.Rig) { r.Centimetres, r.Degrees, r.Frequency = 10, 10, 2 })
		d := sceneOf(at("a", testkit.Pick(t, "", "deck"), 0, 0, 0, turned(0, testkit.Pick(t, 0, 175.0), 0), following(points...), shake),
			at("deck", "", 0, 0, 0, turned(10, 70, 0), scaled(testkit.Pick(t, 1, -1.0), 1, 1)))
		animate(d, "a", "Rig.Path0.progress", floats(t, 0, 0.4, 1)...)
		animate(d, "a", "Rig.Path0.weight", floats(t, 0, 0.5, 1)...)
		animate(d, "a", "Rig.Shake1.frequency", floats(t, 0, 2, 5)...)
		requireNoJump(t, trackIn(t, d, nil, "a", ""), 45)
	})
}

func TestNoBlendOfClipsJumps(t *testing.T) {
	models := pose.Files(testkit.Path("testdata", "cases", "motion", "hips.json"))
	testkit.Property(t, func(t *rapid.T) {
		b := at("a", "", 0, 0, 0, func(b *doc.Binding) { b.Model = "adult.gltf" })
		for layer := range 2 {
			for i, start := 0, 3*layer; i < 3; i++ {
				c := doc.NewClip(fmt.Sprint(layer, "-", i), testkit.Pick(t, "Stairs", "TurnRight", "Whirl", "Stand"),
					start, start+testkit.Pick(t, 25, 30))
				c.Speed, c.Layer, c.FadeFrames = testkit.Pick(t, 0.3, 1, 1.7), layer, testkit.Pick(t, 4, 12, 20)
				// Only with its root motion taken out does a lap of each end where the next begins.
				c.RootMotion = testkit.Pick(t, "", doc.RootInPlace, doc.RootCarry)
				c.Loop = c.RootMotion != ""
				b.Clips, start = append(b.Clips, c), c.EndFrame-testkit.Pick(t, 1, 5, 12)
			}
		}
		d := sceneOf(b)
		animate(d, "a", doc.PathRotation, doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, testkit.Number(t, -200, 200), 0))
		requireNoJump(t, trackIn(t, d, models, "a", "head"), 95)
	})
}

func TestNoAttachThatKeepsThePoseJumps(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		walk := doc.NewClip("A", "WalkForward", 0, 60)
		walk.Loop, walk.RootMotion = true, doc.RootCarry
		d := sceneOf(at("cup", "", 30, 0, 0), at("a", "", 0, 0, 0, playing(walk)), at("b", "", 90, 0, 0, scaled(2, 2, 2), playing(walk)))
		animate(d, "a", doc.PathRotation, doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, testkit.Number(t, -200, 200), 0))
		for i := range 3 {
			rigged(doc.RigAttach, testkit.Pick(t, "", "a", "b"), func(r *doc.Rig) {
				r.StartFrame, r.KeepPose = 10*i+testkit.Pick(t, 1, 7), true
				if r.TargetBindingID != "" {
					r.TargetNode = testkit.Pick(t, "", "hand.r")
				}
			})(&d.Bindings[0])
		}
		requireNoJump(t, trackIn(t, d, builtIn, "cup", ""), 35)
	})
}

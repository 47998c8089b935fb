package testkit

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// Hierarchy draws a document with no errors whose bindings have parents and rest poses, and
// tracks with tangents, authored curves and spins. It uses nothing of file version 2.
func Hierarchy(t *rapid.T) *doc.Document {
	d := Document(t)
	d.Duration, d.Bindings, d.Tracks = 90, nil, nil
	for i := range rapid.IntRange(1, 4).Draw(t, "bindings") {
		b := doc.NewBinding(fmt.Sprint("B", i), Pick(t, doc.BindingEntity, doc.BindingCamera), "E")
		if i > 0 && Pick(t, true, true, false) {
			b.Parent = Pick(t, d.Bindings...).ID
		}
		if Pick(t, true, false) {
			size := Pick(t, 1, 1, 0.5, -2.0)
			b.Rest = &doc.Pose{
				Location: Value(t, doc.TypeVector).Vector(), Rotation: Value(t, doc.TypeRotator).Rotator(),
				Scale: doc.Vector{X: size, Y: size, Z: size}, FieldOfView: Pick(t, 60, 35.0),
			}
		}
		d.Bindings = append(d.Bindings, b)
		for _, kind := range []*kinds.Track{kinds.Location, kinds.Rotation, kinds.FieldOfView, kinds.Visibility} {
			if Pick(t, true, false) || len(d.Tracks) == 0 {
				addTrack(t, d, b.ID, kind.Path, kind.ValueType()).Muted = Pick(t, false, false, false, false, true)
			}
		}
	}
	return d
}

func addTrack(t *rapid.T, d *doc.Document, binding, path string, valueType doc.ValueType) *doc.Track {
	var keys []doc.Keyframe
	// Most tracks are gentle enough for whole frames to represent them; some are not.
	gentle := Pick(t, true, true, false)
	for n, frame := rapid.IntRange(1, 4).Draw(t, "keys"), Pick(t, 0, 5); n > 0; n-- {
		k := doc.Keyframe{ID: fmt.Sprint("K", n), Frame: frame, Value: Value(t, valueType),
			InterpolationID: Pick(t, doc.SpecLinear, doc.SpecEaseInOut, doc.SpecStep)}
		if gentle {
			numbers := k.Value.Channels()
			k.Value = k.Value.WithChannels(doc.Channels{numbers[0] / 40, numbers[1] / 40, numbers[2] / 40})
		} else {
			k.InterpolationID, k.Tangents = Pick(t, k.InterpolationID, "Bezier", "Authored", doc.SpecCameraEase), tangents(t, valueType)
		}
		keys, frame = append(keys, k), frame+Pick(t, 1, 12, 20, 25, 25)
	}
	track := doc.NewTrack(fmt.Sprint("T", len(d.Tracks)), "", doc.TrackProperty, binding, path, keys...)
	d.Tracks = append(d.Tracks, track)
	return track
}

// Scene draws a Hierarchy that also has channels, cycles, clips, rigs, an origin and shots.
func Scene(t *rapid.T) *doc.Document {
	d := Hierarchy(t)
	d.Bindings[0].Kind = doc.BindingCamera
	for _, track := range d.Tracks {
		track.Before, track.After = Pick(t, doc.Extrapolations()...), Pick(t, doc.ExtrapolateHold, Pick(t, doc.Extrapolations()...))
		if channels := doc.ChannelsOf(track.ValueType()); channels != nil && Pick(t, true, false) {
			other := addTrack(t, d, track.BindingID, track.Path, doc.TypeFloat)
			track.Keys, track.Channel, other.Channel = addTrack(t, d.Clone(), "", "", doc.TypeFloat).Keys, channels[2], Pick(t, channels[:2]...)
		}
	}
	for i := range d.Bindings {
		if Pick(t, true, false) {
			addClips(t, &d.Bindings[i])
		}
		for range rapid.IntRange(0, 2).Draw(t, "rigs") {
			addRig(t, d, i)
		}
	}
	if Pick(t, true, false) {
		d.Origin = doc.Origin{Location: Value(t, doc.TypeVector).Vector(), Rotation: doc.Rotator{Yaw: Number(t, -180, 180)}}
	}
	for i := range rapid.IntRange(0, 3).Draw(t, "shots") {
		shot := doc.Shot{ID: fmt.Sprint("S", i), CameraBindingID: "B0", InFrame: Pick(t, 0, 20, 33)}
		shot.OutFrame = shot.InFrame + Pick(t, 0, 13, 20, 57)
		if shot.OutFrame == shot.InFrame || Pick(t, true, false) {
			shot.LengthFrames = doc.Some(Pick(t, 7, 40))
		}
		d.Shots = append(d.Shots, shot)
	}
	return d
}

func addClips(t *rapid.T, b *doc.Binding) {
	b.Model = builtin.Figure
	for i, start := 0, Pick(t, 0, 6); i < 3; i++ {
		c := doc.NewClip(fmt.Sprint("C", i), Pick(t, "Idle", "WalkForward", "Strike"), start, start+Pick(t, 20, 30))
		c.InSeconds, c.Speed, c.Loop, c.RootMotion = Pick(t, 0, 0.2), Pick(t, 1, 1.7),
			Pick(t, true, false), Pick(t, "", doc.RootInPlace, doc.RootCarry)
		c.MatchStride = c.Animation == "WalkForward" && Pick(t, false, true)
		if Pick(t, false, false, true) {
			c.Layer, c.MaskNode, c.FadeFrames = 1, Pick(t, "", "chest"), Pick(t, 0, 5)
		}
		b.Clips, start = append(b.Clips, c), c.EndFrame+Pick(t, -8, 0, 3)
	}
}

func addRig(t *rapid.T, d *doc.Document, binding int) {
	b := &d.Bindings[binding]
	r := doc.NewRig(fmt.Sprint("R", len(b.Rigs)), Pick(t, rigs.Names()...))
	kind := rigs.Of(r.Kind)
	if kind.Target != rigs.NoTarget {
		if binding == 0 {
			return
		}
		target := Pick(t, d.Bindings[:binding]...)
		r.TargetBindingID = target.ID
		if target.Model != "" {
			r.TargetNode = Pick(t, "", "hand.r")
		}
	}
	if kind.Effect == rigs.Deforms && slices.ContainsFunc(d.Bindings, func(child doc.Binding) bool { return child.Parent == b.ID }) {
		return // a rotated child would be sheared, which export refuses
	}
	if kind.HasSubjects {
		if binding == 0 {
			return
		}
		r.Subjects, r.ShotSize = []string{Pick(t, d.Bindings[:binding]...).ID}, Pick(t, doc.ShotSizes()...)
		r.TurnWithSubjects, r.Zoom = Pick(t, true, false), Pick(t, false, false, true)
	}
	// These two need a hand as the target, and a path that is longer than an arm.
	numbers := slices.DeleteFunc(slices.Clone(kind.Numbers), func(n *rigs.Number) bool { return n == rigs.Meet || n == rigs.StopShort })
	for _, number := range numbers {
		number.Set(&r, Pick(t, number.Get(&r), Number(t, max(number.Min, -1), min(number.Max, 1))))
	}
	if kind.Stage == rigs.JointStage {
		b.Model = builtin.Figure
	}
	switch r.Kind {
	case doc.RigIK:
		r.Node = Pick(t, "@rightGrip", "@leftFoot")
	case doc.RigPath:
		r.Points, r.Closed, r.FaceForward = []doc.Vector{{}, {X: 10, Y: 3}, {X: 20, Y: -4, Z: 2}}, Pick(t, true, false), Pick(t, true, false)
		if binding > 0 {
			r.FaceBindingID = d.Bindings[0].ID
		}
	case doc.RigAttach:
		r.StartFrame, r.KeepPose = 10*len(b.Rigs)+Pick(t, 0, 5), Pick(t, true, false)
		r.BlendFrames = Pick(t, 0, 0, 8)
	}
	b.Rigs = append(b.Rigs, r)
	if len(numbers) > 0 && Pick(t, true, false) {
		addTrack(t, d, b.ID, doc.RigPropertyPath(r.ID, Pick(t, numbers...).Member), doc.TypeFloat)
	}
}

// Scenes returns the path of a scene of the cases. Those with outside models are read where their paths lead to them.
func Scenes(t testing.TB, name string) string {
	if name == "clips" || name == "hand-over" {
		return Shared(t, "cases", "scenes", name+".json")
	}
	return Path("testdata", "cases", "scenes", name+".json")
}

package flatten

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
)

// addJoints gives each joint that rigs or the foot lock change one track, with all that they and its keys add to the clips.
func (l *planner) addJoints() {
	for binding := range l.source.Bindings {
		if joints := l.scene.RiggedJoints(binding); len(joints) > 0 {
			l.addJointsOf(binding, joints)
		}
	}
}

func (l *planner) addJointsOf(binding int, joints []pose.RiggedJoint) {
	model, coverage := l.scene.Model(binding), l.Whole()
	job := Job{Frames: 1 + fit.Frames(coverage.Spans(l.scene.ModelMoves(binding)))}
	for _, joint := range joints {
		job.Tracks = append(job.Tracks, l.jointTrack(binding, joint))
	}
	job.open = func(poser *pose.Poser, tracks []Track) error {
		metrics := l.jointMetrics(poser, binding, joints)
		for i, joint := range joints {
			name := model.Nodes[joint.Node].Name
			if !model.Nameable(joint.Node) {
				return fmt.Errorf("a rig of %s rotates the joint %q, which a track cannot name: give it a name of its own in the model",
					l.source.Bindings[binding].Label(), name)
			}
			l.describe(&tracks[i], coverage, joint.Changes, joint.Keys, func(frame float64) fit.Value {
				return tidy(poser.Added(binding, &joint, coverage.Time(frame)))
			})
			tracks[i].Signal.Metric = metrics[i]
		}
		return nil
	}
	l.add(job)
}

// jointTrack returns the empty track of a rigged joint, which replaces those that it has.
func (l *planner) jointTrack(binding int, joint pose.RiggedJoint) (t Track) {
	b, model := &l.source.Bindings[binding], l.scene.Model(binding)
	name := model.Nodes[joint.Node].Name
	if joint.Keys == noTracks {
		t = l.newTrack(b, name+strings.TrimPrefix(joint.Kind.Label, "Joint"), doc.TrackProperty, joint.Kind.PathFor(name))
	} else {
		t = l.replace(joint.Keys)
	}
	t.ValueType = joint.Kind.ValueType()
	for i, other := range l.source.Tracks { // muted channels have nothing left to join
		if named, isJoint := joint.Kind.NameIn(other.Path); isJoint && other.BindingID == b.ID && other.Channel != "" {
			node, _ := model.Node(named)
			l.taken[i] = l.taken[i] || node == joint.Node
		}
	}
	return t
}

// jointMetrics returns how far each joint may be off, so that their errors together keep every node within the tolerance.
func (l *planner) jointMetrics(poser *pose.Poser, binding int, joints []pose.RiggedJoint) (metrics []metric.Metric) {
	model := l.scene.Model(binding)
	var rest pose.ModelPose
	model.Rest(&rest)
	matrices := model.Matrices(&rest, nil)
	// levers holds, for each node, the sum of its distances along the bones from the rigged joints above it.
	levers, above, longest := make([]float64, len(model.Nodes)), make([]float64, len(model.Nodes)), 0.0
	moved := 0.0
	for _, joint := range joints {
		if joint.Kind == kinds.JointLocation {
			moved++
		} else {
			above[joint.Node] = 1
		}
	}
	for i := range model.Nodes {
		if parent := model.Nodes[i].Parent; parent != pose.None {
			above[i] += above[parent]
			levers[i] = levers[parent] + above[parent]*matrices[i].Col(3).Sub(matrices[parent].Col(3)).Len()
			longest = max(longest, levers[i])
		}
	}
	size := 1.0
	for _, frame := range [...]int{0, l.source.Duration / 2, l.source.Duration} {
		axes := poser.Pose(binding, l.scene.Frame(float64(frame))).Axes
		size = max(size, axes.Col(0).Len(), axes.Col(1).Len(), axes.Col(2).Len())
	}
	// Moved joints share a quarter of the distance.
	distance, movedPart := l.settings.Tolerance.MaxDistance.Or(metric.DefaultMaxDistance)/size, min(moved, 1)/4
	maxAngle := l.settings.Tolerance.MaxAngle.Or(metric.DefaultMaxAngle)
	angle := maxAngle
	if byDistance := mgl64.RadToDeg(distance * (1 - movedPart) / longest); !math.IsNaN(byDistance) {
		angle = min(angle, byDistance)
	}
	for _, joint := range joints {
		m := metric.Absolute(metric.Degrees, 3, angle)
		// The levers' sum is a worst case, which the joints do not all reach in the same instant.
		m.Rotator, m.Posed, m.Reserve = true, true, maxAngle/angle
		if joint.Kind == kinds.JointLocation {
			unit := mgl64.ExtractMaxScale(model.Matrix(&rest, model.Nodes[joint.Node].Parent))
			m = metric.Absolute(metric.Centimetres, 3, distance*movedPart/moved/unit)
		}
		metrics = append(metrics, m)
	}
	return metrics
}

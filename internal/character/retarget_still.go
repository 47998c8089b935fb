package character

// RetargetPose sets out to the model's version of another model's pose, as Retarget does for an animation.
func (m *Model) RetargetPose(source *Model, p, out *Pose) error {
	times := []float32{0}
	var channels []Channel
	for node, t := range p.Nodes {
		q := t.Rotation
		channels = append(channels,
			Channel{Node: node, Property: Translation, Times: times, Values: t.Translation[:]},
			Channel{Node: node, Property: Rotation, Times: times, Values: []float64{q.V[0], q.V[1], q.V[2], q.W}},
			Channel{Node: node, Property: Scale, Times: times, Values: t.Scale[:]})
	}
	still := source.newAnimation("", channels)
	m.Retarget(still).Sample(0, out)
	return m.CheckRetarget(still)
}

package variant

import (
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// needsRest marks the bindings whose yaw comes from a rest pose, if only from the default one. That leaves out any binding
// that the scene neither shows nor places, such as a game's own light: a rest pose would move it to the origin.
func (m *mirroring) needsRest() []bool {
	placed, yawKeyed := make([]bool, len(m.sides)), make([]bool, len(m.sides))
	place := func(id string) {
		if i, found := m.bindings[id]; found {
			placed[i] = true
		}
	}
	for i := range m.from.Bindings {
		b := &m.from.Bindings[i]
		shown := b.Kind == doc.BindingCamera || b.Model != "" || b.StandIn != "" && b.StandIn != doc.StandInNone
		placed[i] = placed[i] || shown || b.Parent != "" || len(b.Rigs) > 0
		place(b.Parent)
		for r := range b.Rigs {
			place(b.Rigs[r].TargetBindingID)
			place(b.Rigs[r].FaceBindingID)
		}
	}
	for _, t := range m.from.Tracks {
		i, found := m.bindings[t.BindingID]
		if !found || t.Muted || t.Keys.Len() == 0 || !kinds.Of(t).Has(kinds.Places) {
			continue
		}
		placed[i] = true
		yawKeyed[i] = yawKeyed[i] || t.Path == doc.PathRotation && (t.Channel == doc.ChannelYaw || t.ValueType() == doc.TypeRotator)
	}
	for i, s := range m.sides {
		placed[i] = placed[i] && !yawKeyed[i] && s.outer != s.own && !s.keepsSeat
	}
	return placed
}

func (m *mirroring) mirrorBinding(i int, needsRest bool, last *mirroring) {
	b, out, s := &m.from.Bindings[i], &m.to.Bindings[i], m.sides[i]
	known := m.knownBindings(last, b.ID)
	out.Rest = s.rest(b, needsRest, known)
	out.HiddenNodes = mirrorList(b, known, func(b *doc.Binding) []string { return b.HiddenNodes }, func(name string) string {
		return s.node(name).name
	})
	out.FocusNode = m.sidesOf(b.FocusBindingID).socket(b.FocusNode).name
	out.Clips = mirrorList(b, known, func(b *doc.Binding) []doc.Clip { return b.Clips }, s.clip)
	if slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return !m.sameSides(last, r.TargetBindingID) }) {
		known = nil
	}
	out.Rigs = mirrorList(b, known, func(b *doc.Binding) []doc.Rig { return b.Rigs }, func(r doc.Rig) doc.Rig {
		for _, p := range known {
			at := slices.IndexFunc(p.known.Rigs, func(old doc.Rig) bool { return old.ID == r.ID })
			if at >= 0 && reflect.DeepEqual(p.known.Rigs[at], r) {
				return p.image.Rigs[at]
			}
		}
		return m.rig(r, s)
	})
}

// mirrorList mirrors each item of one of a binding's lists, unless that very list is known.
func mirrorList[T any](b *doc.Binding, known []pair[*doc.Binding], list func(*doc.Binding) []T, mirror func(T) T) []T {
	items := list(b)
	if len(items) == 0 {
		return items
	}
	for _, p := range known {
		if old := list(p.known); len(old) == len(items) && &old[0] == &items[0] {
			return list(p.image)
		}
	}
	mirrored := make([]T, len(items))
	for i, item := range items {
		mirrored[i] = mirror(item)
	}
	return mirrored
}

func (s sides) rest(b *doc.Binding, needed bool, known []pair[*doc.Binding]) *doc.Pose {
	if b.Rest == nil && !needed {
		return nil
	}
	for _, p := range known {
		if p.known.Rest == b.Rest && p.image.Rest != b.Rest {
			return p.image.Rest
		}
	}
	rest := b.RestPose()
	location, rotation, _ := rest.Values()
	rest.Location, rest.Rotation = s.location().value(location).Vector(), s.rotation().value(rotation).Rotator()
	if rest == b.RestPose() {
		return b.Rest
	}
	return &rest
}

func (s sides) clip(c doc.Clip) doc.Clip {
	if !s.keepsMotion {
		c.Mirror, c.MaskNode = !c.Mirror, s.node(c.MaskNode).name
	}
	return c
}

func (m *mirroring) rig(r doc.Rig, s sides) doc.Rig {
	kind, target := rigs.Of(r.Kind), m.sidesOf(r.TargetBindingID).socket(r.TargetNode)
	r.Node, r.TargetNode = s.node(r.Node).name, target.name
	for _, number := range kind.Numbers {
		if change := numberMap(kind, number); change != unchanged {
			number.Set(&r, change.number(0, number.Get(&r)))
		}
	}
	if kind.Mirror != nil {
		for _, flag := range kind.Mirror.Toggled {
			*flag.Field(&r) = !*flag.Field(&r)
		}
	}
	r.Points = slices.Clone(r.Points)
	for i, p := range r.Points {
		r.Points[i] = s.location().value(doc.VectorValue(p.X, p.Y, p.Z)).Vector()
	}
	if r.Kind == doc.RigAttach && !r.KeepPose && !s.keepsSeat {
		if _, held := m.bindings[r.TargetBindingID]; !held {
			target.axes = s.parent.matrix()
		}
		// All its keys are reflected in one plane, whichever space they are in. This makes up the difference.
		seat := orthonormal(target.axes).Mul3(euler.Axes(r.HolderRotation)).Mul3(s.outer.matrix())
		r.HolderRotation = tidyRotator(euler.FromAxes(seat))
	}
	return r
}

// numberMap returns how one of a rig's numbers mirrors, as the first of three channels.
func numberMap(kind *rigs.Kind, number *rigs.Number) channelMap {
	switch {
	case number == rigs.Offset[0] || kind.Mirror != nil && slices.Contains(kind.Mirror.Negated, number):
		return scalingFirst(-1)
	case kind.Mirror != nil && slices.Contains(kind.Mirror.Yaws, number):
		change := scalingFirst(-1)
		change.offset[0] = 180
		return change
	}
	return unchanged
}

package pose

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
)

// Update is Compile for an edited program and the same models: it rebuilds only the bindings that the edit touched, and
// shares the rest, with their caches. An edit of the structure, such as a new track, parent or target, compiles anew.
func (s *Scene) Update(p *engine.Program) *Scene {
	if p == s.program {
		return s
	}
	next := *s
	next.program = p
	next.edit = EditOf(p.Document())
	touched, ok := s.touchedIn(&next)
	if !ok || !next.rebuild(touched) {
		return Compile(p, s.models)
	}
	return &next
}

// touchedIn marks the bindings that differ in next's program. It reports false if the structure does too.
func (s *Scene) touchedIn(next *Scene) (touched []bool, ok bool) {
	old, d := s.program.Document(), next.program.Document()
	sameClocks := old.Rate == d.Rate && old.Duration == d.Duration && s.HasEdit() == next.HasEdit() &&
		(!s.keyedOnEdit || s.edit.SameTiming(next.edit))
	if !sameClocks || s.hasLoop || old.Origin != d.Origin || len(old.Bindings) != len(d.Bindings) || len(old.Tracks) != len(d.Tracks) {
		return nil, false
	}
	if !maps.EqualFunc(old.SourceRoles, d.SourceRoles, slices.Equal) {
		return nil, false
	}
	touched = make([]bool, len(d.Bindings))
	if !sameList(old.Bindings, d.Bindings) {
		for i := range d.Bindings {
			touched[i] = !sameBinding(&old.Bindings[i], &d.Bindings[i])
			if touched[i] && !sameLinks(&old.Bindings[i], &d.Bindings[i]) {
				return nil, false
			}
		}
	}
	oldReport, report := s.program.Report(), next.program.Report()
	for i, t := range d.Tracks {
		edited := t != old.Tracks[i]
		if edited && !sameProperty(old.Tracks[i], t) || oldReport.TrackValid(i) != report.TrackValid(i) {
			return nil, false
		}
		// A shared ease changes a track's values and not the track, which matters only where values are cached.
		if owner := s.owners[i]; owner != None && (edited || s.nodes[owner].cachesValues() && s.program.Track(i) != next.program.Track(i)) {
			touched[owner] = true
		}
	}
	s.touchStrides(next, touched)
	return touched, true
}

// cachesValues reports whether the node may hold sums of its tracks' values.
func (n *node) cachesValues() bool {
	return len(n.placeRigs)+len(n.jointRigs) > 0 || n.animator != nil && n.animator.rootMotionSum != nil
}

// rebuild replaces the touched nodes of a copied scene. It reports false if that may change a model, or what is missing.
func (s *Scene) rebuild(touched []bool) bool {
	if slices.ContainsFunc(s.missing, func(m Missing) bool { return touched[m.Place.Index] }) {
		return false
	}
	before := *s
	s.nodes, s.missing = slices.Clone(s.nodes), slices.Clip(s.missing)
	var rebuilt []int
	for i, old := range s.nodes {
		if touched[i] {
			n := newNode(&s.program.Document().Bindings[i])
			n.parent, n.needs = old.parent, old.needs
			s.nodes[i] = &n
			rebuilt = append(rebuilt, i)
		}
	}
	for track, owner := range s.owners {
		if owner != None && touched[owner] {
			t := s.program.Document().Tracks[track]
			s.nodes[owner].addTrack(track, t, kinds.Of(t))
		}
	}
	for _, i := range rebuilt {
		s.addAnimator(i)
		if s.Model(i) != before.Model(i) { // it has loaded or changed, and others hold its nodes
			return false
		}
	}
	for _, i := range rebuilt {
		s.addRigs(i)
	}
	// What follows a touched binding keeps its tracks and rigs, but may move on other frames.
	for _, i := range s.order {
		if !touched[i] && slices.ContainsFunc(s.nodes[i].needs, func(needed int) bool { return touched[needed] }) {
			s.nodes[i] = new(*s.nodes[i])
			touched[i] = true
		}
		if touched[i] {
			s.measureMotion(s.nodes[i])
		}
	}
	return len(s.missing) == len(before.missing)
}

// sameList reports whether two lists of an immutable document are the same one.
func sameList[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// sameBinding reports whether two bindings pose alike, without looking into what they share.
func sameBinding(a, b *doc.Binding) bool {
	return a.ID == b.ID && a.Kind == b.Kind && a.Parent == b.Parent && a.Rest == b.Rest && a.Lens == b.Lens && a.Model == b.Model &&
		a.FocusBindingID == b.FocusBindingID && a.FocusNode == b.FocusNode &&
		sameList(a.HiddenNodes, b.HiddenNodes) && sameList(a.Joints, b.Joints) && sameList(a.Clips, b.Clips) && sameList(a.Rigs, b.Rigs)
}

// sameLinks reports whether two bindings agree in all that other nodes, and their order, depend on.
func sameLinks(a, b *doc.Binding) bool {
	return a.ID == b.ID && a.Kind == b.Kind && a.Parent == b.Parent && a.Model == b.Model && slices.Equal(a.Joints, b.Joints) &&
		a.FocusBindingID == b.FocusBindingID && a.FocusNode == b.FocusNode &&
		slices.EqualFunc(a.Rigs, b.Rigs, func(x, y doc.Rig) bool {
			return x.Kind == y.Kind && x.TargetBindingID == y.TargetBindingID && x.TargetNode == y.TargetNode && x.StartFrame == y.StartFrame &&
				x.FaceBindingID == y.FaceBindingID && slices.Equal(x.Subjects, y.Subjects)
		})
}

// sameProperty reports whether two tracks animate the same thing, on the same clock.
func sameProperty(a, b *doc.Track) bool {
	return a.Type == b.Type && a.BindingID == b.BindingID && a.Path == b.Path && a.Channel == b.Channel &&
		a.Muted == b.Muted && a.OnEdit == b.OnEdit && a.ValueType() == b.ValueType()
}

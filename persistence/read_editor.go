package persistence

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
)

var (
	fileEditorMembers = []string{"curves"}
	// A bare sequence has no other place for its curves.
	sequenceEditorMembers = namesOf(fields.SequenceEditor, "playbackRange", "markers", "curves")
	bindingEditorMembers  = namesOf(fields.BindingEditor, "parentBindingId", "restPose")
	trackEditorMembers    = namesOf(fields.TrackEditor)
	keyEditorMembers      = slices.Concat([]string{"tangents", "curveSlice", "overrides"}, namesOf(fields.KeyEditor))
	markerMembers         = namesOf(fields.Marker.Fields, fields.Marker.IDMember)
)

func (p *pass) editorMember(name string) {
	d := p.doc
	switch name {
	case "playbackRange":
		p.object(name, []string{"startFrame", "endFrame"}, func(name string) {
			if name == "startFrame" {
				d.PlayRange.Start = p.frame()
			} else {
				d.PlayRange.End, _ = p.optionalFrame() // with none, it is the duration
			}
		})
	case "markers":
		p.list(MaxItems, func(int) { d.Markers = append(d.Markers, p.marker()) })
	case "curves":
		p.list(MaxItems, func(int) { d.Curves = append(d.Curves, p.curve()) })
	default:
		readField(&p.reader, fields.Sequence.Part, fields.SequenceEditor, name, d)
	}
}

func (r *reader) marker() (m doc.Marker) {
	r.marks.item(fields.Marker.Part, r.nextOffset())
	m.Unknown = r.owner(markerMembers, func(name string) {
		switch name {
		case "markerId":
			m.ID = r.text()
		case "name":
			m.Name = r.text()
		case "frame":
			m.Frame = r.frame()
		default:
			readField(r, fields.Marker.Part, fields.MarkerFlow, name, &m)
		}
	})
	return m
}

func (r *reader) curve() (c doc.Curve) {
	c.Unknown = r.owner([]string{"curveId", "points"}, func(name string) {
		if name == "curveId" {
			c.ID = r.text()
		} else {
			c.Points = r.curvePoints()
		}
	})
	return c
}

func (r *reader) curvePoints() (points []doc.CurvePoint) {
	r.objects(MaxItems, []string{"x", "y", "in", "out"}, func() { points = append(points, doc.CurvePoint{}) }, func(name string) {
		switch point := &points[len(points)-1]; name {
		case "x":
			point.X = r.number()
		case "y":
			point.Y = r.number()
		case "in":
			point.In = r.handle()
		case "out":
			point.Out = r.handle()
		}
	})
	return points
}

func (r *reader) handle() doc.Handle {
	var pair [2]float64
	r.numbers(pair[:])
	return doc.Handle{Time: pair[0], Value: pair[1]}
}

func (p *pass) bindingEditor(b *doc.Binding) {
	p.object("editor", bindingEditorMembers, func(name string) {
		switch name {
		case "parentBindingId":
			b.Parent = p.text()
		case "restPose":
			pose := doc.DefaultPose()
			if p.object(name, []string{"location", "rotation", "scale", "fieldOfView"}, func(name string) { p.poseMember(&pose, name) }) {
				b.Rest = &pose
			}
		default:
			readField(&p.reader, fields.Binding.Part, fields.BindingEditor, name, b)
		}
	})
}

func (r *reader) poseMember(pose *doc.Pose, name string) {
	if r.word("null") {
		return
	}
	switch name {
	case "location":
		n, _ := r.triple(vectorMembers)
		pose.Location = doc.Vector{X: n[0], Y: n[1], Z: n[2]}
	case "rotation":
		n, _ := r.triple(rotatorMembers)
		pose.Rotation = doc.Rotator{Pitch: n[0], Yaw: n[1], Roll: n[2]}
	case "scale":
		n, _ := r.triple(vectorMembers)
		pose.Scale = doc.Vector{X: n[0], Y: n[1], Z: n[2]}
	case "fieldOfView":
		pose.FieldOfView = r.number()
	}
}

// keyEditor returns a key that has only the members of an editor object.
func (r *reader) keyEditor() (k doc.Keyframe) {
	r.object("editor", keyEditorMembers, func(name string) {
		switch name {
		case "tangents":
			k.Tangents = r.tangents()
		case "curveSlice":
			k.Slice = r.curveSlice()
		case "overrides":
			k = k.WithOverrides(r.keyOverrides())
		default:
			described := doc.Keyframe{Extra: k.Extra}
			readField(r, fields.Key.Part, fields.KeyEditor, name, &described)
			k.Extra = described.Extra
		}
	})
	return k
}

func (r *reader) tangents() *doc.Tangents {
	var t doc.Tangents
	present := r.object("tangents", []string{"bIn", "bOut", "channels"}, func(name string) {
		switch name {
		case "bIn":
			t.In = r.flag()
		case "bOut":
			t.Out = r.flag()
		case "channels":
			c := -1
			r.objects(doc.MaxChannels, []string{"mode", "bHeld", "in", "out"}, func() { c++ }, func(name string) {
				r.tangentMember(&t.Channels[c], name)
			})
		}
	})
	if !present {
		return nil
	}
	return &t
}

func (r *reader) tangentMember(t *doc.Tangent, name string) {
	switch name {
	case "mode":
		at, text := r.nextOffset(), r.text()
		for _, t.Mode = range doc.TangentModes() {
			if isEnum(text, t.Mode.String()) {
				return
			}
		}
		r.failAt(at, fmt.Sprintf("%.40q is no tangent mode; choose one of %v", text, doc.TangentModes()))
	case "bHeld":
		t.Held = r.flag()
	case "in":
		t.In = r.handle()
	case "out":
		t.Out = r.handle()
	}
}

func (r *reader) curveSlice() *doc.CurveSlice {
	var s doc.CurveSlice
	present := r.object("curveSlice", []string{"from", "to", "amplitude"}, func(name string) {
		switch name {
		case "from":
			s.From = r.number()
		case "to":
			s.To = r.number()
		case "amplitude":
			r.numbers(s.Amplitude[:])
		}
	})
	if !present {
		return nil
	}
	return &s
}

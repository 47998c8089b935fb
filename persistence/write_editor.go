package persistence

import (
	"cueline/doc"
	"cueline/internal/model/fields"
)

func (w *writer) sequenceEditor(d *doc.Document) {
	hasRange := d.PlayRange != doc.FrameRange{}
	w.optional("editor", hasRange || len(d.Markers) > 0 || saysAny(fields.SequenceEditor, d), true, func() {
		w.optional("playbackRange", hasRange, false, func() {
			w.frame("startFrame", d.PlayRange.Start)
			w.frame("endFrame", d.PlayRange.End)
		})
		if len(d.Markers) > 0 {
			w.list("markers", len(d.Markers), true, func(i int) { w.marker(d.Markers[i]) })
		}
		writeFields(w, fields.SequenceEditor, d, new(doc.Document))
	})
}

func (w *writer) marker(m doc.Marker) {
	w.owner(false, setAside(fields.Marker, "", m.Unknown, fields.MarkerFlow, &m, w.version), func() {
		w.textMember("markerId", m.ID)
		w.textMember("name", m.Name)
		w.frame("frame", m.Frame)
		writeFields(w, fields.MarkerFlow, &m, &fields.Marker.Blank)
	})
}

func (w *writer) fileEditor(d *doc.Document) {
	w.optional("editor", len(d.Curves) > 0, true, func() {
		if len(d.Curves) > 0 {
			w.list("curves", len(d.Curves), true, func(i int) { w.curve(d.Curves[i]) })
		}
	})
}

func (w *writer) curve(c doc.Curve) {
	w.owner(true, c.Unknown, func() {
		w.textMember("curveId", c.ID)
		w.objects("points", len(c.Points), true, func(i int) {
			w.named(vectorMembers, c.Points[i].X, c.Points[i].Y)
			w.handles(c.Points[i].In, c.Points[i].Out)
		})
	})
}

func (w *writer) handles(in, out doc.Handle) {
	if in != (doc.Handle{}) {
		w.numbers("in", in.Time, in.Value)
	}
	if out != (doc.Handle{}) {
		w.numbers("out", out.Time, out.Value)
	}
}

func (w *writer) bindingEditor(b *doc.Binding) {
	w.optional("editor", b.Parent != "" || b.Rest != nil || saysAny(fields.BindingEditor, b), hasItems(b), func() {
		w.optionalText("parentBindingId", b.Parent)
		pose := b.RestPose()
		w.optional("restPose", b.Rest != nil, false, func() {
			w.optional("location", true, false, func() { w.named(vectorMembers, pose.Location.X, pose.Location.Y, pose.Location.Z) })
			w.optional("rotation", true, false, func() {
				w.named(rotatorMembers, pose.Rotation.Pitch, pose.Rotation.Yaw, pose.Rotation.Roll)
			})
			w.optional("scale", true, false, func() { w.named(vectorMembers, pose.Scale.X, pose.Scale.Y, pose.Scale.Z) })
			w.numberMember("fieldOfView", pose.FieldOfView)
		})
		writeFields(w, fields.BindingEditor, b, new(doc.Binding))
	})
}

func (w *writer) keyEditor(k *doc.Keyframe) {
	// A Float key has one channel, but keeps the others if it was once a Vector.
	channels := func(unused func(c int) bool) int {
		n := doc.MaxChannels
		for n > k.Value.Type().ChannelCount() && unused(n-1) {
			n--
		}
		return n
	}
	w.overrides(k.Overrides())
	if t := k.Tangents; t != nil {
		w.optional("tangents", true, false, func() {
			w.flag("bIn", t.In)
			w.flag("bOut", t.Out)
			w.objects("channels", channels(func(c int) bool { return t.Channels[c] == doc.Tangent{} }), false, func(c int) {
				w.textMember("mode", t.Channels[c].Mode.String())
				w.flag("bHeld", t.Channels[c].Held)
				w.handles(t.Channels[c].In, t.Channels[c].Out)
			})
		})
	}
	if s := k.Slice; s != nil {
		w.optional("curveSlice", true, false, func() {
			w.named([]string{"from", "to"}, s.From, s.To)
			w.numbers("amplitude", s.Amplitude[:channels(func(c int) bool { return s.Amplitude[c] == 0 })]...)
		})
	}
	if k.Extra != nil {
		writeFields(w, fields.KeyEditor, k, &fields.Key.Blank)
	}
}

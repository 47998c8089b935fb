package persistence

import "cueline/doc"

func (w *writer) sequenceEditor(d *doc.Document) {
	hasRange := d.PlayRange != doc.FrameRange{}
	w.optional("editor", hasRange || len(d.Markers) > 0, true, func() {
		w.optional("playbackRange", hasRange, false, func() {
			w.frame("startFrame", d.PlayRange.Start)
			w.frame("endFrame", d.PlayRange.End)
		})
		w.objects("markers", len(d.Markers), true, false, func(i int) {
			w.textMember("markerId", d.Markers[i].ID)
			w.textMember("name", d.Markers[i].Name)
			w.frame("frame", d.Markers[i].Frame)
		})
	})
}

func (w *writer) curves(curves []doc.Curve) {
	w.objects("curves", len(curves), true, true, func(i int) {
		w.textMember("curveId", curves[i].ID)
		w.objects("points", len(curves[i].Points), true, false, func(j int) {
			point := curves[i].Points[j]
			w.named(vectorMembers, point.X, point.Y)
			w.handles(point.In, point.Out)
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
	w.optional("editor", b.Parent != "" || b.Rest != nil, false, func() {
		w.optionalText("parentBindingId", b.Parent)
		pose := b.RestPose()
		w.optional("restPose", b.Rest != nil, false, func() {
			w.optional("location", true, false, func() { w.named(vectorMembers, pose.Location.X, pose.Location.Y, pose.Location.Z) })
			w.optional("rotation", true, false, func() { w.named(rotatorMembers, pose.Rotation.Pitch, pose.Rotation.Yaw, pose.Rotation.Roll) })
			w.optional("scale", true, false, func() { w.named(vectorMembers, pose.Scale.X, pose.Scale.Y, pose.Scale.Z) })
			w.numberMember("fieldOfView", pose.FieldOfView)
		})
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
	if t := k.Tangents; t != nil {
		w.optional("tangents", true, false, func() {
			w.flag("bIn", t.In)
			w.flag("bOut", t.Out)
			w.objects("channels", channels(func(c int) bool { return t.Channels[c] == doc.Tangent{} }), false, false, func(c int) {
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
}

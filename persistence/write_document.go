package persistence

import (
	"strconv"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// keyRun is some of a track's keys, and the place in the outline where they go.
type keyRun struct {
	at         int
	keys       doc.Keys
	first, end int
	place      writer // with no text
}

// runKeys is how many keys are written as one job.
const runKeys = 1024

// outline writes all of a document but its keys, and notes where they go.
type outline struct {
	writer
	runs []keyRun
	// export is true if the file is for a runtime.
	export bool
}

// runtimeFlag writes a flag that a runtime reads. An export writes false too, since a runtime's default may be true.
func (w *outline) runtimeFlag(name string, set bool) {
	if set || w.export {
		w.name(name)
		w.text = strconv.AppendBool(w.text, set)
	}
}

func (w *outline) document(d *doc.Document) {
	w.owner(true, d.FileUnknown, func() {
		w.textMember("format", Format)
		w.numberMember("version", float64(w.version))
		w.name("sequence")
		w.owner(true, setAside(fields.Sequence, "editor", d.Unknown, fields.SequenceEditor, d, w.version), func() { w.sequence(d) })
		w.list("interpolationSpecs", len(d.Specs), true, func(i int) { w.spec(&d.Specs[i]) })
		w.fileEditor(d)
	})
	w.text = append(w.text, '\n')
}

func (w *outline) sequence(d *doc.Document) {
	w.textMember("sequenceId", d.ID)
	w.optionalText("displayName", d.Name)
	w.numberMember("tickResolutionFps", d.Rate.Nominal())
	w.frame("durationFrames", d.Duration)
	if len(d.Tags) > 0 {
		w.list("sequenceTags", len(d.Tags), false, func(i int) { w.quoted(d.Tags[i]) })
	}
	w.list("bindings", len(d.Bindings), true, func(i int) { w.binding(&d.Bindings[i]) })
	w.list("tracks", len(d.Tracks), true, func(i int) { w.track(d.Tracks[i]) })
	w.sequenceEditor(d)
}

// hasItems reports whether a binding is written over several lines, so that each clip and rig has its own.
func hasItems(b *doc.Binding) bool { return len(b.Clips)+len(b.Rigs) > 0 }

func (w *outline) binding(b *doc.Binding) {
	w.owner(hasItems(b), setAside(fields.Binding, "editor", b.Unknown, fields.BindingEditor, b, w.version), func() {
		w.textMember("bindingId", b.ID)
		w.textMember("bindingKind", string(b.Kind))
		w.optionalText("entityId", b.EntityID)
		w.optionalText("componentId", b.ComponentID)
		w.optionalText("spawnableClassPath", b.ClassPath)
		w.optionalText("bindingPath", b.Path)
		w.runtimeFlag("bRebindable", b.Rebindable)
		w.bindingEditor(b)
	})
}

func (w *outline) track(t *doc.Track) {
	w.owner(true, setAside(fields.Track, "editor", t.Unknown, fields.TrackEditor, t, w.version), func() {
		w.textMember("trackId", t.ID)
		w.optionalText("displayName", t.Name)
		w.textMember("trackType", string(t.Type))
		w.textMember("bindingId", t.BindingID)
		w.optionalText("propertyPath", t.Path)
		w.runtimeFlag("bMuted", t.Muted)
		w.runtimeFlag("bLocked", t.Locked)
		w.runtimeFlag("bRebindable", t.Rebindable)
		// What determines how the keys are read comes before them.
		above := w.version >= fields.SceneVersion && saysAny(fields.TrackEditor, t)
		if above {
			w.optional("editor", true, false, func() { writeFields(&w.writer, fields.TrackEditor, t, new(doc.Track)) })
		}
		w.name("keyframes")
		w.openTall('[')
		for first := 0; first < t.Keys.Len(); first += runKeys {
			place := writer{version: w.version, started: w.started, tall: w.tall, depth: w.depth}
			w.runs = append(w.runs, keyRun{len(w.text), t.Keys, first, min(first+runKeys, t.Keys.Len()), place})
			w.started = true
		}
		w.close(']')
		if !above {
			w.optional("editor", false, false, func() {})
		}
	})
}

func (w *writer) spec(s *doc.Spec) {
	w.owner(false, s.Unknown, func() {
		w.textMember("interpolationId", s.ID)
		w.textMember("propertyPath", s.Path)
		w.textMember("mode", string(s.Mode))
		hasPoints := s.Mode == doc.ModeCubicBezier || s.P1 != doc.Point{} || s.P2 != doc.Point{}
		w.optional("controlPoint1", hasPoints, false, func() { w.named(vectorMembers, s.P1.X, s.P1.Y) })
		w.optional("controlPoint2", hasPoints, false, func() { w.named(vectorMembers, s.P2.X, s.P2.Y) })
		w.optionalText("customCurveId", s.CurveID)
		w.optional("editor", false, false, func() {})
	})
}

var noExtra doc.KeyExtra

func (w *writer) key(k *doc.Keyframe, rate doc.FrameRate) {
	extra, seconds := &noExtra, k.Seconds(rate)
	if k.Extra != nil {
		extra = k.Extra
		if extra.HasSeconds && keepsSeconds(rate, k.Frame, extra.Seconds) {
			seconds = extra.Seconds
		}
	}
	w.owner(false, setAside(fields.Key, "editor", extra.Unknown, fields.KeyEditor, k, w.version), func() {
		w.textMember("keyframeId", k.ID)
		w.frame("frameNumber", k.Frame)
		w.numberMember("timeSeconds", seconds)
		if t := k.Value.Type(); t != doc.Untyped {
			w.textMember("valueType", t.String())
			w.name(valueMembers[t])
			w.value(k.Value)
		} else {
			w.optionalText("valueType", extra.TypeName)
			for _, m := range extra.Values {
				w.name(m.Name)
				w.text = append(w.text, m.JSON...)
			}
		}
		w.optionalText("interpolationId", k.InterpolationID)
		hasEditor := k.Tangents != nil || k.Slice != nil || len(extra.Overrides) > 0 || k.Extra != nil && saysAny(fields.KeyEditor, k)
		w.optional("editor", hasEditor, false, func() { w.keyEditor(k) })
	})
}

func (w *writer) value(v doc.Value) {
	numbers := v.Channels()
	switch t := v.Type(); t {
	case doc.TypeFloat:
		w.number(v.Float())
	case doc.TypeVector:
		w.object(valueMembers[t], false, func() { w.named(vectorMembers, numbers[:]...) })
	case doc.TypeRotator:
		w.object(valueMembers[t], false, func() { w.named(rotatorMembers, numbers[:]...) })
	case doc.TypeBool:
		w.text = strconv.AppendBool(w.text, v.Bool())
	default:
		w.quoted(v.Text())
	}
}

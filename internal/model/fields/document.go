package fields

import "cueline/doc"

const frameLabel = "frame"

// Sequence describes the fields of a document that are not lists, and its shots.
var Sequence = &Kind[doc.Document]{
	Part: "sequence", Noun: "sequence", IDMember: "sequenceId",
	ID: func(d *doc.Document) string { return d.ID },
	Fields: append([]Field[doc.Document]{
		plain("sequenceId", "id", func(d *doc.Document) *string { return &d.ID }, Text),
		plain("displayName", "name", func(d *doc.Document) *string { return &d.Name }, Text),
		plain("tickResolutionFps", "frame rate", func(d *doc.Document) *doc.FrameRate { return &d.Rate },
			func(r doc.FrameRate) Value { return number(r.Nominal()) }),
		plain("durationFrames", "duration", func(d *doc.Document) *int { return &d.Duration }, whole),
		// One field, since a start from one side may be past an end from the other.
		plain("playbackRange", "playback range", func(d *doc.Document) *doc.FrameRange { return &d.PlayRange },
			func(r doc.FrameRange) Value {
				return tuple([]string{"startFrame", "endFrame"}, whole(r.Start), whole(r.End))
			}),
	}, SequenceEditor...),
}

// Tag describes the tags of a sequence.
var Tag = &Kind[string]{Part: "tag", Noun: "tag", IDMember: "tag", ID: func(tag *string) string { return *tag }}

// Member describes unknown members.
var Member = memberKind("member", "unknown member")

// FileMember describes the unknown members of a file's outer object.
var FileMember = memberKind("fileMember", "unknown file member")

func memberKind(part Part, noun string) *Kind[doc.Member] {
	prefix := func(m *doc.Member) string {
		if m.In == "" {
			return ""
		}
		return m.In + "."
	}
	return &Kind[doc.Member]{
		Part: part, Noun: noun, IDMember: "member",
		ID:     func(m *doc.Member) string { return prefix(m) + m.Name },
		SetID:  func(m *doc.Member, id string) { m.Name = id[len(prefix(m)):] },
		Fields: []Field[doc.Member]{plain("value", "value", func(m *doc.Member) *string { return &m.JSON }, raw)},
	}
}

// Binding describes bindings.
var Binding = &Kind[doc.Binding]{
	Part: "binding", Noun: "binding", IDMember: "bindingId",
	ID:    func(b *doc.Binding) string { return b.ID },
	SetID: func(b *doc.Binding, id string) { b.ID = id },
	Fields: append([]Field[doc.Binding]{
		plain("bindingKind", "kind", func(b *doc.Binding) *doc.BindingKind { return &b.Kind }, Text),
		plain("entityId", "entity", func(b *doc.Binding) *string { return &b.EntityID }, Text),
		plain("componentId", "component", func(b *doc.Binding) *string { return &b.ComponentID }, Text),
		plain("spawnableClassPath", "class path", func(b *doc.Binding) *string { return &b.ClassPath }, Text),
		plain("bindingPath", "path", func(b *doc.Binding) *string { return &b.Path }, Text),
		plain("bRebindable", "rebindable", func(b *doc.Binding) *bool { return &b.Rebindable }, flag),
		plain("parentBindingId", "parent", func(b *doc.Binding) *string { return &b.Parent }, Text),
		optional("restPose", "rest pose", func(b *doc.Binding) **doc.Pose { return &b.Rest },
			plain("location.x", "location X", func(p *doc.Pose) *float64 { return &p.Location.X }, number),
			plain("location.y", "location Y", func(p *doc.Pose) *float64 { return &p.Location.Y }, number),
			plain("location.z", "location Z", func(p *doc.Pose) *float64 { return &p.Location.Z }, number),
			plain("rotation.pitch", "pitch", func(p *doc.Pose) *float64 { return &p.Rotation.Pitch }, number),
			plain("rotation.yaw", "yaw", func(p *doc.Pose) *float64 { return &p.Rotation.Yaw }, number),
			plain("rotation.roll", "roll", func(p *doc.Pose) *float64 { return &p.Rotation.Roll }, number),
			plain("scale.x", "scale X", func(p *doc.Pose) *float64 { return &p.Scale.X }, number),
			plain("scale.y", "scale Y", func(p *doc.Pose) *float64 { return &p.Scale.Y }, number),
			plain("scale.z", "scale Z", func(p *doc.Pose) *float64 { return &p.Scale.Z }, number),
			plain("fieldOfView", "field of view", func(p *doc.Pose) *float64 { return &p.FieldOfView }, number)),
	}, BindingEditor...),
	Unknown:    func(b *doc.Binding) []doc.Member { return b.Unknown },
	SetUnknown: func(b *doc.Binding, list []doc.Member) { b.Unknown = list },
}

// Track describes tracks. Their keys count for Equal, but are no field.
var Track = trackKind()

func trackKind() *Kind[doc.Track] {
	kind := &Kind[doc.Track]{
		Part: "track", Noun: "track", IDMember: "trackId",
		ID:    func(t *doc.Track) string { return t.ID },
		SetID: func(t *doc.Track, id string) { t.ID = id },
		Title: (*doc.Track).Label,
		Fields: append([]Field[doc.Track]{
			plain("displayName", "name", func(t *doc.Track) *string { return &t.Name }, Text),
			plain("trackType", "type", func(t *doc.Track) *doc.TrackType { return &t.Type }, Text),
			plain("bindingId", "binding", func(t *doc.Track) *string { return &t.BindingID }, Text),
			plain("propertyPath", "property", func(t *doc.Track) *string { return &t.Path }, Text),
			plain("bMuted", "mute", func(t *doc.Track) *bool { return &t.Muted }, flag),
			plain("bLocked", "lock", func(t *doc.Track) *bool { return &t.Locked }, flag),
			plain("bRebindable", "rebindable", func(t *doc.Track) *bool { return &t.Rebindable }, flag),
		}, TrackEditor...),
		Unknown:    func(t *doc.Track) []doc.Member { return t.Unknown },
		SetUnknown: func(t *doc.Track, list []doc.Member) { t.Unknown = list },
	}
	kind.same = func(a, b *doc.Track) bool { return kind.SameFields(a, b) && SameKeys(a, b) }
	kind.contents = func(t *doc.Track) string {
		return List(KeysOf(t), func(k *doc.Keyframe) Value { return Value{JSON: k.ID + Key.Show(k).JSON} }).JSON
	}
	return kind
}

// Spec describes interpolation specs.
var Spec = &Kind[doc.Spec]{
	Part: "spec", Noun: "ease", IDMember: "interpolationId",
	ID:    func(s *doc.Spec) string { return s.ID },
	SetID: func(s *doc.Spec, id string) { s.ID = id },
	Fields: []Field[doc.Spec]{
		plain("propertyPath", "property", func(s *doc.Spec) *string { return &s.Path }, Text),
		plain("mode", "mode", func(s *doc.Spec) *doc.Mode { return &s.Mode }, Text),
		plain("controlPoint1", "first handle", func(s *doc.Spec) *doc.Point { return &s.P1 }, point),
		plain("controlPoint2", "second handle", func(s *doc.Spec) *doc.Point { return &s.P2 }, point),
		plain("customCurveId", "curve", func(s *doc.Spec) *string { return &s.CurveID }, Text),
	},
	Unknown:    func(s *doc.Spec) []doc.Member { return s.Unknown },
	SetUnknown: func(s *doc.Spec, list []doc.Member) { s.Unknown = list },
}

// Curve describes authored curves. Points have no ids, so they are one field.
var Curve = &Kind[doc.Curve]{
	Part: "curve", Noun: "curve", IDMember: "curveId",
	ID:         func(c *doc.Curve) string { return c.ID },
	SetID:      func(c *doc.Curve, id string) { c.ID = id },
	Fields:     []Field[doc.Curve]{list("points", "points", func(c *doc.Curve) *[]doc.CurvePoint { return &c.Points }, curvePoint)},
	Unknown:    func(c *doc.Curve) []doc.Member { return c.Unknown },
	SetUnknown: func(c *doc.Curve, list []doc.Member) { c.Unknown = list },
}

// ConflictPrefix starts the name of each marker that represents a conflict of a merge.
const ConflictPrefix = "Conflict: "

// Marker describes markers.
var Marker = &Kind[doc.Marker]{
	Part: "marker", Noun: "marker", IDMember: "markerId",
	ID:    func(m *doc.Marker) string { return m.ID },
	SetID: func(m *doc.Marker, id string) { m.ID = id },
	Title: func(m *doc.Marker) string { return m.Name },
	Frame: func(m *doc.Marker) int { return m.Frame },
	Fields: append([]Field[doc.Marker]{
		plain("name", "name", func(m *doc.Marker) *string { return &m.Name }, Text),
		plain("frame", frameLabel, func(m *doc.Marker) *int { return &m.Frame }, whole),
	}, MarkerFlow...),
	Unknown:    func(m *doc.Marker) []doc.Member { return m.Unknown },
	SetUnknown: func(m *doc.Marker, list []doc.Member) { m.Unknown = list },
}

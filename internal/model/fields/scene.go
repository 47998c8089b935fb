package fields

import (
	"slices"

	"cueline/doc"
)

// The fields in this file are declared once: package persistence reads and
// writes them from these lists, in this order, and diff and merge compare them.

// SequenceEditor lists members of a sequence's editor object.
var SequenceEditor = []Field[doc.Document]{
	plain("aspectRatio", "aspect ratio", func(d *doc.Document) *float64 { return &d.AspectRatio }, number),
	group("origin", "origin", func(d *doc.Document) *doc.Origin { return &d.Origin }, Origin),
	group("export", "export", func(d *doc.Document) *doc.ExportSettings { return &d.Export }, Export),
	items("shots", func(d *doc.Document) *[]doc.Shot { return &d.Shots }, Shot),
	plain("blendOutFrames", "blend to gameplay", func(d *doc.Document) *int { return &d.BlendOutFrames }, whole),
	plain("gameplayCameraBindingId", "gameplay camera", func(d *doc.Document) *string { return &d.GameplayCameraID }, Text),
	items("waivers", func(d *doc.Document) *[]doc.Waiver { return &d.Waivers }, Waiver),
}

// BindingEditor lists members of a binding's editor object.
var BindingEditor = []Field[doc.Binding]{
	optional("lens", "lens", func(b *doc.Binding) **doc.Lens { return &b.Lens }, Lens...),
	plain("focusBindingId", "focus target", func(b *doc.Binding) *string { return &b.FocusBindingID }, Text),
	plain("focusNode", "focus node", func(b *doc.Binding) *string { return &b.FocusNode }, Text),
	plain("standIn", "stand-in", func(b *doc.Binding) *doc.StandIn { return &b.StandIn }, Text),
	plain("model", "model", func(b *doc.Binding) *string { return &b.Model }, Text),
	list("hiddenNodes", "hidden nodes", func(b *doc.Binding) *[]string { return &b.HiddenNodes }, Text),
	jointRoles(),
	heldOverrides(func(b *doc.Binding) *[]doc.Override { return &b.Overrides }),
	items("clips", func(b *doc.Binding) *[]doc.Clip { return &b.Clips }, Clip),
	items("rigs", func(b *doc.Binding) *[]doc.Rig { return &b.Rigs }, Rig),
}

// TrackEditor lists the members of a track's editor object.
var TrackEditor = []Field[doc.Track]{
	plain("channel", "channel", func(t *doc.Track) *doc.Channel { return &t.Channel }, Text),
	plain("before", "before its keys", func(t *doc.Track) *doc.Extrapolation { return &t.Before }, extrapolation),
	plain("after", "after its keys", func(t *doc.Track) *doc.Extrapolation { return &t.After }, extrapolation),
	plain("bOnEdit", "on the edit", func(t *doc.Track) *bool { return &t.OnEdit }, flag),
	plain("bCosmetic", "cosmetic", func(t *doc.Track) *bool { return &t.Cosmetic }, flag),
}

// Origin lists the members of a scene's origin.
var Origin = []Field[doc.Origin]{
	group("location", "location", func(o *doc.Origin) *doc.Vector { return &o.Location }, Vector).always(),
	group("rotation", "rotation", func(o *doc.Origin) *doc.Rotator { return &o.Rotation }, Rotator).always(),
}

// Vector lists the members of a vector.
var Vector = []Field[doc.Vector]{
	plain("x", "X", func(v *doc.Vector) *float64 { return &v.X }, number).always(),
	plain("y", "Y", func(v *doc.Vector) *float64 { return &v.Y }, number).always(),
	plain("z", "Z", func(v *doc.Vector) *float64 { return &v.Z }, number).always(),
}

// Rotator lists the members of a rotator.
var Rotator = []Field[doc.Rotator]{
	plain("pitch", "pitch", func(r *doc.Rotator) *float64 { return &r.Pitch }, number).always(),
	plain("yaw", "yaw", func(r *doc.Rotator) *float64 { return &r.Yaw }, number).always(),
	plain("roll", "roll", func(r *doc.Rotator) *float64 { return &r.Roll }, number).always(),
}

// Export lists the members of a sequence's export settings.
var Export = []Field[doc.ExportSettings]{
	plain("space", "space", func(e *doc.ExportSettings) *doc.Space { return &e.Space }, Text),
	plain("tolerance", "tolerance", func(e *doc.ExportSettings) *doc.Optional[float64] { return &e.Tolerance.Share }, maybe(number)),
	plain("maxDistance", "largest distance", func(e *doc.ExportSettings) *doc.Optional[float64] { return &e.Tolerance.MaxDistance },
		maybe(number)),
	plain("maxAngle", "largest angle", func(e *doc.ExportSettings) *doc.Optional[float64] { return &e.Tolerance.MaxAngle }, maybe(number)),
	plain("oversample", "oversampling", func(e *doc.ExportSettings) *int { return &e.Oversample }, whole),
}

// Lens lists the members of a lens.
var Lens = []Field[doc.Lens]{
	plain("aspectRatio", "aspect ratio", func(l *doc.Lens) *float64 { return &l.AspectRatio }, number),
	plain("near", "near plane", func(l *doc.Lens) *float64 { return &l.Near }, number),
	plain("far", "far plane", func(l *doc.Lens) *float64 { return &l.Far }, number),
}

// Ramp lists the members of a partial fade.
var Ramp = []Field[doc.Ramp]{
	plain("from", "from", func(r *doc.Ramp) *float64 { return &r.From }, number).always(),
	plain("to", "to", func(r *doc.Ramp) *float64 { return &r.To }, number).always(),
}

// Clip describes clips.
var Clip = &Kind[doc.Clip]{
	Part: "clip", Noun: "clip", IDMember: "clipId", Blank: doc.NewClip("", "", 0, 0),
	ID:    func(c *doc.Clip) string { return c.ID },
	SetID: func(c *doc.Clip, id string) { c.ID = id },
	Fields: []Field[doc.Clip]{
		plain("animation", "animation", func(c *doc.Clip) *string { return &c.Animation }, Text).always(),
		plain("source", "source", func(c *doc.Clip) *string { return &c.Source }, Text),
		plain("startFrame", "start", func(c *doc.Clip) *int { return &c.StartFrame }, whole).always(),
		plain("endFrame", "end", func(c *doc.Clip) *int { return &c.EndFrame }, whole).always(),
		plain("inSeconds", "in", func(c *doc.Clip) *float64 { return &c.InSeconds }, number),
		plain("outSeconds", "out", func(c *doc.Clip) *doc.Optional[float64] { return &c.OutSeconds }, maybe(number)),
		plain("speed", "speed", func(c *doc.Clip) *float64 { return &c.Speed }, number),
		plain("bLoop", "loop", func(c *doc.Clip) *bool { return &c.Loop }, flag),
		plain("offsetSeconds", "offset", func(c *doc.Clip) *float64 { return &c.OffsetSeconds }, number),
		plain("layer", "layer", func(c *doc.Clip) *int { return &c.Layer }, whole),
		plain("maskNode", "mask", func(c *doc.Clip) *string { return &c.MaskNode }, Text),
		plain("fadeFrames", "fade", func(c *doc.Clip) *int { return &c.FadeFrames }, whole),
		optional("crossFade", "partial cross-fade", func(c *doc.Clip) **doc.Ramp { return &c.CrossFade }, Ramp...),
		optional("fadeIn", "partial fade in", func(c *doc.Clip) **doc.Ramp { return &c.FadeIn }, Ramp...),
		optional("fadeOut", "partial fade out", func(c *doc.Clip) **doc.Ramp { return &c.FadeOut }, Ramp...),
		plain("bMirror", "mirror", func(c *doc.Clip) *bool { return &c.Mirror }, flag),
		plain("bMatchStride", "match stride", func(c *doc.Clip) *bool { return &c.MatchStride }, flag),
		plain("rootMotion", "root motion", func(c *doc.Clip) *doc.RootMotion { return &c.RootMotion }, Text),
		heldOverrides(func(c *doc.Clip) *[]doc.Override { return &c.Overrides }),
	},
	Unknown:    func(c *doc.Clip) []doc.Member { return c.Unknown },
	SetUnknown: func(c *doc.Clip, list []doc.Member) { c.Unknown = list },
}

// Rig describes rigs. A path's points have no ids, so they are one field.
var Rig = &Kind[doc.Rig]{
	Part: "rig", Noun: "rig", IDMember: "rigId", Blank: doc.NewRig("", ""),
	ID:    func(r *doc.Rig) string { return r.ID },
	SetID: func(r *doc.Rig, id string) { r.ID = id },
	Fields: withRigSettings(slices.Concat([]Field[doc.Rig]{
		plain("kind", "kind", func(r *doc.Rig) *doc.RigKind { return &r.Kind }, Text).always(),
		plain("startFrame", "start", func(r *doc.Rig) *int { return &r.StartFrame }, whole),
		plain("bKeepPose", "keep pose", func(r *doc.Rig) *bool { return &r.KeepPose }, flag),
		plain("node", "node", func(r *doc.Rig) *string { return &r.Node }, Text),
		plain("targetBindingId", "target", func(r *doc.Rig) *string { return &r.TargetBindingID }, Text),
		plain("targetNode", "target node", func(r *doc.Rig) *string { return &r.TargetNode }, Text),
		list("subjects", "subjects", func(r *doc.Rig) *[]string { return &r.Subjects }, Text),
		plain("shotSize", "shot size", func(r *doc.Rig) *doc.ShotSize { return &r.ShotSize }, Text),
		group("offset", "offset", func(r *doc.Rig) *doc.Vector { return &r.Offset }, Vector),
		group("holderRotation", "holder rotation", func(r *doc.Rig) *doc.Rotator { return &r.HolderRotation }, Rotator),
	}, rigNumbers(), []Field[doc.Rig]{
		plain("seed", "seed", func(r *doc.Rig) *int { return &r.Seed }, whole),
		plain("bClosed", "closed", func(r *doc.Rig) *bool { return &r.Closed }, flag),
		plain("bFaceForward", "face forward", func(r *doc.Rig) *bool { return &r.FaceForward }, flag),
		plain("faceBindingId", "ends facing", func(r *doc.Rig) *string { return &r.FaceBindingID }, Text),
		list("points", "points", func(r *doc.Rig) *[]doc.Vector { return &r.Points },
			func(v doc.Vector) Value { return triple(vectorNames, doc.Channels{v.X, v.Y, v.Z}) }),
		heldOverrides(func(r *doc.Rig) *[]doc.Override { return &r.Overrides }),
	})),
	Unknown:    func(r *doc.Rig) []doc.Member { return r.Unknown },
	SetUnknown: func(r *doc.Rig, list []doc.Member) { r.Unknown = list },
}

// SpeedPoint lists the members of a point of a shot's speed curve.
var SpeedPoint = []Field[doc.SpeedPoint]{
	plain("frame", "at", func(p *doc.SpeedPoint) *float64 { return &p.Frame }, number).always(),
	plain("speed", "speed", func(p *doc.SpeedPoint) *float64 { return &p.Speed }, number).always(),
	plain("holdFrames", "hold", func(p *doc.SpeedPoint) *float64 { return &p.HoldFrames }, number),
}

// Shot describes the shots of the edit.
var Shot = &Kind[doc.Shot]{
	Part: "shot", Noun: "shot", IDMember: "shotId",
	ID:    func(s *doc.Shot) string { return s.ID },
	SetID: func(s *doc.Shot, id string) { s.ID = id },
	Title: func(s *doc.Shot) string { return s.Name },
	Fields: []Field[doc.Shot]{
		plain("name", "name", func(s *doc.Shot) *string { return &s.Name }, Text),
		plain("cameraBindingId", "camera", func(s *doc.Shot) *string { return &s.CameraBindingID }, Text).always(),
		plain("inFrame", "in", func(s *doc.Shot) *int { return &s.InFrame }, whole).always(),
		plain("outFrame", "out", func(s *doc.Shot) *int { return &s.OutFrame }, whole).always(),
		plain("lengthFrames", "length", func(s *doc.Shot) *doc.Optional[int] { return &s.LengthFrames }, maybe(whole)),
		plain("inOffset", "in offset", func(s *doc.Shot) *float64 { return &s.InOffset }, number),
		plain("outOffset", "out offset", func(s *doc.Shot) *float64 { return &s.OutOffset }, number),
		list("speedCurve", "speed curve", func(s *doc.Shot) *[]doc.SpeedPoint { return &s.SpeedCurve },
			func(p doc.SpeedPoint) Value { return bracketed(SpeedPoint, &p) }),
		plain("blendFrames", "blend", func(s *doc.Shot) *int { return &s.BlendFrames }, whole),
		plain("bDisabled", "disabled", func(s *doc.Shot) *bool { return &s.Disabled }, flag),
	},
	Unknown:    func(s *doc.Shot) []doc.Member { return s.Unknown },
	SetUnknown: func(s *doc.Shot, list []doc.Member) { s.Unknown = list },
}

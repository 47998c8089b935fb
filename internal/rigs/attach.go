package rigs

import (
	"cueline/doc"
)

// attach has no solver, since the evaluator's attach stage picks the parent, and no Start, since it has its own command.
var attach = declare(Kind{
	Name: doc.RigAttach, Label: "Attach",
	Target: OptionalTarget, Verb: "is attached to",
	Flags: []Setting[bool]{{"bKeepPose", "Keep its pose", func(r *doc.Rig) *bool { return &r.KeepPose }}},
	Integers: []Setting[int]{
		{"startFrame", "From frame", func(r *doc.Rig) *int { return &r.StartFrame }},
		{"blendFrames", "Blend frames", func(r *doc.Rig) *int { return &r.BlendFrames }},
	},
	Stage: AttachStage, Settles: true,
	Mirror: Symmetric,
	Gizmo:  HolderGizmo,
})

package rigs

import "cueline/doc"

// Mirroring says how a kind's own members change when the scene is reflected in x = 0. What kinds
// have in common is mirrored for all of them: the node, the target's node, the offset and the points.
type Mirroring struct {
	// Negated numbers change sign, and Yaws become 180° less themselves.
	Negated, Yaws []*Number
	// Toggled flags are set if they were clear, and cleared if they were set.
	Toggled []Setting[bool]
}

// Symmetric is the Mirroring of a kind whose own members have no side.
var Symmetric = &Mirroring{}

// mirrored is the flag of a kind that has a side which none of its numbers gives.
var mirrored = Setting[bool]{"bMirror", "Mirrored", func(r *doc.Rig) *bool { return &r.Mirror }}

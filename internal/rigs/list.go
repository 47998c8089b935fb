// Package rigs declares each kind of rig, in one file: its members, defaults, label, solver, gizmo and starting values.
// The file format, the validator, the evaluator and the editor all read the kinds from the list here.
package rigs

import (
	"cueline/doc"
)

// all lists the kinds, in the order that menus offer them.
var all = []*Kind{
	path,
	orbit,
	lookAt,
	frame,
	shake,
	squash,
	ik,
	aim,
	attach,
}

// All lists every kind of rig. The list must not be changed.
func All() []*Kind { return all }

// Names lists the kinds as files name them.
func Names() []doc.RigKind {
	names := make([]doc.RigKind, len(all))
	for i, kind := range all {
		names[i] = kind.Name
	}
	return names
}

// Of returns the kind with that name. One that is not known has a weight and nothing else.
func Of(name doc.RigKind) *Kind {
	for _, kind := range all {
		if kind.Name == name {
			return kind
		}
	}
	return declare(Kind{Name: name, Label: string(name)})
}

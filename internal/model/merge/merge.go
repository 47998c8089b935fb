// Package merge joins two people's edits of one document, by id and field.
//
// A conflict loses nothing. Ours stays in place, and theirs is kept beside it: a
// muted copy of the track, or a copy of the binding, clip, rig, shot, spec, curve
// or marker. What one side deleted and the other needs is kept. A marker describes
// what happened.
package merge

import (
	"context"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/refs"
)

// Result is a merged document, and what is left for a person to settle in it.
type Result struct {
	Document  *doc.Document
	Conflicts []Conflict
}

// Documents merges the changes from base to ours and from base to theirs. A nil
// base is an empty one. The only error is that of a cancelled context.
func Documents(ctx context.Context, base, ours, theirs *doc.Document) (Result, error) {
	if base == nil {
		base = &doc.Document{}
	}
	m := &merger{base: base, ours: ours, theirs: theirs}

	// Each list is merged before those that use it, which may have to follow a rename.
	curves := mergeValues(&m.report, fields.Curve, base.Curves, ours.Curves, theirs.Curves)
	m.follow(refs.Curve, curves.theirAdditions(base, refs.Curve))
	bindings := m.mergeBindings()
	specs := mergeValues(&m.report, fields.Spec, base.Specs, ours.Specs, m.theirs.Specs)
	m.follow(refs.Spec, specs.theirAdditions(base, refs.Spec))
	m.noteOwnEases(specs)
	m.mergeSequence()
	if err := m.mergeTracks(ctx); err != nil {
		return Result{}, err
	}
	bindings.checkOrder(&m.report)
	specs.checkOrder(&m.report)

	specs.restore(m, refs.Spec)
	m.result.Specs = values(specs.items())
	curves.restore(m, refs.Curve)
	m.result.Curves = values(curves.items())
	m.restoreRigs(bindings)
	for again := true; again; again = bindings.restore(m, refs.Bindings) { // a parent may have a parent
		m.result.Bindings = values(bindings.items())
	}
	m.checkParents()
	m.checkPathPoints()
	m.checkTime()
	m.checkPlayback()
	m.checkScene()
	m.mergeMarkers()
	return Result{Document: m.result, Conflicts: m.conflicts}, nil
}

type merger struct {
	report
	base, ours, theirs, result *doc.Document

	// editedEases holds the keys' own eases that a side edited, and contestedEases
	// the copies of those that both did.
	editedEases    map[sideName]map[string]bool
	contestedEases renames
}

func (m *merger) mergeSequence() {
	base, ours, theirs := m.base, m.ours, m.theirs
	m.result = ours.Clone()
	r := row[doc.Document]{base: base, ours: ours, theirs: theirs, merged: m.result}
	r.takeTheirChanges(fields.Sequence.Fields, nil, about(&m.report, fields.Sequence, ours))
	m.result.Tags = values(mergeValues(&m.report, fields.Tag, base.Tags, ours.Tags, theirs.Tags).items())
	m.result.Unknown = values(mergeValues(&m.report, fields.Member, base.Unknown, ours.Unknown, theirs.Unknown).items())
	m.result.FileUnknown = values(mergeValues(&m.report, fields.FileMember, base.FileUnknown, ours.FileUnknown, theirs.FileUnknown).items())
}

func (m *merger) noteOwnEases(specs *list[doc.Spec]) {
	m.editedEases, m.contestedEases = map[sideName]map[string]bool{ourSide: {}, theirSide: {}}, renames{}
	for _, r := range specs.rows {
		if r.base == nil || !r.base.Own() {
			continue
		}
		for name, spec := range map[sideName]*doc.Spec{ourSide: r.ours, theirSide: r.theirs} {
			if spec != nil && !fields.Spec.Equal(r.base, spec) {
				m.editedEases[name][spec.ID] = true
			}
		}
		if r.rival != nil {
			m.contestedEases[r.base.ID] = r.rival.ID
		}
	}
}

func (m *merger) mergeMarkers() {
	l := mergeValues(&m.report, fields.Marker, m.base.Markers, m.ours.Markers, m.theirs.Markers)
	for _, r := range l.rows {
		if r.rival != nil {
			r.rival.Name += rivalLabel
		}
	}
	checkRate(m, &m.report, fields.Marker, l.rows)
	items := l.items()
	sorted := fields.Marker.InFrameOrder(items)
	notes := markers(m.conflicts, m.result.Duration, idsOf(fields.Marker, l.base, items))
	items = append(items, fields.Pointers(notes)...)
	if sorted {
		sortByFrame(fields.Marker, items)
	}
	m.result.Markers = values(items)
}

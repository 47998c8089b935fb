package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/timemap"
	"cueline/internal/sys/parallel"
)

// Validate reports every issue in d.
func Validate(d *doc.Document) *Report { return Compile(d).Report() }

type bindingKinds map[string]doc.BindingKind

// validation is one pass over a document.
type validation struct {
	doc      *doc.Document
	report   *Report
	pending  []Issue // found since the last flush
	bindings bindingKinds
	unknown  map[string]bool // member names already reported

	editLength int
	// ofScenes is what usesScenes answers, and asked records that a check has depended on it.
	ofScenes func() bool
	asked    bool
}

// usesScenes gates the checks that a file of version 1 has never had to pass.
func (v *validation) usesScenes() bool {
	v.asked = true
	return v.ofScenes()
}

func (p *Program) validate() *Report {
	parallel.Each(len(p.tracks), func(i int) {
		state := p.tracks[i]
		state.checkOnce.Do(func() {
			state.findings = recheckKeys(p.doc, p.resolver, state.source, &state.earlier)
			state.clean.Store(state.findings.empty())
			state.reachOnce.Do(func() { state.reach = state.findings.reach })
		})
	})
	v := validation{doc: p.doc, report: &Report{sequenceID: p.doc.ID, badTracks: map[int]bool{}}, unknown: map[string]bool{}}
	v.editLength, v.ofScenes = timemap.EditLength(p.doc), sync.OnceValue(func() bool { return fields.UsesScenes(p.doc) })
	v.checkSequence()
	v.flush()
	var index *trackIndex // nil where the bindings and tracks are known to be sound
	if known := p.sound.Load(); known != nil {
		v.bindings = *known
	} else {
		v.bindings, index = make(bindingKinds, len(p.doc.Bindings)), newTrackIndex(p.doc)
		v.checkBindings()
		v.checkStaging()
	}
	// An unknown member is reported once, so one that raised nothing here may yet have to.
	sound := len(v.pending) == 0 && len(v.unknown) == 0
	for i, state := range p.tracks {
		v.flush()
		errorsBefore := v.report.Errors()
		if index != nil {
			v.checkTrack(i, index)
			sound = sound && len(v.pending) == 0 && state.source.Unknown == nil
		}
		v.checkCuts(i)
		v.checkEditEnd(i)
		for _, member := range state.findings.unknown {
			v.checkUnknown(keyIssue(state.source, i, member.key, member.keyID), member.member)
		}
		v.flush()
		v.report.add(state.findings.issues, state.findings.tally, i)
		if v.report.Errors() > errorsBefore {
			v.report.badTracks[i] = true
		}
	}
	if sound && (!v.asked || v.ofScenes()) { // else it may stop being sound with no change to bindings or tracks
		p.sound.Store(new(v.bindings))
	}
	v.checkSpecs()
	v.checkShots()
	v.flush()
	return v.report
}

func (v *validation) flush() {
	if v.pending != nil {
		v.report.add(v.pending, countIssues(v.pending), -1)
		v.pending = nil
	}
}

func (v *validation) add(subject Issue, t IssueType, message string) {
	subject.Type, subject.Message = t, message
	v.pending = append(v.pending, subject)
}

func (v *validation) checkSequence() {
	d := v.doc
	if d.ID == "" {
		v.add(Issue{}, MissingSequenceID, "The sequence has no id. Give it one, such as Seq.Intro.")
	}
	if !d.Rate.Valid() {
		v.add(Issue{}, InvalidFrameRate, fmt.Sprintf("The frame rate is %s. Set it above zero.", d.Rate))
	}
	if d.Duration <= 0 {
		v.add(Issue{}, InvalidDuration, fmt.Sprintf("The duration is %d frames. Set it above zero.", d.Duration))
	}
	if len(d.Bindings) == 0 {
		v.add(Issue{}, MissingBindings, "The sequence has no bindings. Add an actor, a camera or a Global binding.")
	}
	moves := func(b doc.Binding) bool { return len(b.Clips)+len(b.Rigs) > 0 }
	if len(d.Tracks) == 0 && !d.HasEdit() && !slices.ContainsFunc(d.Bindings, moves) { // export makes tracks of these
		v.add(Issue{}, MissingTracks, "The sequence has no tracks. Add a track to a binding.")
	}
	v.checkSettings()
	v.checkUnknown(Issue{}, slices.DeleteFunc(slices.Clone(d.FileUnknown), doc.Member.IsManifest)...)
	v.checkUnknown(Issue{}, d.Unknown...)
	for i, m := range d.Markers {
		if what, ok := strings.CutPrefix(m.Name, fields.ConflictPrefix); ok {
			v.add(Issue{Place: Place{Part: PartSequence, Index: i}}, UnsettledConflict, fmt.Sprintf(
				"A merge left a conflict on frame %d: %s. Settle it, then delete its marker.", m.Frame, what))
		}
		v.checkMarker(i, m)
		v.checkUnknown(Issue{}, m.Unknown...)
	}
	for _, c := range d.Curves {
		v.checkUnknown(Issue{}, c.Unknown...)
	}
}

func (v *validation) checkBindings() {
	ids := newIDSet(len(v.doc.Bindings))
	for i, b := range v.doc.Bindings {
		subject := Issue{BindingID: b.ID, Place: Place{Part: PartBinding, Index: i}}
		switch earlier, seen := ids.add(b.ID); {
		case b.ID == "":
			v.add(subject, MissingBindingID, fmt.Sprintf("Binding number %d has no id. Give it one.", i+1))
		case seen && earlier == b.ID:
			v.add(subject, DuplicateBinding, fmt.Sprintf("Two bindings have the id %q. Rename or delete the later one.", b.ID))
		default:
			v.bindings[b.ID] = b.Kind
			if seen {
				v.add(subject, IDsDifferOnlyByCase, caseMessage("Binding", earlier, b.ID))
			}
		}
		if problem := bindingProblem(b); problem != "" {
			v.add(subject, InvalidBinding, fmt.Sprintf("Binding %q %s.", b.ID, problem))
		}
		if field := fieldLeftNone(b); field != "" {
			v.addNone(subject, fmt.Sprintf("Binding %q", b.ID), field)
		}
		v.checkUnknown(subject, b.Unknown...)
	}
}

// isNone reports whether a name is what Unreal writes for an empty one.
func isNone(name string) bool { return strings.EqualFold(name, "None") }

func (v *validation) addNone(subject Issue, name, field string) {
	v.add(subject, NameIsNone,
		fmt.Sprintf("%s has the %s None, which is how Unreal writes an empty name. Give it a real one.", name, field))
}

// fieldLeftNone returns the first field that b's kind needs and that holds None.
func fieldLeftNone(b doc.Binding) string {
	switch {
	case b.Kind == doc.BindingSpawnable && isNone(b.ClassPath):
		return "class path"
	case b.Kind != doc.BindingSpawnable && b.Kind != doc.BindingGlobal && isNone(b.EntityID):
		return "entity id"
	case b.Kind == doc.BindingComponent && isNone(b.ComponentID):
		return "component id"
	}
	return ""
}

func bindingProblem(b doc.Binding) string {
	switch b.Kind {
	case doc.BindingEntity, doc.BindingCamera, doc.BindingComponent:
		if b.EntityID == "" {
			return fmt.Sprintf("has no entity id. Name the entity that this %s binding drives", b.Kind)
		}
		if b.Kind == doc.BindingComponent && b.ComponentID == "" {
			return "has no component id. Name the component that it drives"
		}
	case doc.BindingSpawnable:
		if b.ClassPath == "" {
			return "has no class path. Name the class to spawn"
		}
	case doc.BindingGlobal:
	default:
		return fmt.Sprintf("has the unknown kind %q. Choose Entity, Component, Camera, Spawnable or Global", b.Kind)
	}
	return ""
}

func (v *validation) checkSpecs() {
	ids := newIDSet(len(v.doc.Specs))
	for i, s := range v.doc.Specs {
		subject := Issue{SpecID: s.ID, Place: Place{Part: PartSpec, Index: i}}
		switch earlier, seen := ids.add(s.ID); {
		case s.ID == "":
			v.add(subject, InvalidInterpolationSpec, fmt.Sprintf("Spec number %d has no id. Give it one.", i+1))
		case seen && earlier == s.ID:
			v.add(subject, InvalidInterpolationSpec, fmt.Sprintf("Two specs have the id %q. Rename or delete the later one.", s.ID))
		case seen:
			v.add(subject, IDsDifferOnlyByCase, caseMessage("Spec", earlier, s.ID))
		}
		if problem := v.specProblem(s); problem != "" {
			v.add(subject, InvalidInterpolationSpec, fmt.Sprintf("Spec %q %s.", s.ID, problem))
		}
		if s.Mode == doc.ModeCustomCurve && isNone(s.CurveID) && v.doc.CurveIndex(s.CurveID) < 0 {
			v.addNone(subject, fmt.Sprintf("Spec %q", s.ID), "curve id")
		}
		v.checkUnknown(subject, s.Unknown...)
	}
}

func (v *validation) specProblem(s doc.Spec) string {
	switch s.Mode {
	case doc.ModeStep, doc.ModeLinear:
	case doc.ModeCubicBezier:
		if !s.P1.InUnitSquare() || !s.P2.InUnitSquare() {
			return "has a control point outside 0..1. Move it inside; free tangents give overshoot"
		}
	case doc.ModeCustomCurve:
		if s.CurveID == "" {
			return "is a CustomCurve with no curve id. Name a curve"
		}
		if c := v.doc.CurveIndex(s.CurveID); c >= 0 && !v.doc.Curves[c].Valid() {
			return fmt.Sprintf("uses the curve %q, whose points do not run in order from (0,0) to (1,1). Fix or delete the curve",
				s.CurveID)
		}
	default:
		return fmt.Sprintf("has the unknown mode %q. Choose Step, Linear, CubicBezier or CustomCurve", s.Mode)
	}
	return ""
}

func (v *validation) checkUnknown(subject Issue, members ...doc.Member) {
	for _, m := range members {
		if !v.unknown[m.Name] {
			v.unknown[m.Name] = true
			message := "The member %q is not part of the format. It is kept as it is; if it is a typo, correct it in the file."
			if m.In == "editor" && fields.IsEditorMember(m.Name) {
				message = `The member %q does not have the place or the form that the format gives it. It is kept as it is; with ` +
					`"version": 2, opening reports what is wrong with its form.`
			}
			v.add(subject, UnknownField, fmt.Sprintf(message, m.Name))
		}
	}
}

func caseMessage(what, earlier, later string) string {
	return fmt.Sprintf("%s ids %q and %q differ only by case, which a runtime may not tell apart. Rename one.", what, earlier, later)
}

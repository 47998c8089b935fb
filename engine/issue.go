package engine

import (
	"iter"
	"sort"
)

// IssueType names a kind of problem, as the runtime's contract does.
type IssueType string

// Model errors. They stop playback and export.
const (
	MissingSequenceID   IssueType = "MissingSequenceId"
	InvalidFrameRate    IssueType = "InvalidFrameRate"
	InvalidDuration     IssueType = "InvalidDuration"
	MissingBindings     IssueType = "MissingBindings"
	MissingTracks       IssueType = "MissingTracks"
	MissingBindingID    IssueType = "MissingBindingId"
	MissingTrackID      IssueType = "MissingTrackId"
	DuplicateBinding    IssueType = "DuplicateBinding"
	DuplicateTrack      IssueType = "DuplicateTrack"
	InvalidBinding      IssueType = "InvalidBinding"
	InvalidTrackType    IssueType = "InvalidTrackType"
	UnknownTrackBinding IssueType = "UnknownTrackBinding"
	MissingPropertyPath IssueType = "MissingPropertyPath"
	EmptyTrack          IssueType = "EmptyTrack"
	InvalidKeyframeID   IssueType = "InvalidKeyframeId"
	FrameOutOfRange     IssueType = "FrameOutOfRange"
	DuplicateFrame      IssueType = "DuplicateFrame"
	UnsortedFrames      IssueType = "UnsortedFrames"
	UntypedValue        IssueType = "UntypedValue"
)

// Further errors. They stop export alone.
const (
	MismatchedValueTypes     IssueType = "MismatchedValueTypes"
	InvalidInterpolationSpec IssueType = "InvalidInterpolationSpec"
)

// Errors of channels, clips, rigs and shots. They stop export alone.
const (
	InvalidChannel    IssueType = "InvalidChannel"
	InvalidClip       IssueType = "InvalidClip"
	InvalidRig        IssueType = "InvalidRig"
	InvalidRigTrack   IssueType = "InvalidRigTrack"
	InvalidShot       IssueType = "InvalidShot"
	InvalidOverride   IssueType = "InvalidOverride"
	InvalidSetting    IssueType = "InvalidSetting"
	InvalidMarker     IssueType = "InvalidMarker"
	InvalidTrim       IssueType = "InvalidTrim"
	UnknownParent     IssueType = "UnknownParent"
	UnknownRigTarget  IssueType = "UnknownRigTarget"
	UnknownShotCamera IssueType = "UnknownShotCamera"
	BindingLoop       IssueType = "BindingLoop"
)

// Warnings. They stop nothing.
const (
	UnknownInterpolationID    IssueType = "UnknownInterpolationId"
	InterpolationPathMismatch IssueType = "InterpolationPathMismatch"
	TimeFrameMismatch         IssueType = "TimeFrameMismatch"
	RotationFlip              IssueType = "RotationFlip"
	IDsDifferOnlyByCase       IssueType = "IdsDifferOnlyByCase"
	UnknownCameraCut          IssueType = "UnknownCameraCut"
	UnknownField              IssueType = "UnknownField"
	NameIsNone                IssueType = "NameIsNone"
	UnsettledConflict         IssueType = "UnsettledConflict"
	MisspelledPropertyPath    IssueType = "MisspelledPropertyPath"
	WrongValueType            IssueType = "WrongValueType"
	DuplicateProperty         IssueType = "DuplicateProperty"
	// These four come from tools that can look at the disk, never from Validate.
	MissingAudioFile IssueType = "MissingAudioFile"
	MissingModelFile IssueType = "MissingModelFile"
	MissingModelNode IssueType = "MissingModelNode"
	TargetOutOfReach IssueType = "TargetOutOfReach"
	// MissingStride is a clip that should match its stride, but whose animation does not walk.
	MissingStride IssueType = "MissingStride"
	// ProjectProblem is a fault in the project file, or an override for a character that its roster lacks.
	ProjectProblem IssueType = "ProjectProblem"
	// SkippedEvent comes from the editor's window alone.
	SkippedEvent IssueType = "SkippedEvent"
)

// Warnings about names that a project does not have, or has twice. They never come from Validate.
const (
	UnknownEvent        IssueType = "UnknownEvent"
	UnknownParameter    IssueType = "UnknownParameter"
	MissingParameter    IssueType = "MissingParameter"
	WrongParameterType  IssueType = "WrongParameterType"
	UnknownEntity       IssueType = "UnknownEntity"
	UnknownProperty     IssueType = "UnknownProperty"
	DuplicateSequenceID IssueType = "DuplicateSequenceId"
)

// Playback issues. With any of them the cursor stays as it was.
const (
	InvalidSequence      IssueType = "InvalidSequence"
	InvalidFrameRange    IssueType = "InvalidFrameRange"
	InvalidPlaybackRate  IssueType = "InvalidPlaybackRate"
	InvalidDeltaSeconds  IssueType = "InvalidDeltaSeconds"
	ScrubFrameOutOfRange IssueType = "ScrubFrameOutOfRange"
)

// Severity determines whether an issue stops export.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Severity returns the severity of all issues of this type.
func (t IssueType) Severity() Severity {
	switch t {
	case UnknownInterpolationID, InterpolationPathMismatch, TimeFrameMismatch, RotationFlip,
		IDsDifferOnlyByCase, UnknownCameraCut, UnknownField, NameIsNone, UnsettledConflict,
		MisspelledPropertyPath, WrongValueType, DuplicateProperty,
		UnknownEvent, UnknownParameter, MissingParameter, WrongParameterType, UnknownEntity, UnknownProperty, DuplicateSequenceID,
		ProjectProblem,
		MissingAudioFile, MissingModelFile, MissingModelNode, TargetOutOfReach, MissingStride, SkippedEvent:
		return SeverityWarning
	default:
		return SeverityError
	}
}

// StopsPlayback reports whether issues of this type make a sequence unplayable.
func (t IssueType) StopsPlayback() bool {
	switch t {
	case MismatchedValueTypes, InvalidInterpolationSpec, InvalidChannel, InvalidClip, InvalidRig, InvalidRigTrack,
		InvalidShot, InvalidOverride, InvalidSetting, InvalidMarker, InvalidTrim, UnknownParent, UnknownRigTarget, UnknownShotCamera, BindingLoop:
		return false
	default:
		return t.Severity() == SeverityError
	}
}

// Issue is one problem. Ids that do not apply are empty.
type Issue struct {
	Type IssueType
	// Message describes what is wrong and how to fix it.
	Message    string
	SequenceID string
	TrackID    string
	BindingID  string
	KeyframeID string
	SpecID     string
	Place      Place
}

// Severity returns the severity of the issue's type.
func (i Issue) Severity() Severity { return i.Type.Severity() }

// Part is a kind of thing in a document.
type Part uint8

// The parts that an issue can be about.
const (
	PartSequence Part = iota
	PartBinding
	PartTrack
	PartKey
	PartSpec
)

// Place finds the subject of an issue by position, since its id may be what is wrong.
type Place struct {
	Part Part
	// Index is the position of the binding, track or spec; for a key, of its track.
	// In the sequence it is that of the shot, or of the marker.
	Index int
	// Key is the position of a key; in a binding, of the invalid clip or rig.
	Key int
}

// Report lists the issues of a document: the sequence's, then each binding's,
// track's, spec's and shot's. Lists for unchanged tracks are shared between reports.
type Report struct {
	sequenceID string
	groups     []issueGroup
	tally      tally
	badTracks  map[int]bool
}

type issueGroup struct {
	issues []Issue
	end    int // issues up to the end of this group
	track  int // the track's position now, for a shared list of key issues; else -1
}

type tally struct{ errors, warnings, modelErrors int }

func countIssues(issues []Issue) (t tally) {
	for _, issue := range issues {
		switch {
		case issue.Severity() == SeverityWarning:
			t.warnings++
		case issue.Type.StopsPlayback():
			t.modelErrors++
			t.errors++
		default:
			t.errors++
		}
	}
	return t
}

func (r *Report) add(issues []Issue, t tally, track int) {
	if len(issues) == 0 {
		return
	}
	r.groups = append(r.groups, issueGroup{issues, r.Len() + len(issues), track})
	r.tally = tally{r.tally.errors + t.errors, r.tally.warnings + t.warnings, r.tally.modelErrors + t.modelErrors}
}

// Len returns the number of issues.
func (r *Report) Len() int { return r.tally.errors + r.tally.warnings }

// Errors returns the number of errors.
func (r *Report) Errors() int { return r.tally.errors }

// Warnings returns the number of warnings.
func (r *Report) Warnings() int { return r.tally.warnings }

// Valid reports whether the document may be exported.
func (r *Report) Valid() bool { return r.tally.errors == 0 }

// Playable reports whether the document has no model error.
func (r *Report) Playable() bool { return r.tally.modelErrors == 0 }

// TrackValid reports whether track i and its keys have no error.
func (r *Report) TrackValid(i int) bool { return !r.badTracks[i] }

// At returns issue i.
func (r *Report) At(i int) Issue {
	g := r.groups[sort.Search(len(r.groups), func(g int) bool { return r.groups[g].end > i })]
	issue := g.issues[i-g.end+len(g.issues)]
	issue.SequenceID = r.sequenceID
	if g.track >= 0 {
		issue.Place.Index = g.track
	}
	return issue
}

// All yields the issues in order.
func (r *Report) All() iter.Seq[Issue] {
	return func(yield func(Issue) bool) {
		for i := range r.Len() {
			if !yield(r.At(i)) {
				return
			}
		}
	}
}

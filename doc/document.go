// Package doc is the model of a cutscene: a sequence of bindings, tracks and
// keyframes, with the specs that shape the time between keys.
//
// A Document and all it points to are immutable once shared. Fields are
// exported to be read; to change one, copy the struct (package edit does). That
// is what lets undo keep snapshots, and lets other goroutines read with no lock.
package doc

import (
	"slices"
	"strconv"

	"github.com/google/uuid"
)

// MaxFrame is the largest frame, either side of zero, that a file may hold.
const MaxFrame = 1<<31 - 1

// DefaultAspectRatio is the shape of the picture where a sequence gives none.
const DefaultAspectRatio = 16.0 / 9

// Document is all that one file holds.
type Document struct {
	Sequence
	Specs []Spec

	// Curves and PlayRange serve the editor alone. An export lists the Markers in its manifest.
	Curves    []Curve
	Markers   []Marker
	PlayRange FrameRange

	// Shots is the edit, with its alternative takes. See HasEdit.
	Shots []Shot
	// BlendOutFrames is how long the camera takes to ease into the gameplay camera, at the end of the edit.
	BlendOutFrames int
	// GameplayCameraID is the camera binding that stands in for the game's own in the preview.
	GameplayCameraID string

	Origin Origin
	// AspectRatio is the picture's width over its height; 0 represents DefaultAspectRatio.
	AspectRatio float64
	Export      ExportSettings

	// Waivers accept findings of the check.
	Waivers []Waiver

	// FileUnknown holds the unknown members of the file's outer object.
	FileUnknown []Member

	// SourceRoles is nil but in a variant. It corrects the roles of files that clips play from, by the name of the file.
	SourceRoles map[string][]JointRole
}

// Sequence is the part of a document that a runtime plays.
type Sequence struct {
	ID       string
	Name     string
	Rate     FrameRate
	Duration int
	Tags     []string
	Bindings []Binding
	Tracks   []*Track
	Unknown  []Member
}

// FrameRange includes both ends. An End of 0 represents the duration.
type FrameRange struct{ Start, End int }

// Member is a JSON member that this version does not know, kept to be written back.
type Member struct {
	// In is the dotted path from the member's owner to the object that held it,
	// such as "editor" or "vectorValue"; empty for the owner itself.
	In   string
	Name string
	JSON string
}

// NewID returns a fresh UUID.
func NewID() string { return uuid.NewString() }

// UniqueID returns want, or if that is taken, the first of want.2, want.3 and so on that is not.
func UniqueID(want string, taken func(id string) bool) string {
	id := want
	for n := 2; taken(id); n++ {
		id = want + "." + strconv.Itoa(n)
	}
	return id
}

// NewSequence returns a sequence with no bindings or tracks.
func NewSequence(id, name string, fps float64, duration int) Sequence {
	return Sequence{ID: id, Name: name, Rate: NewFrameRate(fps), Duration: duration}
}

// New returns a document of s and the default specs.
func New(s Sequence) *Document { return &Document{Sequence: s, Specs: DefaultSpecs()} }

// CountKeyframes returns the number of keys on all tracks.
func (s *Sequence) CountKeyframes() int {
	total := 0
	for _, t := range s.Tracks {
		total += t.Keys.Len()
	}
	return total
}

// BindingIndex returns the position of the first binding with that id, or -1.
func (s *Sequence) BindingIndex(id string) int {
	for i := range s.Bindings {
		if s.Bindings[i].ID == id {
			return i
		}
	}
	return -1
}

// FindBinding returns the first binding with that id.
func (s *Sequence) FindBinding(id string) (Binding, bool) {
	if i := s.BindingIndex(id); i >= 0 {
		return s.Bindings[i], true
	}
	return Binding{}, false
}

// TrackIndex returns the position of the first track with that id, or -1.
func (s *Sequence) TrackIndex(id string) int {
	return slices.IndexFunc(s.Tracks, func(t *Track) bool { return t.ID == id })
}

// FindTrack returns the first track with that id.
func (s *Sequence) FindTrack(id string) (*Track, bool) {
	if i := s.TrackIndex(id); i >= 0 {
		return s.Tracks[i], true
	}
	return nil, false
}

// SpecIndex returns the position of the first spec with that id, or -1.
func (d *Document) SpecIndex(id string) int {
	for i := range d.Specs {
		if d.Specs[i].ID == id {
			return i
		}
	}
	return -1
}

// CurveIndex returns the position of the first authored curve with that id, or -1.
func (d *Document) CurveIndex(id string) int {
	return slices.IndexFunc(d.Curves, func(c Curve) bool { return c.ID == id })
}

// Clone returns a copy that shares every list with d. Replace a list to change it.
func (d *Document) Clone() *Document {
	c := *d
	return &c
}

// WithTrack returns a copy of d whose track i is t.
func (d *Document) WithTrack(i int, t *Track) *Document {
	c := d.Clone()
	c.Tracks = slices.Clone(d.Tracks)
	c.Tracks[i] = t
	return c
}

package merge

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// ConflictType specifies how the two sides got in each other's way.
type ConflictType string

// The types of conflict.
const (
	BothChanged      ConflictType = "BothChanged"
	BothAdded        ConflictType = "BothAdded"
	BothReordered    ConflictType = "BothReordered"
	DeletedAndEdited ConflictType = "DeletedAndEdited"
	DeletedAndUsed   ConflictType = "DeletedAndUsed"
	SameFrame        ConflictType = "SameFrame"
	FrameRateChanged ConflictType = "FrameRateChanged"
	PastTheEnd       ConflictType = "PastTheEnd"
	MixedValueTypes  ConflictType = "MixedValueTypes"
	ParentLoop       ConflictType = "ParentLoop"
	TimeMoved        ConflictType = "TimeMoved"
	DoNotFit         ConflictType = "DoNotFit"
	PlaysDifferently ConflictType = "PlaysDifferently"
)

// Conflict is a place where someone has to choose.
type Conflict struct {
	Type ConflictType
	// Part and ID are the item's. For a track or a key, TrackID is set too.
	Part    fields.Part
	ID      string
	TrackID string
	// Frame is the frame of a key or marker, or where the merge starts to play differently; else 0.
	Frame int
	// Message names the item, and describes what each side did and what was kept.
	Message string
}

// report collects the conflicts of one track, or of all that is not a track.
type report struct {
	track     *doc.Track // nil outside tracks
	conflicts []Conflict
}

// reporter records a conflict about one item.
type reporter func(t ConflictType, format string, args ...any)

func about[T any](r *report, kind *fields.Kind[T], item *T) reporter {
	return func(t ConflictType, format string, args ...any) {
		c := Conflict{Type: t, Part: kind.Part, ID: kind.ID(item), Message: kind.Name(item) + ": " + fmt.Sprintf(format, args...)}
		if kind.Frame != nil {
			c.Frame = kind.Frame(item)
		}
		if r.track != nil {
			c.TrackID = r.track.ID
			if kind.Part != fields.Track.Part {
				c.Message = fields.Track.Name(r.track) + ", " + c.Message
			}
		}
		r.conflicts = append(r.conflicts, c)
	}
}

// sideName is "ours" or "theirs".
type sideName string

const (
	ourSide   sideName = "ours"
	theirSide sideName = "theirs"
)

// roles names the side that deleted an item, and the side that still has it.
func (r *row[T]) roles() (deleter, keeper sideName) {
	if r.ours == nil {
		return ourSide, theirSide
	}
	return theirSide, ourSide
}

// MarkerPrefix starts the name of each marker that represents a conflict.
const MarkerPrefix = fields.ConflictPrefix

// markersPerTrack keeps a clash of two dense tracks from burying the ruler.
const markersPerTrack = 10

// markers returns a marker for each conflict, so that the file itself describes what
// is left to settle. The conflicts of one track must be next to each other.
func markers(conflicts []Conflict, duration int, ids idPool) []doc.Marker {
	var list []doc.Marker
	for len(conflicts) > 0 {
		n := 1
		for n < len(conflicts) && sameTrack(&conflicts[0], &conflicts[n]) {
			n++
		}
		for _, c := range conflicts[:min(n, markersPerTrack)] {
			list = append(list, doc.Marker{
				ID: ids.fresh(fmt.Sprintf("Conflict.%d", len(list)+1)), Name: MarkerPrefix + c.Message,
				Frame: max(0, min(c.Frame, duration)),
			})
		}
		if more := n - markersPerTrack; more > 0 {
			list[len(list)-1].Name += fmt.Sprintf(" (and %d more on this track)", more)
		}
		conflicts = conflicts[n:]
	}
	return list
}

func sameTrack(a, b *Conflict) bool {
	return a.Part == fields.Key.Part && b.Part == fields.Key.Part && a.TrackID == b.TrackID
}

// idPool holds the ids that are taken.
type idPool map[string]bool

func idsOf[T any](kind *fields.Kind[T], lists ...[]*T) idPool {
	ids := idPool{}
	for _, list := range lists {
		for _, item := range list {
			ids[kind.ID(item)] = true
		}
	}
	return ids
}

// fresh takes the id wanted, with a number after it if need be.
func (p idPool) fresh(wanted string) string {
	id := doc.UniqueID(wanted, func(id string) bool { return p[id] })
	p[id] = true
	return id
}

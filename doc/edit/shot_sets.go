package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

// The edits of this file take the positions of some shots, in order.

// shotGroup is a shot with its takes, as the document lists them.
type shotGroup struct {
	first int
	shots []doc.Shot
}

func shotGroups(d *doc.Document) (groups []shotGroup) {
	first := 0
	for _, takes := range takesOf(d, 0, len(d.Shots)) {
		groups, first = append(groups, shotGroup{first, takes}), first+len(takes)
	}
	return groups
}

func (g shotGroup) holdsAny(positions []int) bool {
	at, _ := slices.BinarySearch(positions, g.first)
	return at < len(positions) && positions[at] < g.first+len(g.shots)
}

// MoveShots gathers shots and their takes before shot to, or after it.
func MoveShots(d *doc.Document, positions []int, to int, after bool) *doc.Document {
	var earlier, moving, later [][]doc.Shot
	for _, g := range shotGroups(d) {
		switch {
		case g.holdsAny(positions):
			moving = append(moving, g.shots)
		case g.first+len(g.shots) <= to || g.first <= to && after:
			earlier = append(earlier, g.shots)
		default:
			later = append(later, g.shots)
		}
	}
	out, err := rearranged(d, slices.Concat(earlier, moving, later))
	if err != nil { // the edit was too long already
		return d
	}
	return out
}

// CopyShots returns shots with their takes after them. The blend from the gameplay camera stays behind.
func CopyShots(d *doc.Document, positions []int) (shots []doc.Shot) {
	for n, g := range shotGroups(d) {
		if g.holdsAny(positions) {
			if n == 0 {
				g.shots[0].BlendFrames = 0
			}
			shots = append(shots, g.shots...)
		}
	}
	return shots
}

// InsertShots puts copies of shots at position i, or as soon after as parts no shot from its takes, and returns their ids.
func InsertShots(d *doc.Document, i int, shots []doc.Shot) (_ *doc.Document, ids []string, err error) {
	namer, cameras := newShotNamer(d), query.Cameras(d)
	shots = slices.Clone(shots)
	for n, s := range shots {
		// A camera that is missing here already is left to the problems list.
		if !slices.Contains(cameras, s.CameraBindingID) && query.ShotIndex(d, s.ID) == pose.None {
			return nil, nil, fmt.Errorf("the shot %s needs the camera %s, which is not in this sequence; copy that first",
				s.Label(), kinds.BindingName(s.CameraBindingID))
		}
		shots[n] = namer.fresh(s)
		ids = append(ids, shots[n].ID)
	}
	d, err = insertShot(d, i, shots...)
	return d, ids, err
}

// DuplicateShots puts copies of shots after the last of them, and returns their ids. The first starts with a cut.
func DuplicateShots(d *doc.Document, positions []int) (*doc.Document, []string, error) {
	shots := make([]doc.Shot, len(positions))
	for n, i := range positions {
		shots[n] = d.Shots[i]
	}
	shots[0].BlendFrames = 0
	return InsertShots(d, positions[len(positions)-1]+1, shots)
}

// DeleteShots removes shots. Another take of each takes its place, or else the gap closes.
func DeleteShots(d *doc.Document, positions []int) (*doc.Document, error) {
	var kept [][]doc.Shot
	for _, g := range shotGroups(d) {
		var others []doc.Shot
		vacant := false
		for n, s := range d.Shots[g.first : g.first+len(g.shots)] {
			if _, deleted := slices.BinarySearch(positions, g.first+n); deleted {
				vacant = vacant || !s.Disabled
			} else {
				others = append(others, s)
			}
		}
		if len(others) == len(g.shots) {
			others = g.shots
		} else if vacant && len(others) > 0 {
			others[0].Disabled = false
		}
		kept = append(kept, others)
	}
	return rearranged(d, kept)
}

// Package edit holds every change to a document, each a pure function from
// document to document. An edit that fails returns an error for the user to read.
//
// Keys are found by id. Bindings, tracks and specs are found by position, so
// that one whose id is invalid can be fixed.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/sys/parallel"
)

// OnCollision specifies what an edit does when two keys of a track would share a frame.
type OnCollision bool

// The answers to a collision. With Replace, the key that arrives takes the frame.
const (
	Refuse  OnCollision = false
	Replace OnCollision = true
)

// Collision is two keys that would share a frame.
type Collision struct {
	TrackID string
	Frame   int
	// Replacing keeps the Arriving key and deletes the Displaced one.
	Arriving, Displaced string
}

// ConflictError is the refusal of an edit that would overwrite keys or change locked tracks.
type ConflictError struct {
	Collisions []Collision
	// Locked holds track ids.
	Locked []string
}

// Error names the first few of the tracks and keys.
func (e *ConflictError) Error() string {
	const most = 8
	var lines []string
	for _, id := range e.Locked[:min(len(e.Locked), most)] {
		lines = append(lines, fmt.Sprintf("the track %q is locked", id))
	}
	for _, c := range e.Collisions[:min(len(e.Collisions), most)] {
		lines =
			append(lines, fmt.Sprintf("the keys %q and %q of %q would both be on frame %d", c.Displaced, c.Arriving, c.TrackID, c.Frame))
	}
	if more := len(e.Locked) + len(e.Collisions) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "; ")
}

func lockedError(t *doc.Track) error { return &ConflictError{Locked: []string{t.ID}} }

func sharedIDError(id string) error {
	return fmt.Errorf("two tracks have the id %q; give one a new id first", id)
}

// changeTracks gives the tracks at those positions the keys that change returns,
// on all cores. It gathers every conflict, and refuses a change to a locked track.
func changeTracks(d *doc.Document, positions []int, change func(t *doc.Track) ([]doc.Keyframe, error)) (*doc.Document, error) {
	return changeWindows(d, positions, wholeTrack, func(_ int, t *doc.Track) ([]doc.Keyframe, error) { return change(t) })
}

// changeWindows is changeTracks where change is given, and returns, only a window of each track's keys. N counts the positions.
func changeWindows(d *doc.Document, positions []int, within windowOf, change trackChange) (*doc.Document, error) {
	return applyChanges(d, positions, func(n int) windowChange { return changeWindow(d.Tracks[positions[n]], n, within, change) })
}

// windowChange is what an edit made of one window of a track.
type windowChange struct {
	window window
	old    doc.Keys
	keys   []doc.Keyframe
	err    error
}

// trackChange returns the new keys of t, which is the nth of the tracks that an edit changes.
type trackChange func(n int, t *doc.Track) ([]doc.Keyframe, error)

func changeWindow(t *doc.Track, n int, within windowOf, change trackChange) windowChange {
	w := within(t)
	part := w.of(t)
	keys, err := change(n, part)
	return windowChange{w, part.Keys, keys, err}
}

// applyChanges puts each change into its track, on all cores.
func applyChanges(d *doc.Document, positions []int, changeOf func(n int) windowChange) (*doc.Document, error) {
	tracks, errs := slices.Clone(d.Tracks), make([]error, len(positions))
	parallel.Each(len(positions), func(n int) {
		t, c := tracks[positions[n]], changeOf(n)
		err := c.err
		switch _, collides := errors.AsType[*ConflictError](err); {
		case err != nil && !collides:
			errs[n] = err
		case !collides && sameKeys(c.old, c.keys):
		case t.Locked:
			errs[n] = lockedError(t)
		case collides:
			errs[n] = err
		default:
			tracks[positions[n]] = c.window.filled(t, c.keys)
		}
	})
	if err := gather(errs); err != nil {
		return nil, err
	}
	if slices.Equal(tracks, d.Tracks) {
		return d, nil
	}
	out := d.Clone()
	out.Tracks = tracks
	return out, nil
}

func sameKeys(old doc.Keys, keys []doc.Keyframe) bool {
	if old.Len() != len(keys) {
		return false
	}
	for i, k := range old.All() {
		if *k != keys[i] && !k.Equal(keys[i]) {
			return false
		}
	}
	return true
}

// gather returns the first error that is no conflict, or else all conflicts as one.
func gather(errs []error) error {
	var all ConflictError
	for _, err := range errs {
		if conflict, ok := errors.AsType[*ConflictError](err); ok {
			all.Locked, all.Collisions = append(all.Locked, conflict.Locked...), append(all.Collisions, conflict.Collisions...)
		} else if err != nil {
			return err
		}
	}
	if all.Locked == nil && all.Collisions == nil {
		return nil
	}
	return &all
}

// tracksOf returns the positions of the tracks that hold those keys.
func tracksOf(d *doc.Document, keys doc.KeySet) (positions []int, err error) {
	seen := make(map[string]bool, len(keys))
	for i, t := range d.Tracks {
		if _, selected := keys[t.ID]; !selected {
			continue
		}
		if seen[t.ID] {
			return nil, sharedIDError(t.ID)
		}
		seen[t.ID], positions = true, append(positions, i)
	}
	return positions, nil
}

func allTracks(d *doc.Document) []int {
	positions := make([]int, len(d.Tracks))
	for i := range positions {
		positions[i] = i
	}
	return positions
}

// changeKeys is changeTracks for the tracks of a selection.
func changeKeys(d *doc.Document, keys doc.KeySet,
	change func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error)) (*doc.Document, error) {
	return changeKeysWithin(d, keys, wholeTrack, change)
}

func changeKeysWithin(d *doc.Document, keys doc.KeySet, within windowOf,
	change func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error)) (*doc.Document, error) {
	positions, err := tracksOf(d, keys)
	if err != nil {
		return nil, err
	}
	return changeWindows(d, positions, within, func(_ int, t *doc.Track) ([]doc.Keyframe, error) { return change(t, keys[t.ID]) })
}

func findTrack(d *doc.Document, id string) (int, error) {
	positions, err := tracksOf(d, doc.KeySet{id: nil})
	if err != nil {
		return 0, err
	}
	if len(positions) == 0 {
		return 0, fmt.Errorf("there is no track with the id %q", id)
	}
	return positions[0], nil
}

// findKey returns the position of a key and of its track, which may be edited.
func findKey(d *doc.Document, ref doc.KeyRef) (track, key int, err error) {
	if track, err = findTrack(d, ref.Track); err != nil {
		return 0, 0, err
	}
	if t := d.Tracks[track]; t.Locked {
		return 0, 0, lockedError(t)
	} else if key = t.Keys.Index(ref.Key); key < 0 {
		return 0, 0, fmt.Errorf("%q has no key with the id %q", t.Label(), ref.Key)
	}
	return track, key, nil
}

// withKeys returns d with those keys on its track i.
func withKeys(d *doc.Document, i int, keys []doc.Keyframe) *doc.Document {
	return d.WithTrack(i, d.Tracks[i].WithKeys(d.Tracks[i].Keys.Replace(keys)))
}

// withItem returns a copy of list whose item i is item.
func withItem[T any](list []T, i int, item T) []T {
	list = slices.Clone(list)
	list[i] = item
	return list
}

// withoutItem returns a copy of list less its item i.
func withoutItem[T any](list []T, i int) []T { return slices.Concat(list[:i], list[i+1:]) }

// plus returns a copy of list with more items; append could write into a list that documents share.
func plus[T any](list []T, items ...T) []T { return slices.Concat(list, items) }

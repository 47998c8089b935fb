package selected

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view"
)

// ErrNoSnapshot is the answer of a command that needs a snapshot.
var ErrNoSnapshot = errors.New("take a snapshot of the curves first")

// Comparison keeps another version of some curves, and shows it as an overlay.
type Comparison struct {
	editor   *view.EditorContext
	snapshot *version
	swaps    []swap
	// last is the document that the snapshot was settled for.
	last *doc.Document
}

type version struct {
	d        *doc.Document
	trackIDs []string
	overlay  *view.Overlay
}

// swap lets undo and redo take the snapshot along, or both sides would be the same.
type swap struct {
	documents [2]*doc.Document
	snapshots [2]*version
}

// NewComparison returns one with no snapshot.
func NewComparison(editor *view.EditorContext) *Comparison {
	c := &Comparison{editor: editor}
	editor.Session.Listen(func(change session.Change) {
		now := editor.Session.Committed()
		if change&session.Opened != 0 {
			c.snapshot, c.swaps = nil, nil
		}
		for _, s := range c.swaps {
			if side := slices.Index(s.documents[:], now); side >= 0 && c.last == s.documents[1-side] {
				c.show(s.snapshots[side])
			}
		}
		c.last = now
	})
	return c
}

func (c *Comparison) show(v *version) { c.snapshot, c.editor.Overlay = v, v.overlay }

// current returns the version of the tracks that pass as they are now.
func (c *Comparison) current(label string, passes func(t *doc.Track) bool) (*version, []*doc.Track) {
	s := c.editor.Session
	v, part := &version{d: s.Document()}, s.Document().Clone()
	part.Tracks = slices.DeleteFunc(slices.Clone(part.Tracks), func(t *doc.Track) bool { return !passes(t) })
	for _, t := range part.Tracks {
		v.trackIDs = append(v.trackIDs, t.ID)
	}
	v.overlay = &view.Overlay{Program: s.Program().Update(part), Label: label}
	return v, part.Tracks
}

// Snapshot keeps the shown curves, and returns their name.
func (c *Comparison) Snapshot() (string, error) {
	shown := c.editor.Session.Selection().Shown
	v, tracks := c.current("Snapshot", func(t *doc.Track) bool { return shown[t.ID] && HasCurve(t) })
	if len(tracks) == 0 {
		return "", errors.New("select a track of numbers first")
	}
	c.swaps = nil
	c.show(v)
	return Names(tracks), nil
}

// Swap makes the snapshot the curves and the curves the snapshot, as one undo step, and returns their name.
func (c *Comparison) Swap() (string, error) {
	if c.snapshot == nil {
		return "", ErrNoSnapshot
	}
	s, old := c.editor.Session, c.snapshot
	before := s.Document()
	after, ids, err := edit.RestoreTracks(before, old.d, old.trackIDs)
	if err != nil {
		return "", err
	}
	stays, restored := map[*doc.Track]bool{}, map[string]bool{}
	for _, id := range ids {
		restored[id] = true
	}
	for _, t := range after.Tracks {
		stays[t] = !restored[t.ID]
	}
	label := map[bool]string{true: "Your edit", false: "Snapshot"}[old.overlay.Label == "Snapshot"]
	snapshot, tracks := c.current(label, func(t *doc.Track) bool { return !stays[t] })
	if err := Apply(c.editor, "Swap with snapshot",
		session.Plain(func(*doc.Document) (*doc.Document, error) { return after, nil })); err != nil {
		return "", err
	}
	if s.Committed() == before {
		c.show(old)
		return "", errors.New("the curves are the same as the snapshot")
	}
	c.swaps = append(c.swaps, swap{[2]*doc.Document{before, s.Committed()}, [2]*version{old, snapshot}})
	c.show(snapshot)
	return Names(tracks), nil
}

// HasSnapshot reports whether there is a snapshot to swap with or to clear.
func (c *Comparison) HasSnapshot() bool { return c.snapshot != nil }

// Clear drops the snapshot.
func (c *Comparison) Clear() error {
	if c.snapshot == nil {
		return ErrNoSnapshot
	}
	if c.editor.Overlay == c.snapshot.overlay {
		c.editor.Overlay = nil
	}
	c.snapshot, c.swaps = nil, nil
	return nil
}

package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
)

// NewErrors returns the errors of d's structure that none of the earlier documents has: those between its bindings,
// tracks, clips, rigs and shots. It looks at two keys of each track, so its cost does not grow with their number.
func NewErrors(d *doc.Document, earlier ...*doc.Document) []engine.Issue {
	found := structuralErrors(d)
	if len(found) == 0 {
		return nil
	}
	type subject struct {
		issue engine.IssueType
		id    string
	}
	subjectOf := func(issue engine.Issue) subject { return subject{issue.Type, cmp.Or(issue.TrackID, issue.BindingID)} }
	had := map[subject]bool{}
	for _, other := range earlier {
		for _, issue := range structuralErrors(other) {
			had[subjectOf(issue)] = true
		}
	}
	return slices.DeleteFunc(found, func(issue engine.Issue) bool { return had[subjectOf(issue)] })
}

func structuralErrors(d *doc.Document) []engine.Issue {
	d = d.Clone()
	d.Tracks = slices.Clone(d.Tracks)
	for i, t := range d.Tracks {
		if n := t.Keys.Len(); n > 2 {
			d.Tracks[i] = holding(t, t.Keys.At(0), t.Keys.At(n-1))
		}
	}
	return slices.DeleteFunc(slices.Collect(engine.Validate(d).All()), func(i engine.Issue) bool {
		return i.Severity() != engine.SeverityError || i.Type.StopsPlayback() && i.Type != engine.FrameOutOfRange
	})
}

// withoutNewErrors returns d, unless the edit has made an error in a structure that had none.
// One that has errors may pass through others on its way to being fixed.
func withoutNewErrors(before, d *doc.Document) (*doc.Document, error) {
	if found := structuralErrors(d); len(found) > 0 && len(structuralErrors(before)) == 0 {
		return nil, fmt.Errorf("that would make an error. %s", strings.TrimSuffix(found[0].Message, "."))
	}
	return d, nil
}

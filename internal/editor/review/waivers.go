package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/model/query"
	"cueline/internal/variant"
)

// Standing is whether a waiver does its job.
type Standing string

// The standings.
const (
	Unchecked Standing = "not checked yet"
	InForce   Standing = "in force"
	// Lapsed says that its fault has outgrown it in some variant.
	Lapsed    Standing = "lapsed: the fault has grown"
	Unmatched Standing = "matches no finding"
)

// Standing returns that of a waiver, which is known once every variant is checked.
func (r *Review) Standing(waiverID string) Standing {
	e := &r.every
	if e.result == nil || !r.isCurrent(e.version) {
		return Unchecked
	}
	standing := Unchecked
	if len(e.result.Failures) == 0 {
		standing = Unmatched
	}
	lists := [][]check.Finding{r.shown.findings}
	for _, c := range e.cells {
		for findings := range c.staging.All() { //nolint:errcheck // failures have left the standing Unchecked
			lists = append(lists, findings)
		}
	}
	for _, f := range slices.Concat(lists...) {
		if f.WaiverID != waiverID {
			continue
		} else if !f.Waived {
			return Lapsed
		}
		standing = InForce
	}
	return standing
}

// Describe says what a waiver accepts, such as `Champion being hidden in shot "Offer", up to 14 frames, with Golem as Champion`.
func (r *Review) Describe(w doc.Waiver) string {
	subject := variant.PartName(w.BindingID)
	text, limit := w.Type+" of "+subject, "" // a file may name a type that there is not
	if i := slices.IndexFunc(check.Types, func(t *check.Type) bool { return t.Name == w.Type }); i >= 0 {
		text, limit = check.Types[i].Phrase(subject), ", up to "+check.Types[i].Unit.Format(w.Amount)
	}
	if d := r.session.Authored(); query.ShotIndex(d, w.ShotID) >= 0 {
		text += fmt.Sprintf(" in shot %q", d.Shots[query.ShotIndex(d, w.ShotID)].Label())
	}
	text += limit
	var parts []string
	players := map[string][]string{}
	for _, casting := range w.Cast {
		name := cmp.Or(casting.CharacterID, "the authored character")
		if c := r.session.Project().Character(casting.CharacterID); c != nil {
			name = c.Name()
		}
		if players[casting.BindingID] == nil {
			parts = append(parts, casting.BindingID)
		}
		players[casting.BindingID] = append(players[casting.BindingID], name)
	}
	for i, id := range parts {
		parts[i] = ", with " + strings.Join(players[id], " or ") + " as " + variant.PartName(id)
	}
	text += strings.Join(parts, "")
	if w.Mirrored.Set {
		text += map[bool]string{true: ", mirrored", false: ", unmirrored"}[w.Mirrored.Value]
	}
	if len(w.Languages) > 0 {
		text += ", in " + strings.Join(w.Languages, " or ")
	}
	return text
}

// RemoveWaiver removes one, as an undo step.
func (r *Review) RemoveWaiver(id string) error {
	return r.session.ChangeAuthored("Remove waiver", func(d *doc.Document) (*doc.Document, error) { return check.DeleteWaiver(d, id), nil })
}

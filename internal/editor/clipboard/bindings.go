package clipboard

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/query"
	"cueline/internal/model/refs"
)

// bindingsTag starts the tag of a document of whole bindings. The rest is the folder that its paths start from, if it has one.
const bindingsTag = "bindings:"

// CopyBindings returns, for the clipboard, those bindings of the sequence at a path, with their descendants and tracks.
func CopyBindings(d *doc.Document, path string, positions []int) *doc.Document {
	copied := edit.CopyBindings(d, positions)
	copied.Tags = []string{bindingsTag + folderOf(path)}
	return copied
}

func folderOf(path string) string {
	if path == "" {
		return ""
	}
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return filepath.Dir(path)
}

// HoldsBindings reports whether a document is one that CopyBindings makes.
func HoldsBindings(copied *doc.Document) bool {
	return len(copied.Bindings) > 0 && len(copied.Tags) == 1 && strings.HasPrefix(copied.Tags[0], bindingsTag)
}

// PasteBindings adds what CopyBindings took to the sequence at a path, last in the list and at the same times in seconds.
// The notes are sentences on what did not carry over as it was.
func PasteBindings(d *doc.Document, path string, copied *doc.Document) (_ *doc.Document, notes []string, err error) {
	if !HoldsBindings(copied) {
		return nil, nil, errors.New("the clipboard holds no bindings")
	}
	if copied, err = Relocated(copied, path); err != nil {
		return nil, nil, err
	}
	if copied, notes, err = atRateOf(d, copied); err != nil {
		return nil, nil, err
	}
	out := edit.AddBindings(d, copied, 0)
	notes = append(notes, settleReferences(out, len(d.Bindings))...)
	for _, t := range copied.Tracks {
		if n := t.Keys.Len(); n > 0 && (!t.OnEdit || !d.HasEdit()) {
			out.Duration = min(max(out.Duration, t.Keys.At(n-1).Frame), doc.MaxFrame)
		}
	}
	if out.Duration > d.Duration {
		notes = append(notes, fmt.Sprintf("The scene now lasts %d frames, to hold the keys.", out.Duration))
	}
	return out, notes, nil
}

// Relocated returns bindings or blocks that were copied, with their files named as the sequence at a path must name them.
func Relocated(copied *doc.Document, path string) (*doc.Document, error) {
	switch _, from, _ := strings.Cut(copied.Tags[0], ":"); {
	case from == folderOf(path):
		return copied, nil
	case from == "":
		return refs.Settle(copied, path), nil
	case path == "":
		return refs.Unsettle(copied, from), nil
	default:
		return refs.Rebase(copied, from, folderOf(path))
	}
}

// atRateOf converts what was copied to the frame rate of d.
func atRateOf(d, copied *doc.Document) (_ *doc.Document, notes []string, _ error) {
	if copied.Rate == d.Rate || !copied.Rate.Valid() || !d.Rate.Valid() {
		return copied, nil, nil
	}
	timing := edit.Timing{Rate: d.Rate, KeepMotion: true, Tolerance: d.Export.Tolerance}
	out, deviations, err := edit.ChangeTiming(copied, timing, edit.Replace)
	if err != nil {
		return nil, nil, fmt.Errorf("what was copied cannot be converted to %g fps: %w", d.Rate.Nominal(), err)
	}
	for i, t := range copied.Tracks {
		if lost := t.Keys.Len() - out.Tracks[i].Keys.Len(); lost > 0 && !query.HasCurve(t) {
			const format = "%q of %s lost %d of its keys, which fell on the frames of others at %g fps."
			notes = append(notes, fmt.Sprintf(format, t.Label(), kinds.BindingName(t.BindingID), lost, d.Rate.Nominal()))
		}
	}
	for _, deviation := range deviations {
		notes = append(notes, fmt.Sprintf("At %g fps, %s.", d.Rate.Nominal(), deviation))
	}
	return out, notes, nil
}

// settleReferences reports what the bindings from a position on name that is not in d, which it may write to.
// A missing parent is dropped. A rig keeps its target's id, so it works again once that is pasted or another is picked.
func settleReferences(d *doc.Document, first int) (notes []string) {
	here := make(map[string]bool, len(d.Bindings))
	pasted := map[string]bool{}
	for i, b := range d.Bindings {
		here[b.ID], pasted[b.ID] = true, i >= first
	}
	for r := range refs.All(d, refs.Bindings) {
		if !pasted[r.BindingID] || here[r.To] {
			continue
		}
		user, missing := kinds.BindingName(r.BindingID), kinds.BindingName(r.To)
		note := fmt.Sprintf("The %s names %s, which is not here; pick another, or paste that too.", r.User, missing)
		if r.Role == refs.Parent {
			note = fmt.Sprintf("%s has no parent now, since %s is not here.", user, missing)
		}
		notes = append(notes, note)
	}
	for i := first; i < len(d.Bindings); i++ {
		if !here[d.Bindings[i].Parent] {
			d.Bindings[i].Parent = ""
		}
	}
	return slices.Compact(notes)
}

package inspector

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var trackCycleSection = section{
	Build: buildTrackCycle,
	When:  func(in *Context) bool { return selected.HasCurve(in.Session.Track()) },
}

func buildTrackCycle(in *Context, f *form.Form) {
	var names []string
	for _, mode := range doc.Extrapolations() {
		names = append(names, words.Extrapolation(mode))
	}
	scope := func() selected.Scope {
		return selected.PropertyOf(in.Session).Scope(in.Shell.Editor.Rows.Channels.Hidden)
	}
	for side, label := range []string{"Before keys", "After keys"} {
		of := func(t *doc.Track) doc.Extrapolation { return [...]doc.Extrapolation{t.Before, t.After}[side] }
		f.Row(label, f.Choice(form.Fixed(names), func() string {
			mode := of(in.Session.Track())
			if slices.ContainsFunc(scope().Tracks, func(t *doc.Track) bool { return of(t) != mode }) {
				return mixed
			}
			return words.Extrapolation(mode)
		}, func(name string) error {
			var sides [2]doc.Optional[doc.Extrapolation]
			sides[side] = doc.Some(doc.Extrapolations()[slices.Index(names, name)])
			return selected.Apply(in.Shell.Editor, "Set cycle", scope().Edit(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
				return edit.SetExtrapolation(d, keys, sides[0], sides[1])
			}))
		}))
	}
}

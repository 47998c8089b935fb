package refs

import (
	"slices"

	"cueline/doc"
)

func (w Rewriter) waiver(i int, waiver *doc.Waiver) (changed bool) {
	ref := Ref{User: User{Role: Waived, ID: waiver.ID}, Item: i}
	return slices.Contains([]bool{
		w.visit(ref, &waiver.BindingID),
		w.visit(ref, &waiver.OtherBindingID),
		each(&waiver.Cast, func(_ int, c *doc.Casting) bool { return w.visit(ref, &c.BindingID) }),
	}, true)
}

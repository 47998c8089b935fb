package kinds

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/rigs"
)

// SplitRigPath takes a path Rig.<rigId>.<member> apart; ids may hold dots. The
// number is nil if no kind of rig has that member, and the id is empty if the path is no rig's.
func SplitRigPath(path string) (rigID string, number *rigs.Number) {
	rest, ok := RigNumber.NameIn(path)
	if !ok {
		return "", nil
	}
	for _, row := range rigs.All() {
		for _, number := range row.Numbers {
			if id, ok := strings.CutSuffix(rest, number.Member); ok && strings.HasSuffix(id, ".") {
				return id[:len(id)-1], number
			}
		}
	}
	return rest[:max(strings.LastIndexByte(rest, '.'), 0)], nil
}

// RigNumberOf returns the rig of b that a path names, or nil, and the number of it, or nil.
// The rig is b's own, and must not be written to.
func RigNumberOf(b *doc.Binding, path string) (*doc.Rig, *rigs.Number) {
	id, number := SplitRigPath(path)
	i := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == id })
	switch {
	case id == "" || i < 0:
		return nil, nil
	case number == nil:
		return &b.Rigs[i], nil
	}
	return &b.Rigs[i], rigs.Of(b.Rigs[i].Kind).Number(number.Member)
}

// RigName returns a rig's id as people read it: "Look At 2" for LookAt.2.
func RigName(rigID string) string {
	first, rest, _ := strings.Cut(rigID, ".")
	return strings.TrimSpace(rigs.Of(doc.RigKind(first)).Label + " " + rest)
}

// RigTrackName returns the name of the track on a path, such as "Orbit Yaw", or nothing if that is no number of a rig.
func RigTrackName(path string) string {
	id, number := SplitRigPath(path)
	if number == nil {
		return ""
	}
	return RigName(id) + " " + number.Label
}

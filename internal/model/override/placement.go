package override

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
)

var restMembers = []Member[doc.Binding]{
	restMember("location.x", "location X", func(p *doc.Pose) *float64 { return &p.Location.X }),
	restMember("location.y", "location Y", func(p *doc.Pose) *float64 { return &p.Location.Y }),
	restMember("location.z", "location Z", func(p *doc.Pose) *float64 { return &p.Location.Z }),
	restMember("rotation.pitch", "pitch", func(p *doc.Pose) *float64 { return &p.Rotation.Pitch }),
	restMember("rotation.yaw", "yaw", func(p *doc.Pose) *float64 { return &p.Rotation.Yaw }),
	restMember("rotation.roll", "roll", func(p *doc.Pose) *float64 { return &p.Rotation.Roll }),
	restMember("fieldOfView", "field of view", func(p *doc.Pose) *float64 { return &p.FieldOfView }),
}

// OfRest lists the members of a binding's rest pose. A character's size is the roster's, so its scale is none of them.
func OfRest(*doc.Binding) []Member[doc.Binding] { return restMembers }

func restMember(name, label string, at func(*doc.Pose) *float64) Member[doc.Binding] {
	return Member[doc.Binding]{
		Name: name, Label: label, Type: doc.TypeFloat,
		Get: func(b *doc.Binding) doc.Value { return doc.FloatValue(*at(new(b.RestPose()))) },
		Set: func(b *doc.Binding, v doc.Value) {
			b.Rest = new(b.RestPose())
			*at(b.Rest) = v.Float()
		},
	}
}

const pointPrefix = "points."

func pointName(point int, axis string) string { return pointPrefix + strconv.Itoa(point) + "." + axis }

// IsOfPoint reports whether an override is of a point of a path.
func IsOfPoint(o doc.Override) bool { return strings.HasPrefix(o.Member, pointPrefix) }

// pointMembers lists the coordinates of a path's points. They are unset in a rig that has fewer.
func pointMembers(count int) (members []Member[doc.Rig]) {
	for i := range count {
		for axis, name := range [...]string{"x", "y", "z"} {
			at := func(r *doc.Rig) *float64 { return [...]*float64{&r.Points[i].X, &r.Points[i].Y, &r.Points[i].Z}[axis] }
			members = append(members, Member[doc.Rig]{
				Name: pointName(i, name), Label: fmt.Sprintf("point %d %s", i+1, strings.ToUpper(name)), Type: doc.TypeFloat,
				Get: func(r *doc.Rig) doc.Value {
					if i >= len(r.Points) {
						return doc.Value{}
					}
					return doc.FloatValue(*at(r))
				},
				Set: func(r *doc.Rig, v doc.Value) {
					if i < len(r.Points) && *at(r) != v.Float() {
						r.Points = slices.Clone(r.Points)
						*at(r) = v.Float()
					}
				},
			})
		}
	}
	return members
}

// SplicePoints puts points in the place of a path's from first up to end. The overrides of later points stay with them.
func SplicePoints(r *doc.Rig, first, end int, points ...doc.Vector) {
	r.Points = slices.Concat(r.Points[:first], points, r.Points[end:])
	var kept []doc.Override
	for _, o := range r.Overrides {
		place, isPoint := strings.CutPrefix(o.Member, pointPrefix)
		number, axis, _ := strings.Cut(place, ".")
		if i, err := strconv.Atoi(number); isPoint && err == nil && i >= first {
			if i < end {
				continue
			}
			o.Member = pointName(i+len(points)-(end-first), axis)
		}
		kept = append(kept, o)
	}
	r.Overrides = kept
}

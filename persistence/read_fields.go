package persistence

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/fields"
	"cueline/internal/rigs"
)

func namesOf[T any](list []fields.Field[T], others ...string) []string {
	for i := range list {
		others = append(others, list[i].Name)
	}
	return others
}

// readField reads a described member. An older version left its name free, so in a file of
// that version one of another shape is somebody's own, and is kept as unknown.
func readField[T any](r *reader, part fields.Part, list []fields.Field[T], name string, item *T) {
	f := &list[fields.Index(list, name)]
	if r.fileVersion >= fields.Since(part, f.Name) {
		r.field(f.At(item))
		return
	}
	outer := len(r.kept)
	r.keep(r.spelling)
	if r.err != nil {
		return
	}
	var read T
	trial := reader{
		scanner: scanner{window: []byte(r.kept[outer].JSON), depth: r.depth},
		member:  name, path: slices.Clip(r.path), fileVersion: fields.SceneVersion,
	}
	trial.field(f.At(&read))
	r.keptStrange = r.keptStrange || trial.keptStrange
	if trial.err != nil || trial.strange {
		r.keptStrange = true
		return
	}
	f.Copy(item, &read)
	r.kept = append(r.kept[:outer], trial.kept...)
	if len(r.kept) == 0 {
		r.kept = nil
	}
}

// field reads a value into the address that a field's description gives.
func (r *reader) field(at any) {
	switch v := at.(type) {
	case *string:
		*v = r.text()
	case *bool:
		*v = r.flag()
	case *float64:
		*v = r.number()
	case fields.RigNumber:
		v.Number.Set(v.Rig, r.number())
	case fields.InExtra:
		*v.Key = v.Key.WithExtra(func(extra *doc.KeyExtra) { r.field(v.At(extra)) })
	case *doc.Parameters:
		*v = r.parameters()
	case *doc.MarkerKind:
		*v = readEnum(r, doc.MarkerKinds())
	case *int:
		*v = r.frame()
	case *doc.Optional[float64]:
		v.Value, v.Set = r.optionalNumber()
	case *doc.Optional[int]:
		v.Value, v.Set = r.optionalFrame()
	case *doc.Optional[bool]:
		v.Value, v.Set = r.optionalFlag()
	case *doc.Channel:
		*v = readEnum(r, slices.Concat(doc.ChannelsOf(doc.TypeVector), doc.ChannelsOf(doc.TypeRotator)))
	case *doc.StandIn:
		*v = readEnum(r, doc.StandIns())
	case *doc.RootMotion:
		*v = readEnum(r, doc.RootMotions())
	case *doc.Space:
		*v = readEnum(r, doc.Spaces())
	case *doc.ShotSize:
		*v = readEnum(r, doc.ShotSizes())
	case *doc.RigKind:
		*v = readEnum(r, rigs.Names())
	case *doc.Extrapolation:
		*v = r.extrapolation()
	case *doc.Vector:
		readGroup(r, r.member, fields.Vector, v)
	case *doc.Rotator:
		readGroup(r, r.member, fields.Rotator, v)
	case *doc.Origin:
		readGroup(r, r.member, fields.Origin, v)
	case *doc.ExportSettings:
		readGroup(r, r.member, fields.Export, v)
	case **doc.Lens:
		if lens := new(doc.Lens); readGroup(r, r.member, fields.Lens, lens) {
			*v = lens
		}
	case **doc.Ramp:
		if ramp := new(doc.Ramp); readGroup(r, r.member, fields.Ramp, ramp) {
			*v = ramp
		}
	case *[]string:
		r.list(MaxItems, func(int) { *v = append(*v, r.text()) })
	case *[]doc.Override:
		*v = r.overrides()
	case *[]doc.JointRole:
		*v = r.jointRoles()
	case *[]doc.Vector:
		r.objects(MaxItems, vectorMembers, func() { *v = append(*v, doc.Vector{}) }, func(name string) {
			r.field(fields.Vector[fields.Index(fields.Vector, name)].At(&(*v)[len(*v)-1]))
		})
	case *[]doc.Casting:
		r.objects(MaxItems, namesOf(fields.Casting), func() { *v = append(*v, doc.Casting{}) }, func(name string) {
			r.field(fields.Casting[fields.Index(fields.Casting, name)].At(&(*v)[len(*v)-1]))
		})
	case *[]doc.Waiver:
		*v = readItems(r, fields.Waiver)
	case *[]doc.SpeedPoint:
		r.objects(MaxItems, namesOf(fields.SpeedPoint), func() { *v = append(*v, doc.SpeedPoint{Speed: 1}) }, func(name string) {
			r.field(fields.SpeedPoint[fields.Index(fields.SpeedPoint, name)].At(&(*v)[len(*v)-1]))
		})
	case *[]doc.Clip:
		*v = readItems(r, fields.Clip)
	case *[]doc.Rig:
		*v = readItems(r, fields.Rig)
	case *[]doc.Shot:
		*v = readItems(r, fields.Shot)
	default:
		r.stop(fmt.Errorf("the reader has no rule for %T", at))
	}
}

// jointRoles reads an object with a member for each corrected role. One that is no role is kept as unknown.
func (r *reader) jointRoles() (joints []doc.JointRole) {
	r.object(r.member, humanoid.Names(), func(role string) { joints = doc.WithJointRole(joints, role, doc.Some(r.text())) })
	return joints
}

func (r *reader) extrapolation() doc.Extrapolation {
	at, text := r.nextOffset(), r.text()
	for _, e := range doc.Extrapolations() {
		if text == "" || isEnum(text, e.String()) {
			return e
		}
	}
	r.failAt(at, fmt.Sprintf("%q is %.40q; choose one of %v", r.member, text, doc.Extrapolations()))
	return doc.ExtrapolateHold
}

func readGroup[T any](r *reader, step string, list []fields.Field[T], into *T) (present bool) {
	return r.object(step, namesOf(list), func(name string) { r.field(list[fields.Index(list, name)].At(into)) })
}

func readItems[T any](r *reader, kind *fields.Kind[T]) (items []T) {
	names := namesOf(kind.Fields, kind.IDMember)
	r.list(MaxItems, func(int) {
		item := kind.Blank
		r.marks.item(kind.Part, r.nextOffset())
		kind.SetUnknown(&item, r.owner(names, func(name string) {
			if name == kind.IDMember {
				kind.SetID(&item, r.text())
			} else {
				readField(r, kind.Part, kind.Fields, name, &item)
			}
		}))
		items, r.strange = append(items, item), r.strange || kind.ID(&item) == ""
	})
	return items
}

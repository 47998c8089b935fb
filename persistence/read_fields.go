package persistence

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/rigs"
)

func namesOf[T any](list []fields.Field[T], others ...string) []string {
	for i := range list {
		others = append(others, list[i].Name)
	}
	return others
}

// editorField reads a described member of an editor object. Version 1 left these
// names free, so there one of another shape is somebody's own, and is kept as unknown.
func editorField[T any](p *pass, list []fields.Field[T], name string, item *T) {
	f := &list[fields.Index(list, name)]
	if p.layout.scenes {
		p.field(f.At(item))
		return
	}
	outer := len(p.kept)
	p.keep(p.spelling)
	if p.err != nil {
		return
	}
	var read T
	trial := reader{scanner: scanner{window: []byte(p.kept[outer].JSON), depth: p.depth}, member: name, path: slices.Clip(p.path)}
	trial.field(f.At(&read))
	if trial.err != nil || trial.strange {
		p.keptStrange = true
		return
	}
	f.Copy(item, &read)
	p.kept = append(p.kept[:outer], trial.kept...)
	if len(p.kept) == 0 {
		p.kept = nil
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
	case *int:
		*v = r.frame()
	case *doc.Optional[float64]:
		v.Value, v.Set = r.optionalNumber()
	case *doc.Optional[int]:
		v.Value, v.Set = r.optionalFrame()
	case *doc.Channel:
		*v = readEnum(r, slices.Concat(doc.ChannelsOf(doc.TypeVector), doc.ChannelsOf(doc.TypeRotator)))
	case *doc.StandIn:
		*v = readEnum(r, doc.StandIns())
	case *doc.RootMotion:
		*v = readEnum(r, doc.RootMotions())
	case *doc.Space:
		*v = readEnum(r, doc.Spaces())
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
	case *[]doc.Vector:
		r.objects(MaxItems, vectorMembers, func() { *v = append(*v, doc.Vector{}) }, func(name string) {
			r.field(fields.Vector[fields.Index(fields.Vector, name)].At(&(*v)[len(*v)-1]))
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
				r.field(kind.Fields[fields.Index(kind.Fields, name)].At(&item))
			}
		}))
		items, r.strange = append(items, item), r.strange || kind.ID(&item) == ""
	})
	return items
}

package persistence

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
)

var overrideMembers = []string{"characterId", "bindingId", "member", "value"}

func (r *reader) overrides() (list []doc.Override) {
	r.objects(MaxItems, overrideMembers, func() { list = append(list, doc.Override{}) }, func(name string) {
		switch o := &list[len(list)-1]; name {
		case "characterId":
			o.CharacterID = r.text()
		case "bindingId":
			o.BindingID = r.text()
		case "member":
			o.Member = r.text()
		case "value":
			o.Value = r.scalar()
		}
	})
	r.strange = r.strange || slices.ContainsFunc(list, func(o doc.Override) bool { return o.CharacterID == "" || o.Member == "" })
	return list
}

// keyOverrides keeps a member of another shape as unknown, since older versions left its name free.
func (r *reader) keyOverrides() (list []doc.Override) {
	readField(r, fields.Key.Part, fields.OverrideList, "overrides", &list)
	return list
}

func (w *writer) overrides(list []doc.Override) {
	w.objects("overrides", w.withinLimit(len(list)), false, func(i int) {
		o := list[i]
		w.textMember("characterId", o.CharacterID)
		w.optionalText("bindingId", o.BindingID)
		w.textMember("member", o.Member)
		if o.Value.Type() != doc.Untyped {
			w.name("value")
			w.value(o.Value)
		}
	})
}

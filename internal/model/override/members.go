package override

import (
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/rigs"
)

// Member is one thing about a T that can be overridden.
type Member[T any] struct {
	Name, Label string
	// Get returns an Untyped value where the member is not set.
	Get func(*T) doc.Value
	Set func(*T, doc.Value)
	// Type is Float, Bool or String.
	Type doc.ValueType
	// Optional says that it need not be set.
	Optional bool
}

// Members of the timing and the structure of a scene are the same in every variant.
var shared = []string{"kind", "targetBindingId", "layer", "startFrame", "endFrame", "fadeFrames", "blendFrames"}

var clipMembers = membersOf(fields.Clip, func(string) bool { return true })

// OfClip lists the members of a clip.
func OfClip(*doc.Clip) []Member[doc.Clip] { return clipMembers }

// OfRig lists the members of a rig of that kind.
func OfRig(r *doc.Rig) []Member[doc.Rig] {
	kind := rigs.Of(r.Kind)
	members := membersOf(fields.Rig, func(name string) bool { return kind.Number(name) == nil && !isNumber(name) })
	for _, n := range kind.Numbers {
		members = append(members, Member[doc.Rig]{
			Name: n.Member, Label: n.Label, Type: doc.TypeFloat,
			Get: func(r *doc.Rig) doc.Value { return doc.FloatValue(n.Get(r)) },
			Set: func(r *doc.Rig, v doc.Value) { n.Set(r, v.Float()) },
		})
	}
	return append(members, pointMembers(len(r.Points))...)
}

func isNumber(member string) bool {
	return slices.ContainsFunc(rigs.All(), func(kind *rigs.Kind) bool { return kind.Number(member) != nil })
}

// OfKey lists the members of a key of t: its channels, or else its value.
func OfKey(t *doc.Track, k *doc.Keyframe) (members []Member[doc.Keyframe]) {
	whole := k.Value.Type()
	for c, channel := range doc.ChannelsOf(whole) {
		members = append(members, channelMember(channel, c))
	}
	switch {
	case members != nil || whole == doc.Untyped:
		return members
	case t.Channel != "" && whole == doc.TypeFloat:
		return append(members, channelMember(t.Channel, 0))
	}
	value := Member[doc.Keyframe]{Name: doc.OverrideValue, Label: "value", Type: whole}
	value.Get = func(k *doc.Keyframe) doc.Value { return k.Value }
	value.Set = func(k *doc.Keyframe, v doc.Value) { k.Value = v }
	if whole == doc.TypeName {
		value.Type = doc.TypeString
		value.Get = func(k *doc.Keyframe) doc.Value { return doc.StringValue(k.Value.Text()) }
		value.Set = func(k *doc.Keyframe, v doc.Value) { k.Value = doc.NameValue(v.Text()) }
	}
	return append(members, value)
}

func channelMember(channel doc.Channel, c int) Member[doc.Keyframe] {
	whole, place := channel.Place()
	return Member[doc.Keyframe]{
		Name: string(channel), Label: whole.ChannelName(place), Type: doc.TypeFloat,
		Get: func(k *doc.Keyframe) doc.Value { return doc.FloatValue(k.Value.Channels()[c]) },
		Set: func(k *doc.Keyframe, v doc.Value) {
			numbers := k.Value.Channels()
			numbers[c] = v.Float()
			k.Value = k.Value.WithChannels(numbers)
		},
	}
}

// membersOf lists the wanted fields of a kind that hold one number, flag or name.
func membersOf[T any](kind *fields.Kind[T], wanted func(name string) bool) (members []Member[T]) {
	var item T
	for i := range kind.Fields {
		f := &kind.Fields[i]
		if f.At == nil || slices.Contains(shared, f.Name) || !wanted(f.Name) {
			continue
		}
		if blank, valueType := read(f.At(&item)); valueType != doc.Untyped {
			members = append(members, Member[T]{
				Name: f.Name, Label: f.Label, Type: valueType, Optional: blank.Type() == doc.Untyped,
				Get: func(item *T) doc.Value {
					v, _ := read(f.At(item))
					return v
				},
				Set: func(item *T, v doc.Value) { write(f.At(item), v) },
			})
		}
	}
	return members
}

// read returns the value at the address that a field's description gives, and the type that it takes.
func read(at any) (doc.Value, doc.ValueType) {
	switch v := at.(type) {
	case *float64:
		return doc.FloatValue(*v), doc.TypeFloat
	case *int:
		return doc.FloatValue(float64(*v)), doc.TypeFloat
	case *bool:
		return doc.BoolValue(*v), doc.TypeBool
	case *doc.Optional[float64]:
		if !v.Set {
			return doc.Value{}, doc.TypeFloat
		}
		return doc.FloatValue(v.Value), doc.TypeFloat
	}
	if text := textAt(at); text.IsValid() {
		return doc.StringValue(text.String()), doc.TypeString
	}
	return doc.Value{}, doc.Untyped
}

func write(at any, value doc.Value) {
	switch v := at.(type) {
	case *float64:
		*v = value.Float()
	case *int:
		*v = int(min(max(value.Float(), -doc.MaxFrame), doc.MaxFrame))
	case *bool:
		*v = value.Bool()
	case *doc.Optional[float64]:
		*v = doc.Optional[float64]{Value: value.Float(), Set: value.Type() != doc.Untyped}
	default:
		textAt(at).SetString(value.Text())
	}
}

// textAt returns the string, of any type, at an address, or else the zero Value.
func textAt(at any) reflect.Value {
	if v := reflect.ValueOf(at); v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.String {
		return v.Elem()
	}
	return reflect.Value{}
}

func find[T any](members []Member[T], name string) *Member[T] {
	if i := slices.IndexFunc(members, func(m Member[T]) bool { return m.Name == name }); i >= 0 {
		return &members[i]
	}
	return nil
}

package doc

import "slices"

// Override gives one member of a key, a clip, a rig or a rest pose another value while a character is cast.
// The item holds it, so it is moved, copied and deleted with that item.
type Override struct {
	CharacterID string
	// BindingID is the binding that the character plays; empty for the item's own.
	BindingID string
	// Member is named as in files: "speed", "offset.z", "points.0.x", "location.y"; for a key, OverrideValue or a channel.
	Member string
	// Value is a Float, a Bool or a String.
	Value Value
}

// OverrideValue is the member of a key whose value has no channels.
const OverrideValue = "value"

// Replaces reports whether two overrides are of one member, for one character in one part.
func (o Override) Replaces(other Override) bool {
	return o.CharacterID == other.CharacterID && o.BindingID == other.BindingID && o.Member == other.Member
}

// WithOverride returns a copy of the list with o in place of the one that it replaces. An Untyped value removes that one.
func WithOverride(list []Override, o Override) []Override {
	list = slices.Clone(list)
	at := slices.IndexFunc(list, o.Replaces)
	switch {
	case o.Value.Type() == Untyped:
		list = slices.DeleteFunc(list, o.Replaces)
	case at < 0:
		list = append(list, o)
	default:
		list[at] = o
	}
	return append([]Override(nil), list...)
}

// Overrides returns the key's overrides, which must not be changed.
func (k Keyframe) Overrides() []Override {
	if k.Extra == nil {
		return nil
	}
	return k.Extra.Overrides
}

// WithOverrides returns k with those overrides.
func (k Keyframe) WithOverrides(list []Override) Keyframe {
	return k.WithExtra(func(e *KeyExtra) { e.Overrides = append([]Override(nil), list...) })
}

// CastMember says who plays a binding in a variant of a document. No file holds it.
type CastMember struct {
	CharacterID, DisplayName string
	// Part is the id that the binding had when it was cast.
	Part string
}

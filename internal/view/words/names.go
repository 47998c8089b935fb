package words

import (
	"cmp"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// Bindings finds a binding's position by its id, or -1, at a cost that does not grow with their number. A pose.Scene does.
type Bindings interface{ Find(id string) int }

// Binding names a binding: "Crane", or "Hero (Camera)" where another binding is called Hero too.
func Binding(all Bindings, id string) string {
	if id == "" {
		return "(no id)"
	}
	family, name := kinds.SplitBindingID(id)
	namesakes := map[bool]int{} // by whether the family is the same
	for _, other := range append([]string{""}, kinds.Families...) {
		label := strings.TrimPrefix(other+"."+name, ".")
		for _, otherID := range [...]string{label, "Binding." + label} {
			if otherID != id && all.Find(otherID) >= 0 && kinds.BindingName(otherID) == name {
				namesakes[other == family]++
			}
		}
	}
	switch {
	case namesakes[true] > 0:
		return id
	case namesakes[false] > 0 && family != "":
		return name + " (" + family + ")"
	}
	return name
}

// Target names a binding, or with a node that joint of it: "Champion · rightHand".
func Target(all Bindings, bindingID, node string) string {
	if node == "" {
		return Binding(all, bindingID)
	}
	return Binding(all, bindingID) + " · " + Joint(node)
}

// Joint names a node of a model, or a humanoid role such as @head.
func Joint(node string) string { return strings.TrimPrefix(node, "@") }

// Spec names a spec by its id, less the customary prefix unless another spec has that name.
func Spec(d *doc.Document, id string) string {
	name, customary := strings.CutPrefix(id, "Interpolation.")
	if !customary || name == "" || slices.ContainsFunc(d.Specs, func(other doc.Spec) bool { return other.ID == name }) {
		return cmp.Or(id, "(no id)")
	}
	return name
}

// Property returns the name of what a track animates, which the channels of one property share.
func Property(t *doc.Track) string {
	whole, channel := t.Channel.Place()
	switch kind := kinds.Of(t); {
	case t.Name != "" && whole == doc.Untyped:
		return t.Name
	case t.Name != "":
		return strings.TrimSuffix(t.Name, " "+whole.ChannelName(channel))
	case kind.Path == t.Path && t.Path != "", kind.Has(kinds.NamesFile):
		return kind.Label
	case whole == doc.Untyped:
		return cmp.Or(kinds.RigTrackName(t.Path), t.ID)
	default:
		return cmp.Or(t.Path, t.ID)
	}
}

// Track names a track with its binding and, if it is one, its channel: "Ball · Location Z".
func Track(t *doc.Track) string { return Within(t.BindingID, trackAlone(t)) }

func trackAlone(t *doc.Track) string {
	name := Property(t)
	if whole, channel := t.Channel.Place(); whole != doc.Untyped {
		name += " " + Channel(t.Path, whole, channel)
	}
	return name
}

// Channel names one channel of the property on a path.
func Channel(path string, whole doc.ValueType, channel int) string {
	if whole == doc.TypeVector && kinds.OfPath(path).Has(kinds.Colour) {
		return [...]string{"R", "G", "B"}[channel]
	}
	return whole.ChannelName(channel)
}

// Channels is Channel for each of them.
func Channels(path string, whole doc.ValueType) (names []string) {
	for c := range whole.ChannelCount() {
		names = append(names, Channel(path, whole, c))
	}
	return names
}

// Within puts a binding's name before that of something of its own.
func Within(bindingID, name string) string {
	if bindingID == "" {
		return name
	}
	return kinds.BindingName(bindingID) + " · " + name
}

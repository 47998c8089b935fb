package words

import (
	"cmp"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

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
func Track(t *doc.Track) string {
	name := Property(t)
	if whole, channel := t.Channel.Place(); whole != doc.Untyped {
		name += " " + Channel(t.Path, whole, channel)
	}
	return Within(t.BindingID, name)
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
	return doc.BindingLabel(bindingID) + " · " + name
}

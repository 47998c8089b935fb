package variant

import (
	"strings"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

func (m *mirroring) mirrorTrack(i, binding int, last *mirroring) *doc.Track {
	t := m.from.Tracks[i]
	known := m.knownTracks(last, i)
	if kinds.Of(t) != kinds.RigNumber { // which also depends on its rig
		for _, p := range known {
			if p.known == t {
				return p.image
			}
		}
	}
	out := *t
	change, whole := m.propertyMap(&out, binding)
	if of, channel := t.Channel.Place(); t.Channel != "" && of == whole {
		change, channel = change.channel(channel)
		out.Channel = doc.ChannelsOf(whole)[channel]
	} else if t.Channel != "" || t.ValueType() != whole {
		change = unchanged // it moves nothing
	}
	if change == unchanged && out.Path == t.Path && out.Channel == t.Channel {
		return t
	}
	for _, p := range known {
		if p.known == t {
			return p.image
		}
	}
	if change != unchanged {
		out.Keys = change.keys(t.Keys, known)
	}
	return &out
}

// propertyMap gives a track the path on the other side, and returns the map and the type of its property's whole values.
func (m *mirroring) propertyMap(t *doc.Track, binding int) (channelMap, doc.ValueType) {
	s, kind := m.sides[binding], kinds.Of(t)
	name, _ := kind.NameIn(t.Path)
	change := unchanged
	switch kind {
	case kinds.Location:
		change = s.location()
	case kinds.Rotation:
		change = s.rotation()
	case kinds.RigNumber:
		if rig, number := kinds.RigNumberOf(&m.from.Bindings[binding], t.Path); number != nil {
			change = numberMap(rigs.Of(rig.Kind), number)
		}
	case kinds.Morph:
		if s.model != nil {
			t.Path = kind.PathFor(s.model.OppositeMorph(name))
		}
	case kinds.JointRotation, kinds.JointLocation, kinds.JointScale:
		if other := s.node(name); other.mirrors {
			t.Path, change = kind.PathFor(other.name), other.jointMap(kind)
		}
	}
	if opposite, _ := kind.NameIn(t.Path); opposite != name {
		t.Name = swapWords(t.Name, strings.TrimPrefix(name, humanoid.Prefix), strings.TrimPrefix(opposite, humanoid.Prefix))
	}
	return change, kind.ValueType()
}

// swapWords exchanges two names where they stand as whole words, so that "Rotate leftHand" never labels the right hand.
func swapWords(text, a, b string) string {
	swapped := strings.NewReplacer(" "+a+" ", " "+b+" ", " "+b+" ", " "+a+" ").Replace(" " + text + " ")
	return swapped[1 : len(swapped)-1]
}

func (o opposite) jointMap(kind *kinds.Track) channelMap {
	switch kind {
	case kinds.JointRotation:
		return jointRotation(o.axes)
	case kinds.JointScale:
		return jointScale(o.axes)
	}
	return channelMap{linear: orthonormal(o.parentAxes)}
}

// keys maps a track's keys. It works only on the chunks that no known track has, and there gives a known value its known image.
func (c channelMap) keys(keys doc.Keys, known []pair[*doc.Track]) doc.Keys {
	var base doc.Keys
	var leading, trailing int
	for _, p := range known {
		if head, tail := keys.Common(p.known.Keys); head+tail > leading+trailing {
			base, leading, trailing = p.image.Keys, head, tail
		}
	}
	images := map[doc.Value]doc.Value{}
	for _, p := range known {
		for i := leading; i < p.known.Keys.Len()-trailing; i++ {
			images[p.known.Keys.At(i).Value] = p.image.Keys.At(i).Value
		}
	}
	middle := make([]doc.Keyframe, 0, keys.Len()-leading-trailing)
	for _, k := range keys.From(leading) {
		if len(middle) == cap(middle) {
			break
		}
		mapped := c.key(*k)
		if image, found := images[k.Value]; found {
			mapped.Value = image
		}
		middle = append(middle, mapped)
	}
	return base.Splice(leading, base.Len()-trailing, middle)
}

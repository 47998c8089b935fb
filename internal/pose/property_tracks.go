package pose

import (
	"iter"

	"cueline/doc"
	"cueline/engine"
)

// PropertyTracks are the tracks of one property: that of its whole value, and those of
// single channels, which override it. Any may be None.
type PropertyTracks struct {
	Whole    int
	Channels [doc.MaxChannels]int
}

var noTracks = PropertyTracks{None, [...]int{None, None, None}}

// add gives track i its place, if it suits a property of that type and the place is free.
func (d *PropertyTracks) add(i int, t *doc.Track, valueType doc.ValueType) {
	place := &d.Whole
	if t.Channel != "" {
		whole, c := t.Channel.Place()
		if whole != valueType {
			return
		}
		place, valueType = &d.Channels[c], doc.TypeFloat
	}
	isText := func(t doc.ValueType) bool { return t == doc.TypeName || t == doc.TypeString }
	if own := t.ValueType(); *place == None && (own == valueType || isText(own) && isText(valueType)) {
		*place = i
	}
}

// Tracks yields the tracks that there are.
func (d PropertyTracks) Tracks() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, track := range [...]int{d.Whole, d.Channels[0], d.Channels[1], d.Channels[2]} {
			if track != None && !yield(track) {
				return
			}
		}
	}
}

// Changes returns the scene frames outside which the tracks hold.
func (s *Scene) Changes(d *PropertyTracks) engine.Extent {
	extent := engine.EmptyExtent()
	for i := range d.Tracks() {
		switch t := s.program.Document().Tracks[i]; {
		case t.Keys.Len() < 2:
		case t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold || t.OnEdit && s.HasEdit():
			return always
		default:
			extent = extent.With(float64(t.Keys.At(0).Frame)).With(float64(t.Keys.At(t.Keys.Len() - 1).Frame))
		}
	}
	return extent
}

// sampled is a track as one Poser reads it.
type sampled struct {
	engine.Sampler
	onEdit, ready bool
}

func (p *Poser) sampler(track int) *sampled {
	s := p.samplers.at(track)
	if !s.ready {
		compiled := p.scene.program.Track(track)
		*s = sampled{compiled.Sampler(), compiled.Source().OnEdit, true}
	}
	return s
}

func (s *sampled) frame(t Time) float64 {
	if s.onEdit {
		return t.Edit
	}
	return t.Scene
}

// Numbers returns a property's numbers: rest, under whatever its tracks specify.
func (p *Poser) Numbers(d *PropertyTracks, rest doc.Channels, t Time) doc.Channels {
	if d.Whole != None {
		s := p.sampler(d.Whole)
		rest = s.Channels(s.frame(t))
	}
	for c, track := range d.Channels {
		if track != None {
			s := p.sampler(track)
			rest[c] = s.Float(s.frame(t))
		}
	}
	return rest
}

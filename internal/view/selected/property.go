package selected

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
)

// Property is what the active track animates: that track, or the channel tracks of its binding and path.
type Property struct {
	s *session.Session
	// Tracks holds positions.
	Tracks []int
	// Type is that of its whole values.
	Type doc.ValueType
}

// PropertyOf returns the property of the active track, which there must be.
func PropertyOf(s *session.Session) Property {
	lead := s.Track()
	whole, _ := lead.Channel.Place()
	if whole == doc.Untyped {
		return Property{s, []int{s.Selection().Track}, lead.ValueType()}
	}
	p := Property{s: s, Type: whole}
	for i, t := range s.Document().Tracks {
		if t.Channel != "" && t.BindingID == lead.BindingID && t.Path == lead.Path {
			p.Tracks = append(p.Tracks, i)
		}
	}
	return p
}

func (p Property) lead() *doc.Track { return p.s.Document().Tracks[p.Tracks[0]] }

// Value returns its value at the playhead. One whose keys fire has a value only on them.
func (p Property) Value() doc.Value {
	lead, d := p.lead(), p.s.Document()
	if kinds.Of(lead).Has(kinds.Fires) && p.Type.ChannelCount() == 0 && !p.Keyed(0) {
		return doc.ZeroValue(p.Type)
	}
	if lead.Channel == "" {
		return p.s.ValueAtPlayhead(p.Tracks[0])
	}
	binding, _ := d.FindBinding(lead.BindingID)
	numbers := kinds.Rest(&binding, lead.Path).Channels()
	for _, i := range slices.Backward(p.Tracks) {
		if _, c := d.Tracks[i].Channel.Place(); d.Tracks[i].Keys.Len() > 0 {
			numbers[c] = p.s.ValueAtPlayhead(i).Float()
		}
	}
	return doc.ZeroValue(p.Type).WithChannels(numbers)
}

// Keyed reports whether a channel has a key at the playhead.
func (p Property) Keyed(channel int) bool {
	return slices.ContainsFunc(p.Tracks, func(i int) bool {
		t := p.s.Document().Tracks[i]
		_, keyed := t.Keys.Search(edit.KeyedFrame(p.s.Document(), t, p.s.Transport().FrameOf(t)))
		_, own := t.Channel.Place()
		return keyed && (t.Channel == "" || own == channel)
	})
}

// Key returns the edit that gives the channels that are not spared a value at the playhead, and keeps the selection.
func (p Property) Key(value doc.Value, spared [doc.MaxChannels]bool) session.Edit {
	lead := p.lead()
	k := edit.Keying{Frame: p.s.Transport().FrameOf(lead), Value: value, Spared: spared, Smooth: p.s.SmoothKeys}
	return session.Plain(func(d *doc.Document) (_ *doc.Document, err error) {
		if lead.Channel == "" {
			d, _, err = edit.KeyTrack(d, lead.ID, k)
		} else {
			d, _, err = edit.KeyProperty(d, lead.BindingID, lead.Path, k)
		}
		return d, err
	})
}

// Shown returns its tracks that are on the canvas.
func (p Property) Shown() []int {
	return slices.DeleteFunc(slices.Clone(p.Tracks), func(i int) bool {
		return i != p.s.Selection().Track && !p.s.Selection().Shown[p.s.Document().Tracks[i].ID]
	})
}

// Change returns the edit that changes the fields of some of its tracks.
func Change(tracks []int, change func(t *doc.Track)) session.Edit {
	return session.Plain(func(d *doc.Document) (_ *doc.Document, err error) {
		for _, i := range tracks {
			t := *d.Tracks[i]
			change(&t)
			if d, err = edit.UpdateTrack(d, i, t); err != nil {
				return nil, err
			}
		}
		return d, nil
	})
}

// Rename returns the edit that names it. The track of a channel has that channel's name after it.
func (p Property) Rename(name string) session.Edit {
	return Change(p.Tracks, func(t *doc.Track) {
		t.Name = name
		if name != "" && t.Channel != "" {
			whole, channel := t.Channel.Place()
			t.Name += " " + whole.ChannelName(channel)
		}
	})
}

// Scope returns all the keys of its shown channels.
func (p Property) Scope(hidden [doc.MaxChannels]bool) Scope {
	s := Scope{spared: map[string][doc.MaxChannels]bool{}}
	for _, i := range p.Shown() {
		t := p.s.Document().Tracks[i]
		if t.ValueType().ChannelCount() > 1 {
			s.spared[t.ID] = hidden
		}
		if HasCurve(t) {
			s.Tracks = append(s.Tracks, t)
		}
	}
	return s
}

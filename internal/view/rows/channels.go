package rows

import (
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
)

// Channels says which numbers of Vectors and Rotators the user is working on.
type Channels struct {
	Hidden [doc.MaxChannels]bool
	// Channel is the active one where channels overlap.
	Channel int
}

// Hides reports whether a track is a channel, and a hidden one.
func (c *Channels) Hides(t *doc.Track) bool {
	whole, channel := t.Channel.Place()
	return whole != doc.Untyped && c.Hidden[channel]
}

// HideChannels hides those channels and shows the rest, in joined and split properties alike.
func (r *Rows) HideChannels(hidden [doc.MaxChannels]bool) {
	r.Channels.Hidden = hidden
	d, sel, changed := r.session.Document(), r.session.Selection(), false
	shown := func(i int) bool { return sel.Shown[d.Tracks[i].ID] }
	var tracks []int
	for _, n := range newTree(d, "").nodes {
		for _, p := range n.properties {
			if !slices.ContainsFunc(p.members, shown) {
				continue
			}
			// A property with no track on the channels that show stays selected, to come back with the others.
			left := slices.DeleteFunc(slices.Clone(p.members), func(i int) bool { return r.Channels.Hides(d.Tracks[i]) })
			if len(left) == 0 {
				left = p.members
			}
			changed = changed || slices.ContainsFunc(p.members, func(i int) bool { return shown(i) != slices.Contains(left, i) })
			tracks = append(tracks, left...)
		}
	}
	r.picks = (picks{})
	if !changed {
		return
	}
	if lead := slices.Index(tracks, sel.Track); lead > 0 {
		tracks[0], tracks[lead] = tracks[lead], tracks[0]
	}
	r.picks.busy = true
	r.session.SelectTracks(tracks, session.None)
	r.picks.busy = false
}

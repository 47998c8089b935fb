package view

import (
	"image/color"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

// MostShown is the most tracks in the curve editor; beyond that nobody can read the curves.
const MostShown = 24

// Curve names one curve, whether its track is joined or split.
type Curve struct {
	// owner is a binding, or a track that has no channels.
	owner, path string
	place       int
}

// CurveOf returns the curve of a track's channel.
func CurveOf(t *doc.Track, channel int) Curve {
	if whole, place := t.Channel.Place(); whole != doc.Untyped {
		return Curve{t.BindingID, t.Path, place}
	} else if t.ValueType().ChannelCount() > 1 {
		return Curve{t.BindingID, t.Path, channel}
	}
	return Curve{owner: t.ID, place: style.Single}
}

// SameProperty reports whether two curves are one, or channels of one value.
func (c Curve) SameProperty(other Curve) bool { return c.owner == other.owner && c.path == other.path }

// shownCurves is what the curve editor shows.
type shownCurves struct {
	// tracks is nil when it must be found again, and the colours then follow.
	tracks  []int
	colours map[Curve]color.NRGBA
	palette *style.Palette
}

// ShownTracks returns the positions of the tracks in the curve editor, with the active one last, on top.
func (d *EditorContext) ShownTracks() []int {
	if d.shown.tracks != nil && d.shown.palette == d.Palette {
		return d.shown.tracks
	}
	sel, all, tracks := d.Session.Selection(), d.Session.Document().Tracks, []int{}
	for i := 0; i < len(all) && len(tracks) < min(MostShown, len(sel.Shown))-1; i++ {
		if sel.Shown[all[i].ID] && i != sel.Track {
			tracks = append(tracks, i)
		}
	}
	if sel.Track != session.None && sel.Track < len(all) {
		tracks = append(tracks, sel.Track)
	}
	if d.shown.palette != d.Palette {
		d.shown.colours = nil
	}
	d.shown = shownCurves{tracks, d.colourCurves(tracks), d.Palette}
	return tracks
}

// CurveColour returns the colour of a track's channel, in the track list, the dope sheet and the curve editor alike.
func (d *EditorContext) CurveColour(track, channel int) color.NRGBA {
	d.ShownTracks()
	curve := CurveOf(d.Session.Document().Tracks[track], channel)
	if colour, shown := d.shown.colours[curve]; shown {
		return colour
	}
	return d.Palette.CurveColour(curve.place, track)
}

// ChannelColour returns the colour of a channel of a row's property, which may have no track.
func (d *EditorContext) ChannelColour(r rows.Row, channel int) color.NRGBA {
	for _, i := range r.Members {
		if CurveOf(d.Session.Document().Tracks[i], channel).place == channel {
			return d.CurveColour(i, channel)
		}
	}
	return d.Palette.Channels[channel]
}

// colourCurves gives the curves of some tracks distinct colours. Those that show already keep theirs, and
// the rest have their own where that is free. A property that shows alone always has its own.
func (d *EditorContext) colourCurves(tracks []int) map[Curve]color.NRGBA {
	var curves []Curve
	own := map[Curve]color.NRGBA{}
	for _, i := range slices.Sorted(slices.Values(tracks)) {
		t := d.Session.Document().Tracks[i]
		for channel := range t.ValueType().ChannelCount() {
			curve := CurveOf(t, channel)
			curves = append(curves, curve)
			own[curve] = d.Palette.CurveColour(curve.place, i)
		}
	}
	if !slices.ContainsFunc(curves, func(c Curve) bool { return !c.SameProperty(curves[0]) }) {
		return own
	}
	// Channels pick first, since they have fewer colours to pick from.
	slices.SortStableFunc(curves, func(a, b Curve) int { return a.place - b.place })
	colours, set := map[Curve]color.NRGBA{}, style.ColourSet{Palette: d.Palette}
	for _, curve := range curves {
		if colour, shown := d.shown.colours[curve]; shown {
			colours[curve] = colour
			set.Keep(colour)
		}
	}
	for _, curve := range curves {
		if _, done := colours[curve]; !done && set.Take(own[curve]) {
			colours[curve] = own[curve]
		}
	}
	for _, curve := range curves {
		if _, done := colours[curve]; !done {
			colours[curve] = set.Pick(curve.place)
		}
	}
	return colours
}

package edit

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/naming"
)

// ExportedID returns the id by which a game knows track i: that of its whole property, if it is a channel.
func ExportedID(d *doc.Document, i int) string {
	t := d.Tracks[i]
	if t.Channel == "" {
		return t.ID
	}
	return doc.JoinedTrackIDs(d.Tracks)[t.Property()]
}

// SetExportedID renames track i or, if it is a channel, all the channels of its property.
func SetExportedID(d *doc.Document, i int, id string) (*doc.Document, error) {
	t := *d.Tracks[i]
	if t.Channel == "" {
		t.ID = id
		return UpdateTrack(d, i, t)
	}
	old := ExportedID(d, i)
	if id == old {
		return d, nil
	}
	isChannel := func(other *doc.Track) bool { return other.Channel != "" && other.Property() == t.Property() }
	for _, other := range d.Tracks {
		if isChannel(other) && other.Locked {
			return nil, lockedError(other)
		}
	}
	others := slices.DeleteFunc(slices.Clone(d.Tracks), isChannel)
	if err := checkNewID("track", id, old, trackIDTaken(others, id)); err != nil {
		return nil, err
	}
	return withJoinedIDs(d, map[doc.Property]string{t.Property(): id}), nil
}

// trackIDTaken reports whether a track has that id, or a split property exports under it.
func trackIDTaken(tracks []*doc.Track, id string) bool {
	for _, joined := range doc.JoinedTrackIDs(tracks) {
		if joined == id {
			return true
		}
	}
	return slices.ContainsFunc(tracks, func(t *doc.Track) bool { return t.ID == id })
}

// withJoinedIDs renames the channels of each split property that would otherwise export under another id than the wanted one.
func withJoinedIDs(d *doc.Document, wanted map[doc.Property]string) *doc.Document {
	if len(wanted) == 0 {
		return d
	}
	current, taken := doc.JoinedTrackIDs(d.Tracks), naming.TrackIDs(d)
	tracks := slices.Clone(d.Tracks)
	for i, t := range tracks {
		id, found := wanted[t.Property()]
		if t.Channel == "" || !found || id == current[t.Property()] || t.ID == ChannelTrackID(id, t.Channel) {
			continue
		}
		renamed := *t
		renamed.ID = taken.Take(ChannelTrackID(id, t.Channel))
		tracks[i] = &renamed
	}
	d = d.Clone()
	d.Tracks = tracks
	return d
}

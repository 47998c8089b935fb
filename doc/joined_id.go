package doc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Property names what a track animates. The channel tracks of a split property share it.
type Property struct{ BindingID, Path string }

// Property returns what t animates.
func (t *Track) Property() Property { return Property{t.BindingID, t.Path} }

// JoinedTrackIDs returns, for each split property, the id of the one track that its channels make when joined or
// exported. It is the id from before the split, whichever channels remain, in whatever order, muted or not.
// No two are the same, and none is the id of a track that is not one of that property's channels.
func JoinedTrackIDs(tracks []*Track) map[Property]string {
	type candidate struct {
		property Property
		id       string
		rank     int
		channel  int
	}
	var candidates []candidate
	for _, t := range tracks {
		if t.Channel == "" {
			continue
		}
		_, channel := t.Channel.Place()
		stem, number, found := cutChannel(t)
		if found {
			candidates = append(candidates, candidate{t.Property(), stem + number, min(len(number), 1), channel})
		}
		candidates = append(candidates, candidate{t.Property(), t.ID, 2, channel})
	}
	if candidates == nil {
		return nil
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.rank-b.rank, a.channel-b.channel, cmp.Compare(a.id, b.id))
	})
	owners := make(map[string]*Track, len(tracks))
	for _, t := range tracks {
		owners[t.ID] = t
	}
	ids, used := map[Property]string{}, map[string]bool{}
	for _, c := range candidates {
		owner := owners[c.id]
		free := !used[c.id] && (owner == nil || owner.Channel != "" && owner.Property() == c.property)
		if free && ids[c.property] == "" {
			ids[c.property], used[c.id] = c.id, true
		}
	}
	return ids
}

// cutChannel splits an id such as "Ball.x", or a copy's "Ball.x.2", around the name of its channel.
func cutChannel(t *Track) (stem, number string, found bool) {
	suffix := "." + string(t.Channel)
	at := strings.LastIndex(t.ID, suffix)
	if at <= 0 {
		return "", "", false
	}
	stem, number = t.ID[:at], t.ID[at+len(suffix):]
	digits, dotted := strings.CutPrefix(number, ".")
	_, err := strconv.ParseUint(digits, 10, 32)
	return stem, number, number == "" || dotted && err == nil
}

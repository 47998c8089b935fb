package flatten

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/model/kinds"
)

var noChannels = [...]int{pose.None, pose.None, pose.None}

// addChannels joins the channel tracks of each property into one track. Muted channels
// give way to the rest value, as on the stage; only where all are muted do they make a muted track.
func (l *lowering) addChannels() {
	type property struct{ binding, path string }
	var order []property
	split := map[property][]int{}
	for i, t := range l.source.Tracks {
		if p := (property{t.BindingID, t.Path}); t.Channel != "" && !l.taken[i] {
			if split[p] == nil {
				order = append(order, p)
			}
			split[p] = append(split[p], i)
		}
	}
	for _, p := range order {
		heard := slices.ContainsFunc(split[p], func(i int) bool { return !l.source.Tracks[i].Muted })
		b := l.scene.Find(p.binding)
		drivers := pose.Drivers{Whole: l.scene.Drivers(b, p.path).Whole, Channels: noChannels}
		if !heard || drivers.Whole != pose.None && l.taken[drivers.Whole] {
			drivers.Whole = pose.None
		}
		whole, _ := l.source.Tracks[split[p][0]].Channel.Place()
		for _, i := range slices.Backward(split[p]) {
			if _, c := l.source.Tracks[i].Channel.Place(); !heard || !l.source.Tracks[i].Muted {
				drivers.Channels[c] = i
			}
			l.taken[i] = true
		}
		rest := doc.ZeroValue(whole).WithChannels(kinds.Rest(&l.source.Bindings[b], p.path).Channels())
		l.addCurve(l.replace(drivers), drivers, rest)
	}
}

// replace returns the empty track that stands for the drivers, of which there must be one.
// It has their id from before any split, so that what a game has tied to that id stays tied.
func (l *lowering) replace(drivers pose.Drivers) Track {
	tracks := slices.Collect(drivers.Tracks())
	for _, i := range tracks {
		l.taken[i] = true
	}
	t := l.copyOf(tracks[0])
	if whole, c := l.source.Tracks[tracks[0]].Channel.Place(); whole != doc.Untyped {
		t.ID = l.joinedIDs[t.Property()]
		t.Name = strings.TrimSuffix(t.Name, " "+whole.ChannelName(c))
	}
	return t
}

// addCurve plans the track of a property whose drivers cycle, are channels, or are seen through shots.
func (l *lowering) addCurve(t Track, drivers pose.Drivers, rest doc.Value) {
	l.addMotion(t, rest, l.scene.Changes(&drivers), func(r *recording) {
		r.authored = l.tracksOf(drivers)
		poser := l.scene.Poser()
		r.Motion.At = func(frame float64) doc.Channels { return poser.Numbers(&drivers, rest.Channels(), l.clock.time(frame)) }
	})
}

func (l *lowering) tracksOf(drivers pose.Drivers) (tracks []*doc.Track) {
	for i := range drivers.Tracks() {
		tracks = append(tracks, l.source.Tracks[i])
	}
	return tracks
}

package flatten

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
)

var (
	noChannels = [...]int{pose.None, pose.None, pose.None}
	noTracks   = pose.PropertyTracks{Whole: pose.None, Channels: noChannels}
)

// addChannels joins the channel tracks of each property into one track. Muted channels
// give way to the rest value, as on the stage; only where all are muted do they make a muted track.
func (l *planner) addChannels() {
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
		driving := pose.PropertyTracks{Whole: l.scene.PropertyTracks(b, p.path).Whole, Channels: noChannels}
		if !heard || driving.Whole != pose.None && l.taken[driving.Whole] {
			driving.Whole = pose.None
		}
		whole, _ := l.source.Tracks[split[p][0]].Channel.Place()
		for _, i := range slices.Backward(split[p]) {
			if _, c := l.source.Tracks[i].Channel.Place(); !heard || !l.source.Tracks[i].Muted {
				driving.Channels[c] = i
			}
			l.taken[i] = true
		}
		rest := doc.ZeroValue(whole).WithChannels(kinds.Rest(&l.source.Bindings[b], p.path).Channels())
		l.addCurve(l.replace(driving), driving, rest)
	}
}

// replace returns the empty track that replaces the tracks, of which there must be one.
// It has their id from before any split, so that what a game has tied to that id stays tied.
func (l *planner) replace(driving pose.PropertyTracks) Track {
	tracks := slices.Collect(driving.Tracks())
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

// addCurve plans the track of a property that its tracks alone give.
func (l *planner) addCurve(t Track, driving pose.PropertyTracks, rest doc.Value) {
	t.ValueType = rest.Type()
	coverage, kind := l.Whole(), kinds.Of(t.Track)
	if !t.Verbatim && (kind.Has(kinds.Places) || kind == kinds.FieldOfView || kind == kinds.FocusDistance || kind == kinds.Aperture) {
		coverage = l.coverageOf(l.scene.Find(t.BindingID))
	}
	l.add(Job{Tracks: []Track{t}, liveOnly: coverage.camera != pose.None, open: func(poser *pose.Poser, tracks []Track) error {
		changes := l.scene.Changes(&driving)
		l.describe(&tracks[0], coverage, changes, driving, func(frame float64) fit.Value {
			return fit.ValueOf(poser.Numbers(&driving, rest.Channels(), coverage.Time(frame)))
		})
		if t.Verbatim {
			tracks[0].Signal.Metric = metric.Of(l.settings.Tolerance, l.scene.Program().Track(driving.Whole))
		}
		return nil
	}}, driving)
}

// coverageOf is Timeline.Of, but a camera that others follow in the game moves all the time.
func (l *planner) coverageOf(binding int) Coverage {
	if l.holders[binding] {
		return l.Whole()
	}
	return l.Of(binding)
}

// describe gives a track its signal, and the labels of its tracks' keys.
func (l *planner) describe(t *Track, coverage Coverage, changes engine.Extent, driving pose.PropertyTracks, at func(float64) fit.Value) {
	authored := l.tracksOf(driving)
	t.Signal = &fit.Signal{At: at, Spans: coverage.Spans(changes), Metric: metric.New(l.settings.Tolerance, t.Path, t.ValueType)}
	if authored != nil {
		t.Signal.Authored = coverage.authored(authored)
	}
	if !t.Verbatim {
		t.Labels, t.Signal.Anchors = coverage.labels(authored)
		t.Signal.Anchors = sortedOnce(t.Signal.Anchors)
	}
}

func (l *planner) tracksOf(driving pose.PropertyTracks) (tracks []*doc.Track) {
	for i := range driving.Tracks() {
		tracks = append(tracks, l.source.Tracks[i])
	}
	return tracks
}

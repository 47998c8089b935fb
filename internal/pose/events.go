package pose

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/timemap"
)

// Firing is a key at a time of the edit.
type Firing struct {
	Key *doc.Keyframe
	// Frame is the edit's.
	Frame float64
	// Shot is the one that shows the key, or at whose end it fires. It is None for a key before all shots.
	Shot int
	// Skipped says that no shot shows the key.
	Skipped bool
}

// followed returns the edit that a track's keys go through: for one on the edit, a single shot of everything.
func (e Edit) followed(t *doc.Track) Edit {
	if !t.OnEdit && len(e.shots) > 0 {
		return e
	}
	length := cmp.Or(e.Length(), doc.MaxFrame)
	return Edit{timemap.Sequence{timemap.Identity(length)}}
}

// keysIn yields the keys that one shot shows. Its out frame belongs to what follows, unless it holds that or is the last.
func (e Edit) keysIn(shot int, t *doc.Track) iter.Seq[Firing] {
	in, last := e.shots[shot].In, e.shots[shot].Out
	_, to := e.shots[shot].Range()
	endsEdit := to == float64(last) && shot == e.Before(len(e.shots))
	if !endsEdit && !e.shots[shot].Shows(float64(last)) {
		last--
	}
	return func(yield func(Firing) bool) {
		first, _ := t.Keys.Search(in)
		for _, k := range t.Keys.From(first) {
			if k.Frame > last || !yield(Firing{Key: k, Frame: e.shots[shot].Apply(float64(k.Frame)), Shot: shot}) {
				return
			}
		}
	}
}

// Shown yields each key of a track once for each shot that shows it. With no shots, keys show where they are.
func (e Edit) Shown(t *doc.Track) iter.Seq[Firing] {
	followed := e.followed(t)
	return func(yield func(Firing) bool) {
		for shot := range followed.shots.Enabled() {
			for f := range followed.keysIn(shot, t) {
				if t.OnEdit || len(e.shots) == 0 {
					f.Shot = e.At(f.Frame).Shot
				}
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Firings returns where the keys of an event track fire, in order. Each fires exactly once: the first time that
// a shot shows it, or else at the cut that skips it. Those of a cosmetic track fire wherever they are Shown.
func (e Edit) Firings(t *doc.Track) (firings []Firing) {
	if t.Cosmetic {
		return slices.Collect(e.Shown(t))
	}
	fired := map[*doc.Keyframe]bool{}
	for f := range e.Shown(t) {
		if !fired[f.Key] {
			fired[f.Key], firings = true, append(firings, f)
		}
	}
	if len(firings) == t.Keys.Len() {
		return firings
	}
	var byOutFrame []int
	for i := range e.shots.Enabled() {
		byOutFrame = append(byOutFrame, i)
	}
	slices.SortStableFunc(byOutFrame, func(a, b int) int { return cmp.Compare(e.shots[a].Out, e.shots[b].Out) })
	for _, k := range t.Keys.All() {
		if fired[k] {
			continue
		}
		shot := None
		if n := sort.Search(len(byOutFrame), func(i int) bool { return e.shots[byOutFrame[i]].Out > k.Frame }); n > 0 {
			shot = byOutFrame[n-1]
		}
		if t.OnEdit && k.Frame > 0 { // it is past the end
			shot = e.Before(len(e.shots))
		}
		firings = append(firings, Firing{Key: k, Frame: float64(e.Start(shot + 1)), Shot: shot, Skipped: true})
	}
	slices.SortStableFunc(firings, func(a, b Firing) int { return cmp.Or(cmp.Compare(a.Frame, b.Frame), cmp.Compare(a.Shot, b.Shot)) })
	return firings
}

// Lane is firings that one plain track can hold.
type Lane struct {
	// Track is a position in the list given to Lanes, and Number counts from 0.
	Track, Number int
	Ticks         []int
	Keys          []*doc.Keyframe
}

// Lanes puts the firings of event tracks on the nearest ticks, with that many to a frame. A track has one key to a tick,
// and a runtime fires those of one tick in track order. So events that meet go to later lanes, which keeps the scene's order.
func (e Edit) Lanes(tracks []*doc.Track, ticksPerFrame int) []Lane {
	type event struct {
		Firing
		track, tick int
		sceneFrame  float64
	}
	var events []event
	for i, t := range tracks {
		for _, f := range e.Firings(t) {
			sceneFrame := float64(f.Key.Frame)
			if t.OnEdit {
				sceneFrame = e.At(f.Frame).Scene
			}
			events = append(events, event{f, i, int(math.Floor(f.Frame*float64(ticksPerFrame) + 0.5)), sceneFrame})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int {
		return cmp.Or(cmp.Compare(a.Frame, b.Frame), cmp.Compare(a.Shot, b.Shot), cmp.Compare(a.sceneFrame, b.sceneFrame))
	})
	var lanes []Lane
	positions, number := map[[2]int]int{}, 0
	for i, ev := range events {
		if i == 0 || ev.tick != events[i-1].tick {
			number = 0
		} else if ev.track <= events[i-1].track {
			number++
		}
		at, known := positions[[2]int{ev.track, number}]
		if !known {
			at, lanes = len(lanes), append(lanes, Lane{Track: ev.track, Number: number})
			positions[[2]int{ev.track, number}] = at
		}
		lanes[at].Ticks, lanes[at].Keys = append(lanes[at].Ticks, ev.tick), append(lanes[at].Keys, ev.Key)
	}
	slices.SortFunc(lanes, func(a, b Lane) int { return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Track, b.Track)) })
	return lanes
}

// SkippedEvents returns a warning for each event that no shot shows, and that fires at a cut.
func (s *Scene) SkippedEvents() (issues []engine.Issue) {
	d := s.program.Document()
	for i, t := range d.Tracks {
		if t.Type != doc.TrackEvent || !s.HasEdit() || t.OnEdit || !live(s.program, i) {
			continue
		}
		for _, f := range s.edit.Firings(t) {
			if !f.Skipped {
				continue
			}
			where := "as the edit starts"
			if f.Shot != None {
				where = fmt.Sprintf("at the end of shot %.200q", cmp.Or(d.Shots[f.Shot].Name, d.Shots[f.Shot].ID))
			}
			key, _ := t.Keys.Search(f.Key.Frame)
			issues = append(issues, engine.Issue{
				Type: engine.SkippedEvent, SequenceID: d.ID, TrackID: t.ID, BindingID: t.BindingID, KeyframeID: f.Key.ID,
				Place: engine.Place{Part: engine.PartKey, Index: i, Key: key},
				Message: fmt.Sprintf("No shot shows the event %.200q on frame %d, so it fires %s. "+
					"If it should not fire at all, tick Cosmetic on its track.", f.Key.Value, f.Key.Frame, where),
			})
		}
	}
	return issues
}

package timeline

import (
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view"
	"cueline/internal/view/selected"
)

// pressCurve is a press on the canvas away from any key. A click on a curve selects
// its segment. A double click adds a key: on a curve it keeps the shape, elsewhere it takes the pointer's value.
func pressCurve(t *Timeline, p *probe) *view.Target {
	if p.zone != onCurves {
		return nil
	}
	return &view.Target{Press: func(from view.Pointer) *view.Drag { return pressAmong(t, from, p.traces) }}
}

func pressAmong(t *Timeline, p view.Pointer, traces []trace) *view.Drag {
	s, frame := t.editor.Session, t.time().Value(p.X)
	var on, nearby *trace
	onAway, nearbyAway := view.HitRadius-1.0, math.Inf(1)
	for n := range traces {
		tr := &traces[n]
		for dx := -float64(view.HitRadius); dx <= view.HitRadius && tr.channel != overallSpeed; dx += 0.25 { // finely, since a curve may be steep
			away := math.Hypot(dx, tr.axis.At(tr.at(t.time().Value(p.X+dx)))-p.Y)
			if away <= onAway {
				on, onAway = tr, away
			}
			if tr.sameProperty(&traces[len(traces)-1]) && away <= nearbyAway {
				nearby, nearbyAway = tr, away
			}
		}
	}
	var click func()
	var add func() error
	switch {
	case on != nil:
		click = func() {
			_, end := keysBetween(on.track, frame, frame)
			ref := refOf(on.track, max(end-1, 0))
			t.Channel = on.place
			s.Keys().Select(edit.Select(doc.NewKeySet(ref), on.others()), ref)
		}
		add = func() error { return addOn(t, on, doc.Value{}) }
	case nearby != nil && !t.Speed:
		add = func() error {
			value := nearby.sampler.Sample(float64(t.Frame)).Value
			numbers := value.Channels()
			numbers[nearby.channel] = nearby.axis.Rounded(nearby.axis.Value(p.Y))
			return addOn(t, nearby, value.WithChannels(numbers))
		}
	}
	return pressEmpty(t, p, click, add)
}

// addOn keys one curve on the frame pressed, and selects that key alone.
func addOn(t *Timeline, tr *trace, value doc.Value) error {
	s := t.editor.Session
	t.holdView()
	if tr.whole != doc.TypeFloat {
		t.Channel = tr.place
	}
	err := s.Keys().Add(edit.Keying{Frame: t.Frame, Value: value, Spared: tr.others()}, tr.track.Source().ID)
	if err == nil {
		s.Keys().Select(edit.Select(s.Selection().Keys, tr.others()), doc.KeyRef{})
		selected.ReportLoopedKey(t.editor, t.Frame)
	}
	return err
}

package timeline

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// keyHit is the keys under the pointer: one, or all those of a summary.
type keyHit struct {
	keys  doc.KeySet
	lead  doc.KeyRef
	frame int
	// spared marks the channels of a joined key that were not hit.
	spared [doc.MaxChannels]bool
	// trace is the curve on which the key was hit; nil in a lane.
	trace *trace
}

// dragLaneKey selects and moves the key under the pointer in a lane.
func dragLaneKey(t *Timeline, p *probe) *view.Target {
	if p.zone != onLane {
		return nil
	}
	l, frames, s := p.lane, t.laneFrames(p.lane), t.editor.Session
	i := nearest(frames, t.time().Value(p.X))
	if i < 0 || math.Abs(t.X(frames.KeyFrame(i))-p.X) > view.HitRadius-1 {
		return nil
	}
	feedback := view.Feedback{Cursor: view.Hand, Spot: paint.Pt(t.X(frames.KeyFrame(i)), l.y()),
		Tip: fmt.Sprintf("Frame %.0f", frames.KeyFrame(i))}
	if l.Track() != session.None {
		source := s.Program().Track(l.Track()).Source()
		feedback.Tip = words.Track(source) + " · " + feedback.Tip + " · " + words.Brief(source, source.Keys.At(i).Value)
	}
	return &view.Target{Feedback: feedback, Press: func(p view.Pointer) *view.Drag {
		hit := keyHit{keys: doc.KeySet{}, frame: int(frames.KeyFrame(i))}
		if l.Kind == rows.Channel {
			t.Channel, hit.spared = l.Channel, session.AllBut(l.Channel)
		}
		if l.Track() == session.None {
			laneKeys(t, l, frames.KeyFrame(i), frames.KeyFrame(i), hit.keys)
		} else {
			hit.lead = refOf(s.Program().Track(l.Track()), i)
			hit.keys.Add(hit.lead)
		}
		return pressKey(t, p, hit)
	}}
}

// dragCurveKey selects and moves the key under the pointer on a curve.
func dragCurveKey(t *Timeline, p *probe) *view.Target {
	tr, key, _ := nearestKey(t, p.traces, p.Point)
	if tr == nil {
		return nil
	}
	hit := keyHit{lead: refOf(tr.track, key), frame: int(tr.track.KeyFrame(key)), spared: tr.others(), trace: tr}
	hit.keys = doc.NewKeySet(hit.lead)
	tip := fmt.Sprintf("%s · Frame %d · %s %s", words.Within(tr.track.Source().BindingID, words.Property(tr.track.Source())),
		hit.frame, tr.channelName(), words.Short(tr.track.KeyNumber(key, tr.channel), 6))
	return &view.Target{
		Feedback: view.Feedback{Cursor: view.Hand, Tip: tip, Spot: t.keyPoint(tr, key)},
		Press:    func(p view.Pointer) *view.Drag { return pressKey(t, p, hit) },
	}
}

// nearestKey prefers the trace drawn last.
func nearestKey(t *Timeline, traces []trace, p paint.Point) (best *trace, key int, away float64) {
	const mostKeys = 200 // of a crowd under the pointer
	away = view.HitRadius
	for n := range traces {
		tr := &traces[n]
		first, end := keysBetween(tr.track, t.time().Value(p.X-view.HitRadius), t.time().Value(p.X+view.HitRadius))
		for i := first; i < end && tr.channel != overallSpeed; i += (end-first)/mostKeys + 1 {
			if d := paint.Distance(t.keyPoint(tr, i), p); d <= away {
				best, key, away = tr, i, d
			}
		}
	}
	return best, key, away
}

// pressKey selects keys, and drags the selection.
func pressKey(t *Timeline, p view.Pointer, hit keyHit) *view.Drag {
	s, pressed := t.editor.Session, edit.Select(hit.keys, hit.spared)
	before := s.Keys().Selected()
	wasSelected, keys := holdsAll(before, pressed), before
	if wasSelected && s.Selection().FromEdit && !p.Shift && hit.spared != [doc.MaxChannels]bool{} {
		// A new key is selected on all its channels, but a press on one of them means that one.
		first, last, _ := query.Span(s.Document(), s.Selection().Keys)
		wasSelected = first != last
	}
	if !wasSelected && p.Shift {
		keys = united(before, pressed)
	} else if !wasSelected {
		keys = pressed
	}
	if hit.trace != nil && hit.trace.whole != doc.TypeFloat {
		t.Channel = hit.trace.place
	}
	var clips edit.ClipSet
	if wasSelected || p.Shift {
		clips = s.Selection().Clips
	}
	t.selectWithClips(keys, hit.lead, clips)
	if p.Button == view.Right {
		return t.editor.Requesting(view.KeyMenu)
	}
	drag := draggingKeys(t, p, hit)
	drag.Click = func(view.Pointer) {
		switch {
		case p.Double && !p.Shift:
			t.editor.Host.Request(view.EditKey)
		case wasSelected && p.Shift:
			t.selectWithClips(less(before, pressed, s.Program()), doc.KeyRef{}, clips)
		case wasSelected:
			t.applySelection(pressed, hit.lead)
		}
	}
	return drag
}

// draggingKeys moves the selection in time and, from a curve, every selected key on the canvas up and down.
func draggingKeys(t *Timeline, from view.Pointer, hit keyHit) *view.Drag {
	s := t.editor.Session
	first, _, _ := query.Span(s.Document(), s.Selection().Keys)
	label := "Move keys"
	if s.Blocks().Any() {
		blocks := s.Blocks().Selected()
		first, _ = blocks.Span(s.Document())
		label = "Move " + session.NameBlocks(blocks)
	}
	snapper, x := newSnapper(t, s.Selection().Keys, "", true), t.X(float64(hit.frame))
	move := s.Keys().Moving()
	var rising []trace
	if hit.trace != nil && !t.Speed {
		rising = t.traces()
	}
	return t.editing(label, from, func(p view.Pointer) (session.Edit, string) {
		dx, dy := view.Travel(from, p)
		frames, rises := 0, map[view.Curve]float64{}
		if math.Abs(dx) >= view.DragThreshold {
			frames = max(snapper.frameAt(p, x+dx)-hit.frame, min(-first, 0))
		}
		for _, tr := range rising {
			if math.Abs(dy) >= view.DragThreshold { // a hand is never quite level
				rises[view.CurveOf(tr.track.Source(), tr.channel)] = tr.axis.Rounded(dy / tr.axis.Scale)
			}
		}
		status := fmt.Sprintf("Frame %d (%+d)", hit.frame+frames, frames)
		if tr := hit.trace; rising != nil {
			rise := rises[view.CurveOf(tr.track.Source(), tr.channel)]
			status += fmt.Sprintf(" · %s %s (%s)", tr.channelName(), words.Short(tr.at(float64(hit.frame))+rise, 6), signed(rise))
		}
		return move(frames, func(track *doc.Track) (rise doc.Channels) {
			for c := range track.ValueType().ChannelCount() {
				rise[c] = rises[view.CurveOf(track, c)]
			}
			return rise
		}), status
	})
}

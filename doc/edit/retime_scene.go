package edit

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/timemap"
	"cueline/internal/model/timing"
)

// shots returns the shots over the new frames, each at the speed that it had, and sets what that does to the edit's frames.
func (r *retiming) shots() (shots []doc.Shot, err error) {
	start, newStart := 0, 0
	var starts []int
	for _, old := range r.old.Shots {
		s := r.shot(old, start, newStart)
		if s.Length() > 0 || old.Length() <= 0 {
			shots, starts = append(shots, s), append(starts, start)
		} else if r.policy == Refuse {
			return nil, fmt.Errorf("the shot %q would last no time; delete it first", old.ID)
		}
		if old.Disabled {
			continue
		}
		if !r.scalesAll() && !old.Frozen() && s.Length() != old.Length() {
			r.edit.maps = append(r.edit.maps, r.editMap(timemap.Of(old, start), s.Length()))
		}
		start, newStart = start+old.Length(), newStart+s.Length()
	}
	slices.Reverse(r.edit.maps)
	r.edit.duration = start
	if r.scalesAll() {
		r.edit.maps = []timeMap{r.timeMap}
	}
	for i := range shots {
		if s := &shots[i]; s.BlendFrames > 0 && (r.scalesAll() || !s.Disabled) {
			s.BlendFrames = r.edit.place(starts[i]+s.BlendFrames) - r.edit.place(starts[i])
		}
	}
	return shots, nil
}

// shot returns a shot over the new frames, given where it starts in the old edit and in the new.
func (r *retiming) shot(old doc.Shot, start, newStart int) doc.Shot {
	s, span, length := old, old.OutFrame-old.InFrame, old.Length()
	from, to := old.Range()
	s.InFrame, s.InOffset = timemap.FrameAndOffset(r.placeBetween(from))
	s.OutFrame, s.OutOffset = timemap.FrameAndOffset(r.placeBetween(to))
	s.SpeedCurve = slices.Clone(s.SpeedCurve)
	for i, p := range s.SpeedCurve {
		s.SpeedCurve[i].Frame = r.placeBetween(p.Frame)
		if r.scalesAll() {
			s.SpeedCurve[i].HoldFrames *= r.times / r.over
		} else if r.deleted(int(math.Floor(p.Frame))) {
			s.SpeedCurve[i].HoldFrames = 0
		}
	}
	switch {
	case r.scalesAll() && length > 0:
		// Each cut keeps its time on both clocks, so that rounding does not add up along the edit.
		_, held := timemap.Durations(s)
		if lasts := max(r.place(start+length)-newStart, int(held)+1); lasts != s.Length() {
			s.LengthFrames = doc.Some(lasts)
		}
	case r.scalesAll():
	case curved(old) && s.Frozen():
		s.LengthFrames = doc.Some(0)
	case curved(old):
		s = timing.ShotAtSpeedOf(s, old)
	case s.LengthFrames.Set && span > 0 && s.OutFrame-s.InFrame != span:
		s.LengthFrames.Value = max(scaled(length, s.OutFrame-s.InFrame, span), min(s.OutFrame-s.InFrame, 1))
	}
	return s
}

// placeBetween is placeInFile for a time that may be between two frames, and stays between them.
func (m timeMap) placeBetween(frame float64) float64 {
	whole := math.Floor(frame)
	before, after := float64(m.placeInFile(int(whole))), float64(m.placeInFile(int(whole)+1))
	return before + (after-before)*(frame-whole)
}

// editMap returns what the retiming does to the edit's frames within a shot that comes to have another length.
func (r *retiming) editMap(shot timemap.Map, length int) timeMap {
	from := timing.RoundFrame(shot.Apply(float64(max(r.from, shot.In))))
	to := timing.RoundFrame(shot.Apply(float64(min(r.to, shot.Out))))
	lost := shot.Length() - length
	if r.deletes {
		return timeMap{from: from, to: from + lost, deletes: true}
	}
	to = max(to, from+lost) // rounding must not leave less than goes
	return timeMap{from: from, to: to, length: to - from - lost}
}

// blendOut returns the new length of the blend to the gameplay camera.
func (r *retiming) blendOut() int {
	line := r.timelineOf(&doc.Track{OnEdit: true})
	if frames := min(r.old.BlendOutFrames, line.duration); frames > 0 {
		return line.end() - line.place(line.duration-frames)
	}
	return r.old.BlendOutFrames
}

func scaled(frames, times, over int) int {
	return timing.RoundFrame(float64(frames) * float64(times) / float64(over))
}

// bindings returns the bindings with their clips and attachments on the new frames.
func (r *retiming) bindings() ([]doc.Binding, error) {
	timed := func(b doc.Binding) bool { return len(b.Clips)+len(b.Rigs) > 0 }
	if r.changesNothing() || !slices.ContainsFunc(r.old.Bindings, timed) {
		return r.old.Bindings, nil
	}
	bindings := slices.Clone(r.old.Bindings)
	for i := range bindings {
		clips, err := r.clips(&r.old.Bindings[i])
		if err != nil {
			return nil, err
		}
		bindings[i].Clips, bindings[i].Rigs = clips, r.rigs(&r.old.Bindings[i])
	}
	return bindings, nil
}

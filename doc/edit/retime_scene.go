package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/timing"
)

// shots returns the shots over the new frames, each at the speed that it had, and sets what that does to the edit's frames.
func (r *retiming) shots() (shots []doc.Shot, err error) {
	start, newStart := 0, 0
	for _, old := range r.old.Shots {
		s, span, length := old, old.OutFrame-old.InFrame, old.Length()
		s.InFrame, s.OutFrame = r.placeInFile(old.InFrame), r.placeInFile(old.OutFrame)
		switch {
		case r.scalesAll() && length > 0:
			// Each cut keeps its time on both clocks, so that rounding does not add up along the edit.
			if lasts := max(r.place(start+length)-newStart, 1); lasts != s.Length() {
				s.LengthFrames = doc.Some(lasts)
			}
		case !s.LengthFrames.Set || r.scalesAll():
		case span > 0 && s.OutFrame-s.InFrame != span:
			s.LengthFrames.Value = max(scaled(length, s.OutFrame-s.InFrame, span), min(s.OutFrame-s.InFrame, 1))
		}
		if s.Length() > 0 || length <= 0 {
			shots = append(shots, s)
		} else if r.policy == Refuse {
			return nil, fmt.Errorf("the shot %q would last no time; delete it first", old.ID)
		}
		if !r.scalesAll() && span > 0 && s.Length() != length {
			from := start + scaled(max(r.from, old.InFrame)-old.InFrame, length, span)
			to := start + scaled(min(r.to, old.OutFrame)-old.InFrame, length, span)
			to = max(to, from+length-s.Length()) // rounding must not leave less than goes
			m := timeMap{from: from, to: to, length: to - from + s.Length() - length, deletes: r.deletes}
			if m.deletes {
				m.to, m.length = from+length-s.Length(), 0
			}
			r.edit.maps = append(r.edit.maps, m)
		}
		start, newStart = start+length, newStart+s.Length()
	}
	slices.Reverse(r.edit.maps)
	r.edit.duration = start
	if r.scalesAll() {
		r.edit.maps = []timeMap{r.timeMap}
	}
	return shots, nil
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

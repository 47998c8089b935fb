package engine

import (
	"fmt"
	"math"

	"cueline/doc"
	"cueline/internal/model/timemap"
)

// checkShots checks the edit. An alternative take is not in it, so only its id must be sound.
func (v *validation) checkShots() {
	d, ids, end := v.doc, map[string]bool{}, 0
	for i, s := range d.Shots {
		subject, name := Issue{Place: Place{Part: PartSequence, Index: i}}, fmt.Sprintf("Shot %q", s.Label())
		var f problems
		f.uniqueID(s.ID, ids)
		if !s.Disabled {
			f.shotTiming(s, d.Duration)
			f.unless(end > doc.MaxFrame || end+s.Length() <= doc.MaxFrame, "ends past the limit of %d frames. Shorten it", doc.MaxFrame)
			end += max(s.Length(), 0)
		}
		v.addProblems(subject, InvalidShot, name, f)
		if !s.Disabled && v.bindings[s.CameraBindingID] != doc.BindingCamera {
			v.add(subject, UnknownShotCamera,
				fmt.Sprintf("%s uses %q, which is no camera. Choose a Camera binding.", name, s.CameraBindingID))
		}
		v.checkUnknown(Issue{}, s.Unknown...)
	}
	if id := d.GameplayCameraID; id != "" && v.bindings[id] != doc.BindingCamera {
		v.add(Issue{}, InvalidSetting,
			fmt.Sprintf("The sequence previews the gameplay camera with %q, which is no camera. Choose a Camera binding, or none.", id))
	}
}

func (f *problems) shotTiming(s doc.Shot, duration int) {
	from, to := s.Range()
	f.unless(from <= to, "runs backwards, from frame %.10g to %.10g. Put its in before its out", from, to)
	f.unless(duration <= 0 || from >= 0 && s.OutFrame <= duration,
		"shows frames %.10g to %.10g, but the scene has 0 to %d. Trim it, or extend the duration", from, to, duration)
	f.unless(s.Length() > 0 || from > to, "lasts %d frames. Give it a length of 1 or more", s.Length())
	for _, offset := range [...]float64{s.InOffset, s.OutOffset} {
		f.unless(offset > -1 && offset <= 0, "has the offset %g. Keep it above -1 and up to 0", offset)
	}
	f.notNegative("blendFrames", float64(s.BlendFrames))
	for i, p := range s.SpeedCurve {
		f.within("a speed point on frame", p.Frame, math.Inf(-1), math.Inf(1))
		f.within("a speed point of speed", p.Speed, doc.MinSpeed, doc.MaxSpeed)
		f.notNegative("a speed point with holdFrames", p.HoldFrames)
		f.unless(i == 0 || p.Frame >= s.SpeedCurve[i-1].Frame, "has its speed point on frame %g after a later one. Sort them", p.Frame)
	}
	moving, held := timemap.Durations(s)
	f.unless(held == 0 || moving == 0 || held < float64(s.Length()),
		"holds for %g frames, but lasts only %d. Give it a greater lengthFrames", held, s.Length())
}

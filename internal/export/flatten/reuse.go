package flatten

import (
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/pose"
)

// Unchanged returns, for each job, the position of the job of an earlier plan that gives the same keys, or None.
// The files that the two scenes use must be the same.
func (p *Plan) Unchanged(old *Plan) []int {
	same := slices.Repeat([]int{pose.None}, len(p.Jobs))
	if old == nil || !p.sameTiming(old) {
		return same
	}
	byID := make(map[string]int, len(old.Jobs))
	for i := range old.Jobs {
		byID[old.Jobs[i].Tracks[0].ID] = i
	}
	changes := p.scene.ChangesSince(old.scene)
	for i := range p.Jobs {
		job := &p.Jobs[i]
		was, found := byID[job.Tracks[0].ID]
		if !found || job.binding == pose.None || changes[job.binding].Binding {
			continue
		}
		if changes[job.binding].Pose && (job.Frames > 0 || p.scene.MatchesStride(job.binding)) {
			continue
		}
		if job.sameAs(&old.Jobs[was]) {
			same[i] = was
		}
	}
	return same
}

func (p *Plan) sameTiming(old *Plan) bool {
	a, b := p.scene.Program().Document(), old.scene.Program().Document()
	return p.settings == old.settings && a.Rate == b.Rate && a.Duration == b.Duration && a.Origin == b.Origin &&
		a.AspectRatio == b.AspectRatio && p.edit.SameTiming(old.edit) &&
		slices.EqualFunc(a.Shots, b.Shots, func(x, y doc.Shot) bool { return x.CameraBindingID == y.CameraBindingID })
}

func (j *Job) sameAs(old *Job) bool {
	return j.liveOnly == old.liveOnly && (j.Frames > 0) == (old.Frames > 0) && slices.Equal(j.inputs, old.inputs) &&
		slices.EqualFunc(j.Tracks, old.Tracks, func(a, b Track) bool {
			if j.inputs == nil {
				return reflect.DeepEqual(a.Track, b.Track)
			}
			return a.ID == b.ID && a.Muted == b.Muted // the rest comes from the inputs
		})
}

package flatten

import (
	"cueline/doc"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// addZoom replaces the field of view of a camera whose rig zooms it.
func (l *planner) addZoom(binding int) {
	t, driving := l.takeOver(binding, kinds.FieldOfView), l.scene.PropertyTracks(binding, doc.PathFieldOfView)
	coverage, moves := l.coverageOf(binding), l.scene.Moves(binding)
	job := Job{Tracks: []Track{t}, Frames: 1 + fit.Frames(coverage.Spans(moves)), liveOnly: coverage.camera != pose.None}
	job.open = func(poser *pose.Poser, tracks []Track) error {
		l.describe(&tracks[0], coverage, moves, driving, func(frame float64) fit.Value {
			return tidy(doc.FloatValue(poser.Pose(binding, coverage.Time(frame)).Keyed.FieldOfView))
		})
		return nil
	}
	l.add(job)
}

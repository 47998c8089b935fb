package edit

import (
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

// ScaleMotion is ScaleKeys, but for a whole rotation that passes near gimbal lock, whose angles cannot be scaled one by one.
// There it scales each key's rotation from the pivot, which is the rotator with the pivot value on every axis.
func ScaleMotion(d *doc.Document, keys doc.KeySet, s Scale, policy OnCollision) (*doc.Document, error) {
	plain, locked := maps.Clone(keys), doc.KeySet{}
	rotations := splitRotationsOf(d).selected(keys)
	for _, t := range d.Tracks {
		parts := []*doc.Track{t}
		if split, found := rotations[t.Property()]; found && t.Channel != "" {
			parts = split[:]
		}
		if _, isAngle := firstAxis(t); isAngle && keys[t.ID] != nil && selectedRanges(keys, parts...).nearGimbalLock() {
			locked[t.ID] = keys[t.ID]
			delete(plain, t.ID)
		}
	}
	if len(locked) == 0 || s.Value == 1 || s.Spared != [doc.MaxChannels]bool{} {
		return ScaleKeys(d, keys, s, policy)
	}
	d, err := ScaleKeys(d, plain, s, policy)
	if err == nil {
		d, err = ScaleKeys(d, locked, Scale{PivotFrame: s.PivotFrame, Time: s.Time, Value: 1}, policy)
	}
	if err != nil {
		return nil, err
	}
	return runTool{
		moves: func(r run, _ int) run { return r },
		numbers: func(list []doc.Keyframe, r run, values []doc.Channels) {
			for n := range values {
				list[r.first+n] = s.value(list[r.first+n])
				values[n] = list[r.first+n].Value.Channels()
			}
		},
		orientations: func(list []doc.Keyframe, r run, poses []mgl64.Quat) bool {
			s.scalePoses(poses)
			return r.first == r.last || blendsAsOrientations(list[r.first:r.last+1])
		},
	}.apply(d, locked)
}

func (s Scale) scalePoses(poses []mgl64.Quat) {
	pivot := euler.Quat(doc.Rotator{Pitch: s.PivotValue, Yaw: s.PivotValue, Roll: s.PivotValue})
	var previous mgl64.Vec3
	for i, pose := range poses {
		turn := euler.RotationVector(pivot, pose)
		if turn.Sub(previous).Len() > 180 && turn.Len() > 0 { // it has passed half a turn from the pivot
			turn = turn.Mul(1 - 360/turn.Len())
		}
		poses[i], previous = euler.Rotated(pivot, turn.Mul(s.Value)), turn
	}
}

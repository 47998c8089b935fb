package edit

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

// CutTo has a camera show the rest of the shot at a moment, and returns the position of its shot. The edit keeps its length.
// A shot that it replaces whole stays as another take. With no edit, one is first made from the cuts; where no shot
// shows the moment, the new one runs from there to the scene's end, and goes last. Such a moment has no editFrame.
func CutTo(d *doc.Document, camera string, sceneFrame float64, editFrame doc.Optional[float64]) (_ *doc.Document, shot int, err error) {
	if !slices.Contains(query.Cameras(d), camera) {
		return nil, 0, ErrNoCamera
	}
	first := len(d.Shots) == 0
	if first {
		if d, err = ShotsFromCuts(engine.Compile(d)); err != nil {
			return nil, 0, err
		}
		if len(query.Cameras(d)) == 1 { // no other could show what comes before
			return d, 0, nil
		}
		if at := pose.EditOf(d).Showing(sceneFrame); at.Shot != pose.None {
			editFrame = doc.Some(at.Edit)
		}
	}
	edit, frame := pose.EditOf(d), int(math.Round(editFrame.Value))
	if !editFrame.Set && math.Round(sceneFrame) < float64(d.Duration) {
		d, err = AddShot(d, len(d.Shots), camera, doc.FrameRange{Start: int(math.Round(sceneFrame)), End: d.Duration})
		if err != nil {
			return nil, 0, err
		}
		return d, len(d.Shots) - 1, nil
	}
	if !editFrame.Set || frame >= edit.Length() {
		return nil, 0, errors.New("a shot starts at the playhead, so put that before the end")
	}
	shot = edit.At(float64(frame)).Shot
	if d.Shots[shot].CameraBindingID == camera {
		if first {
			return d, shot, nil
		}
		return nil, 0, errors.New("that camera is live on this frame already; pick another, or split the shot")
	}
	whole := frame == edit.Start(shot)
	if !whole {
		if d, err = SplitShot(d, frame); err != nil {
			return nil, 0, err
		}
	}
	shot = pose.EditOf(d).At(float64(frame)).Shot
	old := d.Shots[shot]
	s := old
	s.CameraBindingID, s.Name = camera, shotOf(camera, 0, 0).Name
	shots := []doc.Shot{newShotNamer(d).fresh(s)}
	if whole && !first {
		old.Disabled = true
		shots = append(shots, old)
	}
	d, err = spliceShots(d, shot, shot+1, shots...)
	return d, shot, err
}

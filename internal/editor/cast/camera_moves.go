package cast

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// CameraMove is a standard move over one shot. It animates a number of the camera's Frame rig, so it suits any cast.
type CameraMove struct {
	// ID names it for code, and Label for people.
	ID, Label string
	Number    *rigs.Number
	// away gives the number at the move's far end. The shot starts there, or if Leaves ends there.
	away   func(framed float64) float64
	Leaves bool
}

const orbitDegrees = 55

// The far ends of the moves. An orbit goes further round from the front, and so stays on its side of the line.
func roundTheSide(azimuth float64) float64 { return azimuth + math.Copysign(orbitDegrees, azimuth) }
func raised(elevation float64) float64     { return elevation + 30 }
func wider(room float64) float64           { return room * 1.6 }

// CameraMoves lists the standard moves.
var CameraMoves = []CameraMove{
	{ID: "orbit", Label: "Orbit Round", Number: rigs.Azimuth, away: roundTheSide},
	{ID: "crane-down", Label: "Crane Down", Number: rigs.Elevation, away: raised},
	{ID: "crane-up", Label: "Crane Up", Number: rigs.Elevation, away: raised, Leaves: true},
	{ID: "push-in", Label: "Push In", Number: rigs.Room, away: wider},
	{ID: "pull-out", Label: "Pull Out", Number: rigs.Room, away: wider, Leaves: true},
}

// MoveCamera keys a move of a shot's camera, from the shot's first frame to its last.
func (s Stage) MoveCamera(move CameraMove, shot int) (*doc.Document, error) {
	d := s.document()
	frames := d.Shots[shot]
	camera := d.BindingIndex(frames.CameraBindingID)
	if camera < 0 {
		return nil, fmt.Errorf("the shot %s has no camera; pick one first", frames.Label())
	}
	b := &d.Bindings[camera]
	rig := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigFrame })
	switch {
	case rig < 0:
		return nil, fmt.Errorf("%s has no Frame rig to move it by; use Add Shot of Selection, or give it an Orbit or a Path",
			kinds.BindingName(b.ID))
	case move.Number != rigs.Room && !rigs.SetsDirection(&b.Rigs[rig]):
		return nil, fmt.Errorf("the Frame of %s does not set its direction; tick Turn with the subjects first", kinds.BindingName(b.ID))
	case frames.OutFrame-frames.InFrame < 2:
		return nil, errors.New("the shot shows too few frames of the scene for a move")
	}
	framed, far := s, s
	// The out frame is the first of the next shot, which may be through this camera too.
	framed.Frame, far.Frame = frames.OutFrame-1, frames.InFrame
	if move.Leaves {
		framed, far = far, framed
	}
	value := framed.Number(camera, rig, move.Number)
	away := move.away(value)
	if move.Number == rigs.Azimuth && math.Abs(value) > orbitDegrees {
		// From the side, either way round stays on that side. The subjects' own turn must add to the orbit, and not undo it.
		if turn := far.yawOf(camera) - framed.yawOf(camera); math.Remainder(turn, 360)*(away-value) < 0 {
			away = 2*value - away
		}
	}
	keys := []rigs.Key{
		{Frame: framed.Frame, Value: value},
		{Frame: far.Frame, Value: tidy(mgl64.Clamp(away, move.Number.Min, move.Number.Max))},
	}
	// The camera's other shots keep their pictures.
	for _, frame := range [...]int{frames.InFrame - 1, frames.OutFrame} {
		if outside := s; shownBeyond(d, shot, frame) {
			outside.Frame = frame
			keys = slices.Insert(keys, 0, rigs.Key{Frame: frame, Value: outside.Number(camera, rig, move.Number)})
		}
	}
	return withKeys(d, b.ID, b.Rigs[rig].ID, rigs.Initial{Number: move.Number, Keys: keys, Smooth: true})
}

func (s Stage) yawOf(binding int) float64 {
	_, rotation := s.restOf(binding)
	return rotation.Yaw
}

// shownBeyond reports whether another shot through the same camera shows a frame just outside a shot, or any further out.
func shownBeyond(d *doc.Document, shot, frame int) bool {
	own := d.Shots[shot]
	return slices.ContainsFunc(d.Shots, func(other doc.Shot) bool {
		beyond := frame < own.InFrame && other.InFrame <= frame || frame >= own.OutFrame && other.OutFrame > frame
		return beyond && other.CameraBindingID == own.CameraBindingID
	})
}

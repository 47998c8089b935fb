package cli

import (
	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

type cameraJSON struct {
	Location      valueJSON `json:"location"`
	Rotation      valueJSON `json:"rotation"`
	FieldOfView   float64   `json:"fieldOfView"`
	FocusDistance float64   `json:"focusDistance,omitzero"`
	Aperture      float64   `json:"aperture,omitzero"`
	Weight        float64   `json:"weight"`
}

// liveCameraJSON returns nil where the live camera is no more than its binding's pose.
func liveCameraJSON(poser *pose.Poser, t pose.Time) *cameraJSON {
	c, _ := poser.LiveCamera(t)
	if !c.Blending && c.Weight == 1 && c.FocusDistance == 0 {
		return nil
	}
	location, rotation, _ := doc.Pose{Location: vectors.ToDoc(c.Origin), Rotation: euler.FromAxes(c.Axes)}.Values()
	return &cameraJSON{valueJSON{location}, valueJSON{rotation}, c.FieldOfView, c.FocusDistance, c.Aperture, c.Weight}
}

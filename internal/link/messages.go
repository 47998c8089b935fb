package link

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

type helloMessage struct {
	Type     string `json:"type"`
	Protocol int    `json:"protocol"`
}

type errorsMessage struct {
	Type   string   `json:"type"`
	Errors []string `json:"errors"`
}

// exportDetails is an export message, less its type, its revision and the export itself.
type exportDetails struct {
	Cast        []castMember      `json:"cast"`
	Files       map[string]string `json:"files"`
	AspectRatio float64           `json:"aspectRatio"`
	Warnings    []string          `json:"warnings"`
}

// castMember is what the editor knows of a binding, and an export leaves to the game.
type castMember struct {
	BindingID   string      `json:"bindingId"`
	Label       string      `json:"label"`
	Model       string      `json:"model,omitempty"`
	HiddenNodes []string    `json:"hiddenNodes,omitempty"`
	StandIn     doc.StandIn `json:"standIn,omitempty"`
	Parent      string      `json:"parentBindingId,omitempty"`
	Rest        *restPose   `json:"restPose,omitempty"`
}

type restPose struct {
	Location    vector  `json:"location"`
	Rotation    rotator `json:"rotation"`
	Scale       vector  `json:"scale"`
	FieldOfView float64 `json:"fieldOfView"`
}

type vector struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

type rotator struct {
	Pitch float64 `json:"pitch"`
	Yaw   float64 `json:"yaw"`
	Roll  float64 `json:"roll"`
}

// castOf has a member for each binding of an export, which starts with those of its source.
func castOf(scene *pose.Scene, export *doc.Document) []castMember {
	source := scene.Program().Document()
	cast := make([]castMember, len(export.Bindings))
	for i, b := range export.Bindings {
		if i < len(source.Bindings) {
			b = source.Bindings[i]
			b.HiddenNodes = scene.Model(i).NodeNames(b.HiddenNodes)
		}
		cast[i] = castMember{BindingID: b.ID, Label: kinds.Speaker(&b), Model: b.Model, HiddenNodes: b.HiddenNodes, StandIn: b.StandIn}
		if source.Export.Space != doc.SpaceLocal {
			continue
		}
		cast[i].Parent = b.Parent
		if b.Rest != nil {
			cast[i].Rest = &restPose{vector(b.Rest.Location), rotator(b.Rest.Rotation), vector(b.Rest.Scale), b.Rest.FieldOfView}
		}
	}
	return cast
}

// Playhead is the editor's transport, in the frames of the edit.
type Playhead struct {
	Frame     float64          `json:"frame"`
	Status    engine.Status    `json:"status"`
	Direction engine.Direction `json:"direction"`
	Rate      float64          `json:"playbackRate"`
	Loop      bool             `json:"bLoop"`
	Start     int              `json:"startFrame"`
	End       int              `json:"endFrame"`
	Waiting   bool             `json:"bWaiting,omitempty"`
}

type playheadMessage struct {
	Type string `json:"type"`
	Playhead
}

func (p Playhead) message(oversample int) playheadMessage {
	p.Frame *= float64(oversample)
	p.Start *= oversample
	p.End *= oversample
	return playheadMessage{"playhead", p}
}

// SetPlayhead tells the clients where the editor is.
func (s *Server) SetPlayhead(p Playhead) {
	if now := s.now().playhead; now == nil || *now != p {
		s.update(func() { s.state.playhead = &p })
	}
}

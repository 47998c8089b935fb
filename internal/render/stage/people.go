package stage

import (
	"cueline/internal/character"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

// cast returns the poser that knows how the people stand, and its moment: the source's, if there is one.
func (s *drawing) cast() (*pose.Poser, pose.Time) {
	if s.scene.source != nil {
		return s.scene.source, s.scene.sourceTime
	}
	return s.scene.poser, s.time
}

// body returns the landmarks of node i at a moment of the cast, if it is a humanoid that shows.
func (s *drawing) body(i int, t pose.Time) (body character.Landmarks, shows bool) {
	n := &s.scene.nodes[i]
	if s.scene.source != nil {
		i = n.part
	}
	poser, _ := s.cast()
	drawn := n.shape == shapeFigure || n.shape == shapeModel && len(n.meshes) > 0
	if i == none || !drawn || !poser.Scene().Measures(i).Humanoid || !poser.Pose(i, t).Visible {
		return body, false
	}
	return poser.Landmarks(i, t), true
}

// around returns the box in which a ball shows, which is empty if its middle is behind the lens.
func (l *Lens) around(centre vec, radius float64) paint.Rect {
	at, _, inFront := l.Project(centre)
	if !inFront {
		return paint.Rect{}
	}
	return paint.Box(at.X, at.Y, 0, 0).Inset(-radius / l.UnitAt(centre))
}

func (l *Lens) head(body *character.Landmarks) paint.Rect {
	return l.around(body.Head, max(body.HeadSize[0], body.HeadSize[1], body.HeadSize[2]))
}

// face returns the part of a head from the brow to the chin.
func (l *Lens) face(body *character.Landmarks) paint.Rect {
	const hair = 0.3
	head := l.around(body.Head, body.HeadSize[2])
	return paint.Box(head.X, head.Y+hair*head.H, head.W, (1-hair)*head.H)
}

// reservePeople keeps text off heads, and off all of a body that is small enough for a name to hide.
// Of a crowd it takes only those who are large, since the rest would leave no room.
func (s *drawing) reservePeople() {
	const smallHead = 1.5 * plateHeight
	_, t := s.cast()
	for i := range s.poses {
		if len(s.poses) > crowd && s.scene.nodes[i].shape == shapeFigure && !s.detailed(i) {
			continue
		}
		body, shows := s.body(i, t)
		if !shows {
			continue
		}
		head := s.lens.head(&body)
		if head.H == 0 {
			continue
		}
		s.room.Take(head.Inset(-2))
		for _, foot := range body.Feet {
			if at, _, inFront := s.lens.Project(foot); inFront && head.H < smallHead {
				s.room.TakeAround(head.H/2+1, head.Centre(), at)
			}
		}
	}
}

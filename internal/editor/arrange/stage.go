package arrange

import (
	"cueline/doc"
	"cueline/internal/pose"
)

// Stage is a sequence's models. It does not change, so any goroutine may ask it.
type Stage struct {
	Scene  *pose.Scene
	Models pose.Models
}

// Model returns a file's model. While that loads, it returns neither it nor an error.
func (s Stage) Model(name string) (*pose.Model, error) {
	if s.Models == nil || name == "" {
		return nil, nil
	}
	return s.Models(name)
}

// CycleSeconds returns the length of one loop of a clip that loops or is a walk, and else 0.
func (s Stage) CycleSeconds(binding int, c doc.Clip) float64 {
	model := s.Scene.Model(binding)
	if c.Source != "" {
		model, _ = s.Model(c.Source) // the clip's block reports it
	}
	if model == nil || model.Animation(c.Animation) == nil {
		return 0
	}
	animation := model.Animation(c.Animation)
	if c.Loop {
		return c.OutSeconds.Or(animation.Length) - c.InSeconds
	} else if gait, _ := s.Scene.Gait(binding, &c); gait.Cycle {
		return animation.Length - animation.FirstKey()
	}
	return 0
}

// CanTake reports whether a binding is one to offer clips to, or else lines: a character, or for lines also what has no body.
func (s Stage) CanTake(binding int, clips bool) bool {
	b, model := &s.Scene.Program().Document().Bindings[binding], s.Scene.Model(binding)
	if model != nil {
		_, err := model.Humanoid()
		return err == nil || len(model.Animations) > 0
	}
	return !clips && b.Kind != doc.BindingCamera && (b.StandIn == "" || b.StandIn == doc.StandInFigure)
}

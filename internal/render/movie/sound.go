package movie

import (
	"context"

	"cueline/engine"
	"cueline/internal/audio"
)

// soundOf returns the edit's sound, or nil if there is none, and what it lacks.
func soundOf(ctx context.Context, p *engine.Program, sequencePath string) (score *audio.Soundtrack, warnings []string, err error) {
	if score, err = audio.Load(ctx, p, sequencePath); err != nil {
		return nil, nil, err
	}
	for _, issue := range score.Issues() {
		warnings = append(warnings, issue.Message)
	}
	score = score.Edit()
	if !score.HasSound() {
		score = nil
	}
	return score, warnings, nil
}

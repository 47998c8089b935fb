package movie

import (
	"context"

	"cueline/engine"
	"cueline/internal/audio"
)

// soundOf returns the edit's sound, or nil if there is none, and what it lacks.
func soundOf(ctx context.Context, p *engine.Program, sequencePath string) (soundtrack *audio.Soundtrack, warnings []string, err error) {
	if soundtrack, err = audio.Load(ctx, p, sequencePath); err != nil {
		return nil, nil, err
	}
	for _, issue := range soundtrack.Issues() {
		warnings = append(warnings, issue.Message)
	}
	soundtrack = soundtrack.Edit()
	if !soundtrack.HasSound() {
		soundtrack = nil
	}
	return soundtrack, warnings, nil
}

package audio

import (
	"context"
	"fmt"
	"path/filepath"

	"cueline/internal/model/refs"
)

// Seconds returns the length of the sound file at path, as it plays.
func Seconds(ctx context.Context, path string) (seconds float64, err error) {
	err = withSource(path, func(s *source) error {
		seconds = float64(s.length) / float64(s.rate)
		return ctx.Err()
	})
	return seconds, err
}

// SecondsOf is Seconds for a sound as the sequence at sequencePath names it. Its error names the sound.
func SecondsOf(ctx context.Context, sequencePath, name string) (seconds float64, err error) {
	path, err := refs.Locate(filepath.Dir(sequencePath), name)
	if err == nil {
		seconds, err = Seconds(ctx, path)
	}
	if err != nil {
		return 0, fmt.Errorf("the sound %.200q cannot be played: %w", name, err)
	}
	return seconds, nil
}

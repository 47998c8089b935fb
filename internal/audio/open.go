package audio

import (
	"context"
	"fmt"
	"path/filepath"

	"cueline/internal/model/refs"
)

// Open decodes a sound as the sequence at sequencePath names it. Its error names the sound.
func Open(ctx context.Context, sequencePath, name string) (clip *Clip, err error) {
	path, err := refs.Locate(filepath.Dir(sequencePath), name)
	if err == nil {
		err = withSource(ctx, path, func(s *source) (err error) {
			clip, err = s.clip(ctx)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the sound %.200q cannot be read: %w", name, err)
	}
	return clip, nil
}

// Rate returns the clip's samples a second.
func (c *Clip) Rate() int { return c.rate }

// Len returns the clip's number of samples.
func (c *Clip) Len() int { return len(c.samples) }

// Mono returns the mean of both channels of sample i, from -1 to 1.
func (c *Clip) Mono(i int) float64 {
	return (float64(c.samples[i][0]) + float64(c.samples[i][1])) / (2 * fullScale)
}

package audio

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"cueline/internal/model/refs"
	"cueline/internal/sys/filewatch"
)

// measured is the length of a file as it once was.
type measured struct {
	info    fs.FileInfo
	seconds float64
}

// lengths holds a measured for each path, since every export asks again, and some formats take a run of ffmpeg.
var lengths sync.Map

// Seconds returns the length of the sound file at path, as it plays. It decodes only the formats
// that need ffmpeg, and those once for as long as the file is unchanged.
func Seconds(ctx context.Context, path string) (seconds float64, err error) {
	info, err := stat(path)
	if err != nil {
		return 0, err
	}
	if known, found := lengths.Load(path); found && filewatch.Unchanged(known.(measured).info, info) {
		return known.(measured).seconds, nil
	}
	err = withSource(ctx, path, func(s *source) error {
		seconds = float64(s.length) / float64(s.rate)
		lengths.Store(path, measured{info, seconds})
		return nil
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

package audio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/ffmpeg"
)

// conversion is the error for a sound that only ffmpeg can read.
type conversion struct {
	// format is ffmpeg's name for the container. Left to guess, ffmpeg would follow a playlist to other files and addresses.
	format string
	data   *io.SectionReader
	// length is how many samples the result must have, or 0 for as many as ffmpeg finds.
	length int64
}

func (*conversion) Error() string { return errDamaged.Error() }

// onPanic hands a sound to ffmpeg when a Go decoder panics on it, as they do on some.
func (c *conversion) onPanic(err *error) {
	if recover() != nil {
		*err = c
	}
}

// withSource converts the sound to a temporary WAV file, and calls use while that is open.
func (c *conversion) withSource(ctx context.Context, use func(*source) error) error {
	if !ffmpeg.Installed() {
		return fmt.Errorf("it needs %w", ffmpeg.ErrMissing)
	}
	folder, remove, err := atomicfile.TempDir("", "cueline-sound-")
	if err != nil {
		return err
	}
	defer remove()
	input, err := os.Create(filepath.Join(folder, inputFile))
	if err != nil {
		return err
	}
	_, err = io.Copy(input, io.NewSectionReader(c.data, 0, c.data.Size()))
	if err := errors.Join(err, input.Close()); err != nil {
		return err
	}
	if err := ffmpeg.Run(ctx, folder, nil, c.arguments()...); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return withFile(filepath.Join(folder, outputFile), use, func(*conversion) error { return errDamaged })
}

const inputFile, outputFile = "sound", "sound.wav"

func (c *conversion) arguments() []string {
	arguments := []string{
		"-protocol_whitelist", "file", "-f", c.format, "-i", inputFile, "-map", "0:a:0", "-map_metadata", "-1", "-c:a", "pcm_s16le",
		// ffmpeg stops just past the limits, so that the result is refused as any other WAV file would be.
		"-t", strconv.Itoa(maxMinutes*60 + 1), "-fs", strconv.Itoa(maxFileBytes + 1),
	}
	if c.length > 0 {
		arguments = append(arguments, "-af", fmt.Sprintf("apad=whole_len=%d,atrim=end_sample=%[1]d", c.length))
	}
	return append(arguments, outputFile)
}

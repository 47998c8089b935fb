package movie

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cueline/internal/audio"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/parallel"
)

// ErrNoFFmpeg is the cause when a movie is asked for and ffmpeg is not installed.
var ErrNoFFmpeg = errors.New("an MP4 needs the ffmpeg program, which is not on the PATH. Get it with \"sudo apt install ffmpeg\" on Debian or Ubuntu, " +
	"\"brew install ffmpeg\" on macOS or \"winget install ffmpeg\" on Windows, or from ffmpeg.org. GIF and PNG need nothing more")

// FindFFmpeg returns the path of the ffmpeg program, or ErrNoFFmpeg.
func FindFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", ErrNoFFmpeg
	}
	return path, nil
}

// These are the only names that ffmpeg sees, so it cannot take a user's for an option or an address.
const soundFile, movieFile = "sound.wav", "movie.mp4"

// asMovie fits the options to an MP4 of an edit of that length. H.264 as players know it needs even
// sides, and the frame on which the edit ends lasts no time.
func (o Options) asMovie(length int) Options {
	o.Width, o.Height, o.End = o.Width+o.Width%2, o.Height+o.Height%2, max(min(o.End, length-1), o.Start)
	return o
}

// writeMP4 encodes in a folder of its own, since ffmpeg must go back to put the index first. The score may be nil.
func writeMP4(ctx context.Context, w io.Writer, ffmpeg string, r *projector, score *audio.Score) error {
	folder, remove, err := atomicfile.TempDir("", "cueline-render-")
	if err != nil {
		return err
	}
	defer remove()
	if score != nil {
		sound, err := os.Create(filepath.Join(folder, soundFile))
		if err != nil {
			return err
		}
		if err := errors.Join(score.WriteWAV(ctx, sound), sound.Close()); err != nil {
			return err
		}
	}
	encoder := exec.CommandContext(ctx, ffmpeg, ffmpegArguments(r, score != nil)...)
	encoder.Dir = folder
	if err := feed(ctx, encoder, r); err != nil {
		return err
	}
	encoded, err := os.Open(filepath.Join(folder, movieFile))
	if err != nil {
		return err
	}
	_, err = io.Copy(w, encoded)
	return errors.Join(err, encoded.Close())
}

func ffmpegArguments(r *projector, withSound bool) []string {
	frames, seconds := r.rate.Fraction()
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	inputs := []string{
		"-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", r.Width, r.Height),
		"-framerate", number(frames) + "/" + number(seconds*float64(r.Step)), "-i", "pipe:0",
	}
	outputs := []string{
		"-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
		// Players guess the colours of a movie that does not name them, and guess by its size.
		"-vf", "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709",
		"-movflags", "+faststart",
	}
	if withSound {
		sampleOf := func(i int) string {
			return number(math.Round(r.rate.Seconds(float64(r.frame(i))) * float64(audio.SampleRate)))
		}
		inputs = append(inputs, "-i", soundFile)
		outputs = append(outputs, "-c:a", "aac", "-b:a", "192k",
			"-af", "apad,atrim=start_sample="+sampleOf(0)+":end_sample="+sampleOf(r.Frames())+",asetpts=PTS-STARTPTS")
	}
	return slices.Concat(inputs, outputs, []string{movieFile})
}

// feed runs the encoder, and hands it each picture.
func feed(ctx context.Context, encoder *exec.Cmd, r *projector) error {
	var messages bytes.Buffer
	encoder.Stderr = &messages
	pictures, err := encoder.StdinPipe()
	if err == nil {
		err = encoder.Start()
	}
	if err != nil {
		return fmt.Errorf("ffmpeg does not start: %w", err)
	}
	for i := 0; i < r.Frames() && err == nil && ctx.Err() == nil; i++ {
		_, err = pictures.Write(r.draw(i).Pix)
		parallel.Report(ctx, float64(i+1)/float64(r.Frames()))
	}
	_ = pictures.Close() // how the encoder ends says more
	if failure := encoder.Wait(); failure != nil {
		err = failure
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("ffmpeg failed (%w): %.400s", err, strings.Join(strings.Fields(messages.String()), " "))
	}
	return ctx.Err()
}

package movie

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"cueline/internal/audio"
	"cueline/internal/sys/atomicfile"
	"cueline/internal/sys/ffmpeg"
	"cueline/internal/sys/parallel"
)

// CheckFFmpeg says how to get ffmpeg, if a movie cannot be written for lack of it.
func CheckFFmpeg() error {
	if !ffmpeg.Installed() {
		return fmt.Errorf("an MP4 needs %w. GIF and PNG need nothing more", ffmpeg.ErrMissing)
	}
	return nil
}

// These are the only names that ffmpeg sees, so it cannot take a user's for an option or an address.
const soundFile, movieFile = "sound.wav", "movie.mp4"

// asMovie fits the options to an MP4 of an edit of that length. H.264 as players know it needs even
// sides, and the frame on which the edit ends lasts no time.
func (o Options) asMovie(length int) Options {
	o.Width += o.Width % 2
	o.Height += o.Height % 2
	o.End = max(min(o.End, length-1), o.Start)
	return o
}

// writeMP4 encodes in a folder of its own, since ffmpeg must go back to put the index first. The soundtrack may be nil.
func writeMP4(ctx context.Context, w io.Writer, r *renderer, soundtrack *audio.Soundtrack) error {
	folder, remove, err := atomicfile.TempDir("", "cueline-render-")
	if err != nil {
		return err
	}
	defer remove()
	if soundtrack != nil {
		sound, err := os.Create(filepath.Join(folder, soundFile))
		if err != nil {
			return err
		}
		if err := errors.Join(soundtrack.WriteWAV(ctx, sound), sound.Close()); err != nil {
			return err
		}
	}
	if err := ffmpeg.Run(ctx, folder, &pictures{ctx: ctx, renderer: r}, ffmpegArguments(r, soundtrack != nil)...); err != nil {
		return err
	}
	encoded, err := os.Open(filepath.Join(folder, movieFile))
	if err != nil {
		return err
	}
	_, err = io.Copy(w, encoded)
	return errors.Join(err, encoded.Close())
}

func ffmpegArguments(r *renderer, withSound bool) []string {
	frames, seconds := r.rate.Fraction()
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	rate := number(frames) + "/" + number(seconds*float64(r.Step))
	inputs := []string{
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", r.Width, r.Height),
		"-framerate", rate, "-i", "pipe:0",
	}
	outputs := []string{
		// Unless it is told, ffmpeg rounds a rate to a common one, and repeats or drops frames to fit.
		"-r", rate,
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

// pictures is the raw video of a render. It draws each picture when the last has been read.
type pictures struct {
	ctx      context.Context
	renderer *renderer
	drawn    int
	unread   []byte
}

func (p *pictures) Read(into []byte) (int, error) {
	if len(p.unread) == 0 {
		if p.drawn == p.renderer.Frames() || p.ctx.Err() != nil {
			return 0, io.EOF
		}
		p.unread = p.renderer.draw(p.drawn).Pix
		p.drawn++
		parallel.Report(p.ctx, float64(p.drawn)/float64(p.renderer.Frames()))
	}
	n := copy(into, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

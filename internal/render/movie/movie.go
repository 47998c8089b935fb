// Package movie renders the stage to files.
package movie

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/render/stage"
	"cueline/internal/sys/atomicfile"
)

// The limits of a render.
const (
	MinSide   = 16
	MaxSide   = 4096
	MaxFrames = 100_000
)

// ErrUnplayable is the cause when a sequence has no valid frame rate or duration.
var ErrUnplayable = errors.New("the sequence needs a frame rate and a duration greater than zero")

// Options say what to render. Start from DefaultOptions.
type Options struct {
	Width, Height int
	// Every Step-th frame of Start..End is drawn. With shots, these are frames of the edit.
	Start, End, Step int
	// ThroughCamera and Light are as for a Stage.
	ThroughCamera, Light bool
	// Viewpoint is the free view's place; nil fits it to the scene.
	Viewpoint *stage.Viewpoint
	Models    pose.Models
	// SequencePath is where a movie's sounds are found from.
	SequencePath string
	// These add to the picture. Labels are names, with the editor's other overlays: light icons, cameras and paths.
	Grid, Labels, ShotName, Timecode, FrameNumbers bool
}

// DefaultOptions render all of d's edit to path, through its cameras if it has any.
func DefaultOptions(d *doc.Document, path string) Options {
	o := Options{End: pose.EditLength(d), Step: 1, ThroughCamera: true}
	o.Width, o.Height = DefaultSize(d, path)
	return o
}

// DefaultSize has the shape of d's picture. Its longer side is 1280 for a movie, and 640 for the formats that compress less.
func DefaultSize(d *doc.Document, path string) (width, height int) {
	long, aspect := 640, d.Aspect()
	if IsMovie(path) {
		long = 1280
	}
	short := max(2*int(math.Round(float64(long)*min(aspect, 1/aspect)/2)), MinSide)
	if aspect < 1 {
		return short, long
	}
	return long, short
}

// Frames returns how many frames the options ask for.
func (o Options) Frames() int { return (o.End-o.Start)/o.Step + 1 }

func (o Options) frame(i int) int { return o.Start + i*o.Step }

// Check says why the options cannot be rendered for d, if they cannot.
func (o Options) Check(d *doc.Document) error {
	switch {
	case !d.Rate.Valid() || d.Duration <= 0:
		return ErrUnplayable
	case min(o.Width, o.Height) < MinSide || max(o.Width, o.Height) > MaxSide:
		return fmt.Errorf("a size of %d×%d cannot be rendered: keep each side within %d..%d", o.Width, o.Height, MinSide, MaxSide)
	case o.Start < 0 || o.Start > o.End || o.End > pose.EditLength(d):
		return fmt.Errorf("the frames %d..%d cannot be rendered: keep them in order and within 0..%d", o.Start, o.End, pose.EditLength(d))
	case o.Step < 1:
		return fmt.Errorf("a step of %d cannot be rendered: give 1 or more", o.Step)
	case o.Frames() > MaxFrames:
		return fmt.Errorf("%d frames are over the limit of %d for one render: give a shorter range or a larger step", o.Frames(), MaxFrames)
	}
	return nil
}

// Result is what a render wrote.
type Result struct {
	Files []string
	// Warnings say what it had to do without, or to change.
	Warnings []string
}

// IsMovie reports whether a render to path is an MP4.
func IsMovie(path string) bool { return strings.EqualFold(filepath.Ext(path), ".mp4") }

// Render writes the stage to path, as its extension says: an MP4 with sound, one GIF,
// or a PNG for each frame with the frame's number before the extension (a single frame
// goes to path itself). It reports progress to ctx. If it fails or is cancelled, it
// leaves nothing behind.
func Render(ctx context.Context, p *engine.Program, path string, o Options) (result Result, err error) {
	if err := o.Check(p.Document()); err != nil {
		return Result{}, err
	}
	scene := pose.Compile(p, o.Models)
	result.Files = []string{path}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".mp4":
		result.Warnings, err = renderMovie(ctx, scene, path, o)
	case ".gif":
		err = atomicfile.Write(path, func(w io.Writer) error { return writeGIF(ctx, w, newRenderer(scene, o)) })
	case ".png":
		result.Files, err = writePNGs(ctx, scene, path, o)
	default:
		err = fmt.Errorf("%s: the name must end in .mp4, .gif or .png", path)
	}
	if err != nil {
		return Result{}, err
	}
	result.Warnings = slices.Concat(modelWarnings(scene), stage.FontWarnings(p.Document()), result.Warnings)
	return result, nil
}

func renderMovie(ctx context.Context, scene *pose.Scene, path string, o Options) (warnings []string, err error) {
	p := scene.Program()
	if err := CheckFFmpeg(); err != nil {
		return nil, err
	}
	soundtrack, warnings, err := soundOf(ctx, p, o.SequencePath)
	if err != nil {
		return nil, err
	}
	fitted := o.asMovie(pose.EditLength(p.Document()))
	if fitted.Width != o.Width || fitted.Height != o.Height {
		warnings = append(warnings, fmt.Sprintf("The movie is %d×%d, since players need even sides.", fitted.Width, fitted.Height))
	}
	return warnings, atomicfile.Write(path, func(w io.Writer) error { return writeMP4(ctx, w, newRenderer(scene, fitted), soundtrack) })
}

// modelWarnings names what is missing, and once for each model what is not drawn of it.
func modelWarnings(scene *pose.Scene) (warnings []string) {
	for _, missing := range scene.Missing() {
		warnings = append(warnings, missing.Message)
	}
	told := map[*pose.Model]bool{nil: true}
	for i, b := range scene.Program().Document().Bindings {
		if model := scene.Model(i); !told[model] {
			told[model] = true
			for _, note := range model.Notes {
				warnings = append(warnings, fmt.Sprintf("Model %.200q: %s", b.Model, note))
			}
		}
	}
	return warnings
}

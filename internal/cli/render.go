package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cueline/engine"
	"cueline/internal/render/movie"
)

type renderCommand struct {
	inputFile
	variantFlags
	Output string `short:"o" placeholder:"OUT" required:"" help:"An .mp4 movie with sound, which needs ffmpeg; a .gif; or a .png name that gets each frame's number. On failure nothing is written."`
	Size   string `placeholder:"WxH" help:"The size in pixels. By default it has the sequence's shape, and a longer side of 1280 for a movie, else 640."`
	Start  int    `placeholder:"N" help:"The first frame; with shots, of the edit."`
	End    *int   `placeholder:"N" help:"The last frame; by default the end."`
	Step   int    `placeholder:"N" default:"1" help:"Draw every Nth frame. A movie or a GIF keeps the sequence's speed."`
	View   string `enum:"camera,free" default:"camera" help:"camera follows the cuts; free shows the whole scene, as does a sequence with no camera."`
	Light  bool   `help:"Use the light palette."`

	ShotName     bool `help:"Burn in the name of each shot; with no shots, of the live camera."`
	Timecode     bool `help:"Burn in the timecode."`
	FrameNumbers bool `negatable:"" help:"Burn in the frame numbers."`
	Grid         bool `negatable:"" help:"Draw the grid."`
	Labels       bool `negatable:"" help:"Draw names, light icons and the editor's other marks."`
}

func (c *renderCommand) Run(e *env) error {
	v, err := e.openVariant(c.File, &c.variantFlags)
	if err != nil {
		return err
	}
	d := v.document
	options := movie.DefaultOptions(d, c.Output)
	options.Start, options.Step, options.ThroughCamera, options.Light = c.Start, c.Step, c.View == "camera", c.Light
	options.ShotName, options.Timecode, options.FrameNumbers = c.ShotName, c.Timecode, c.FrameNumbers
	options.Grid, options.Labels = c.Grid, c.Labels
	options.Models, options.SequencePath = v.models, c.File
	if c.End != nil {
		options.End = *c.End
	}
	if c.Size != "" {
		if options.Width, options.Height, err = parseRenderSize(c.Size); err != nil {
			return err
		}
	}
	program := engine.Compile(d)
	result, err := c.render(e, program, options)
	if errors.Is(err, movie.ErrUnplayable) {
		return refusal{fmt.Errorf("%s: %w", c.File, err)}
	} else if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		e.report("warning: %s", warning)
	}
	if !program.Report().Valid() {
		e.report("cueline: %s has errors, and a track with an error moves nothing; see cueline validate", c.File)
	}
	if files := result.Files; len(files) > 1 {
		e.report("wrote %d frames, %s to %s", len(files), files[0], files[len(files)-1])
	}
	return nil
}

func (c *renderCommand) render(e *env, program *engine.Program, options movie.Options) (movie.Result, error) {
	if err := options.Check(program.Document()); err != nil {
		return movie.Result{}, err
	}
	files, err := movie.Files(c.Output, options)
	if err != nil {
		return movie.Result{}, err
	}
	if err := e.guard.Check(files...); err != nil {
		return movie.Result{}, err
	}
	ctx, done := e.progress("Rendering")
	defer done()
	return movie.Render(ctx, program, c.Output, options)
}

func parseRenderSize(text string) (width, height int, err error) {
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(across)
	height, heightErr := strconv.Atoi(down)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("%q is no size; give the width and the height, as in 1280x720", text)
	}
	return width, height, nil
}

package cli

import (
	"io"

	"cueline/engine"
	"cueline/internal/view/timeline"
)

type plotCommand struct {
	inputFile
	Output     string   `short:"o" placeholder:"OUT" required:"" help:"The PNG file, or - for standard output."`
	Tracks     []string `name:"track" sep:"none" placeholder:"ID" help:"A track to plot; repeat it for more. By default all."`
	Size       string   `placeholder:"WxH" help:"The size in pixels; by default 1200 wide, and as high as the tracks need."`
	Normalised bool     `help:"Fit each channel to -1..1."`
	Speed      bool     `help:"Plot the speed, in units a second, in place of the value."`
	Light      bool     `help:"Use the light palette."`
}

func (c *plotCommand) Run(e *env) error {
	d, err := e.open(c.File)
	if err != nil {
		return err
	}
	picture := timeline.Plot{Width: timeline.DefaultWidth, Normalised: c.Normalised, Speed: c.Speed, Light: c.Light}
	if picture.Tracks, err = selectTracks(d, c.Tracks); err != nil {
		return err
	}
	if c.Size != "" {
		if picture.Width, picture.Height, err = parseRenderSize(c.Size); err != nil {
			return err
		}
	}
	return e.write(c.Output, func(w io.Writer) error { return picture.Write(w, engine.Compile(d)) })
}

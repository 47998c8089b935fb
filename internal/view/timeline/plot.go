package timeline

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/render/movie"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

// Plot says what a plot of curves shows.
type Plot struct {
	// Tracks holds positions in the document; each gets a panel with a value axis of its own.
	Tracks []int
	// A Height of 0 gives each panel the room that it needs.
	Width, Height            int
	Normalised, Speed, Light bool
}

// DefaultWidth is the width of a picture that nobody chose a size for.
const DefaultWidth = 1200

// mostPlotted is the most tracks that one picture can show legibly.
const mostPlotted = 60

// Write draws the picture of a program as the curve editor would, and writes it as a PNG.
func (pic Plot) Write(w io.Writer, program *engine.Program) error {
	const titleHeight = 20
	if len(pic.Tracks) == 0 {
		return errors.New("there is no track to plot")
	} else if len(pic.Tracks) > mostPlotted {
		return fmt.Errorf("%d tracks are over the limit of %d in one plot; choose some", len(pic.Tracks), mostPlotted)
	}
	if pic.Width < movie.MinSide || pic.Width > movie.MaxSide || pic.Height != 0 &&
		(pic.Height < movie.MinSide || pic.Height > movie.MaxSide) {
		return fmt.Errorf("each side of a plot must be from %d to %d pixels", movie.MinSide, movie.MaxSide)
	}
	s := session.New(program.Document())
	s.Open(program)
	editor := view.NewEditorContext(s, nil)
	if pic.Light {
		editor.Palette = &style.Light
	}
	t := New(editor)
	t.Normalised, t.Speed, t.isPlot = pic.Normalised, pic.Speed, true

	heights, total := make([]float64, len(pic.Tracks)), 0.0
	for n, i := range pic.Tracks {
		heights[n] = titleHeight + 34
		if program.Track(i).ValueType().ChannelCount() > 0 {
			heights[n] = titleHeight + max(150, 480/float64(len(pic.Tracks)))
		}
		total += heights[n]
	}
	if pic.Height == 0 {
		pic.Height = HeaderHeight + int(total)
	}
	img := image.NewRGBA(image.Rect(0, 0, pic.Width, pic.Height))
	c, top := paint.New(img, 1), float64(HeaderHeight)
	c.FillRect(c.Bounds(), editor.Palette.Panel)
	for n, i := range pic.Tracks {
		track, height := program.Document().Tracks[i], heights[n]*float64(pic.Height-HeaderHeight)/total
		c.Text(paint.Pt(6, top+titleHeight/2), strings.TrimSuffix(words.Track(track)+" · "+track.Path, " · "),
			style.TextSize, editor.Palette.Text)
		s.SelectTrack(i, false)
		t.bounds, t.top = paint.Box(0, 0, float64(pic.Width), top+height), top+titleHeight
		t.keepValuesVisible()
		drawCurves(t, c.Clipped(t.body()))
		drawMarkerLines(t, c.Clipped(t.body()))
		top += height
	}
	drawHeader(t, c)
	return png.Encode(w, img)
}

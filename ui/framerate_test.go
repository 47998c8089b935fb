package ui

import (
	"fmt"
	"image"
	"image/draw"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/view/layouts"
	"cueline/internal/view/style"
)

// TestMain also serves the benchmark, which needs a real window on the main thread. CUELINE_FRAME_RATE names
// the work of each frame: "play", "step" or "pages" in the sequence CUELINE_FRAME_SUBJECT or, with a raster of that
// size and no editor, "raster" to redraw it and "line" to move a line over it. CUELINE_FRAME_WINDOW is the window's size.
// CUELINE_FRAME_LAYOUT names the layout, which is Animate by default. For work that starts with "edit", see timeEdits.
func TestMain(m *testing.M) {
	work, subject := os.Getenv("CUELINE_FRAME_RATE"), os.Getenv("CUELINE_FRAME_SUBJECT")
	if work == "" {
		m.Run()
		return
	}
	app.SetMetadata(fyne.AppMetadata{ID: "app.cueline.benchmark", Migrations: map[string]bool{"fyneDo": true}})
	if cache, err := os.UserCacheDir(); err == nil {
		_ = os.MkdirAll(cache, 0o700)
	}
	a := app.New()
	size := parseSize(os.Getenv("CUELINE_FRAME_WINDOW"))
	if work == "line" || work == "raster" {
		showBaseline(a, size, parseSize(subject), work == "raster")
		return
	}
	e := newEditor(a, "walk-shot", os.Getenv("HOME"), fyne.Do)
	e.window.Resize(size)
	a.Lifecycle().SetOnStarted(func() {
		e.session.Listen(func(c session.Change) {
			if c&session.Opened == 0 {
				return
			}
			e.layout.use(layoutNamed(os.Getenv("CUELINE_FRAME_LAYOUT")))
			if strings.HasPrefix(work, "edit") {
				timeEdits(e, work)
				return
			}
			// The count starts before playback, so that its tick is the first of each frame.
			countFrames(e.layout.viewport, func(frame int) {
				switch work {
				case "step":
					e.session.Transport().Seek(float64(frame % 2))
				case "pages":
					e.session.Inspect([...]engine.Part{engine.PartSequence, engine.PartBinding, engine.PartTrack}[frame%3])
				}
			})
			if work == "play" {
				e.Report(e.session.Transport().Play(engine.Forward))
			}
		})
		e.files.Open(subject)
	})
	e.window.ShowAndRun()
}

func layoutNamed(name string) layouts.Layout {
	for layout := range layouts.LayoutCount {
		if layout.String() == name {
			return layout
		}
	}
	return layouts.Animate
}

func parseSize(text string) fyne.Size {
	var width, height int
	if _, err := fmt.Sscanf(text, "%dx%d", &width, &height); err != nil {
		log.Panic(err)
	}
	return fyne.NewSize(float32(width), float32(height))
}

func showBaseline(a fyne.App, windowSize, size fyne.Size, redraws bool) {
	picture := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	line := canvas.NewRectangle(style.Dark.Accent)
	draw.Draw(picture, picture.Rect, image.NewUniform(style.Dark.Canvas), image.Point{}, draw.Src)
	raster := &canvas.Raster{Generator: func(int, int) image.Image { return picture }, ScaleMode: canvas.ImageScalePixels}
	raster.Resize(size)
	line.Resize(fyne.NewSize(1, size.Height))
	line.Hidden = redraws
	window := a.NewWindow("Baseline")
	window.SetPadded(false)
	window.SetContent(container.NewWithoutLayout(raster, line))
	window.Resize(windowSize)
	countFrames(raster, func(frame int) {
		if redraws {
			raster.Refresh()
		} else {
			line.Move(fyne.NewPos(float32(frame%int(size.Width)), 0))
		}
	})
	window.ShowAndRun()
}

// countFrames prints the frame rate over four seconds, after one to settle; the median seconds for which a frame
// kept the window busy; and the viewport's size. Fyne ticks an animation once for each frame, just before it draws.
func countFrames(viewport fyne.CanvasObject, each func(frame int)) {
	var first, counting, began time.Time
	var busy []float64
	frames := 0
	// A frame has ended when the window next takes posted work, or starts another.
	end := func(frame time.Time) {
		if frame.Equal(began) && !began.IsZero() {
			busy = append(busy, time.Since(began).Seconds())
			began = time.Time{}
		}
	}
	(&fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		end(began)
		now := time.Now()
		began = now
		fyne.Do(func() { end(now) })
		frames++
		each(frames)
		switch {
		case first.IsZero():
			first = now
		case counting.IsZero() && now.Sub(first) > time.Second:
			counting, frames, busy = now, 0, nil
		case !counting.IsZero() && now.Sub(counting) > 4*time.Second:
			slices.Sort(busy)
			fmt.Printf("%g %g %.0fx%.0f\n", float64(frames)/now.Sub(counting).Seconds(),
				busy[len(busy)/2], viewport.Size().Width, viewport.Size().Height)
			os.Exit(0)
		}
	}}).Start()
}

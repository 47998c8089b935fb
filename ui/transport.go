package ui

import (
	"errors"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/plot"
	"cueline/widgets"
)

func (e *editor) transportBar() fyne.CanvasObject {
	s, f := e.session, e.newForm()
	f.compact, e.layout.transport = true, f
	playing := func(direction engine.Direction, icon plot.Icon) func() plot.Icon {
		return func() plot.Icon {
			if s.Playing() && s.Cursor().Direction == direction {
				return plot.PauseIcon
			}
			return icon
		}
	}
	buttons := e.bar(false,
		plot.Tool{},
		e.tool("Go to Start", "", fixed(plot.EndIcon.Mirrored())), e.tool("Previous Key", "", fixed(plot.NextKeyIcon.Mirrored())),
		e.tool("Previous Frame", "", fixed(plot.NextFrameIcon.Mirrored())),
		e.tool("Play Backwards", "", playing(engine.Reverse, plot.PlayIcon.Mirrored())), e.tool("Play or Pause", "", playing(engine.Forward, plot.PlayIcon)),
		e.tool("Next Frame", "", fixed(plot.NextFrameIcon)), e.tool("Next Key", "", fixed(plot.NextKeyIcon)), e.tool("Go to End", "", fixed(plot.EndIcon)),
		e.tool("Loop", "", fixed(plot.LoopIcon)))
	frame := f.numberField(func() float64 {
		if s.Playing() {
			return math.Floor(s.Cursor().Frame)
		}
		return math.Round(s.Cursor().Frame*100) / 100
	}, func(frame float64) error {
		if frame < 0 || frame > float64(e.document().Duration) {
			return errors.New("that frame is outside the sequence; the Sequence tab has its duration")
		}
		s.Scrub(frame)
		return nil
	})
	timecode, readout := widgets.NewSurface(e.input, &plot.Bar{Desk: e.desk, Tools: []plot.Tool{
		{Label: func() string { return plot.Timecode(s.Cursor().Frame, e.document().Rate) }},
	}}, fyne.NewSize(84, plot.BarHeight))
	f.watch(readout.Redraw)
	rate := f.textField(func() string { return plot.Short(s.Cursor().Rate, 4) + "×" }, func(text string) error {
		return parsed(parseNumber, s.SetRate)(strings.TrimRight(text, "×xX "))
	})
	start := f.wholeField(func() int { return s.Range().Start }, func(frame int) error { return e.setRange(frame, s.Range().End) })
	end := f.wholeField(func() int { return s.Range().End }, func(frame int) error { return e.setRange(s.Range().Start, frame) })
	tools := e.bar(false,
		e.tool("Key at Playhead", "", fixed(plot.AddKeyIcon)), e.tool("Auto-Key", "Auto-key", nil), plot.Tool{},
		e.tool("Normalised", "Normalise", nil), e.tool("Speed Graph", "Speed", nil), e.tool("Fit", "", fixed(plot.FitIcon)), plot.Tool{})
	row := container.NewHBox(buttons, caption("Frame"), withWidth(58, frame), timecode, caption("Rate"), withWidth(46, rate),
		caption("Range"), withWidth(50, start), withWidth(50, end), layout.NewSpacer(), tools)
	return container.NewHScroll(container.New(layout.NewCustomPaddedLayout(1, 3, 0, 0), row))
}

func (e *editor) setRange(start, end int) error {
	return e.session.Change("Set range", func(d *doc.Document) (*doc.Document, error) {
		return edit.SetPlayRange(d, doc.FrameRange{Start: start, End: end})
	})
}

// togglePlay pauses, or plays in a direction; the other direction's button turns playback round.
func (e *editor) togglePlay(direction engine.Direction, anyDirection bool) error {
	if s := e.session; s.Playing() && (anyDirection || s.Cursor().Direction == direction) {
		s.Pause()
		return nil
	}
	return e.session.Play(direction)
}

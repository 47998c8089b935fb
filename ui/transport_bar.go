package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/internal/view/bar"
	"cueline/internal/view/layouts"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/widgets"
)

func transportBar(e *editor) (fyne.CanvasObject, *form.Form) {
	s := e.session
	t := e.session.Transport()
	f := form.New(e.shell)
	f.Compact = true
	buttons := e.shell.Bar(false, slices.Insert(e.commands.Tools(transportButtons), 0, bar.Tool{})...)
	frame := f.FractionalFrame(func() float64 {
		if s.Playing() {
			return math.Floor(t.Clock().Frame)
		}
		return math.Round(t.Clock().Frame*100) / 100
	}, func(frame float64) error {
		switch outside := frame < 0 || frame > float64(t.Length()); {
		case outside && t.OnEdit():
			return fmt.Errorf("that frame is outside the edit, which ends on frame %d", t.Length())
		case outside:
			return errors.New("that frame is outside the sequence; click Scene in the inspector for its duration")
		}
		t.Seek(frame)
		return nil
	})
	timecode, readout := widgets.NewSurface(e.shell.Input, &bar.Bar{Editor: e.context, Tools: []bar.Tool{
		{Label: func() string { return words.Timecode(t.Clock().Frame, e.document().Rate) }},
	}}, fyne.NewSize(84, bar.Height))
	f.Watch(readout.Redraw)
	rate := f.Text(func() string { return words.Short(s.Cursor().Rate, 4) + "×" }, func(text string) error {
		return form.Parsed(form.ParseNumber, t.SetRate)(strings.TrimRight(text, "×xX "))
	}).Steps("×")
	start := f.Whole(func() int { return s.Range().Start }, func(frame int) error { return setRange(e, frame, s.Range().End) })
	end := f.Whole(func() int { return s.Range().End }, func(frame int) error { return setRange(e, s.Range().Start, frame) })
	tools := e.shell.Bar(false, e.commands.Tools(timelineButtons)...)
	curveTools := e.shell.Bar(false, append(e.commands.Tools(curveButtons), e.layout.foldButton(layouts.Timeline, bar.FoldDownIcon))...)
	clocks := clockSwitch(e)
	flow, hasFlow := flowBar(e)
	rangeCaption := look.Caption("Range")
	playRange := container.NewHBox(rangeCaption, look.WithWidth(50, start), look.WithWidth(50, end))
	// What comes and goes is after the frame, so that its field stays where it is.
	row := container.NewHBox(buttons, look.WithWidth(58, frame), timecode, look.WithWidth(46, rate),
		clocks, flow, playRange, layout.NewSpacer(), tools, curveTools)
	e.layout.showWith(layouts.Timeline, curveTools, row)
	f.Watch(func() {
		hasEdit := e.document().HasEdit()
		if clocks.Visible() != hasEdit || playRange.Visible() == t.OnEdit() || flow.Visible() != hasFlow() {
			setVisible(clocks, hasEdit)
			setVisible(flow, hasFlow())
			setVisible(playRange, !t.OnEdit()) // the range is the scene's
			// Either of the first two takes the caption's room, and all three that of the timecode.
			setVisible(rangeCaption, !hasEdit && !hasFlow())
			setVisible(timecode, !hasEdit || !hasFlow() || t.OnEdit())
			row.Refresh()
		}
	})
	return container.NewHScroll(container.New(layout.NewCustomPaddedLayout(1, 3, 0, 0), row)), f
}

// clockSwitch shows whether the scene or the edit plays, and changes it.
func clockSwitch(e *editor) fyne.CanvasObject {
	t := e.session.Transport()
	side := func(label, tip string, onEdit bool) bar.Tool {
		return bar.Tool{Label: form.Fixed(label), Tip: tip, Command: "play.edit", On: func() bool { return t.OnEdit() == onEdit },
			Run: func() { e.Report(t.SetOnEdit(onEdit)) }}
	}
	return e.shell.Bar(false, side("Scene", "Play the scene, as the timeline has it", false),
		side("Edit", "Play the shots in their order, as an export does", true))
}

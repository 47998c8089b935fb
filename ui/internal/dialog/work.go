package dialog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/sys/parallel"
	"cueline/internal/view/words"
	"cueline/ui/internal/look"
)

// Work runs a job off Fyne's goroutine, and then done on it, also after a
// cancel. A job that is not over at once shows its progress. An open tool is applied first.
func (s *Stack) Work(title string, job func(ctx context.Context) error, done func(err error)) {
	s.shell.Editor.Session.KeepTrial()
	s.Await(title, job, done)
}

// Go runs a function on a goroutine of its own, where a panic calls OnPanic.
func (s *Stack) Go(run func()) {
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				if s.OnPanic != nil {
					s.OnPanic()
				}
				panic(failure)
			}
		}()
		run()
	}()
}

// Await is Work that leaves an open tool as it is.
func (s *Stack) Await(title string, job func(ctx context.Context) error, done func(err error)) {
	// The window waits this long, so that quick work flashes no dialog, and keys that are typed ahead come after it.
	const atOnce = 200 * time.Millisecond
	const interval = 80 * time.Millisecond
	started := time.Now()
	fractions, result := make(chan float64, 1), make(chan error, 1)
	ctx, cancel := context.WithCancel(parallel.WithProgress(context.Background(), func(fraction float64) {
		select {
		case fractions <- fraction:
		default:
		}
	}))
	s.Go(func() { result <- job(ctx) })
	finish := func(err error) {
		cancel()
		done(err)
	}
	select {
	case err := <-result:
		finish(err)
		return
	case <-time.After(atOnce):
	}

	progress, setProgress := s.progressBar()
	percent := widget.NewLabel("")
	body := container.NewBorder(nil, nil, nil, look.WithWidth(56, percent), progress)
	m := s.Show(title, formWidth, body, Choice{Label: "Cancel", Stays: true, Run: cancel})
	m.busy = cancel
	go func() {
		fraction, shown := 0.0, ""
		for {
			select {
			case err := <-result:
				s.shell.Post(func() {
					m.Close()
					finish(err)
				})
				return
			case <-time.After(interval):
				if len(fractions) > 0 {
					fraction = <-fractions
				}
				fraction, text := fraction, fmt.Sprintf("%.0f%%", fraction*100)
				if fraction == 0 { // some work cannot tell how far it is
					text = fmt.Sprintf("%.0f s", time.Since(started).Seconds())
				}
				if text != shown {
					shown = text
					s.shell.Post(func() {
						setProgress(fraction)
						percent.SetText(text)
					})
				}
			}
		}
	}()
}

// progressBar stands in for Fyne's, whose empty part is so strongly tinted that it looks full.
func (s *Stack) progressBar() (bar fyne.CanvasObject, set func(fraction float64)) {
	const thickness = 8
	p, parts := s.shell.Editor.Palette, look.Proportional{0, 1}
	filled := &canvas.Rectangle{FillColor: p.Accent, CornerRadius: thickness / 2}
	filled.Hide()
	row := container.New(parts, filled, &canvas.Rectangle{FillColor: p.GridStrong, CornerRadius: thickness / 2})
	return container.NewVBox(layout.NewSpacer(), look.WithHeight(thickness, row), layout.NewSpacer()), func(fraction float64) {
		parts[0] = float32(min(max(fraction, 0), 1))
		parts[1] = 1 - parts[0]
		filled.Hidden = parts[0] == 0
		row.Refresh()
	}
}

// Compute is Work for a job that changes nothing. Cancel does not wait for it, and its result is then of no use.
func (s *Stack) Compute(title string, job func(ctx context.Context) error, done func(err error)) {
	s.Work(title, func(ctx context.Context) error {
		result := make(chan error, 1)
		s.Go(func() { result <- job(ctx) })
		select {
		case err := <-result:
			return cmp.Or(ctx.Err(), err)
		case <-ctx.Done():
			return ctx.Err()
		}
	}, done)
}

// Report is part of session.Worker.
func (s *Stack) Report(err error) {
	if errors.Is(err, context.Canceled) {
		s.shell.Editor.Host.SetStatus("Cancelled.")
	} else {
		s.shell.Report(err)
	}
}

// Attempt is work that tells the user if it fails, and calls done only if it ran to its end.
func (s *Stack) Attempt(title string, job func(ctx context.Context) error, done func()) {
	s.Work(title, job, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			s.Report(err)
		case err != nil:
			s.Tell(title+" failed", words.Sentence(err.Error()))
		default:
			done()
		}
	})
}

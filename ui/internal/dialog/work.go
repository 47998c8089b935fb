package dialog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fyne.io/fyne/v2/container"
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
	const atOnce = 80 * time.Millisecond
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

	// The bar's own text has one colour, which cannot be read on both its filled and its empty part.
	progress := &widget.ProgressBar{Max: 1, TextFormatter: func() string { return "" }}
	percent := widget.NewLabel("0%")
	body := container.NewBorder(nil, nil, nil, look.WithWidth(56, percent), progress)
	m := s.Show(title, formWidth, body, Choice{Label: "Cancel", Stays: true, Run: cancel})
	m.busy = cancel
	go func() {
		for {
			select {
			case err := <-result:
				s.shell.Post(func() {
					m.Close()
					finish(err)
				})
				return
			case <-time.After(atOnce):
				if len(fractions) > 0 {
					fraction := <-fractions
					s.shell.Post(func() {
						progress.SetValue(fraction)
						percent.SetText(fmt.Sprintf("%.0f%%", fraction*100))
					})
				}
			}
		}
	}()
}

// Attempt is work that tells the user if it fails, and calls done only if it ran to its end.
func (s *Stack) Attempt(title string, job func(ctx context.Context) error, done func()) {
	s.Work(title, job, func(err error) {
		switch {
		case errors.Is(err, context.Canceled):
			s.shell.Editor.Host.SetStatus("Cancelled.")
		case err != nil:
			s.Tell(title+" failed", words.Sentence(err.Error()))
		default:
			done()
		}
	})
}

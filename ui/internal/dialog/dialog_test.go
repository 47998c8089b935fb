package dialog

import (
	"context"
	"errors"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
	"cueline/internal/sys/parallel"
	"cueline/ui/internal/form"
	"cueline/ui/internal/shelltest"
)

func newStack(t *testing.T) (*shelltest.Harness, *Stack) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	s := NewStack(b.Shell)
	b.TypedKey = func(event *fyne.KeyEvent) { s.TypedKey(event) }
	return b, s
}

func untilCancelled(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAFormThatIsRefusedStaysAndShowsTheError(t *testing.T) {
	b, s := newStack(t)
	step := 1
	taken := 0
	f := form.New(b.Shell)
	f.Row("Step", f.Whole(form.Var(&step)))
	s.Ask("Bake", "Bake", f, func() error {
		if step < 1 {
			return errors.New("the step must be 1 or more")
		}
		taken = step
		return nil
	})
	b.Enter(b.Canvas.Focused(), "0")
	assert.Contains(t, shelltest.Texts(b.Overlay()), "The step must be 1 or more.")
	b.Enter(b.Canvas.Focused(), "4")
	assert.Equal(t, 4, taken)
	assert.Nil(t, b.Overlay())
}

func TestEscapeCancelsLongWork(t *testing.T) {
	b, s := newStack(t)
	s.Attempt("Working", untilCancelled, func() { t.Error("cancelled work was taken as done") })
	s.CloseAll()
	require.True(t, s.Busy(), "work keeps its Cancel button")
	s.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	b.Until(func() bool { return s.Top() == nil })
	assert.Equal(t, "Cancelled.", b.Status)
}

func TestLongWorkShowsItsProgress(t *testing.T) {
	b, s := newStack(t)
	s.Work("Working", func(ctx context.Context) error {
		parallel.Report(ctx, 0.25)
		return untilCancelled(ctx)
	}, func(error) {})
	b.Until(func() bool { return slices.Contains(shelltest.Texts(b.Overlay()), "25%") })
	assert.NotContains(t, shelltest.Texts(b.Overlay()), "0%")
	s.Top().Press("Cancel")
	b.Until(func() bool { return !s.Busy() })
}

func TestWorkThatEndsUnderAnotherDialogLeavesThatOne(t *testing.T) {
	b, s := newStack(t)
	var outcome error
	s.Work("Working", untilCancelled, func(err error) { outcome = err })
	s.Top().Press("Cancel")
	s.Tell("News", "Something else happened.")
	b.Until(func() bool { return outcome != nil })
	require.ErrorIs(t, outcome, context.Canceled)
	assert.Contains(t, shelltest.Texts(b.Overlay()), "News")
}

func TestFailedWorkShowsTheError(t *testing.T) {
	b, s := newStack(t)
	s.Attempt("Exporting", func(context.Context) error { return errors.New("the disk is full") },
		func() { t.Error("failed work was taken as done") })
	b.Until(func() bool { return !s.Busy() })
	assert.ElementsMatch(t, []string{"Exporting failed", "The disk is full."}, shelltest.Texts(b.Overlay()))
}

func TestCancelDoesNotWaitForAJobThatChangesNothing(t *testing.T) {
	b, s := newStack(t)
	release := make(chan struct{})
	defer close(release)
	var outcome error
	s.Compute("Working", func(context.Context) error {
		<-release
		return nil
	}, func(err error) { outcome = err })
	s.Top().Press("Cancel")
	b.Until(func() bool { return !s.Busy() })
	require.ErrorIs(t, outcome, context.Canceled)
}

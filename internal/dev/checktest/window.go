package checktest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"cueline/internal/editor/review"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
)

// files is shared by the tests, so that each model is read once.
var files = pose.Files("")

// Window stands for one, with the test's goroutine as its own.
type Window struct {
	*review.Review
	Session *session.Session
	// Changed is called when the review has.
	Changed func()

	t      testing.TB
	posted chan func()
}

// Review gives a session the Project, and a review with no delay.
func Review(t testing.TB, s *session.Session) *Window {
	w := &Window{Session: s, Changed: func() {}, t: t, posted: make(chan func(), 1000)}
	w.Review = review.New(s, review.Host{
		Post: w.Post, Models: func() (pose.Models, uint64) { return files, 0 }, Changed: func() { w.Changed() },
	})
	w.Delay = 0
	t.Cleanup(w.Close)
	s.SetModels("", files)
	s.Listen(w.Update)
	s.SetProject(Project(), nil)
	return w
}

// Post queues a function for the test's goroutine.
func (w *Window) Post(f func()) { w.posted <- f }

// Next waits for something to be posted, and returns it without running it.
func (w *Window) Next() func() {
	w.t.Helper()
	select {
	case f := <-w.posted:
		return f
	case <-time.After(time.Minute):
		require.Fail(w.t, "nothing more happens")
		return nil
	}
}

// Settle runs what is posted until the review has no more to do.
func (w *Window) Settle() {
	w.t.Helper()
	for w.Busy() {
		w.Next()()
	}
}

package tool

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/sys/parallel"
)

// window is a Host with the test's goroutine as the session's. Keys are on frames 0, 10 and 20, and the middle one is selected.
type window struct {
	*session.Session
	posted   chan func()
	reported error
	closed   []string
	// cancelsWait has the user press Cancel as soon as Apply must wait.
	cancelsWait bool
}

func newWindow() *window {
	w := &window{Session: session.New(testkit.Floats(0, 0, 10, 5, 20, 0)), posted: make(chan func(), 1000)}
	w.selectKey(1)
	return w
}

func (w *window) selectKey(i int) {
	t := w.Document().Tracks[0]
	w.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: t.Keys.At(i).ID}), doc.KeyRef{})
}

func (w *window) open(t Tool) *Live {
	return Open(w.Session, t, Host{
		Go: func(run func()) { go run() }, Post: func(run func()) { w.posted <- run },
		Await: func(_ string, job func(context.Context) error, done func(error)) {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			if w.cancelsWait {
				cancel()
			}
			done(job(ctx))
		},
		Report: func(err error) { w.reported = err }, Changed: func() {}, Closed: func(status string) { w.closed = append(w.closed, status) },
	})
}

func (w *window) until(holds func() bool) {
	for !holds() {
		(<-w.posted)()
	}
}

// set gives the first parameter a value, and returns the status once its result shows.
func (w *window) set(t require.TestingT, l *Live, value float64) (State, string) {
	require.NoError(t, l.Set(0, value))
	w.until(func() bool { return l.pending == nil })
	return l.Status()
}

func (w *window) frames() []int { return testkit.Frames(w.Document().Tracks[0]) }

func (w *window) labels() (labels []string) {
	count, _ := w.Steps()
	for i := 1; i < count; i++ {
		labels = append(labels, w.StepLabel(i))
	}
	return labels
}

// shift moves the selected keys. Before each result it calls wait, if that is not nil.
func (w *window) shift(wait func(ctx context.Context, frames int) error) Tool {
	selected := w.Keys().Only(w.Keys().Selected())
	return Tool{
		Name: "Shift", Step: "Shift keys", Subject: "1 key", NoChange: "type a number",
		Parameters: []Parameter{{Label: "Frames", Min: -50, Max: 50, Whole: true}},
		Edit: func(ctx context.Context, in Input) (Result, error) {
			if frames := int(in.Values[0]); wait != nil && frames != 0 {
				if err := wait(ctx, frames); err != nil {
					return Result{}, err
				}
			}
			return in.Run(selected.Editing(func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
				return edit.MoveKeys(d, keys, edit.Offset{Frames: int(in.Values[0])}, policy)
			}))
		},
	}
}

func TestEachResultStartsFromTheOriginalAndApplyIsOneStep(t *testing.T) {
	w := newWindow()
	l := w.open(w.shift(nil))
	w.set(t, l, 2)
	state, text := w.set(t, l, 3)
	assert.Equal(t, Ready, state)
	assert.Equal(t, "On 1 key.", text)
	assert.Equal(t, []int{0, 13, 20}, w.frames())
	assert.Equal(t, []int{0, 10, 20}, testkit.Frames(w.BeforeGesture().Document().Tracks[0]), "the old curve is there to draw")
	assert.Equal(t, []int{0, 10, 20}, testkit.Frames(w.Applied().Tracks[0]), "autosave does not get the result")
	assert.False(t, w.Dirty())
	w.Scrub(7)
	l.Apply()
	assert.Equal(t, []string{"Shift keys"}, w.labels())
	assert.Equal(t, []string{"Applied Shift to 1 key."}, w.closed)
	assert.True(t, w.Dirty())
	w.Undo()
	assert.Equal(t, []int{0, 10, 20}, w.frames())
	assert.Equal(t, 7, w.Frame())
}

func TestCancelLeavesDocumentSelectionAndRedoAsTheyWere(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		w := newWindow()
		require.NoError(t, w.Keys().Nudge(1))
		w.Undo()
		before, keys := w.Document(), w.Selection().Keys
		l := w.open(w.shift(nil))
		for _, frames := range rapid.SliceOfN(rapid.IntRange(-12, 12), 0, 5).Draw(t, "values") {
			w.set(t, l, float64(frames))
			w.Inspect(engine.PartTrack)
		}
		if rapid.Bool().Draw(t, "by undo") {
			require.True(t, w.Undo())
		} else {
			l.Cancel()
		}
		assert.Same(t, before, w.Document())
		assert.Equal(t, keys, w.Selection().Keys)
		assert.Equal(t, []string{"Cancelled Shift."}, w.closed)
		require.True(t, w.Redo())
		assert.Equal(t, []int{0, 11, 20}, w.frames())
	})
}

func TestAnotherEditOrDragOrToolAppliesTheResultFirst(t *testing.T) {
	for name, next := range map[string]func(t *testing.T, w *window){
		"edit": func(t *testing.T, w *window) { require.NoError(t, w.Keys().Nudge(1)) },
		"drag": func(t *testing.T, w *window) {
			require.NoError(t, w.Preview(w.Keys().Moving()(1, func(*doc.Track) doc.Channels { return doc.Channels{} })))
			require.NoError(t, w.Commit("Move keys"))
		},
		"tool": func(t *testing.T, w *window) {
			l := w.open(w.shift(nil))
			w.set(t, l, 1)
			l.Apply()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWindow()
			w.set(t, w.open(w.shift(nil)), 3)
			next(t, w)
			assert.Equal(t, []int{0, 14, 20}, w.frames())
			assert.Equal(t, "Applied Shift to 1 key.", w.closed[0])
			w.Undo()
			assert.Equal(t, []int{0, 13, 20}, w.frames())
			w.Undo()
			assert.Equal(t, []int{0, 10, 20}, w.frames())
		})
	}
}

func TestAToolStaysOnItsKeysWhenOthersAreSelected(t *testing.T) {
	w := newWindow()
	l := w.open(w.shift(nil))
	w.set(t, l, 3)
	w.selectKey(2)
	w.set(t, l, 4)
	assert.Equal(t, []int{0, 14, 20}, w.frames())
	l.Cancel()
	k, _, _ := w.Key()
	assert.Equal(t, 20, k.Frame, "what the user selected meanwhile stays selected")
}

func TestARefusalShowsTheOriginalAndKeepsTheToolOpen(t *testing.T) {
	w := newWindow()
	l := w.open(w.shift(func(_ context.Context, frames int) error {
		return map[int]error{4: errors.New("not by four")}[frames]
	}))
	w.set(t, l, 3)
	state, text := w.set(t, l, 4)
	assert.Equal(t, Refused, state)
	assert.Equal(t, "Not by four.", text)
	assert.Equal(t, []int{0, 10, 20}, w.frames())
	l.Apply()
	require.EqualError(t, w.reported, "not by four")
	assert.Empty(t, w.closed)
	require.EqualError(t, l.Set(0, 51), "this goes from -50 to 50")
	require.Error(t, l.Set(0, 0.5))

	state, text = w.set(t, l, 0)
	assert.Equal(t, Unchanged, state)
	assert.Equal(t, "No change: type a number.", text)
	l.Apply()
	assert.Equal(t, []string{"Nothing changed: type a number."}, w.closed)
	assert.Empty(t, w.labels())
}

func TestApplyAsksBeforeItReplacesKeys(t *testing.T) {
	w := newWindow()
	l := w.open(w.shift(nil))
	state, text := w.set(t, l, 10)
	assert.Equal(t, Replacing, state)
	assert.Equal(t, "On 1 key. This replaces 1 key in the way.", text)
	l.Apply()
	assert.Empty(t, w.labels())
	var question *session.ReplaceError
	require.ErrorAs(t, w.reported, &question)
	require.NoError(t, question.Replace())
	assert.Equal(t, []int{0, 20}, testkit.Frames(w.Applied().Tracks[0]))
}

func TestTheLatestValueWinsOverSlowWork(t *testing.T) {
	w := newWindow()
	release := make(chan struct{})
	var started []int
	l := w.open(w.shift(func(ctx context.Context, frames int) error {
		started = append(started, frames)
		parallel.Report(ctx, 0.25)
		<-release // it ignores the cancel, and so gives a stale result
		return nil
	}))
	w.set(t, l, 0)
	require.NoError(t, l.Set(0, 1))
	w.until(func() bool {
		_, text := l.Status()
		return text == "Working on 1 key: 25%"
	})
	var seen [][]int
	w.Listen(func(session.Change) { seen = append(seen, w.frames()) })
	require.NoError(t, l.Set(0, 2))
	require.NoError(t, l.Set(0, 3))
	close(release)
	l.Apply()
	assert.Equal(t, []int{1, 3}, started, "a value that was passed while work ran costs nothing")
	assert.Equal(t, [][]int{{0, 13, 20}, {0, 13, 20}}, seen, "it showed, and was applied")
}

func TestCancelStopsSlowWork(t *testing.T) {
	for name, cancel := range map[string]func(l *Live){"in the bar": (*Live).Cancel, "while Apply waits": (*Live).Apply} {
		t.Run(name, func(t *testing.T) {
			w := newWindow()
			w.cancelsWait = true
			before := w.Document()
			l := w.open(w.shift(func(ctx context.Context, _ int) error {
				<-ctx.Done()
				return nil
			}))
			w.set(t, l, 0)
			require.NoError(t, l.Set(0, 1))
			j := l.pending
			cancel(l)
			<-j.done
			l.show(j)
			assert.Same(t, before, w.Document())
			assert.Equal(t, []string{"Cancelled Shift."}, w.closed)
		})
	}
}

func TestAChangeUnderAToolHoldsForItsLaterResults(t *testing.T) {
	w := newWindow()
	l := w.open(w.shift(nil))
	w.set(t, l, 3)
	loop := doc.FrameRange{Start: 5, End: 15}
	require.NoError(t, w.ChangeUnderTrial("Set range", func(d *doc.Document) (*doc.Document, error) { return edit.SetPlayRange(d, loop) }))
	assert.Equal(t, []int{0, 13, 20}, w.frames())
	w.set(t, l, 4)
	l.Apply()
	assert.Equal(t, []string{"Set range", "Shift keys"}, w.labels())
	assert.Equal(t, loop, w.Range())
	w.Undo()
	assert.Equal(t, []int{0, 10, 20}, w.frames())
	assert.Equal(t, loop, w.Range())
}

func TestACancelledDragOfTheRangesFieldLeavesAToolsResult(t *testing.T) {
	w := newWindow()
	l := w.open(w.shift(nil))
	w.set(t, l, 3)
	run := w.Adjust()
	for _, end := range []int{14, 15} {
		previewed, err := run.Preview(func() error {
			return w.ChangeUnderTrial("Set range", func(d *doc.Document) (*doc.Document, error) {
				return edit.SetPlayRange(d, doc.FrameRange{End: end})
			})
		})
		require.NoError(t, err)
		assert.False(t, previewed, "so the field knows to put its number back")
	}
	run.Withdraw()
	assert.Equal(t, []int{0, 13, 20}, w.frames())
	l.Apply()
	assert.Equal(t, []string{"Set range", "Shift keys"}, w.labels())
}

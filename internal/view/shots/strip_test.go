package shots

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

// bench is a strip, whose thumbnails arrive only when they are waited for.
type bench struct {
	*viewtest.Simulator
	strip  *Strip
	posted chan func()
}

func newBench(d *doc.Document) *bench {
	b := &bench{posted: make(chan func(), 1)}
	b.Simulator, b.strip = viewtest.New(d, 1000, Height, func(d *view.EditorContext) *Strip {
		return New(d, func(keep func()) { b.posted <- keep })
	})
	return b
}

// edited has shots that start on the frames 0, 20, 79, 119 and 125, and end on 190.
func edited(t *testing.T) *doc.Document { return testkit.Open(t, testkit.Scenes(t, "edited")) }

func (b *bench) on(frame float64) view.Pointer { return viewtest.At(b.strip.X(frame), 50) }

func (b *bench) shots() (all []string) {
	for _, s := range b.Session.Document().Shots {
		all = append(all, fmt.Sprintf("%s %d-%d %d", s.Name, s.InFrame, s.OutFrame, s.Length()))
	}
	return all
}

// settle returns how many thumbnails are drawn before the strip wants no more.
func (b *bench) settle() (drawn int) {
	for b.Draw(); b.strip.thumbs.busy; b.Draw() {
		(<-b.posted)()
		drawn++
	}
	return drawn
}

func TestOneDragIsOneEdit(t *testing.T) {
	for name, c := range map[string]struct {
		from, to       float64
		shift, control bool
		want           []string
	}{
		"swap":          {from: 10, to: 30, want: []string{"Wide 1-60 59", "Teaser 90-110 20"}},
		"swap back":     {from: 50, to: 10, want: []string{"Wide 1-60 59", "Teaser 90-110 20"}},
		"trim an end":   {from: 19.5, to: 14.5, want: []string{"Teaser 90-105 15", "Wide 1-60 59"}},
		"trim a start":  {from: 20.5, to: 30.5, want: []string{"Teaser 90-110 20", "Wide 11-60 49"}},
		"grow the head": {from: 0.5, to: -4.5, want: []string{"Teaser 85-110 25", "Wide 1-60 59"}},
		"move a cut":    {from: 19.5, to: 25.5, control: true, want: []string{"Teaser 90-116 26", "Wide 7-60 53"}},
		"stretch":       {from: 19.5, to: 39.5, shift: true, want: []string{"Teaser 90-110 40", "Wide 1-60 59"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := edited(t)
			b := newBench(d)
			from := b.on(c.from)
			from.Shift, from.Control = c.shift, c.control
			b.Drag(from, b.on(150).Point, b.on(c.to).Point)
			require.Empty(t, b.Errors)
			require.Equal(t, c.want, b.shots()[:2])
			require.True(t, b.Session.Undo())
			require.Same(t, d, b.Session.Document())
		})
	}
}

func TestATrimmedStartStaysUnderThePointer(t *testing.T) {
	b := newBench(edited(t))
	want := b.strip.X(30)
	b.Hold(b.on(20.5), b.on(30.5).Point)
	require.InDelta(t, want, b.strip.X(20), 1e-9)
	require.Equal(t, "Wide · Crane · 49 frames · scene frames 11 to 60 at 100%", b.Status)
}

func TestClicksAndScrubs(t *testing.T) {
	b := newBench(edited(t))
	b.Session.Transport().SeekScene(5)
	b.Drag(viewtest.At(b.strip.X(30), 8), paint.Pt(b.strip.X(83), 60))
	require.Equal(t, pose.Time{Scene: 61, Edit: 83, Shot: 2}, b.Time())

	b.Drag(b.on(100))
	require.InDelta(t, 83, b.Time().Edit, 0, "the playhead is in that shot already")
	b.DoubleDrag(b.on(150))
	require.Equal(t, pose.Time{Scene: 55, Edit: 125, Shot: 4}, b.Time())
	require.Equal(t, 4, session.Shots(b.Session).Selected())
	require.Equal(t, []view.Request{Open}, b.Requests)
	b.Session.SelectTrack(0, false)
	require.Equal(t, session.None, session.Shots(b.Session).Selected())
}

func TestThumbnailsAreDrawnOnlyWhenDue(t *testing.T) {
	b := newBench(edited(t))
	blank := append([]byte(nil), b.Image.Pix...)
	require.Equal(t, 5, b.settle())
	require.NotEqual(t, blank, b.Image.Pix)

	b.Session.Transport().Seek(100)
	require.Zero(t, b.settle(), "the playhead changes none")
	held := b.Hold(b.on(10), b.on(30).Point)
	require.Zero(t, b.settle(), "nor does a drag, until it ends")
	b.Release(held)
	require.Equal(t, 5, b.settle())
}

func TestALongEditCostsByWhatIsInSight(t *testing.T) {
	d := edited(t)
	d.Shots = nil
	for i := range 20_000 {
		d.Shots = append(d.Shots, doc.Shot{ID: fmt.Sprint(i), CameraBindingID: "Crane", OutFrame: 10})
	}
	b := newBench(d)
	require.LessOrEqual(t, len(b.strip.row(&held{}).Blocks), 1100)
	require.Zero(t, b.settle())
	for range 11 {
		b.strip.Scroll(viewtest.At(500, 50), 0, 100)
	}
	require.InDelta(t, 7, b.settle(), 2) // about 70 frames show
}

func (b *bench) order() (names []string) {
	for _, s := range b.Session.Document().Shots {
		names = append(names, s.Name)
	}
	return names
}

func TestSeveralShotsAreSelectedReorderedAndCopiedTogether(t *testing.T) {
	b := newBench(edited(t))
	edits, was := session.Shots(b.Session), b.order()
	click := func(frame float64, shift, control bool) {
		p := b.on(frame)
		p.Shift, p.Control = shift, control
		b.Drag(p)
	}
	click(10, false, false)
	click(100, true, false)
	require.Equal(t, []int{0, 1, 2}, edits.All())
	click(50, false, true)
	require.Equal(t, []int{0, 2}, edits.All())

	b.Drag(b.on(10), b.on(180).Point)
	require.Equal(t, []string{was[1], was[3], was[4], was[0], was[2]}, b.order())
	require.Equal(t, "Move 2 shots", b.Session.StepLabel(1))
	require.NoError(t, edits.SetSpeed(0.5))
	require.Equal(t, "Teaser 90-110 40", b.shots()[3])

	text, err := edits.Copy()
	require.NoError(t, err)
	require.NoError(t, edits.Cut())
	require.Equal(t, []string{was[1], was[3], was[4]}, b.order())
	copied, err := session.ReadClipboard(text)
	require.NoError(t, err)
	edits.Select(0)
	require.NoError(t, edits.Paste(copied))
	require.Equal(t, []string{was[1], was[0], was[2], was[3], was[4]}, b.order())
	require.NoError(t, edits.Duplicate())
	require.Equal(t, []int{3, 4}, edits.All())
	require.ErrorContains(t, session.Shots(session.New(session.Untitled())).Paste(copied), "the shot Teaser needs the camera")

	other := edited(t)
	other.Rate, other.Duration, other.Shots = doc.NewFrameRate(2*other.Rate.Nominal()), 2*other.Duration, nil
	b = newBench(other)
	require.NoError(t, session.Shots(b.Session).Paste(copied))
	require.Equal(t, "Teaser 180-220 80", b.shots()[0])
}

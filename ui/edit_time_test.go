package ui

import (
	"fmt"
	"os"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/link"
	"cueline/internal/view"
)

// timeEdits prints, in the form of countFrames, the median seconds from the move of a key of the first
// track until the window has drawn it and, with "edit-export" or "edit-link", the export has followed.
func timeEdits(e *editor, work string) {
	const edits = 21
	settled := func() bool { return true }
	switch work {
	case "edit-export":
		var last *view.Overlay
		e.Report(e.commands.Find("view.show-export").Run())
		settled = func() bool {
			changed := e.context.Overlay != last
			last = e.context.Overlay
			return changed
		}
	case "edit-link":
		l := &liveLink{editor: e, options: link.Options{}}
		last := 0
		e.session.Listen(l.changed)
		e.Report(l.start(nil))
		settled = func() bool {
			revision, _ := l.server.Status()
			changed := revision != last
			last = revision
			return changed
		}
	}
	var began time.Time
	var times []float64
	done := false
	(&fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		if !done && (work != "edit" || began.IsZero()) {
			done = settled() // it is drawn after this tick
			return
		}
		if !began.IsZero() {
			times = append(times, time.Since(began).Seconds())
		}
		if len(times) == edits {
			slices.Sort(times)
			fmt.Printf("0 %g -\n", times[edits/2])
			os.Exit(0)
		}
		began = time.Now()
		done = false
		e.Report(e.session.Change("Move", func(d *doc.Document) (*doc.Document, error) {
			t := d.Tracks[0]
			key := doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: t.Keys.At(len(times) % t.Keys.Len()).ID})
			return edit.MoveKeys(d, key, edit.Offset{Values: map[string]doc.Channels{t.ID: {5}}}, edit.Refuse)
		}))
	}}).Start()
}

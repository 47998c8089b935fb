package inspector

import (
	"errors"
	"math"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/query"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var keyFrameSection = section{
	Build: buildFrame,
	Shape: func(in *Context) string { return strconv.FormatBool(!oneKey(in)) },
}

func oneKey(in *Context) bool { return in.Session.Selection().Keys.Len() == 1 }

func buildFrame(in *Context, f *form.Form) {
	s := in.Session
	if !oneKey(in) {
		buildFrames(in, f)
		return
	}
	frame := f.Whole(func() int { return in.Key.Frame }, func(frame int) error { return s.Keys().Nudge(frame - in.Key.Frame) })
	seconds := look.Caption("")
	f.Watch(func() {
		look.SetLabel(seconds, words.Short(in.Key.Seconds(in.Session.Document().Rate), 5)+" s", seconds.Importance)
	})
	f.Row("Frame", frame, seconds)
}

// buildFrames is the row for several keys. A number moves the first key there, and the others with it.
func buildFrames(in *Context, f *form.Form) {
	s := in.Session
	span := untilChanged(in, func() [2]int {
		first, last, _ := query.Span(s.Document(), s.Selection().Keys)
		return [2]int{first, last}
	})
	f.Note(func() string {
		return words.Count(s.Selection().Keys.Len(), "key") + " selected. Each field changes them all; *=2 doubles each."
	})
	frame := f.Adjust(form.Frames, func() float64 {
		if span()[0] != span()[1] {
			return math.NaN()
		}
		return float64(span()[0])
	}, func(change func(float64) float64) error {
		first := float64(span()[0])
		factor := change(1) - change(0)
		if factor != 0 && change(0) == 0 {
			return s.Keys().ChangeLong("Scale keys", func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
				return edit.ScaleKeys(d, keys, edit.Scale{Time: factor, Value: 1}, policy)
			})
		}
		if math.Abs(change(first)) > doc.MaxFrame {
			return errors.New("that frame is beyond what a file can hold")
		}
		return s.Keys().Nudge(int(math.Round(change(first) - first)))
	})
	frames := look.Caption("")
	f.Watch(func() {
		text := ""
		if span()[0] != span()[1] {
			text = strconv.Itoa(span()[0]) + " to " + strconv.Itoa(span()[1])
		}
		look.SetLabel(frames, text, frames.Importance)
	})
	f.Row("Frame", frame, frames)
}

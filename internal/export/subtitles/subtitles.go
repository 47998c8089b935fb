// Package subtitles writes a sequence's lines as SubRip and WebVTT files.
package subtitles

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/export/flatten"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// ErrNone is the answer for a sequence in which nothing is said. It is a bake.ErrNothingToExport.
var ErrNone error = noneError{}

type noneError struct{}

func (noneError) Error() string {
	return "no subtitle shows in the sequence; add a Subtitle track with some text, in a shot if there are shots"
}

func (noneError) Unwrap() error { return bake.ErrNothingToExport }

// Cue is one text, for as long as it shows.
type Cue struct {
	// Start and End are in milliseconds of the edit.
	Start, End int64
	// Speaker is empty for narration.
	Speaker string
	Lines   []string
}

// Showing is one text of a binding, from Start up to End in frames of the edit.
type Showing struct {
	Binding    int
	Key        *doc.Keyframe
	Text       string
	Start, End float64
}

// Showings returns what the edit shows, binding by binding. It joins steps that repeat a text, so that a line runs on over a cut.
func Showings(scene *pose.Scene) (showings []Showing, err error) {
	d, timeline := scene.Program().Document(), flatten.TimelineOf(scene)
	for binding := range d.Bindings {
		track := scene.PropertyTracks(binding, doc.PathSubtitle).Whole
		if track == pose.None {
			continue
		}
		steps, err := timeline.StepsOf(track)
		if err != nil {
			return nil, &bake.RefusedError{Cause: err}
		}
		steps = slices.CompactFunc(steps, func(a, b flatten.Step) bool { return a.Value.Text() == b.Value.Text() })
		for i, step := range steps {
			end := float64(pose.EditLength(d))
			if i+1 < len(steps) {
				end = steps[i+1].Frame
			}
			if text := strings.TrimSpace(printable(step.Value.Text())); text != "" && step.Frame < end {
				showings = append(showings, Showing{binding, step.Key, text, step.Frame, end})
			}
		}
	}
	return showings, nil
}

// Cues returns what the edit shows, in order.
func Cues(scene *pose.Scene) (cues []Cue, err error) {
	showings, err := Showings(scene)
	if err != nil {
		return nil, err
	} else if showings == nil {
		return nil, ErrNone
	}
	d := scene.Program().Document()
	for _, s := range showings {
		cue := Cue{Start: milliseconds(d.Rate, s.Start), Lines: strings.Split(s.Text, "\n")}
		cue.End = max(milliseconds(d.Rate, s.End), cue.Start+1)
		if b := &d.Bindings[s.Binding]; b.Kind != doc.BindingGlobal {
			cue.Speaker = strings.Join(strings.Fields(printable(kinds.Speaker(b))), " ")
		}
		cues = append(cues, cue)
	}
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Compare(a.Start, b.Start) })
	return cues, nil
}

// milliseconds rounds down, so that a cue has begun or ended by the time that its frame shows.
func milliseconds(rate doc.FrameRate, frame float64) int64 {
	const rounding = 1e-6
	return int64(min(math.Floor(1000*rate.Seconds(frame)+rounding), 1<<62))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// printable gives text one kind of line end, and drops the control characters at which players stop reading.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, lineEnds.Replace(text))
}

// timing is the line that says when a cue shows. The formats differ in the sign before the milliseconds.
func (c *Cue) timing(point rune) string {
	stamp := func(ms int64) string {
		return fmt.Sprintf("%02d:%02d:%02d%c%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, point, ms%1000)
	}
	return stamp(c.Start) + " --> " + stamp(c.End)
}

package testkit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// Cutscene draws a Scene that also has a second camera, lines, events, and tracks on the edit.
func Cutscene(t *rapid.T) *doc.Document {
	d := Scene(t)
	d.Bindings = append(d.Bindings, doc.NewBinding("Other", doc.BindingCamera, "Other"), doc.NewBinding("Global", doc.BindingGlobal, ""))
	add := func(kind *kinds.Track, onEdit bool, frames []int, values ...doc.Value) {
		var keys []doc.Keyframe
		for i, frame := range slices.Compact(frames) {
			keys = append(keys, doc.Keyframe{ID: fmt.Sprint(kind.Path, i), Frame: frame, Value: values[i]})
		}
		track := doc.NewTrack(fmt.Sprint("T", len(d.Tracks)), "", kind.Type, "Global", kind.Path, keys...)
		track.OnEdit = onEdit
		d.Tracks = append(d.Tracks, track)
	}
	end, name, text := pose.EditLength(d), doc.NameValue, doc.StringValue
	add(kinds.Subtitle, false, []int{8, 22, 50, 64}, text("Halt"), text(""), text("Who goes there?"), text(""))
	add(kinds.Event, false, []int{15, 45, 75}, name("Draw"), name("Strike"), name("Fall"))
	add(kinds.Fade, true, []int{Pick(t, 0, end/2, end-1), end}, doc.FloatValue(0), doc.FloatValue(1))
	add(kinds.Event, true, []int{end / 2, end}, name("Middle"), name("End"))
	return d
}

// editor draws the arguments of edits to one document.
type editor struct {
	t *rapid.T
	d *doc.Document
}

type sceneEdit func(e editor) (*doc.Document, error)

var errNothingToEdit = errors.New("the document has no such item")

// SceneEdit draws an edit of any kind and applies it to d, which may refuse it. With names, it draws from those kinds alone.
// The document needs a track and a binding.
func SceneEdit(t *rapid.T, d *doc.Document, names ...string) (name string, out *doc.Document, err error) {
	all := map[string]sceneEdit{}
	for _, edits := range []map[string]sceneEdit{timeEdits, shotEdits, clipEdits, lineEdits, structureEdits, keyEdits} {
		maps.Copy(all, edits)
	}
	if names == nil {
		names = slices.Sorted(maps.Keys(all))
	}
	// Rapid favours the first items of a list, so the draw is scattered.
	name = names[rapid.Uint32().Draw(t, "edit")*2654435761>>8%uint32(len(names))]
	out, err = all[name](editor{t, d})
	return name, out, err
}

func (e editor) whole(low, high int) int  { return rapid.IntRange(low, high).Draw(e.t, "whole") }
func (e editor) frame() int               { return e.whole(0, 100) * 37 % 101 }
func (e editor) flag() bool               { return Pick(e.t, false, true) }
func (e editor) policy() edit.OnCollision { return edit.OnCollision(e.flag()) }
func (e editor) binding() int             { return e.whole(0, len(e.d.Bindings)-1) }
func (e editor) bindingID() string        { return e.d.Bindings[e.binding()].ID }
func (e editor) track() int               { return e.whole(0, len(e.d.Tracks)-1) }
func (e editor) trackID() string          { return e.d.Tracks[e.track()].ID }

// keys draws some keys of one track.
func (e editor) keys() doc.KeySet {
	return Selection(e.t, &doc.Document{Sequence: doc.Sequence{Tracks: e.d.Tracks[e.track():][:1]}})
}

func only[T any](d *doc.Document, _ T, err error) (*doc.Document, error) { return d, err }

var timeEdits = map[string]sceneEdit{
	"retime": func(e editor) (*doc.Document, error) {
		from := e.frame()
		timing := edit.Timing{From: from, To: from + e.whole(0, 40), Length: e.whole(0, 40), KeepMotion: e.flag()}
		return only(edit.ChangeTiming(e.d, timing, e.policy()))
	},
	"insert time": func(e editor) (*doc.Document, error) {
		from := e.frame()
		return only(edit.ChangeTiming(e.d, edit.Timing{From: from, To: from, Length: e.whole(1, 40), KeepMotion: true}, edit.Refuse))
	},
	"delete time": func(e editor) (*doc.Document, error) {
		from := e.frame()
		return only(edit.DeleteTime(e.d, from, from+e.whole(1, 60)))
	},
	"change rate": func(e editor) (*doc.Document, error) {
		timing := edit.Timing{Rate: doc.NewFrameRate(Pick(e.t, 24, 25, 59.94, 7)), KeepMotion: e.flag()}
		return only(edit.ChangeTiming(e.d, timing, e.policy()))
	},
	"set duration": func(e editor) (*doc.Document, error) {
		info := edit.InfoOf(e.d)
		info.Duration = e.whole(60, 130)
		return edit.SetInfo(e.d, info)
	},
}

func onShot(change func(e editor, i int) (*doc.Document, error)) sceneEdit {
	return func(e editor) (*doc.Document, error) {
		if len(e.d.Shots) == 0 {
			return nil, errNothingToEdit
		}
		return change(e, e.whole(0, len(e.d.Shots)-1))
	}
}

var shotEdits = map[string]sceneEdit{
	"add shot": func(e editor) (*doc.Document, error) {
		in := e.frame()
		return edit.AddShot(e.d, e.whole(0, len(e.d.Shots)), Pick(e.t, "B0", "Other"), doc.FrameRange{Start: in, End: in + e.whole(1, 30)})
	},
	"shots from cuts": func(e editor) (*doc.Document, error) { return edit.ShotsFromCuts(engine.Compile(e.d)) },
	"split shot":      func(e editor) (*doc.Document, error) { return edit.SplitShot(e.d, e.frame()/2) },
	"freeze":          func(e editor) (*doc.Document, error) { return only(edit.InsertFreeze(e.d, e.frame(), e.whole(1, 9))) },
	"delete shot":     onShot(func(e editor, i int) (*doc.Document, error) { return edit.DeleteShot(e.d, i) }),
	"duplicate shot":  onShot(func(e editor, i int) (*doc.Document, error) { return edit.DuplicateShot(e.d, i) }),
	"move shot": onShot(func(e editor, i int) (*doc.Document, error) {
		return edit.MoveShot(e.d, i, e.whole(0, len(e.d.Shots)-1)), nil
	}),
	"trim shot": onShot(func(e editor, i int) (*doc.Document, error) {
		return edit.TrimShot(e.d, i, edit.ShotEnd(e.flag()), e.whole(-30, 30))
	}),
	"roll shot": onShot(func(e editor, i int) (*doc.Document, error) {
		return edit.RollShot(e.d, i, edit.ShotEnd(e.flag()), e.whole(-30, 30))
	}),
	"shot speed": onShot(func(e editor, i int) (*doc.Document, error) { return edit.SetShotSpeed(e.d, i, Pick(e.t, 0.5, 3, 0)) }),
	"shot camera": onShot(func(e editor, i int) (*doc.Document, error) {
		shot := e.d.Shots[i]
		shot.CameraBindingID = Pick(e.t, "Other", e.bindingID())
		return edit.SetShot(e.d, i, shot)
	}),
	"on the edit": func(e editor) (*doc.Document, error) {
		return edit.SetOnEdit(e.d, e.track(), e.flag(), func(*doc.Keyframe) float64 { return 1 }, e.policy())
	},
}

func onClip(change func(e editor, binding int, c doc.Clip) (*doc.Document, error)) sceneEdit {
	return func(e editor) (*doc.Document, error) {
		binding := slices.IndexFunc(e.d.Bindings, func(b doc.Binding) bool { return len(b.Clips) > 0 })
		if binding < 0 {
			return nil, errNothingToEdit
		}
		return change(e, binding, Pick(e.t, e.d.Bindings[binding].Clips...))
	}
}

var clipEdits = map[string]sceneEdit{
	"add clip": func(e editor) (*doc.Document, error) {
		start := e.frame()
		c := doc.NewClip("", Pick(e.t, "Idle", "Strike"), start, start+e.whole(1, 20))
		c.Layer = Pick(e.t, 0, 0, 1)
		return only(edit.AddClip(e.d, 0, c))
	},
	"move clip": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		by := e.whole(-20, 20)
		c.StartFrame, c.EndFrame = c.StartFrame+by, c.EndFrame+by
		return edit.SetClip(e.d, binding, c)
	}),
	"trim clip": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		if e.flag() {
			return edit.SetClip(e.d, binding, timing.TrimClipStart(c, e.d.Rate, 1, c.StartFrame+e.whole(-20, 20)))
		}
		return edit.SetClip(e.d, binding, timing.TrimClipEnd(c, e.d.Rate, 0, 1, c.EndFrame+e.whole(-20, 20)))
	}),
	"clip speed": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		return edit.SetClip(e.d, binding, timing.SetClipSpeed(c, Pick(e.t, 0.5, 2, 0)))
	}),
	"clip layer": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		return edit.SetClip(e.d, binding, timing.OnLayer(c, e.d.Rate, e.whole(0, 2)))
	}),
	"split clip": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		return only(edit.SplitClip(e.d, binding, c.ID, e.whole(c.StartFrame, c.EndFrame), 1))
	}),
	"duplicate clip": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		return only(edit.DuplicateClip(e.d, binding, c.ID))
	}),
	"delete clip": onClip(func(e editor, binding int, c doc.Clip) (*doc.Document, error) {
		return edit.DeleteClip(e.d, binding, c.ID)
	}),
}

// Lines returns the lines of d, track by track.
func Lines(d *doc.Document) (lines []edit.Line) {
	all := make([]int, len(d.Tracks))
	for i := range all {
		all[i] = i
	}
	for _, track := range d.Tracks {
		for i := range track.Keys.Len() {
			if l, ok := edit.LineAt(d, track, i, all); ok && kinds.Of(track) == kinds.Subtitle {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func onLine(change func(e editor, l edit.Line) (*doc.Document, error)) sceneEdit {
	return func(e editor) (*doc.Document, error) {
		lines := Lines(e.d)
		if lines == nil {
			return nil, errNothingToEdit
		}
		return change(e, Pick(e.t, lines...))
	}
}

var lineEdits = map[string]sceneEdit{
	"add line": func(e editor) (*doc.Document, error) {
		l := edit.Line{BindingID: Pick(e.t, "Global", "Global", "B0"), Start: e.frame(), Sound: Pick(e.t, "", "voice.wav")}
		l.End, l.Text = l.Start+e.whole(1, 20), fmt.Sprint("Line ", l.Start)
		return only(edit.AddLine(e.d, l))
	},
	"move line": onLine(func(e editor, old edit.Line) (*doc.Document, error) {
		l := old
		l.Start, l.End = l.Start+e.whole(-10, 10), l.End+e.whole(-10, 20)
		return only(edit.SetLine(e.d, old, l))
	}),
	"reword line": onLine(func(e editor, old edit.Line) (*doc.Document, error) {
		l := old
		l.Text, l.Sound = Pick(e.t, "Yes", "No"), Pick(e.t, l.Sound, "")
		return only(edit.SetLine(e.d, old, l))
	}),
	"split line": onLine(func(e editor, l edit.Line) (*doc.Document, error) {
		return only(edit.SplitLine(e.d, l, e.whole(l.Start, l.End)))
	}),
	"duplicate line": onLine(func(e editor, l edit.Line) (*doc.Document, error) { return only(edit.DuplicateLine(e.d, l)) }),
	"delete line":    onLine(func(e editor, l edit.Line) (*doc.Document, error) { return edit.DeleteLine(e.d, l) }),
}

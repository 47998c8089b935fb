package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

func init() {
	Register(Section{
		Page: engine.PartKey, Order: 40, When: keyIsNumeric, Build: tangentRows,
		Shape: func(in *Context) string {
			return fmt.Sprint(in.Key.Value.Type(), HasTangents(in.Session.Track(), &in.Key))
		},
	})
}

// TangentLabels names the tangent modes, in their order.
var TangentLabels = []string{"Auto", "Auto-Clamped", "Flat", "Straight", "Aligned", "Broken"}

// HasTangents reports whether a key's tangents are free on a side where they can shape a segment.
func HasTangents(t *doc.Track, k *doc.Keyframe) bool {
	first, last := k.Frame == t.Keys.At(0).Frame, k.Frame == t.Keys.At(t.Keys.Len()-1).Frame
	return k.Tangents != nil && (k.Tangents.In && (!first || last) || k.Tangents.Out && !last)
}

func tangentRows(in *Context, f *form.Form) {
	const none = "None"
	valueType := in.Key.Value.Type()
	options := form.Fixed(append([]string{none}, TangentLabels...))
	modeField := func(c int) fyne.CanvasObject {
		return f.Choice(options, shared(in, c, mixed, func(t *doc.Track, k *doc.Keyframe, c int) string {
			if !HasTangents(t, k) {
				return none
			}
			return TangentLabels[k.Tangents.Channels[c].Mode]
		}), func(name string) error {
			if name == none {
				return editsOf(in, c).ClearTangents()
			}
			return editsOf(in, c).SetTangentMode(doc.TangentMode(slices.Index(TangentLabels, name)))
		})
	}
	if !HasTangents(in.Session.Track(), &in.Key) || valueType == doc.TypeFloat {
		f.Row("Tangents", modeField(anyChannel))
	} else {
		for c := range valueType.ChannelCount() {
			f.Row(words.Channel(in.Session.Track().Path, valueType, c)+" tangent", modeField(c))
		}
	}
	if !HasTangents(in.Session.Track(), &in.Key) {
		return
	}
	f.Note(func() string {
		if valueType == doc.TypeFloat {
			return "Handles, in frames and value from the key:"
		}
		return "Handles of " + words.Channel(in.Session.Track().Path, valueType, channel(in)) + ", in frames and value:"
	})
	handleRow(in, f, "In", -1)
	handleRow(in, f, "Out", 1)
}

func channel(in *Context) int {
	return min(in.Channel(), in.Key.Value.Type().ChannelCount()-1)
}

// handleRow edits a handle in numbers, which also reaches one that lies on its key. step leads to its segment's other key.
func handleRow(in *Context, f *form.Form, label string, step int) {
	s := in.Session
	read := func() doc.Point {
		keys, other := s.Track().Keys, in.KeyIndex+step
		if other < 0 || other >= keys.Len() {
			return doc.Point{}
		}
		b := s.Program().Resolver().Segment(s.Track(), min(in.KeyIndex, other)).Channels[channel(in)]
		side := handles.Out
		if step < 0 {
			side = handles.In
		}
		h := handles.Of(b, side)
		return doc.Point{X: h.Time * float64(keys.At(other).Frame-in.Key.Frame), Y: h.Value}
	}
	change := func(change func(p *doc.Point)) error {
		p, h := read(), edit.HandleRef{Key: s.Selection().Key, Out: step > 0, Channel: channel(in)}
		change(&p)
		to := edit.Drag{Frame: float64(in.Key.Frame) + p.X, Value: in.Key.Value.Channels()[h.Channel] + p.Y}
		return s.Change("Set handle", func(d *doc.Document) (*doc.Document, error) { return edit.DragHandle(d, h, to) })
	}
	f.Row(label, f.Number(form.Member(read, change, func(p *doc.Point) *float64 { return &p.X })),
		f.Number(form.Member(read, change, func(p *doc.Point) *float64 { return &p.Y })))
}

package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var keyTangentsSection = section{
	When: keyIsNumeric, Build: tangentRows,
	Shape: func(in *Context) string {
		return fmt.Sprint(in.Key.Value.Type(), modesByChannel(in))
	},
}

// TangentLabels names the tangent modes, in their order.
var TangentLabels = []string{"Auto", "Auto-Clamped", "Flat", "Straight", "Aligned", "Broken"}

// HasTangents reports whether a key's tangents are free on a side where they can shape a segment.
func HasTangents(t *doc.Track, k *doc.Keyframe) bool {
	first, last := k.Frame == t.Keys.At(0).Frame, k.Frame == t.Keys.At(t.Keys.Len()-1).Frame
	return k.Tangents != nil && (k.Tangents.In && (!first || last) || k.Tangents.Out && !last)
}

// modesByChannel reports whether each channel has a field for its mode, as those of one kind of joined track do.
func modesByChannel(in *Context) bool {
	return in.Key.Value.Type().ChannelCount() > 1 && HasTangents(in.Session.Track(), &in.Key) && len(selectedGroups(in)) == 1
}

func tangentRows(in *Context, f *form.Form) {
	const none = "None"
	options := form.Fixed(append([]string{none}, TangentLabels...))
	modeField := func(scope keyScope) fyne.CanvasObject {
		return f.Choice(options, shared(in, scope, mixed, func(k curveKey) (string, bool) {
			if !HasTangents(k.track, k.Keyframe) {
				return none, k.isNumeric()
			}
			return TangentLabels[k.Tangents.Channels[k.channel].Mode], true
		}), func(name string) error {
			if name == none {
				return scope.edits(in).ClearTangents()
			}
			return scope.edits(in).SetTangentMode(doc.TangentMode(slices.Index(TangentLabels, name)))
		})
	}
	if !modesByChannel(in) {
		f.Row("Tangents", modeField(allSelected(in)))
		return
	}
	t := in.Session.Track()
	for c, name := range words.Channels(t.Path, t.ValueType()) {
		f.Row(name+" tangent", modeField(onChannel(in, groupOf(t), c)))
	}
}

func channel(in *Context) int {
	return min(in.Channel(), in.Key.Value.Type().ChannelCount()-1)
}

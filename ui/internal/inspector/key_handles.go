package inspector

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var keyHandlesSection = section{When: anyHasTangents, Build: handleRows}

func anyHasTangents(in *Context) bool {
	if in.hasTangents == nil {
		in.hasTangents = shared(in, allSelected(in), true, func(k curveKey) (bool, bool) {
			return HasTangents(k.track, k.Keyframe), k.isNumeric()
		})
	}
	return in.hasTangents()
}

// handleRows edits the handles of all selected keys in numbers, which also reaches one that lies on its key.
func handleRows(in *Context, f *form.Form) {
	f.Note(untilChanged(in, func() string {
		if names := selectedChannels(in); names != nil {
			return "Handles of " + strings.Join(names, ", ") + ", in frames and value:"
		}
		return "Handles, in frames and value from the key:"
	}))
	frames := func(h *edit.HandleOffset) *float64 { return &h.Frames }
	value := func(h *edit.HandleOffset) *float64 { return &h.Value }
	f.Row("In", handleField(in, f, false, frames), handleField(in, f, false, value))
	f.Row("Out", handleField(in, f, true, frames), handleField(in, f, true, value))
}

// selectedChannels names the channels that keys are selected on, if they are all of one kind of property.
func selectedChannels(in *Context) (names []string) {
	groups := selectedGroups(in)
	if len(groups) != 1 || groups[0].whole == doc.TypeFloat {
		return nil
	}
	var selected [doc.MaxChannels]bool
	for k := range allSelected(in).keys(in) {
		_, first := k.track.Channel.Place()
		selected[(first+k.channel)%doc.MaxChannels] = selected[(first+k.channel)%doc.MaxChannels] || k.isNumeric()
		if !slices.Contains(selected[:], false) {
			break
		}
	}
	for c, name := range words.Channels(groups[0].example.Path, groups[0].whole) {
		if selected[c] {
			names = append(names, name)
		}
	}
	return names
}

func handleField(in *Context, f *form.Form, out bool, member func(*edit.HandleOffset) *float64) *form.Entry {
	s := in.Session
	get := shared(in, allSelected(in), math.NaN(), func(k curveKey) (float64, bool) {
		h, ok := edit.HandleOf(s.Program().Resolver(), k.track, k.index, k.channel, out)
		return asShown(*member(&h)), ok
	})
	return f.Adjust(form.Plain, get, func(change func(float64) float64) error {
		selected := s.Keys().Selected()
		return s.ApplyLong("Set handle", session.Uninterrupted(session.Plain(func(d *doc.Document) (*doc.Document, error) {
			return edit.ChangeHandles(d, selected, out, func(h edit.HandleOffset) edit.HandleOffset {
				*member(&h) = change(*member(&h))
				return h
			})
		})), nil)
	})
}

// asShown rounds a computed number as a field shows it, so that rounding errors do not make equal handles differ.
func asShown(number float64) float64 {
	shown, _ := strconv.ParseFloat(strconv.FormatFloat(math.Round(number*1e9)/1e9, 'g', 7, 64), 64)
	return shown + 0 // + 0 turns -0 into 0
}

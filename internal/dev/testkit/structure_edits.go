package testkit

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/quickfix"
)

var structureEdits = map[string]sceneEdit{
	"add binding": func(e editor) (*doc.Document, error) {
		return edit.AddBinding(e.d, Pick(e.t, doc.BindingKinds()...), "New")
	},
	"delete binding": func(e editor) (*doc.Document, error) { return edit.DeleteBindings(e.d, []int{e.binding()}) },
	"move binding":   func(e editor) (*doc.Document, error) { return edit.MoveBinding(e.d, e.binding(), e.binding()), nil },
	"duplicate binding": func(e editor) (*doc.Document, error) {
		out, _ := edit.DuplicateBindings(e.d, []int{e.binding(), e.binding()})
		return out, nil
	},
	"update binding": func(e editor) (*doc.Document, error) {
		i := e.binding()
		b := e.d.Bindings[i]
		Pick(e.t,
			func() { b.Kind = Pick(e.t, doc.BindingKinds()...) }, func() { b.Parent = e.bindingID() }, func() { b.ID += "x" },
			func() { b.Lens = &doc.Lens{Near: 10, Far: Pick(e.t, 5.0, 500)} }, func() { b.Rigs = nil },
		)()
		return edit.UpdateBinding(e.d, i, b)
	},
	"attach": func(e editor) (*doc.Document, error) {
		i, rig := len(e.d.Bindings)-2, doc.NewRig(fmt.Sprint("Attach", e.whole(0, 999)), doc.RigAttach)
		b := e.d.Bindings[max(i, 0)]
		rig.StartFrame, rig.TargetBindingID = 10*e.whole(0, 4), Pick(e.t, "", e.bindingID())
		b.Rigs = append(slices.Clip(b.Rigs), rig)
		return edit.UpdateBinding(e.d, max(i, 0), b)
	},
	"delete rig": func(e editor) (*doc.Document, error) {
		i := e.binding()
		if len(e.d.Bindings[i].Rigs) == 0 {
			return nil, errNothingToEdit
		}
		return edit.DeleteRig(e.d, i, e.whole(0, len(e.d.Bindings[i].Rigs)-1))
	},
	"add track": func(e editor) (*doc.Document, error) {
		rig := edit.Template{Type: doc.TrackProperty, Path: "Rig.R0.weight", ValueType: Pick(e.t, doc.TypeFloat, doc.TypeBool)}
		return edit.AddTrack(e.d, e.bindingID(), Pick(e.t, append(Templates(doc.BindingEntity), rig)...), e.frame())
	},
	"delete track": func(e editor) (*doc.Document, error) { return edit.DeleteTrack(e.d, e.track()) },
	"move track":   func(e editor) (*doc.Document, error) { return edit.MoveTrack(e.d, e.track(), e.track()), nil },
	"duplicate track": func(e editor) (*doc.Document, error) {
		out, _ := edit.DuplicateTracks(e.d, []int{e.track()})
		return out, nil
	},
	"update track": func(e editor) (*doc.Document, error) {
		i, other := e.track(), e.d.Tracks[e.track()]
		t := *e.d.Tracks[i]
		Pick(e.t,
			func() { t.Muted = !t.Muted }, func() { t.Locked = !t.Locked }, func() { t.BindingID = other.BindingID },
			func() { t.Path = other.Path }, func() { t.Channel = other.Channel }, func() { t.Type = other.Type },
		)()
		return edit.UpdateTrack(e.d, i, t)
	},
	"convert track": func(e editor) (*doc.Document, error) {
		return edit.ConvertTrack(e.d, e.track(), Pick(e.t, doc.TypeVector, doc.TypeFloat, doc.TypeName))
	},
	"split channels": func(e editor) (*doc.Document, error) { return only(edit.SplitChannels(e.d, e.trackID())) },
	"join channels":  func(e editor) (*doc.Document, error) { return only(edit.JoinChannels(e.d, e.trackID())) },
	"restore track": func(e editor) (*doc.Document, error) {
		earlier := Cutscene(e.t)
		return only(edit.RestoreTracks(e.d, earlier, []string{Pick(e.t, earlier.Tracks...).ID}))
	},
	"delete spec":  func(e editor) (*doc.Document, error) { return edit.DeleteSpec(e.d, e.whole(0, len(e.d.Specs)-1)) },
	"rename curve": func(e editor) (*doc.Document, error) { return edit.RenameCurve(e.d, 0, Pick(e.t, "Renamed", "")) },
}

var keyEdits = map[string]sceneEdit{
	"any key edit": func(e editor) (*doc.Document, error) { return only(Edit(e.t, e.d)) },
	"set key": func(e editor) (*doc.Document, error) {
		t := e.d.Tracks[e.track()]
		return only(edit.SetKey(e.d, t.ID, e.frame(), Value(e.t, t.ValueType())))
	},
	"key property": func(e editor) (*doc.Document, error) {
		keying := edit.Keying{Frame: e.frame(), Value: Value(e.t, doc.TypeVector), Spared: [doc.MaxChannels]bool{e.flag()}}
		return only(edit.KeyProperty(e.d, e.bindingID(), doc.PathLocation, keying))
	},
	"move keys": func(e editor) (*doc.Document, error) {
		return edit.MoveKeys(e.d, e.keys(), edit.Offset{Frames: e.whole(-40, 40)}, e.policy())
	},
	"paste": func(e editor) (*doc.Document, error) {
		from := e
		if e.flag() {
			from.d = Cutscene(e.t)
		}
		return only(edit.Paste(e.d, edit.Copy(from.d, from.keys()), e.frame(), Pick(e.t, "", e.trackID()), e.policy()))
	},
	"repeat": func(e editor) (*doc.Document, error) {
		return only(edit.RepeatKeys(context.Background(), e.d, e.keys(), e.policy()))
	},
	"seamless":     func(e editor) (*doc.Document, error) { return edit.MakeSeamless(e.d, e.keys()) },
	"offset cycle": func(e editor) (*doc.Document, error) { return edit.OffsetCycle(e.d, e.keys(), e.whole(-20, 20)) },
	"smooth":       func(e editor) (*doc.Document, error) { return edit.Smooth(e.d, e.keys(), 0.5) },
	"tween":        func(e editor) (*doc.Document, error) { return edit.Tween(e.d, e.keys(), Pick(e.t, -1, 0.5)) },
	"euler filter": func(e editor) (*doc.Document, error) { return edit.EulerFilter(e.d, e.keys()) },
	"extrapolate": func(e editor) (*doc.Document, error) {
		mode := doc.Some(Pick(e.t, doc.Extrapolations()...))
		return edit.SetExtrapolation(e.d, e.keys(), mode, mode)
	},
	"fix all": func(e editor) (*doc.Document, error) {
		out, _ := quickfix.ApplyLossless(e.d)
		return out, nil
	},
}

// Templates lists the usual tracks for a kind of binding.
func Templates(kind doc.BindingKind) []edit.Template {
	var templates []edit.Template
	for _, k := range kinds.For(kind) {
		templates = append(templates, edit.Template{Name: k.Label, Type: k.Type, Path: k.Path, ValueType: k.ValueType()})
	}
	return templates
}

package testkit

import (
	"context"

	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/eases"
)

// Selection draws some of a document's keys.
func Selection(t *rapid.T, d *doc.Document) doc.KeySet {
	keys := doc.KeySet{}
	for _, track := range d.Tracks {
		for _, k := range track.Keys.All() {
			if Pick(t, false, true) {
				keys.Add(doc.KeyRef{Track: track.ID, Key: k.ID})
			}
		}
	}
	return keys
}

// Edit draws an edit and applies it to d, which may refuse it. It also returns the keys that it was asked to delete.
func Edit(t *rapid.T, d *doc.Document) (out *doc.Document, deleted doc.KeySet, err error) {
	keys, track := Selection(t, d), Pick(t, d.Tracks...)
	frame := func() int { return rapid.IntRange(0, 220).Draw(t, "frame") }
	switch Pick(t, "move", "scale", "reverse", "delete", "set", "insert", "retime", "rate",
		"ease", "tangent", "handle", "duplicate", "bake", "marker") {
	case "move":
		by := edit.Offset{Frames: frame()/4 - 20, Values: map[string]doc.Channels{track.ID: {Number(t, -9, 9)}}}
		out, err = edit.MoveKeys(d, keys, by, edit.Refuse)
	case "scale":
		out, err = edit.ScaleKeys(d, keys, edit.Scale{PivotFrame: float64(frame()), Time: Number(t, 0.1, 2), Value: Number(t, -2, 2)},
			edit.Refuse)
	case "reverse":
		out, err = edit.ReverseKeys(d, keys, edit.Refuse)
	case "delete":
		out, err = edit.DeleteKeys(d, keys)
		deleted = keys
	case "set":
		out, _, err = edit.SetKey(d, track.ID, frame(), Value(t, track.ValueType()))
	case "insert":
		out, _, err = edit.InsertKey(d, track.ID, frame())
	case "retime":
		from := frame()
		out, err = Retime(d, from, from+frame()/2, frame(), edit.Refuse)
	case "rate":
		out, _, err = edit.ChangeTiming(d, edit.Timing{Rate: doc.NewFrameRate(Pick(t, 24, 59.94, 30))}, edit.Refuse)
	case "ease":
		out, err = edit.ApplyEase(d, keys, Pick(t, eases.Presets()...).Ease)
	case "tangent":
		out, err = edit.SetTangentMode(d, keys, Pick(t, doc.TangentModes()...), [doc.MaxChannels]bool{Pick(t, false, true)})
	case "handle":
		h := edit.HandleRef{Key: doc.KeyRef{Track: track.ID, Key: Pick(t, "K1", "K2", "K3")}, Out: Pick(t, false, true)}
		out, err = edit.DragHandle(d, h, edit.Drag{Frame: float64(frame()), Value: Number(t, -500, 500)})
	case "duplicate":
		out, _, err = edit.DuplicateKeys(context.Background(), d, keys, frame(), edit.Refuse)
	case "bake":
		out, _, err = edit.BakeKeys(context.Background(), d, keys, 9)
	default:
		out, err = edit.SetMarker(d, doc.Marker{ID: Pick(t, "M1", "M2"), Name: "Beat", Frame: frame()})
	}
	return out, deleted, err
}

// Retime makes frames from..to last that many frames, and moves the keys alone.
func Retime(d *doc.Document, from, to, length int, policy edit.OnCollision) (*doc.Document, error) {
	out, _, err := edit.ChangeTiming(d, edit.Timing{From: from, To: to, Length: length}, policy)
	return out, err
}

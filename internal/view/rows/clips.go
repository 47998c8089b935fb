package rows

import (
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/editor/session"
)

// Layers returns the layers that a binding's clips use, in order. With any clip, the base layer is among them.
func Layers(b *doc.Binding) []int {
	if len(b.Clips) == 0 {
		return nil
	}
	layers := []int{0}
	for i := range b.Clips {
		if at, found := slices.BinarySearch(layers, b.Clips[i].Layer); !found {
			layers = slices.Insert(layers, at, b.Clips[i].Layer)
		}
	}
	return layers
}

// LayerName returns what the row of a layer is called.
func LayerName(layer int) string {
	if layer == 0 {
		return "Clips"
	}
	return "Clips, layer " + strconv.Itoa(layer)
}

// SelectClip works on a clip, and so on its binding.
func (r *Rows) SelectClip(binding int, clipID string) {
	r.picks = picks{}
	r.session.Blocks().SelectClip(binding, clipID)
}

// ListsClips reports whether a binding has clips that the filter lets through.
func (r *Rows) ListsClips(binding int) bool { return r.current().nodes[binding].layers != nil }

// OnClips reports whether a clip was selected last, even if it has gone since.
func (r *Rows) OnClips() bool {
	sel := r.session.Selection()
	return sel.Clip.ID != "" && sel.Subject == engine.PartBinding
}

// Clip returns the active clip and its binding's position, or nil. It must not be written to.
func (r *Rows) Clip() (binding int, clip *doc.Clip) {
	sel, bindings := r.session.Selection(), r.session.Document().Bindings
	if !r.OnClips() || sel.Binding == session.None || sel.Binding >= len(bindings) {
		return session.None, nil
	}
	clips := bindings[sel.Binding].Clips
	if i := slices.IndexFunc(clips, func(c doc.Clip) bool { return c.ID == sel.Clip.ID }); i >= 0 {
		return sel.Binding, &clips[i]
	}
	return session.None, nil
}

// SelectLayer works on the clip of a row that is nearest to the playhead.
func (r *Rows) SelectLayer(row Row) {
	frame, id, least := r.session.Frame(), "", 0
	for _, c := range r.session.Document().Bindings[row.Binding].Clips {
		if away := max(c.StartFrame-frame, frame-c.EndFrame+1, 0); c.Layer == row.Layer && (id == "" || away < least) {
			id, least = c.ID, away
		}
	}
	r.SelectClip(row.Binding, id)
}

// RevealClip expands and scrolls to the row of the active clip.
func (r *Rows) RevealClip() {
	if binding, c := r.Clip(); c != nil {
		r.expandFrom(binding)
		if i := slices.IndexFunc(r.All(), r.IsSelected); i >= 0 {
			r.Reveal(i, Height)
		}
	}
}

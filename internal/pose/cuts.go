package pose

import (
	"cueline/doc"
	"cueline/internal/model/kinds"
)

// Cut is the time from one key of the CameraCut track to the next.
type Cut struct {
	// Camera is the binding id that the key names, and Label its name to show.
	Camera, Label string
	// Missing says that no camera has that id, so that the first camera is used.
	Missing bool
	// The camera is live from Start up to End, where the next one begins.
	Start, End int
	Key        doc.KeyRef
}

func namesCameras(t *doc.Track) bool {
	return (t.ValueType() == doc.TypeName || t.ValueType() == doc.TypeString) && kinds.Of(t).Has(kinds.NamesCamera)
}

// Cuts lists the cuts of the first CameraCut track that is unmuted and has no
// error. They cover the whole sequence; without such a track there are none.
func (s *Scene) Cuts() []Cut {
	if s.cuts == None {
		return nil
	}
	d := s.program.Document()
	t := d.Tracks[s.cuts]
	cameras := map[string]bool{}
	for i := range d.Bindings {
		if d.Bindings[i].Kind == doc.BindingCamera {
			cameras[d.Bindings[i].ID] = true
		}
	}
	cuts := make([]Cut, t.Keys.Len())
	for i, k := range t.Keys.All() {
		id := k.Value.Text()
		cuts[i] = Cut{Camera: id, Label: kinds.BindingName(id), Missing: !cameras[id], End: d.Duration, Key: doc.KeyRef{Track: t.ID, Key: k.ID}}
		// The first key's value holds before it, so the first cut starts at 0.
		if i > 0 {
			cuts[i].Start, cuts[i-1].End = k.Frame, k.Frame
		}
	}
	return cuts
}

package pose

import (
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
)

// Cut is the time from one key of the CameraCut track to the next.
type Cut struct {
	// Camera is the binding id that the key names, and Label its name to show.
	Camera, Label string
	// Missing says that no camera has that id, so that the first camera stands in.
	Missing bool
	// The camera films from Start up to End, where the next one begins.
	Start, End int
	Key        doc.KeyRef
}

// Cuts lists the cuts of the first CameraCut track that is unmuted and has no
// error. They cover the whole sequence; without such a track there are none.
func Cuts(p *engine.Program) []Cut {
	d := p.Document()
	for i, t := range d.Tracks {
		if namesCameras(t) && live(p, i) {
			return cutsOf(d, t)
		}
	}
	return nil
}

// Cuts is the function of that name for a scene, which need not look for the track.
func (s *Scene) Cuts() []Cut {
	if s.cuts == None {
		return nil
	}
	d := s.program.Document()
	return cutsOf(d, d.Tracks[s.cuts])
}

func namesCameras(t *doc.Track) bool {
	return (t.ValueType() == doc.TypeName || t.ValueType() == doc.TypeString) && kinds.Of(t).Has(kinds.NamesCamera)
}

func cutsOf(d *doc.Document, t *doc.Track) []Cut {
	cameras := map[string]bool{}
	for i := range d.Bindings {
		if d.Bindings[i].Kind == doc.BindingCamera {
			cameras[d.Bindings[i].ID] = true
		}
	}
	cuts := make([]Cut, t.Keys.Len())
	for i, k := range t.Keys.All() {
		id := k.Value.Text()
		cuts[i] = Cut{Camera: id, Label: doc.BindingLabel(id), Missing: !cameras[id], End: d.Duration, Key: doc.KeyRef{Track: t.ID, Key: k.ID}}
		// The first key's value holds before it, so the first cut starts at 0.
		if i > 0 {
			cuts[i].Start, cuts[i-1].End = k.Frame, k.Frame
		}
	}
	return cuts
}

// Camera returns the binding that films a moment: its shot's, else the one that the
// cuts name, else the first camera. With no camera it is None.
func (p *Poser) Camera(t Time) int {
	s, id := p.scene, ""
	if t.Shot != None {
		id = s.edit.shots[t.Shot].CameraBindingID
	} else if s.cuts != None {
		cuts := p.sampler(s.cuts)
		id = cuts.Sample(cuts.frame(t)).Value.Text()
	}
	if i := s.Find(id); i != None && s.nodes[i].binding.Kind == doc.BindingCamera {
		return i
	}
	return s.firstCamera
}

package flatten

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/internal/pose"
)

// Manifest tells a game what the tracks do not. Its frames are the export's ticks.
type Manifest struct {
	FrameRate      float64           `json:"frameRate"`
	Space          doc.Space         `json:"space"`
	AspectRatio    float64           `json:"aspectRatio"`
	Variant        *doc.Variant      `json:"variant,omitempty"`
	Markers        []manifestMarker  `json:"markers,omitempty"`
	CosmeticTracks []string          `json:"cosmeticTracks,omitempty"`
	Bindings       []manifestBinding `json:"bindings,omitempty"`
	Attaches       []manifestAttach  `json:"attaches,omitempty"`
	Files          []string          `json:"files,omitempty"`
}

type manifestMarker struct {
	Name       string         `json:"name"`
	Frame      int            `json:"frame"`
	Kind       doc.MarkerKind `json:"kind,omitempty"`
	LoopFrames int            `json:"loopFrames,omitempty"`
}

type manifestBinding struct {
	BindingID   string        `json:"bindingId"`
	Model       string        `json:"model,omitempty"`
	HiddenNodes []string      `json:"hiddenNodes,omitempty"`
	Lens        *manifestLens `json:"lens,omitempty"`
}

type manifestLens struct {
	AspectRatio float64 `json:"aspectRatio,omitempty"`
	Near        float64 `json:"near,omitempty"`
	Far         float64 `json:"far,omitempty"`
}

type manifestAttach struct {
	BindingID string `json:"bindingId"`
	// Holder is empty where the binding is let go.
	Holder string `json:"holderBindingId,omitempty"`
	Joint  string `json:"joint,omitempty"`
	Frame  int    `json:"frame"`
}

// Manifest returns the manifest of an export with that many ticks to a frame, which needs those files.
func (p *Plan) Manifest(ticksPerFrame int, files []string) *Manifest {
	d := p.scene.Program().Document()
	m := &Manifest{FrameRate: d.Rate.Nominal(), Space: cmp.Or(p.settings.Space, doc.SpaceWorld), AspectRatio: d.Aspect(), Files: files}
	m.Variant = p.files.Variant
	tick := func(frame float64) int { return int(math.Round(frame * float64(ticksPerFrame))) }
	markers, cosmetic := d.Flow()
	for _, marker := range p.edit.Markers(markers, ticksPerFrame) {
		m.Markers = append(m.Markers, manifestMarker{marker.Name, marker.Frame, marker.Kind, marker.LoopFrames})
	}
	m.CosmeticTracks = p.cosmeticTracks(cosmetic, ticksPerFrame)
	for i := range d.Bindings {
		b := &d.Bindings[i]
		if b.Model != "" || b.Lens != nil || len(b.HiddenNodes) > 0 {
			hidden := p.scene.Model(i).NodeNames(b.HiddenNodes)
			m.Bindings = append(m.Bindings, manifestBinding{b.ID, p.files.Name(b.Model), hidden, (*manifestLens)(b.Lens)})
		}
		m.Attaches = append(m.Attaches, p.attaches(b, tick)...)
	}
	slices.SortStableFunc(m.Attaches, func(a, b manifestAttach) int { return cmp.Compare(a.Frame, b.Frame) })
	return m
}

// cosmeticTracks lists the export's tracks whose events a skip leaves out, and a Wait's loop repeats.
func (p *Plan) cosmeticTracks(cosmetic map[string]bool, ticksPerFrame int) (ids []string) {
	for _, t := range p.scene.Program().Document().Tracks {
		if cosmetic[t.ID] {
			ids = append(ids, t.ID)
		}
	}
	if ids == nil || !p.scene.HasEdit() {
		return ids
	}
	ids = nil // the shots may drop a track, or spread it over several
	for _, t := range p.events(ticksPerFrame) {
		if t.cosmetic {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// attaches lists each time in the edit at which a binding's holder changes, cuts included.
func (p *Plan) attaches(b *doc.Binding, tick func(frame float64) int) (list []manifestAttach) {
	rigs := slices.DeleteFunc(slices.Clone(b.Rigs), func(r doc.Rig) bool { return r.Kind != doc.RigAttach })
	if len(rigs) == 0 {
		return nil
	}
	slices.SortStableFunc(rigs, func(a, b doc.Rig) int { return cmp.Compare(a.StartFrame, b.StartFrame) })
	current := manifestAttach{BindingID: b.ID}
	change := func(r doc.Rig, frame float64) {
		if holder := p.scene.Find(r.TargetBindingID); holder != pose.None {
			r.TargetNode = p.scene.Model(holder).NodeName(r.TargetNode)
		}
		if r.TargetBindingID != current.Holder || r.TargetNode != current.Joint {
			current.Holder, current.Joint, current.Frame = r.TargetBindingID, r.TargetNode, tick(frame)
			list = append(list, current)
		}
	}
	for _, w := range p.windows {
		from, _ := w.Range()
		next := sort.Search(len(rigs), func(i int) bool { return float64(rigs[i].StartFrame) > from })
		var atCut doc.Rig
		if next > 0 {
			atCut = rigs[next-1]
		}
		change(atCut, float64(w.Start))
		for _, r := range rigs[next:] {
			if r.StartFrame > w.Out || r.StartFrame == w.Out && w.End < p.length && !w.Shows(float64(w.Out)) {
				break
			}
			change(r, w.Apply(float64(r.StartFrame)))
		}
	}
	return list
}

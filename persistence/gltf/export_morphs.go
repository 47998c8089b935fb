package gltf

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
)

// addPlaceholderMesh carries the Morph tracks of a binding with no model. In glTF a node with no
// mesh has no weights, so it gets a millimetre's triangle, whose targets do not move it.
func (ex *exporter) addPlaceholderMesh(g *group, binding int) error {
	tracks, n := ex.morphs[binding], ex.nodeOf[binding]
	if tracks == nil {
		return nil
	}
	names := make([]string, len(tracks))
	for target, track := range tracks {
		names[target] = "Morph " + strconv.Itoa(target)
		if track == pose.None {
			g.still(n, morphWeight, doc.Channels{})
			continue
		}
		t := ex.doc.Tracks[track]
		if t.Path == morphPrefix+strconv.Itoa(target) {
			names[target] = cmp.Or(t.Name, names[target])
		} else {
			names[target] = strings.TrimPrefix(t.Path, morphPrefix)
		}
		driving := ex.scene.PropertyTracks(binding, t.Path)
		c := g.add(n, morphWeight, ex.scene.Changes(&driving), func(frame float64) fit.Value {
			return fit.ValueOf(g.poser.Numbers(&driving, doc.Channels{}, g.coverage.Time(frame)))
		})
		c.track = t
		if !ex.scene.HasEdit() {
			c.anchors = ex.keyFrames(driving)
		}
	}
	const size = 0.001
	shape := asset.Attributes{Position: ex.file.AddPositions([]float32{0, 0, 0, size, 0, 0, 0, size, 0})}
	unmoved := asset.Attributes{Position: ex.file.AddPositions(make([]float32, 9))}
	mesh := asset.Mesh{Name: ex.file.Nodes[n.index].Name, Primitives: []asset.Primitive{
		{Attributes: shape, Targets: slices.Repeat([]asset.Attributes{unmoved}, len(tracks))},
	}}
	err := mesh.SetTargetNames(names)
	ex.file.Nodes[n.index].Mesh = new(asset.Append(&ex.file.Meshes, mesh))
	return err
}

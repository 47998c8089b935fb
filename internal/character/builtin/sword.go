package builtin

import "cueline/internal/gltf/asset"

var (
	steel   = material{"Steel", 0.72, 0.77, 0.84, 0.4}
	brass   = material{"Brass", 0.80, 0.50, 0.10, 0.4}
	leather = material{"Leather", 0.16, 0.07, 0.03, 0}
)

// sword has the middle of its grip at the origin and its blade along +y, as a hand slot expects.
func sword() *asset.Builder {
	at := func(y, width, depth float32) ring { return ring{centre: vec{0, y, 0}, width: width, depth: depth} }
	var m meshBuilder
	m.loft(steel, 4, upright, at(0.09, 0.036, 0.010), at(0.70, 0.030, 0.008), at(0.84, 0, 0))
	m.loft(brass, 8, upright, at(0.068, 0.05, 0.016), at(0.082, 0.125, 0.022), at(0.102, 0.135, 0.018), at(0.104, 0.04, 0.014))
	m.loft(leather, 8, upright, at(-0.085, 0.016, 0.014), at(0, 0.019, 0.017), at(0.07, 0.016, 0.014))
	m.loft(brass, 8, upright, at(-0.135, 0.012, 0.010), at(-0.118, 0.030, 0.022), at(-0.098, 0.030, 0.022), at(-0.082, 0.014, 0.012))
	file := &asset.Builder{}
	m.addTo(file, "Sword", false)
	file.Nodes = asset.Nodes{{Name: "Sword", Mesh: new(asset.Whole(0))}}
	file.Scene, file.Scenes = new(asset.Whole(0)), []asset.Scene{{Nodes: []asset.Whole{0}}}
	return file
}

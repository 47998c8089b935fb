package builtin

import "cueline/internal/gltf/asset"

// costume is the materials in which one figure differs from another.
type costume struct{ tunic, trousers, skin, hair, scarf material }

var (
	blue = costume{
		tunic:    material{"Tunic", 0.05, 0.27, 0.42, 0},
		trousers: material{"Trousers", 0.11, 0.12, 0.16, 0},
		skin:     material{"Skin", 0.78, 0.48, 0.31, 0},
		hair:     material{"Hair", 0.07, 0.035, 0.02, 0},
		scarf:    material{"Scarf", 0.70, 0.13, 0.06, 0},
	}
	red = costume{
		tunic:    material{"Tunic", 0.48, 0.05, 0.04, 0},
		trousers: material{"Trousers", 0.30, 0.25, 0.17, 0},
		skin:     material{"Skin", 0.50, 0.27, 0.15, 0},
		hair:     material{"Hair", 0.42, 0.42, 0.44, 0},
		scarf:    material{"Scarf", 0.80, 0.56, 0.10, 0},
	}
	green = costume{
		tunic:    material{"Tunic", 0.08, 0.30, 0.09, 0},
		trousers: material{"Trousers", 0.20, 0.13, 0.07, 0},
		skin:     material{"Skin", 0.85, 0.56, 0.42, 0},
		hair:     material{"Hair", 0.55, 0.16, 0.03, 0},
		scarf:    material{"Scarf", 0.75, 0.70, 0.55, 0},
	}
	purple = costume{
		tunic:    material{"Tunic", 0.19, 0.09, 0.33, 0},
		trousers: material{"Trousers", 0.08, 0.08, 0.09, 0},
		skin:     material{"Skin", 0.42, 0.24, 0.15, 0},
		hair:     material{"Hair", 0.02, 0.02, 0.025, 0},
		scarf:    material{"Scarf", 0.35, 0.40, 0.45, 0},
	}
)

// figure stands on the origin.
func figure(c costume, b *build) *asset.Builder {
	file := &asset.Builder{}
	b.addSkeleton(file)
	rest := figureMesh(c, b, expression{})
	rest.addTo(file, "Figure", true)
	var names []string
	var variants []*meshBuilder
	for _, target := range morphTargets {
		names = append(names, target.name)
		variants = append(variants, figureMesh(c, b, target.expression))
	}
	rest.addTargets(&file.Meshes[0], file, variants)
	_ = file.Meshes[0].SetTargetNames(names) // a list of strings always encodes
	file.Nodes = append(file.Nodes, asset.Node{Name: "Figure", Mesh: new(asset.Whole(0)), Skin: new(asset.Whole(0))})
	file.Scene, file.Scenes = new(asset.Whole(0)), []asset.Scene{{Nodes: []asset.Whole{root, jointCount}}}
	for _, clip := range clips {
		clip.addTo(file, b)
	}
	return file
}

// figureMesh models the standard build, which is 1.8 m tall, and reshapes it.
func figureMesh(c costume, b *build, e expression) *meshBuilder {
	var m meshBuilder
	m.trunk(c)
	m.head(c, e)
	for _, side := range []side{left, right} {
		m.arm(c, side)
		m.leg(c, side)
	}
	m.reshape(b)
	return &m
}

// ring returns a ring on this side, given its position and its joint on the left.
func (s side) ring(joint int, x, y, z, width, depth float32) ring {
	return ring{centre: vec{s.sign() * x, y, z}, width: width, depth: depth, joint: s.of(joint)}
}

func (m *meshBuilder) trunk(c costume) {
	at := func(joint int, y, z, width, depth float32) ring { return left.ring(joint, 0, y, z, width, depth) }
	m.loft(c.tunic, 10, upright,
		at(hips, 0.86, 0, 0.200, 0.140), at(hips, 1.00, 0, 0.165, 0.115), at(hips, 1.08, 0, 0.150, 0.108).with(spine, 0.5),
		at(spine, 1.20, 0.005, 0.165, 0.120).with(chest, 0.25), at(chest, 1.34, 0.01, 0.200, 0.135),
		at(chest, 1.44, 0, 0.205, 0.110), at(chest, 1.49, -0.005, 0.100, 0.070))
	m.loft(leather, 10, upright, at(hips, 0.985, 0, 0.175, 0.125), at(hips, 1.04, 0, 0.166, 0.120).with(spine, 0.25))
	m.loft(brass, 6, lying, at(hips, 1.012, 0.10, 0.036, 0.036), at(hips, 1.012, 0.130, 0.032, 0.032))
	m.loft(c.scarf, 10, upright, at(chest, 1.445, 0.012, 0.115, 0.115), at(chest, 1.49, 0.003, 0.110, 0.100),
		at(chest, 1.53, 0, 0.068, 0.070).with(neck, 0.5))
	m.loft(c.scarf, 4, upright, at(chest, 1.33, 0.140, 0, 0), at(chest, 1.46, 0.100, 0.085, 0.026))
	m.loft(c.skin, 8, upright, at(neck, 1.49, 0, 0.050, 0.052), at(head, 1.60, 0, 0.048, 0.050))
}

func (m *meshBuilder) arm(c costume, side side) {
	at := func(joint int, x, y, width, depth float32) ring { return side.ring(joint, x, y, 0, width, depth) }
	m.loft(c.tunic, 8, upright,
		at(upperArm, 0.205, 1.475, 0.035, 0.045).with(chest, 0.5), at(upperArm, 0.222, 1.43, 0.068, 0.074).with(chest, 0.125),
		at(upperArm, 0.232, 1.33, 0.062, 0.068), at(upperArm, 0.240, 1.23, 0.058, 0.062))
	m.loft(c.skin, 8, upright,
		at(upperArm, 0.239, 1.24, 0.047, 0.051), at(upperArm, 0.245, 1.14, 0.043, 0.046).with(side.of(lowerArm), 0.5),
		at(lowerArm, 0.248, 1.06, 0.045, 0.047))
	m.loft(leather, 8, upright, at(lowerArm, 0.248, 1.065, 0.053, 0.055), at(lowerArm, 0.254, 0.91, 0.037, 0.039))
	m.loft(c.skin, 8, upright,
		at(lowerArm, 0.254, 0.915, 0.028, 0.030), at(hand, 0.255, 0.87, 0.036, 0.048), at(hand, 0.253, 0.81, 0.042, 0.054),
		at(hand, 0.248, 0.778, 0.028, 0.042))
}

func (m *meshBuilder) leg(c costume, side side) {
	at := func(joint int, y, z, width, depth float32) ring { return side.ring(joint, 0.095, y, z, width, depth) }
	m.loft(c.trousers, 8, upright,
		at(upperLeg, 0.95, 0, 0.070, 0.085).with(hips, 0.5), at(upperLeg, 0.80, 0.005, 0.090, 0.098),
		at(upperLeg, 0.58, 0.005, 0.068, 0.074),
		at(upperLeg, 0.50, 0.008, 0.064, 0.068).with(side.of(lowerLeg), 0.5), at(lowerLeg, 0.38, -0.004, 0.062, 0.068))
	m.loft(leather, 8, upright,
		at(lowerLeg, 0.40, -0.004, 0.076, 0.082), at(lowerLeg, 0.34, -0.004, 0.072, 0.078), at(lowerLeg, 0.335, -0.004, 0.064, 0.070),
		at(lowerLeg, 0.14, -0.004, 0.048, 0.052), at(foot, 0.06, -0.004, 0.050, 0.060))
	sole := func(joint int, z, width, height float32) ring { return at(joint, height*0.924, z, width, height) }
	m.loft(leather, 8, lying,
		sole(foot, -0.072, 0.040, 0.038), sole(foot, 0.02, 0.056, 0.060),
		sole(foot, 0.12, 0.060, 0.036).with(side.of(toes), 0.5), sole(toes, 0.195, 0.040, 0.022))
}

package library

import (
	"io"
	"slices"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// WriteAnimations writes animations of one model as a .glb, under those names. It holds the model's joints
// and the nodes that move, as the model's own file has them, and no geometry.
func WriteAnimations(w io.Writer, animations []*character.Animation, names []string) error {
	out := animationWriter{model: animations[0].Model(), times: map[*float32]asset.Whole{}}
	out.addNodes(animations)
	for i, a := range animations {
		out.addAnimation(names[i], a)
	}
	return out.WriteBinary(w)
}

type animationWriter struct {
	asset.Builder
	model *character.Model
	// indexOf gives the file's index of each of the model's nodes that it has.
	indexOf []asset.Whole
	times   map[*float32]asset.Whole
}

func (w *animationWriter) addNodes(animations []*character.Animation) {
	nodes := w.model.Nodes
	needed := make([]bool, len(nodes))
	for _, a := range animations {
		for _, c := range a.Channels {
			needed[c.Node] = true
		}
	}
	for i, n := range slices.Backward(nodes) {
		needed[i] = needed[i] || n.Joint || i == 0
		if needed[i] && n.Parent != character.None {
			needed[n.Parent] = true
		}
	}
	var tops, joints []asset.Whole
	w.indexOf = make([]asset.Whole, len(nodes))
	for i, n := range nodes {
		if !needed[i] {
			continue
		}
		w.indexOf[i] = asset.Whole(len(w.Nodes))
		if n.Parent == character.None {
			tops = append(tops, w.indexOf[i])
		} else {
			parent := &w.Nodes[w.indexOf[n.Parent]]
			parent.Children = append(parent.Children, w.indexOf[i])
		}
		if n.Joint {
			joints = append(joints, w.indexOf[i])
		}
		rest := &n.Rest
		w.Nodes = append(w.Nodes, asset.Node{
			Name:        n.Name,
			Translation: (*[3]float64)(fileValue(character.Translation, rest.Translation[:])),
			Rotation:    (*[4]float64)(fileValue(character.Rotation, new(rest.Rotation.V.Vec4(rest.Rotation.W))[:])),
			Scale:       (*[3]float64)(fileValue(character.Scale, rest.Scale[:])),
		})
	}
	w.Scene, w.Scenes = new(asset.Whole(0)), []asset.Scene{{Nodes: tops}}
	if len(joints) > 0 && len(tops) == 1 {
		w.Skins = []asset.Skin{{Joints: joints}} // by which importers know a skeleton
	}
}

// fileValue undoes the change of axes and units with which a channel's value is loaded.
func fileValue(property character.Property, v []float64) []float64 {
	switch property {
	case character.Translation:
		return []float64{(0 - v[1]) / centimetres, v[2] / centimetres, v[0] / centimetres}
	case character.Rotation:
		return []float64{v[1], 0 - v[2], 0 - v[0], v[3]}
	case character.Scale:
		return []float64{v[1], v[2], v[0]}
	default:
		return v
	}
}

var (
	propertyNames = [...]string{character.Translation: "translation", character.Rotation: "rotation",
		character.Scale: "scale", character.Weights: "weights"}
	interpolationNames = [...]asset.Interpolation{character.Linear: asset.Linear,
		character.Step: asset.Step, character.CubicSpline: asset.CubicSpline}
)

func (w *animationWriter) addAnimation(name string, a *character.Animation) {
	out := asset.Animation{Name: name}
	channels := a.Channels
	if len(channels) == 0 { // glTF has no empty animation
		channels = []character.Channel{{Times: []float32{0}, Values: w.model.Nodes[0].Rest.Translation[:]}}
	}
	for i, c := range channels {
		if _, added := w.times[&c.Times[0]]; !added {
			w.times[&c.Times[0]] = w.AddTimes(c.Times)
		}
		var numbers []float32
		for value := range slices.Chunk(c.Values, widths[c.Property]) {
			for _, number := range fileValue(c.Property, value) {
				numbers = append(numbers, float32(number))
			}
		}
		if c.Property == character.Weights {
			w.addMorphTargets(c.Node)
		}
		out.Samplers = append(out.Samplers, asset.Sampler{
			Input: new(w.times[&c.Times[0]]), Output: new(w.AddValues(numbers, widths[c.Property])),
			Interpolation: interpolationNames[c.Interpolation],
		})
		target := asset.Target{Node: &w.indexOf[c.Node], Path: propertyNames[c.Property]}
		out.Channels = append(out.Channels, asset.Channel{Sampler: new(asset.Whole(i)), Target: target})
	}
	w.Animations = append(w.Animations, out)
}

// addMorphTargets gives a node the mesh that glTF needs to animate its weights: the original's name and primitives, with no size.
func (w *animationWriter) addMorphTargets(node int) {
	n, out := &w.model.Nodes[node], &w.Nodes[w.indexOf[node]]
	if out.Mesh != nil {
		return
	}
	original := &w.model.File.Meshes[*w.model.File.Nodes[n.Source].Mesh]
	nowhere := asset.Attributes{Position: w.AddPositions(make([]float32, 9))}
	primitive := asset.Primitive{Attributes: nowhere, Targets: slices.Repeat([]asset.Attributes{nowhere}, len(n.Weights))}
	out.Mesh = new(asset.Whole(len(w.Meshes)))
	w.Meshes = append(w.Meshes, asset.Mesh{
		Name: original.Name, Extras: original.Extras, Primitives: slices.Repeat([]asset.Primitive{primitive}, len(original.Primitives)),
	})
}

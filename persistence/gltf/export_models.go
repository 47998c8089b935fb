package gltf

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/gltf/asset"
	"cueline/internal/model/fit"
	"cueline/internal/pose"
)

// modelYaw turns a model from its file's axes to its binding's, where it faces +X.
const modelYaw = -90

// addModels puts the nodes of each model below its binding.
func (ex *exporter) addModels(ctx context.Context) error {
	for i := range ex.doc.Bindings {
		if ex.scene.Model(i) == nil {
			continue
		}
		if err := cmp.Or(ctx.Err(), ex.addModel(i)); err != nil {
			return fmt.Errorf("the model %s: %w", quoted(ex.doc.Bindings[i].Model), err)
		}
	}
	return nil
}

// addModel keeps the model's nodes as its file has them, so that their animation also plays on the original.
// One more node, above them, makes the change of axes.
func (ex *exporter) addModel(binding int) error {
	b, model, owner := &ex.doc.Bindings[binding], ex.scene.Model(binding), ex.nodeOf[binding]
	g := ex.addGroup(ex.timeline.Whole())
	root := ex.addNode(ex.freeName(nodeName(b)+".Model"), owner.label, owner)
	root.underCamera = owner.camera
	g.still(root, rotation, doc.Channels{yaw: modelYaw})

	posed := byFrame(func(frame float64) *pose.ModelPose {
		joints, _ := g.poser.Nodes(binding, g.coverage.Time(frame))
		return joints
	})
	shown, moves := model.Shown(b.HiddenNodes, nil), ex.scene.ModelMoves(binding)
	nodes := make([]*node, len(model.Nodes))
	for _, i := range neededNodes(model, shown) {
		source, parent := &model.Nodes[i], root
		if source.Parent != character.None {
			parent = nodes[source.Parent]
		}
		name := cmp.Or(source.Name, "node"+strconv.Itoa(source.Source))
		if ex.names[name] { // importers rename one of two that share a name, and it must not be the binding's
			name = ex.freeName(nodeName(b) + "." + name)
		}
		nodes[i] = ex.addNode(name, fmt.Sprintf("the node %s of %s", quoted(name), owner.label), parent)
		nodes[i].joint = true
		for _, p := range transformProperties {
			c := g.add(nodes[i], p, moves, func(frame float64) fit.Value { return jointValue(&(*posed(frame)).Nodes[i], p) })
			c.rest = doc.Some(jointValue(&source.Rest, p))
		}
	}
	copier, err := ex.copierOf(model)
	skins := map[asset.Whole]asset.Whole{}
	for i := 0; i < len(nodes) && err == nil && !owner.camera; i++ { // a camera shows no model
		if !shown[i] {
			continue
		}
		err = ex.attachMesh(copier, model, i, nodes, skins)
		for target := 0; target < len(model.Nodes[i].Weights) && ex.file.Nodes[nodes[i].index].Mesh != nil; target++ {
			c := g.add(nodes[i], morphWeight, moves, func(frame float64) fit.Value { return fit.Value{model.Weights(*posed(frame), i)[target]} })
			c.rest = doc.Some(fit.Value{model.Nodes[i].Weights[target]})
		}
	}
	if err != nil {
		return err
	}
	for _, omitted := range copier.Omitted {
		ex.notes.add(fmt.Sprintf("in the model %s, %s", quoted(b.Model), omitted))
	}
	return nil
}

func (ex *exporter) freeName(want string) string {
	return doc.UniqueID(want, func(name string) bool { return ex.names[name] })
}

// jointValue undoes the change of axes with which a model is loaded.
func jointValue(t *character.Transform, p property) fit.Value {
	switch p {
	case location:
		return fit.Value{0 - t.Translation[1], t.Translation[2], t.Translation[0]}
	case rotation:
		return fit.Value{t.Rotation.V[1], 0 - t.Rotation.V[2], 0 - t.Rotation.V[0], t.Rotation.W}
	default:
		return fit.Value{t.Scale[1], t.Scale[2], t.Scale[0]}
	}
}

// neededNodes lists the nodes that show, the joints that their skins follow, and the ancestors of those.
func neededNodes(model *pose.Model, shown []bool) (nodes []int) {
	needed, followed := slices.Clone(shown), map[*character.Skin]bool{nil: true}
	for i, node := range model.Nodes {
		if shown[i] && !followed[node.Skin] {
			followed[node.Skin] = true
			for _, joint := range node.Skin.Joints {
				needed[joint] = true
			}
		}
	}
	for i, node := range slices.Backward(model.Nodes) {
		if !needed[i] {
			continue
		}
		nodes = append(nodes, i)
		if node.Parent != character.None {
			needed[node.Parent] = true
		}
	}
	slices.Reverse(nodes)
	return nodes
}

// copierOf returns the one copier of a model's file, through which its bindings share meshes and materials.
func (ex *exporter) copierOf(model *pose.Model) (_ *asset.Copier, err error) {
	if ex.copiers[model.File] == nil {
		ex.copiers[model.File], err = ex.file.Copier(model.File)
	}
	return ex.copiers[model.File], err
}

// attachMesh gives a model's node i its mesh and skin. Skins holds those that this instance of the model already has.
func (ex *exporter) attachMesh(
	copier *asset.Copier, model *pose.Model, i int, nodes []*node, skins map[asset.Whole]asset.Whole,
) (err error) {
	skin, source, out := model.Nodes[i].Skin, &model.File.Nodes[model.Nodes[i].Source], &ex.file.Nodes[nodes[i].index]
	if source.Mesh == nil {
		return nil
	}
	out.Mesh, err = copier.Mesh(*source.Mesh, skin != nil)
	if err != nil || skin == nil {
		return err
	}
	if _, added := skins[*source.Skin]; !added {
		joints := make([]asset.Whole, len(skin.Joints))
		for j, joint := range skin.Joints {
			joints[j] = nodes[joint].index
		}
		skins[*source.Skin], err = copier.Skin(*source.Skin, joints)
	}
	out.Skin = new(skins[*source.Skin])
	return err
}

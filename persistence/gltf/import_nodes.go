package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/gltf/asset"
)

// readNodes makes a binding of each node.
func (im *importer) readNodes() error {
	nodes := im.file.Nodes
	parents, err := findParents(nodes)
	if err != nil {
		return err
	}
	ids := uniqueIDs(nodes)
	im.bindings, im.placements = make([]doc.Binding, len(nodes)), make([]placement, len(nodes))
	im.cameraNodes = map[asset.Whole][]int{}
	for i := range nodes {
		node, b, place := &nodes[i], &im.bindings[i], &im.placements[i]
		*b = doc.NewBinding(ids[i], doc.BindingEntity, cmp.Or(node.Name, ids[i]))
		if node.Name != "" && node.Name != b.ID {
			im.notes.add("these bindings differ from their nodes' names, which were repeated or too long", quoted(b.ID))
		}
		if parent := parents[i]; parent >= 0 {
			b.Parent, place.underCamera = ids[parent], nodes[parent].Camera != nil
		}
		pose := doc.DefaultPose()
		if node.Camera != nil {
			if err := im.readCamera(i, &pose); err != nil {
				return err
			}
		}
		if err := im.readTransform(i, &pose); err != nil {
			return err
		}
		if pose != doc.DefaultPose() {
			b.Rest = new(pose)
		}
	}
	im.hideRigRoots(parents)
	return nil
}

// addCharacterRoot turns a character to face +X, as it does when it is a model. A parent does
// that, so that the file's own nodes keep their values.
func (im *importer) addCharacterRoot() {
	taken := map[string]bool{}
	for _, b := range im.bindings {
		taken[strings.ToLower(b.ID)] = true
	}
	id := doc.UniqueID("Character", func(id string) bool { return taken[strings.ToLower(id)] })
	for i := range im.bindings {
		im.bindings[i].Parent = cmp.Or(im.bindings[i].Parent, id)
	}
	root := doc.NewBinding(id, doc.BindingEntity, id)
	root.StandIn, root.Rest = doc.StandInNone, new(doc.DefaultPose())
	root.Rest.Rotation.Yaw = -90
	im.bindings = append(im.bindings, root)
}

// hideRigRoots gives no stand-in to the topmost nodes of a skinned character, which would show as boxes at its feet.
func (im *importer) hideRigRoots(parents []int) {
	inRig := make([]bool, len(parents))
	climb := func(node int) {
		for ; node >= 0 && !inRig[node]; node = parents[node] {
			inRig[node] = true
		}
	}
	for _, skin := range im.file.Skins {
		for _, joint := range skin.Joints {
			if joint < asset.Whole(len(parents)) {
				climb(int(joint))
			}
		}
	}
	for i := range parents {
		if im.file.Nodes[i].Skin != nil {
			climb(i)
		}
	}
	for i, parent := range parents {
		if b := &im.bindings[i]; inRig[i] && parent < 0 && b.Kind != doc.BindingCamera {
			b.StandIn = doc.StandInNone
		}
	}
}

func (im *importer) readCamera(node int, pose *doc.Pose) error {
	index, place := *im.file.Nodes[node].Camera, &im.placements[node]
	if index >= asset.Whole(len(im.file.Cameras)) {
		return fmt.Errorf("node %d has camera %d, which does not exist", node, index)
	}
	im.bindings[node].Kind = doc.BindingCamera
	im.cameraNodes[index] = append(im.cameraNodes[index], node)
	place.camera, place.aspect = true, aspectOf(nil)
	lens := im.file.Cameras[index].Perspective
	if lens == nil {
		im.notes.add("these orthographic cameras became perspective ones", quoted(im.bindings[node].ID))
		return nil
	}
	im.bindings[node].Lens = lensOf(lens)
	place.aspect = aspectOf(im.bindings[node].Lens)
	pose.FieldOfView = mapping{fieldOfView, *place}.toSequence(numbers{lens.YFov}, doc.Channels{})[0]
	return nil
}

func (im *importer) readTransform(i int, pose *doc.Pose) error {
	node := &im.file.Nodes[i]
	parts := [...]numbers{location: {}, rotation: {0, 0, 0, 1}, scale: {1, 1, 1}}
	if node.Matrix != nil {
		var exact bool
		parts[location], parts[rotation], parts[scale], exact = decompose(*node.Matrix)
		if !exact {
			im.notes.add("skipped the shear in the matrices of", quoted(im.bindings[i].ID))
		}
	}
	if node.Translation != nil {
		copy(parts[location][:], node.Translation[:])
	}
	if node.Rotation != nil {
		parts[rotation] = *node.Rotation
	}
	if node.Scale != nil {
		copy(parts[scale][:], node.Scale[:])
	}
	var values [len(parts)]doc.Value
	for p, n := range parts {
		converted := mapping{property(p), im.placements[i]}.toSequence(n, doc.Channels{})
		values[p] = doc.ZeroValue(property(p).valueType()).WithChannels(converted)
		if !values[p].Finite() || math.IsInf(n.Len(), 0) {
			return fmt.Errorf("the %s of node %d is too large", properties[p].channel, i)
		}
	}
	pose.Location, pose.Rotation, pose.Scale = values[location].Vector(), values[rotation].Rotator(), values[scale].Vector()
	return nil
}

// findParents returns each node's parent, or -1.
func findParents(nodes []asset.Node) ([]int, error) {
	parents := slices.Repeat([]int{-1}, len(nodes))
	for i := range nodes {
		for _, child := range nodes[i].Children {
			switch {
			case child >= asset.Whole(len(nodes)):
				return nil, fmt.Errorf("node %d has the child %d, which does not exist", i, child)
			case parents[child] >= 0 && parents[child] != i:
				return nil, fmt.Errorf("node %d is a child of both node %d and node %d", child, parents[child], i)
			}
			parents[child] = i
		}
	}
	if cut := cutLoops(parents); len(cut) > 0 {
		return nil, fmt.Errorf("node %d is its own ancestor", cut[0])
	}
	return parents, nil
}

// cutLoops takes the parent from one member of each loop, and returns those members.
func cutLoops(parents []int) (cut []int) {
	walk := make([]int, len(parents)) // which walk, from 1, first came to each node
	for start := range parents {
		at := start
		for ; at >= 0 && walk[at] == 0; at = parents[at] {
			walk[at] = start + 1
		}
		if at >= 0 && walk[at] == start+1 {
			parents[at], cut = -1, append(cut, at)
		}
	}
	return cut
}

// uniqueIDs gives each node its name, or node<INDEX>. Where that is taken, even
// in another case, the index is added. Names that the file gives come first.
func uniqueIDs(nodes []asset.Node) []string {
	ids := make([]string, len(nodes))
	taken := make(map[string]bool, len(nodes))
	claim := func(i int, id string) {
		if folded := strings.ToLower(strings.ToUpper(id)); id != "" && !taken[folded] {
			ids[i], taken[folded] = id, true
		}
	}
	for i := range nodes {
		claim(i, clipped(nodes[i].Name))
	}
	for i := range nodes {
		index := strconv.Itoa(i)
		for id := cmp.Or(clipped(nodes[i].Name), "node"+index); ids[i] == ""; id += "." + index {
			claim(i, id)
		}
	}
	return ids
}

// clipped bounds a name that goes into ids, which a file repeats many times.
func clipped(name string) string {
	const most = 256
	return strings.ToValidUTF8(name[:min(len(name), most)], "")
}

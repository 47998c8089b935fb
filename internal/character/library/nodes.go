package library

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// nodes returns all the file's nodes, depth first. Those outside its scene are hidden.
func (r *reader) nodes() ([]character.Node, error) {
	parents, err := r.parents()
	if err != nil {
		return nil, err
	}
	var pending []asset.Whole
	for i, parent := range slices.Backward(parents) {
		if parent == character.None {
			pending = append(pending, asset.Whole(i))
		}
	}
	nodes := make([]character.Node, 0, len(r.Nodes))
	r.indexOf = slices.Repeat([]int{character.None}, len(r.Nodes))
	for len(pending) > 0 {
		i := int(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		from := &r.Nodes[i]
		node := character.Node{Name: from.Name, Source: i, Parent: character.None, Rest: restOf(from)}
		if !reasonable(&node.Rest) {
			return nil, fmt.Errorf("the transform of node %d is too large", i)
		}
		if parents[i] != character.None {
			node.Parent = r.indexOf[parents[i]]
		}
		if v := from.Extensions.Visibility; v != nil && v.Visible != nil {
			node.Hidden = !*v.Visible
		}
		r.indexOf[i] = len(nodes)
		nodes = append(nodes, node)
		for _, child := range slices.Backward(from.Children) {
			pending = append(pending, child)
		}
	}
	if i := slices.Index(r.indexOf, character.None); i >= 0 {
		return nil, fmt.Errorf("the ancestors of node %d form a loop", i)
	}
	for i := range nodes {
		if err := r.attachMesh(&nodes[i]); err != nil {
			return nil, fmt.Errorf("node %d: %w", nodes[i].Source, err)
		}
	}
	return nodes, r.hideOtherScenes(nodes)
}

func (r *reader) parents() ([]int, error) {
	parents := slices.Repeat([]int{character.None}, len(r.Nodes))
	for i := range r.Nodes {
		for _, child := range r.Nodes[i].Children {
			switch {
			case child >= asset.Whole(len(parents)):
				return nil, fmt.Errorf("node %d has the child %d, which does not exist", i, child)
			case parents[child] != character.None:
				return nil, fmt.Errorf("node %d is a child of both node %d and node %d", child, parents[child], i)
			}
			parents[child] = i
		}
	}
	return parents, nil
}

func (r *reader) hideOtherScenes(nodes []character.Node) error {
	if len(r.Scenes) == 0 {
		return nil
	}
	var shown asset.Whole
	if r.Scene != nil {
		shown = *r.Scene
	}
	scene, err := item(r.Scenes, shown, "scene")
	if err != nil {
		return err
	}
	if len(r.Scenes) > 1 {
		r.note("Of its %d scenes, only scene %d is shown.", len(r.Scenes), shown)
	}
	listed := make([]bool, len(nodes))
	for _, top := range scene.Nodes {
		i, err := item(r.indexOf, top, "node")
		if err != nil {
			return fmt.Errorf("scene %d: %w", shown, err)
		}
		listed[*i] = true
	}
	hideUnlisted(nodes, listed)
	return nil
}

// hideUnlisted hides all but the listed nodes and what is below them. A scene should list only nodes with no parent,
// but some exporters list a wrapper's child. Such a wrapper still places the child, and shows nothing of its own.
func hideUnlisted(nodes []character.Node, listed []bool) {
	leadsToListed := slices.Clone(listed)
	for i, node := range slices.Backward(nodes) {
		if leadsToListed[i] && node.Parent != character.None {
			leadsToListed[node.Parent] = true
		}
	}
	inScene := slices.Clone(listed)
	for i := range nodes {
		node := &nodes[i]
		switch top := node.Parent == character.None; {
		case inScene[i] || !top && inScene[node.Parent]:
			inScene[i] = true
		case leadsToListed[i]:
			node.Mesh, node.Skin = nil, nil
		case top || leadsToListed[node.Parent]:
			node.Hidden = true
		}
	}
}

// attachMesh gives a node its mesh, morph weights and skin.
func (r *reader) attachMesh(node *character.Node) error {
	from := &r.Nodes[node.Source]
	if from.Mesh == nil {
		return nil
	}
	if from.Extensions.Instancing != nil {
		r.note("Instanced meshes are drawn once.")
	}
	s, err := r.meshes.get(*from.Mesh, r.mesh)
	if err != nil {
		return err
	}
	if err := r.spend(int64(s.targets)); err != nil {
		return err
	}
	node.Weights = make([]float64, s.targets)
	copy(node.Weights, r.Meshes[*from.Mesh].Weights)
	copy(node.Weights, from.Weights)
	node.MorphNames = s.morphNames
	if len(s.Parts) == 0 {
		return nil
	}
	node.Mesh = &s.Mesh
	if from.Skin == nil {
		return nil
	}
	if s.rigid {
		r.note("Mesh %d has a skin but no joint weights, so it moves with its node.", *from.Mesh)
		return nil
	}
	if node.Skin, err = r.skins.get(*from.Skin, r.skin); err != nil {
		return err
	}
	if s.joints > len(node.Skin.Joints) {
		return fmt.Errorf("mesh %d follows joint %d, and skin %d has only %d", *from.Mesh, s.joints-1, *from.Skin, len(node.Skin.Joints))
	}
	return r.spend(int64(len(node.Skin.Joints)))
}

func (r *reader) skin(index asset.Whole) (*character.Skin, error) {
	from, err := item(r.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	if err := r.spend(16 * int64(len(from.Joints))); err != nil {
		return nil, err
	}
	skin := &character.Skin{InverseBinds: slices.Repeat([]mgl64.Mat4{mgl64.Ident4()}, len(from.Joints))}
	for _, joint := range from.Joints {
		node, err := item(r.indexOf, joint, "node")
		if err != nil {
			return nil, fmt.Errorf("skin %d: %w", index, err)
		}
		skin.Joints = append(skin.Joints, *node)
	}
	if from.InverseBindMatrices == nil {
		return skin, nil
	}
	numbers, err := r.read(*from.InverseBindMatrices, 16, anyCount)
	if err != nil {
		return nil, fmt.Errorf("skin %d: %w", index, err)
	}
	if len(numbers) < 16*len(skin.Joints) {
		return nil, fmt.Errorf("skin %d has %d joints, and matrices for only %d", index, len(skin.Joints), len(numbers)/16)
	}
	for i := range skin.InverseBinds {
		skin.InverseBinds[i] = matrix(mgl64.Mat4(widen(numbers[16*i:][:16])))
	}
	return skin, nil
}

func widen(numbers []float32) []float64 {
	wide := make([]float64, len(numbers))
	for i, n := range numbers {
		wide[i] = float64(n)
	}
	return wide
}

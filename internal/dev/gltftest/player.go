// Package gltftest plays glTF animation for tests. It is written from the glTF specification, and
// shares no code with the exporter, the model loader or the engine. Its results are in Cueline's space.
package gltftest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// Player plays one animation of a file.
type Player struct {
	// Seconds is the time of the last key.
	Seconds float64
	// Samplers go by the JSON pointer of what they drive, such as /nodes/0/rotation.
	Samplers map[string]*Sampler

	file    *file
	parents []int
	// bindings gives the nodes that an export made of bindings, and joints those of their models.
	bindings map[string]int
	joints   map[joint]int
}

type joint struct {
	owner int
	name  string
}

// Read returns a player of the first animation, if any, in a self-contained .gltf or .glb file.
func Read(data []byte) (*Player, error) { return newPlayer(data, "", 0) }

// Open returns a player of one animation of the file at a path.
func Open(path string, animation int) (*Player, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return newPlayer(data, filepath.Dir(path), animation)
}

func newPlayer(data []byte, folder string, animation int) (*Player, error) {
	f, err := parse(data, folder)
	if err != nil {
		return nil, err
	}
	p := &Player{Samplers: map[string]*Sampler{}, file: f, parents: slices.Repeat([]int{-1}, len(f.Nodes))}
	for i := range f.Nodes {
		for _, child := range f.Nodes[i].Children {
			p.parents[child] = i
		}
	}
	p.indexNodes()
	if len(f.Animations) == 0 {
		return p, nil
	}
	for _, channel := range f.Animations[animation].Channels {
		target, keys := channel.Target, f.Animations[animation].Samplers[channel.Sampler]
		pointer := cmp.Or(target.Extensions.Pointer.Pointer, nodePointer(target.Node, target.Path))
		s := &Sampler{Interpolation: cmp.Or(keys.Interpolation, "LINEAR"), rotates: target.Path == "rotation"}
		if s.Times, err = f.numbers(keys.Input); err != nil {
			return nil, err
		}
		if s.Values, err = f.numbers(keys.Output); err != nil {
			return nil, err
		}
		for i := 1; i < len(s.Times); i++ {
			if s.Times[i] <= s.Times[i-1] {
				return nil, fmt.Errorf("%s: the time of key %d is not after the one before", pointer, i)
			}
		}
		p.Samplers[pointer] = s
		p.Seconds = max(p.Seconds, s.Times[len(s.Times)-1])
	}
	return p, nil
}

func (p *Player) indexNodes() {
	p.bindings, p.joints = map[string]int{}, map[joint]int{}
	for i, node := range slices.Backward(p.file.Nodes) { // so that the first with a name wins
		if node.Extras.BindingID != "" {
			p.bindings[node.Extras.BindingID] = i
			continue
		}
		owner := i
		for owner >= 0 && p.file.Nodes[owner].Extras.BindingID == "" {
			owner = p.parents[owner]
		}
		p.joints[joint{owner, node.Name}] = i
	}
}

func nodePointer(node int, path string) string { return "/nodes/" + strconv.Itoa(node) + "/" + path }

// Keys counts the keys of all channels.
func (p *Player) Keys() (n int) {
	for _, s := range p.Samplers {
		n += len(s.Times)
	}
	return n
}

// On returns a player of p's animation on another file's nodes, matched by name as a game engine does.
func (p *Player) On(model *Player) *Player {
	out := &Player{Seconds: p.Seconds, Samplers: map[string]*Sampler{}, file: model.file, parents: model.parents}
	for i := range model.file.Nodes {
		animated, found := p.Node(model.file.Nodes[i].Name)
		for _, path := range []string{"translation", "rotation", "scale", "weights"} {
			if found && animated.Sampler(path) != nil {
				out.Samplers[nodePointer(i, path)] = animated.Sampler(path)
			}
		}
	}
	return out
}

// Index returns the node at a position in the file.
func (p *Player) Index(i int) Node { return Node{p, i} }

// Node returns the first node with a name.
func (p *Player) Node(name string) (Node, bool) {
	for i := range p.file.Nodes {
		if p.file.Nodes[i].Name == name {
			return Node{p, i}, true
		}
	}
	return Node{}, false
}

// Binding returns the node that an export made of a binding.
func (p *Player) Binding(id string) (Node, bool) {
	i, found := p.bindings[id]
	return Node{p, i}, found
}

// value returns what a pointer's sampler gives, or else the first of the still values that there is.
func (p *Player) value(pointer string, seconds float64, still ...[]float64) []float64 {
	if s := p.Samplers[pointer]; s != nil {
		return s.At(seconds)
	}
	for _, value := range still {
		if value != nil {
			return value
		}
	}
	return nil
}

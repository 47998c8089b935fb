package library

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
	"cueline/internal/gltf/asset"
)

// shape is a mesh, with what its nodes must agree with.
type shape struct {
	character.Mesh
	targets    int
	morphNames []string
	// joints is how many a skin needs; rigid says that some part follows none.
	joints int
	rigid  bool
}

func modeOf(p *asset.Primitive) asset.Whole {
	if p.Mode == nil {
		return asset.Triangles
	}
	return *p.Mode
}

func (r *reader) mesh(index asset.Whole) (*shape, error) {
	from, err := item(r.Meshes, index, "mesh")
	if err != nil {
		return nil, err
	}
	s := &shape{morphNames: from.TargetNames()}
	for i := range from.Primitives {
		p := &from.Primitives[i]
		s.targets = max(s.targets, len(p.Targets))
		if !r.drawable(p) {
			continue
		}
		part, err := r.part(p)
		if err != nil {
			return nil, fmt.Errorf("mesh %d, primitive %d: %w", index, i, err)
		}
		s.Add(part)
		s.rigid = s.rigid || part.Influences == nil
		for _, influence := range part.Influences {
			s.joints = max(s.joints, int(influence.Joint)+1)
		}
	}
	return s, nil
}

// drawable notes why a primitive is left out, if it is.
func (r *reader) drawable(p *asset.Primitive) bool {
	position := p.Attributes.Position
	switch mode := modeOf(p); {
	case mode < asset.Triangles || mode > asset.TriangleFan:
		r.note("Points and lines are not drawn.")
	case position == asset.NoPosition:
		r.note("Meshes with no positions are not drawn.")
	case p.Extensions.Draco != nil && position < asset.Whole(len(r.Accessors)) && r.Accessors[position].BufferView == nil:
		r.note("Meshes compressed with Draco are not drawn; export the file again with no compression.")
	default:
		return true
	}
	return false
}

func (r *reader) part(p *asset.Primitive) (part *character.Part, err error) {
	part = &character.Part{}
	if part.Positions, part.Normals, err = r.vectors(&p.Attributes, anyCount); err != nil {
		return nil, err
	}
	count := len(part.Positions)
	part.Targets = make([]character.Target, len(p.Targets))
	for i := range p.Targets {
		if part.Targets[i].Positions, part.Targets[i].Normals, err = r.vectors(&p.Targets[i], count); err != nil {
			return nil, fmt.Errorf("morph target %d: %w", i, err)
		}
	}
	if part.Triangles, err = r.triangles(p, count); err != nil {
		return nil, err
	}
	if err := r.influences(part, p.Attributes.Others); err != nil {
		return nil, err
	}
	return part, r.paint(part, p)
}

// vectors returns the positions and the normals of some vertices, where they have them.
func (r *reader) vectors(a *asset.Attributes, count int) (positions, normals []mgl32.Vec3, err error) {
	read := func(name string, accessor asset.Whole, unit float32) ([]mgl32.Vec3, error) {
		numbers, err := r.read(accessor, 3, count)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		count = len(numbers) / 3
		list := make([]mgl32.Vec3, count)
		for i := range list {
			list[i] = vector(numbers[3*i:], unit)
		}
		return list, nil
	}
	if a.Position != asset.NoPosition {
		positions, err = read("POSITION", a.Position, centimetres)
	}
	if accessor, has := a.Others["NORMAL"]; has && err == nil {
		normals, err = read("NORMAL", accessor, 1)
	}
	return positions, normals, err
}

func (r *reader) triangles(p *asset.Primitive, vertices int) ([][3]uint32, error) {
	corners, corner := vertices, func(i int) uint32 { return uint32(i) }
	if p.Indices != nil {
		// A float32 holds every index below the limit on vertices exactly.
		indices, err := r.read(*p.Indices, 1, anyCount)
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		for _, index := range indices {
			if index < 0 || index >= float32(vertices) {
				return nil, fmt.Errorf("a triangle uses vertex %.0f, and there are only %d", index, vertices)
			}
		}
		corners, corner = len(indices), func(i int) uint32 { return uint32(indices[i]) }
	}
	mode, step := modeOf(p), 1
	if mode == asset.Triangles {
		step = 3
	}
	triangles := make([][3]uint32, 0, corners/step)
	for i := 0; i+2 < corners; i += step {
		a, b, c := i, i+1, i+2
		if mode == asset.TriangleFan {
			a = 0
		} else if mode == asset.TriangleStrip && i%2 == 1 {
			b, c = c, b
		}
		triangles = append(triangles, [3]uint32{corner(a), corner(c), corner(b)})
	}
	return triangles, nil
}

// influences gathers every set of joints and weights into one list, without the weights of 0.
func (r *reader) influences(part *character.Part, attributes map[string]asset.Whole) error {
	var sets [][2][]float32
	for {
		var set [2][]float32
		for i, kind := range [...]string{"JOINTS", "WEIGHTS"} {
			name := fmt.Sprintf("%s_%d", kind, len(sets))
			accessor, has := attributes[name]
			if !has {
				return gather(part, sets)
			}
			var err error
			if set[i], err = r.read(accessor, 4, len(part.Positions)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		sets = append(sets, set)
	}
}

func gather(part *character.Part, sets [][2][]float32) error {
	if len(sets) == 0 {
		return nil
	}
	const mostJoints = 1 << 16
	part.InfluenceEnds = make([]uint32, len(part.Positions))
	for v := range part.Positions {
		first, sum := len(part.Influences), 0.0
		for _, set := range sets {
			for i := 4 * v; i < 4*v+4; i++ {
				joint, weight := set[0][i], set[1][i]
				if weight <= 0 {
					continue
				}
				if joint < 0 || joint >= mostJoints {
					return fmt.Errorf("vertex %d follows joint %v, which cannot exist", v, joint)
				}
				part.Influences = append(part.Influences, character.Influence{Joint: uint32(joint), Weight: weight})
				sum += float64(weight)
			}
		}
		for i := first; i < len(part.Influences); i++ {
			part.Influences[i].Weight = float32(float64(part.Influences[i].Weight) / sum)
		}
		if sum == 0 { // it would otherwise collapse to the origin
			part.Influences = append(part.Influences, character.Influence{Weight: 1})
		}
		part.InfluenceEnds[v] = uint32(len(part.Influences))
	}
	return nil
}

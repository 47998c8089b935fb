package asset

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Mesh copies a mesh with its materials and morph targets, or returns nil if it has nothing to draw.
// Vertex data is written as plain floats, however it was compressed. Only a skinned mesh keeps its joint weights.
func (c *Copier) Mesh(index Whole, skinned bool) (*Whole, error) {
	source := &c.from.Meshes[index]
	primitives := slices.DeleteFunc(slices.Clone(source.Primitives), func(p Primitive) bool { return !c.readable(&p) })
	if len(primitives) == 0 {
		return nil, nil
	}
	copied, err := c.once(part{"meshes", index, fmt.Sprint(skinned)}, func() (_ Whole, err error) {
		mesh, targets := Mesh{Name: withoutFolder(source.Name)}, 0
		for _, p := range source.Primitives {
			targets = max(targets, len(p.Targets))
		}
		for i := range primitives {
			if primitives[i], err = c.primitive(&primitives[i], targets, skinned); err != nil {
				return 0, fmt.Errorf("mesh %d: %w", index, err)
			}
		}
		mesh.Primitives = primitives
		if len(source.Weights) == targets {
			mesh.Weights = source.Weights
		}
		if names := source.TargetNames(); len(names) > 0 {
			err = mesh.SetTargetNames(names)
		}
		return Append(&c.to.Meshes, mesh), err
	})
	return &copied, err
}

func (c *Copier) readable(p *Primitive) bool {
	position := p.Attributes.Position
	if position == NoPosition || position >= Whole(len(c.from.Accessors)) {
		return false
	}
	if p.Extensions.Draco != nil && c.from.Accessors[position].BufferView == nil {
		c.omit("meshes compressed with Draco are left out")
		return false
	}
	return true
}

func (c *Copier) primitive(source *Primitive, targets int, skinned bool) (out Primitive, err error) {
	vertices := int64(c.from.Accessors[source.Attributes.Position].Count)
	out.Mode = source.Mode
	if out.Attributes, err = c.attributes(source.Attributes, vertices, c.addAttribute, "base"); err != nil {
		return out, err
	}
	if skinned {
		if err := c.addInfluences(source.Attributes, vertices, out.Attributes); err != nil {
			return out, err
		}
	}
	// All primitives of a mesh need equally many targets.
	for i := range targets {
		target := Attributes{Position: NoPosition}
		if i < len(source.Targets) {
			if target, err = c.attributes(source.Targets[i], vertices, c.addOffsets, "offsets"); err != nil {
				return out, fmt.Errorf("morph target %d: %w", i, err)
			}
		}
		if target.Position == NoPosition {
			target.Position = c.addOffsets(positionName, make([]float32, 3*vertices), 3)
		}
		out.Targets = append(out.Targets, target)
	}
	if source.Indices != nil {
		if out.Indices, err = c.indices(*source.Indices); err != nil {
			return out, err
		}
	}
	if source.Material != nil {
		_, textured := source.Attributes.Others["TEXCOORD_0"]
		material, err := c.material(*source.Material, textured)
		out.Material = &material
		return out, err
	}
	return out, nil
}

type attributeWriter func(name string, numbers []float32, width int) Whole

// attributes copies all but joints and their weights.
func (c *Copier) attributes(source Attributes, vertices int64, add attributeWriter, form string) (out Attributes, err error) {
	one := func(name string, accessor Whole) (Whole, error) {
		return c.once(part{"accessors", accessor, form + name}, func() (Whole, error) {
			width := 3
			if name != positionName && name != "NORMAL" && accessor < Whole(len(c.from.Accessors)) {
				width = max(slices.Index(typeNames[:5], c.from.Accessors[accessor].Type), 1)
			}
			numbers, err := c.read(accessor, width, vertices)
			if err != nil {
				return 0, fmt.Errorf("%.80s: %w", name, err)
			}
			return add(name, numbers, width), nil
		})
	}
	out = Attributes{Position: NoPosition, Others: map[string]Whole{}}
	if source.Position != NoPosition {
		out.Position, err = one(positionName, source.Position)
	}
	for _, name := range slices.Sorted(maps.Keys(source.Others)) {
		if err == nil && !strings.HasPrefix(name, "JOINTS_") && !strings.HasPrefix(name, "WEIGHTS_") {
			out.Others[name], err = one(name, source.Others[name])
		}
	}
	return out, err
}

// addAttribute also restores what glTF demands and quantisation or a careless exporter has lost.
func (c *Copier) addAttribute(name string, numbers []float32, width int) Whole {
	switch {
	case name == positionName:
		return c.to.AddPositions(numbers)
	case name == "NORMAL", name == "TANGENT" && width == 4:
		for v := range slices.Chunk(numbers, width) {
			unit := mgl32.Vec3(v[:3]).Normalize()
			if !(unit.Len() > 0.5 && unit.Len() < 2) {
				unit = mgl32.Vec3{0, 1, 0}
			}
			copy(v, unit[:])
			if width == 4 {
				v[3] = float32(math.Copysign(1, float64(v[3])))
			}
		}
	case strings.HasPrefix(name, "COLOR_"):
		for i, n := range numbers {
			numbers[i] = mgl32.Clamp(n, 0, 1)
		}
	}
	return c.to.AddAttribute(numbers, width)
}

// addOffsets writes a morph target sparsely if it moves few vertices, as most of a face's do.
func (c *Copier) addOffsets(_ string, numbers []float32, width int) Whole {
	var moved []uint32
	var offsets []float32
	count := len(numbers) / width
	for i := range count {
		if v := numbers[i*width:][:width]; slices.Min(v) != 0 || slices.Max(v) != 0 {
			moved = append(moved, uint32(i))
			offsets = append(offsets, v...)
		}
	}
	b := c.to
	if 2*len(moved) > count {
		return b.aim(b.addBounded(numbers, width), vertexBuffer)
	}
	a := Accessor{ComponentType: typeFloat32, Count: Whole(count), Type: typeNames[width]}
	a.Min, a.Max = bounds(numbers, width)
	if moved != nil {
		a.Sparse = &Sparse{
			Count:   Whole(len(moved)),
			Indices: SparseList{BufferView: b.addView(moved), ComponentType: typeUint32},
			Values:  SparseList{BufferView: b.addView(offsets)},
		}
	}
	return Append(&b.Accessors, a)
}

func (c *Copier) indices(accessor Whole) (*Whole, error) {
	copied, err := c.once(part{"accessors", accessor, "indices"}, func() (Whole, error) {
		numbers, err := c.read(accessor, 1, anyCount)
		switch {
		case err != nil:
			return 0, fmt.Errorf("indices: %w", err)
		case slices.Max(numbers) < math.MaxUint16:
			return c.to.aim(add(c.to, converted[uint16](numbers), typeUint16, 1), indexBuffer), nil
		}
		return c.to.AddIndices(converted[uint32](numbers)), nil
	})
	return &copied, err
}

func converted[T uint8 | uint16 | uint32](numbers []float32) []T {
	out := make([]T, len(numbers))
	for i, n := range numbers {
		out[i] = T(n)
	}
	return out
}

// influenceSet holds four joints for each vertex, and their weights.
type influenceSet struct{ joints, weights []float32 }

// addInfluences copies every set of joints and weights into out.
func (c *Copier) addInfluences(source Attributes, vertices int64, out Attributes) (err error) {
	var sets []influenceSet
	for {
		joints, hasJoints := source.Others[fmt.Sprint("JOINTS_", len(sets))]
		weights, hasWeights := source.Others[fmt.Sprint("WEIGHTS_", len(sets))]
		if !hasJoints || !hasWeights {
			break
		}
		var set influenceSet
		if set.joints, err = c.read(joints, 4, vertices); err != nil {
			return err
		}
		if set.weights, err = c.read(weights, 4, vertices); err != nil {
			return err
		}
		sets = append(sets, set)
	}
	normalizeInfluences(sets, int(vertices))
	for i, set := range sets {
		out.Others[fmt.Sprint("JOINTS_", i)] = c.to.AddJoints(converted[uint16](set.joints))
		out.Others[fmt.Sprint("WEIGHTS_", i)] = c.to.AddAttribute(set.weights, 4)
	}
	return nil
}

// normalizeInfluences makes each vertex name a joint once, with weights that sum to 1, as glTF demands.
// The strongest come first, since many players read only the first set.
func normalizeInfluences(sets []influenceSet, vertices int) {
	type influence struct{ joint, weight float32 }
	var list []influence
	for v := 0; v < vertices && sets != nil; v++ {
		list = list[:0]
		total := 0.0
		for i := range 4 * len(sets) {
			set, at := sets[i/4], 4*v+i%4
			if joint, weight := set.joints[at], set.weights[at]; weight > 0 {
				total += float64(weight)
				if same := slices.IndexFunc(list, func(other influence) bool { return other.joint == joint }); same >= 0 {
					list[same].weight += weight
				} else {
					list = append(list, influence{joint, weight})
				}
			}
			set.joints[at], set.weights[at] = 0, 0
		}
		if total == 0 { // it follows the first joint, as on the stage
			list = append(list, influence{0, 1})
			total = 1
		}
		slices.SortStableFunc(list, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
		for i, one := range list {
			set, at := sets[i/4], 4*v+i%4
			set.joints[at], set.weights[at] = one.joint, float32(float64(one.weight)/total)
		}
	}
}

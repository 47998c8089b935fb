package character

import "github.com/go-gl/mathgl/mgl64"

// PartOf returns a fraction of a rotation, by the way round that its sign says.
func PartOf(q mgl64.Quat, fraction float64) mgl64.Quat {
	part := quatOf(&q).part(fraction)
	return mgl64.Quat{W: part.w, V: mgl64.Vec3{part.x, part.y, part.z}}
}

// rotateIn rotates a node about its origin, by a rotation in the space that parent takes its parent's into.
func (p *Pose) rotateIn(node int, parent *mgl64.Mat4, by quat) {
	// The volume's sign reverses the rotation under a mirror.
	axis, volume := undo(parent, by.axis())
	if axis = axis.unit().times(by.axis().length()); volume == 0 || axis == (vec{}) {
		return
	}
	out := &p.Nodes[node].Rotation
	q := quat{axis.x, axis.y, axis.z, by.w}.mul(quatOf(out)).normalized()
	out.W, out.V[0], out.V[1], out.V[2] = q.w, q.x, q.y, q.z
}

// matrixIn sets out to a node's transform into the space of an ancestor, or for None into the model's.
func (m *Model) matrixIn(p *Pose, node, ancestor int, out *mgl64.Mat4) {
	switch {
	case node == ancestor:
		*out = identity
	case int(m.parents[node]) == ancestor:
		p.Nodes[node].under(&identity, out)
	default:
		var parent mgl64.Mat4
		m.matrixIn(p, int(m.parents[node]), ancestor, &parent)
		p.Nodes[node].under(&parent, out)
	}
}

// descend takes a matrix from that of an ancestor to that of a node.
func (m *Model) descend(p *Pose, matrix *mgl64.Mat4, ancestor, node int) {
	if node != ancestor {
		m.descend(p, matrix, ancestor, int(m.parents[node]))
		p.Nodes[node].under(new(*matrix), matrix)
	}
}

func origin(m mgl64.Mat4) mgl64.Vec3 { return mgl64.Vec3{m[12], m[13], m[14]} }

// unit is Normalize, but gives zero for a vector with no direction.
func unit(v mgl64.Vec3) mgl64.Vec3 {
	u := vecOf(&v).unit()
	return mgl64.Vec3{u.x, u.y, u.z}
}

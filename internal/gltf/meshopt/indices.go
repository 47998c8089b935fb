package meshopt

const trianglesHeader, indicesHeader = 0xe1, 0xd1

func appendIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return littleEndian.AppendUint16(out, uint16(index))
	}
	return littleEndian.AppendUint32(out, index)
}

func decodeIndices(data []byte, count, stride int) ([]byte, error) {
	const tailBytes = 4
	if len(data) < 1+count+tailBytes || data[0] != indicesHeader {
		return nil, errDamaged
	}
	s, out := &stream{rest: data[1 : len(data)-tailBytes]}, make([]byte, 0, count*stride)
	var baselines [2]uint32
	for range count {
		code := s.varint()
		baselines[code&1] += unzigzag(code >> 1)
		out = appendIndex(out, baselines[code&1], stride)
	}
	return out, s.finish()
}

// recent holds the last sixteen items that were pushed.
type recent[T any] struct {
	items [16]T
	count uint8
}

func (r *recent[T]) push(item T) {
	r.items[r.count%16] = item
	r.count++
}

// at returns the latest item for 0, the one before for 1, and so on.
func (r *recent[T]) at(age byte) T { return r.items[(r.count-1-age)%16] }

// triangleDecoder is the state that each triangle's code is relative to.
type triangleDecoder struct {
	stream
	// next is the lowest index not yet used, and last the latest that was spelt out.
	next, last uint32
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

// In half of a code, these represent the next unused index and one that is spelt out.
const nextIndex, explicitIndex = 0, 15

func decodeTriangles(data []byte, count, stride int) ([]byte, error) {
	const tableBytes = 16
	triangles := count / 3
	if count%3 != 0 || len(data) < 1+triangles+tableBytes || data[0] != trianglesHeader {
		return nil, errDamaged
	}
	table, out := data[len(data)-tableBytes:], make([]byte, 0, count*stride)
	d := &triangleDecoder{stream: stream{rest: data[1+triangles : len(data)-tableBytes]}}
	for _, code := range data[1 : 1+triangles] {
		var corners [3]uint32
		switch {
		case code < 0xf0:
			corners = d.onEdge(code>>4, code&15)
		case code < 0xfe:
			corners = d.apart(nextIndex, table[code&15])
		default:
			others := d.take(1)[0]
			if others == 0 {
				d.next = 0
			}
			corners = d.apart(code&1*explicitIndex, others)
		}
		d.edges.push([2]uint32{corners[2], corners[1]})
		d.edges.push([2]uint32{corners[0], corners[2]})
		for _, index := range corners {
			out = appendIndex(out, index, stride)
		}
	}
	return out, d.finish()
}

// newIndex returns the index for nextIndex or explicitIndex.
func (d *triangleDecoder) newIndex(code byte) uint32 {
	if code == nextIndex {
		d.next++
		return d.next - 1
	}
	d.last += unzigzag(d.varint())
	return d.last
}

// onEdge returns a triangle that shares a recent edge.
func (d *triangleDecoder) onEdge(age, code byte) [3]uint32 {
	const beforeLast, afterLast = 13, 14
	edge := d.edges.at(age)
	var third uint32
	switch code {
	case nextIndex, explicitIndex:
		third = d.newIndex(code)
	case beforeLast:
		d.last--
		third = d.last
	case afterLast:
		d.last++
		third = d.last
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.at(code)}
	}
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// apart returns a triangle that shares no recent edge. The halves of others are the codes of its second and third corners.
func (d *triangleDecoder) apart(first, others byte) (corners [3]uint32) {
	before := d.vertices
	for i, code := range [3]byte{first, others >> 4, others & 15} {
		if code == nextIndex || code == explicitIndex {
			corners[i] = d.newIndex(code)
			d.vertices.push(corners[i])
		} else {
			corners[i] = before.at(code - 1)
		}
	}
	d.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}

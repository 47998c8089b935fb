package meshopt

import "math/bits"

const (
	attributesV0, attributesV1 = 0xa0, 0xa1
	// Elements come in blocks, and each byte position of a block in groups.
	maxBlockElements, maxBlockBytes, groupElements = 256, 8192, 16
)

// The control modes of version 1 that need no groups.
const allZero, literal = 2, 3

// The ways in which four bytes of an element differ from those of the last.
const byteDeltas, shortDeltas, rotatedXOR = 0, 1, 2

// A group's two header bits choose the bits of each of its deltas from one of these.
var (
	widthsV0 = [4]int{0, 2, 4, 8}
	widthsV1 = [2][4]int{{0, 1, 2, 4}, {1, 2, 4, 8}}
)

func decodeAttributes(data []byte, count, stride int) ([]byte, error) {
	if len(data) == 0 || data[0] != attributesV0 && data[0] != attributesV1 {
		return nil, errDamaged
	}
	v1 := data[0] == attributesV1
	tailBytes, leastTail := stride, 32
	if v1 {
		tailBytes, leastTail = stride+stride/4, 24
	}
	end := len(data) - max(tailBytes, leastTail)
	if end < 1 {
		return nil, errDamaged
	}
	tail := data[len(data)-tailBytes:]
	channelModes := make([]byte, stride/4)
	copy(channelModes, tail[stride:])

	// The result grows as the stream is read, so that a false count takes no memory.
	var out []byte
	s, previous := &stream{rest: data[1:end]}, tail[:stride]
	blockElements := min(maxBlockBytes/stride&^(groupElements-1), maxBlockElements)
	for left := count; left > 0 && !s.overrun; left -= blockElements {
		start := len(out)
		out = append(out, make([]byte, min(left, blockElements)*stride)...)
		s.readBlock(out[start:], stride, v1)
		for ; start < len(out); start += stride {
			element := out[start : start+stride]
			if !addDeltas(element, previous, channelModes) {
				return nil, errDamaged
			}
			previous = element
		}
	}
	return out, s.finish()
}

// readBlock fills a block with the deltas of its elements.
func (s *stream) readBlock(block []byte, stride int, v1 bool) {
	var controls []byte
	if v1 {
		controls = s.take(stride / 4)
	}
	elements := len(block) / stride
	for position := range stride {
		var deltas [maxBlockElements]byte
		switch {
		case !v1:
			s.readGroups(&deltas, elements, widthsV0)
		case twoBits(controls, position) == literal:
			copy(deltas[:], s.take(elements))
		case twoBits(controls, position) != allZero:
			s.readGroups(&deltas, elements, widthsV1[twoBits(controls, position)])
		}
		for i, delta := range deltas[:elements] {
			block[i*stride+position] = delta
		}
	}
}

func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

func (s *stream) readGroups(deltas *[maxBlockElements]byte, elements int, widths [4]int) {
	groups := (elements + groupElements - 1) / groupElements
	headers := s.take((groups + 3) / 4)
	for g := range groups {
		group, width := deltas[g*groupElements:][:groupElements], widths[twoBits(headers, g)]
		packed := s.take(groupElements * width / 8)
		if width == 0 || width == 8 {
			copy(group, packed)
			continue
		}
		// A delta of all ones represents a whole byte, which follows the group.
		escape := byte(1<<width - 1)
		for i := range group {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			group[i] = packed[i*width/8] >> shift & escape
			if group[i] == escape {
				group[i] = s.take(1)[0]
			}
		}
	}
}

// addDeltas turns an element's deltas into its values. It reports false for an unknown channel mode.
func addDeltas(element, previous, channelModes []byte) bool {
	for c, mode := range channelModes {
		now, before := element[4*c:][:4], previous[4*c:][:4]
		switch mode & 15 {
		case byteDeltas:
			for i := range now {
				now[i] = before[i] + unzigzag(now[i])
			}
		case shortDeltas:
			for i := 0; i < 4; i += 2 {
				littleEndian.PutUint16(now[i:], littleEndian.Uint16(before[i:])+unzigzag(littleEndian.Uint16(now[i:])))
			}
		case rotatedXOR:
			littleEndian.PutUint32(now, littleEndian.Uint32(before)^bits.RotateLeft32(littleEndian.Uint32(now), -int(mode>>4)))
		default:
			return false
		}
	}
	return true
}

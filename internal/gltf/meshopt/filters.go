package meshopt

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// unfilter undoes the filter, in place.
func unfilter(data []byte, f Format) error {
	var decode func(quad)
	elementBytes, strideFits := f.Stride, f.Stride == 4 || f.Stride == 8
	switch f.Filter {
	case "", "NONE":
		return nil
	case "OCTAHEDRAL":
		decode = octahedral
	case "QUATERNION":
		decode, strideFits = quaternion, f.Stride == 8
	case "COLOR":
		decode = colour
	case "EXPONENTIAL":
		decode, elementBytes, strideFits = exponential, 4, f.Stride%4 == 0
	default:
		return fmt.Errorf("its filter %.40q is unknown", f.Filter)
	}
	if !strideFits {
		return fmt.Errorf("its stride of %d does not suit the filter %s", f.Stride, f.Filter)
	}
	for element := range slices.Chunk(data, elementBytes) {
		decode(element)
	}
	return nil
}

// quad is four components of one or two bytes each.
type quad []byte

// full is the greatest unsigned component.
func (q quad) full() int { return 1<<(2*len(q)) - 1 }

func (q quad) signed(i int) int {
	if len(q) == 4 {
		return int(int8(q[i]))
	}
	return int(int16(littleEndian.Uint16(q[2*i:])))
}

func (q quad) unsigned(i int) int { return q.signed(i) & q.full() }

func (q quad) set(i int, value float64) {
	rounded := int(math.Round(value))
	if len(q) == 4 {
		q[i] = byte(rounded)
	} else {
		littleEndian.PutUint16(q[2*i:], uint16(rounded))
	}
}

// octahedral unfolds a unit vector from a point of a square. The third component holds the value of 1.
func octahedral(q quad) {
	one := float64(max(q.signed(2), 1))
	x, y := float64(q.signed(0))/one, float64(q.signed(1))/one
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(q.full()/2) / math.Sqrt(x*x+y*y+z*z)
	for i, v := range [3]float64{x, y, z} {
		q.set(i, v*scale)
	}
}

// quaternion restores the largest component, whose place is in the low bits of the fourth.
func quaternion(q quad) {
	largest, scale := q.signed(3)&3, 1/(math.Sqrt2*float64(q.signed(3)|3))
	x, y, z := float64(q.signed(0))*scale, float64(q.signed(1))*scale, float64(q.signed(2))*scale
	for i, v := range [4]float64{math.Sqrt(max(1-x*x-y*y-z*z, 0)), x, y, z} {
		q.set((largest+i)%4, v*math.MaxInt16)
	}
}

// colour turns YCoCg into RGB. The highest set bit of the alpha marks the precision.
func colour(q quad) {
	one := max(1<<bits.Len(uint(q.unsigned(3)))-1, 1)
	luma, orange, green, alpha := q.unsigned(0), q.signed(1), q.signed(2), q.unsigned(3)&(one>>1)
	for i, v := range [4]int{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1} {
		q.set(i, float64(v)*float64(q.full())/float64(one))
	}
}

// exponential turns a 24-bit mantissa and an 8-bit exponent into a float.
func exponential(q quad) {
	packed := int32(littleEndian.Uint32(q))
	littleEndian.PutUint32(q, math.Float32bits(float32(math.Ldexp(float64(packed<<8>>8), int(packed>>24)))))
}

package paint

import "math"

// Point is a place in logical units, with Y growing downwards.
type Point struct{ X, Y float64 }

// Rect is a rectangle in logical units, by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Right returns the X of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the Y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is in r. The right and bottom edges are outside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Overlaps reports whether r and o share any area.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Inset returns r with each edge moved inwards; a negative distance grows it.
func (r Rect) Inset(by float64) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Nearest returns the point of r that is nearest to p.
func (r Rect) Nearest(p Point) Point {
	return Point{max(min(p.X, r.Right()), r.X), max(min(p.Y, r.Bottom()), r.Y)}
}

// SharedArea returns the area that is in both r and o.
func (r Rect) SharedArea(o Rect) float64 {
	return max(min(r.Right(), o.Right())-max(r.X, o.X), 0) * max(min(r.Bottom(), o.Bottom())-max(r.Y, o.Y), 0)
}

func (p Point) finite() bool { return p.X-p.X == 0 && p.Y-p.Y == 0 }

// edge is a line that bounds a rectangle: X = at, or Y = at. Inward is +1 where
// the inside has the greater coordinate, else -1.
type edge struct {
	vertical   bool
	at, inward float64
}

func (r Rect) edges() [4]edge {
	return [4]edge{{true, r.X, 1}, {true, r.Right(), -1}, {false, r.Y, 1}, {false, r.Bottom(), -1}}
}

// depth returns how far p lies on the inner side of e.
func (e edge) depth(p Point) float64 {
	if e.vertical {
		return (p.X - e.at) * e.inward
	}
	return (p.Y - e.at) * e.inward
}

// cross returns where the segment from a to b meets e. It measures from the
// nearer end, in halves, so that a huge coordinate neither swamps nor overflows.
func (e edge) cross(a, b Point) Point {
	da, db := math.Abs(e.depth(a))/2, math.Abs(e.depth(b))/2
	if db < da {
		a, b, da, db = b, a, db, da
	}
	t := da / (da + db) * 2
	if e.vertical {
		return Point{e.at, a.Y + t*(b.Y/2-a.Y/2)}
	}
	return Point{a.X + t*(b.X/2-a.X/2), e.at}
}

// clipSegment returns the part of the segment from a to b that lies in r.
func (r Rect) clipSegment(a, b Point) (_, _ Point, visible bool) {
	if r.Contains(a) && r.Contains(b) {
		return a, b, true
	}
	if !a.finite() || !b.finite() {
		return a, b, false
	}
	for _, e := range r.edges() {
		switch aOut, bOut := e.depth(a) < 0, e.depth(b) < 0; {
		case aOut && bOut:
			return a, b, false
		case aOut:
			a = e.cross(a, b)
		case bOut:
			b = e.cross(a, b)
		}
	}
	return a, b, a.finite() && b.finite()
}

// clipPolygon returns the part of a polygon that lies in r.
func (r Rect) clipPolygon(points []Point) []Point {
	for _, e := range r.edges() {
		kept := make([]Point, 0, len(points)+2)
		for i, b := range points {
			a := points[(i+len(points)-1)%len(points)]
			if (e.depth(a) < 0) != (e.depth(b) < 0) {
				kept = append(kept, e.cross(a, b))
			}
			if e.depth(b) >= 0 {
				kept = append(kept, b)
			}
		}
		points = kept
	}
	return points
}

// Pt returns a point.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

// Box returns a rectangle by its top left corner and its size.
func Box(x, y, w, h float64) Rect { return Rect{X: x, Y: y, W: w, H: h} }

// Distance returns how far apart two points are.
func Distance(a, b Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

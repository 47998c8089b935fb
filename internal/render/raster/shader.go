package raster

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
)

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// onScreen gives sRGB, from 0 to 1, for evenly spaced roots of linear light. Colours are
// multiplied as the screen has them, which under its curve is nearly the same as in linear light.
var onScreen = func() (table [1025]float32) {
	for i := range table {
		linear := math.Pow(float64(i)/1024, 2)
		table[i] = float32(12.92 * linear)
		if linear > 0.0031308 {
			table[i] = float32(1.055*math.Pow(linear, 1/2.4) - 0.055)
		}
	}
	return table
}()

func encoded(linear mgl32.Vec4) vec {
	channel := func(v float32) float32 { return onScreen[int(sqrt(v)*1024+0.5)] }
	return vec{channel(linear[0]), channel(linear[1]), channel(linear[2])}
}

// shader colours one triangle. It works in the lens's space, so it is right in perspective and needs no clipping.
type shader struct {
	triangle uint32
	solid    *solid
	// onGround says that shadows fall on the triangle. If even, it is colours[0] all over.
	onGround, even bool
	// The corners' weights at a place on the picture are in the proportion of at + x·perX + y·perY,
	// where x and y are from origin. Their sum is the nearness times volume.
	originX, originY float32
	at, perX, perY   vec
	volume           float32

	// colours are those of the corners: in daylight already, unless point lights need the normals.
	colours, normals, points [3]vec
	alpha                    vec
	// emission is added to the lit colour.
	emission                     vec
	clearness                    float32
	base, emissive, transmission mapping
}

// mapping lays a texture, if there is one, on a triangle.
type mapping struct {
	texture *character.Texture
	u, v    vec
}

func (m *mapping) set(texture *character.Texture, uvs []mgl32.Vec2, corners *[3]uint32) {
	m.texture = nil
	if texture != nil && uvs != nil {
		a, b, c := uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]
		*m = mapping{texture, vec{a[0], b[0], c[0]}, vec{a[1], b[1], c[1]}}
	}
}

// shader returns that of a triangle, from a small cache, since neighbouring pixels share triangles.
func (w *worker) shader(triangle uint32) *shader {
	s := &w.shaders[triangle%uint32(len(w.shaders))]
	if s.triangle != triangle {
		index := sort.Search(len(w.solids), func(i int) bool { return w.solids[i].firstTriangle >= int(triangle) }) - 1
		s.triangle, s.solid = triangle, &w.solids[index]
		s.set(w.Picture, member{uint32(index), triangle - 1 - uint32(s.solid.firstTriangle)})
	}
	return s
}

func (s *shader) set(p *Picture, m member) {
	c, part, points := &p.camera, s.solid.part, p.corners(m)
	face := points[1].minus(points[0]).cross(points[2].minus(points[0]))
	s.points = points
	s.weigh(c, &points, face)
	// Whichever side shows is lit.
	side := float32(1)
	if s.volume > 0 {
		face, side = face.times(-1), -1
	}
	if s.solid.mirrored {
		side = -side
	}
	face, s.onGround = face.unit(), true
	s.setMaterial(part, &part.Triangles[m.triangle])
	base := encoded(part.Material.Color).each(colourOf(s.solid.Tint))
	var alpha [3]float32
	for i, vertex := range part.Triangles[m.triangle] {
		s.colours[i], s.normals[i], alpha[i] = base, face, part.Material.Color[3]
		if part.Normals != nil {
			s.normals[i] = of(&p.store.normals[s.solid.firstVertex+int(vertex)]).times(side).unit()
		}
		if part.Colors != nil {
			s.colours[i], alpha[i] = base.each(encoded(part.Colors[vertex])), alpha[i]*part.Colors[vertex][3]
		}
		if len(p.light.pointLights) == 0 && !part.Material.Unlit {
			s.colours[i] = s.colours[i].each(p.light.daylight(s.normals[i]))
		}
		height := c.height(points[i])
		s.onGround = s.onGround && height*height <= floorSlack*floorSlack
	}
	s.alpha = vec{alpha[0], alpha[1], alpha[2]}
	textured := s.base.texture != nil || s.emissive.texture != nil
	s.even = !textured && len(p.light.pointLights) == 0 && s.colours[0] == s.colours[1] && s.colours[0] == s.colours[2]
}

func (s *shader) setMaterial(part *character.Part, corners *[3]uint32) {
	material := part.Material
	s.base.set(material.Texture, part.UVs, corners)
	s.emissive.set(material.EmissiveTexture, part.EmissiveUVs, corners)
	s.transmission.set(material.TransmissionTexture, part.TransmissionUVs, corners)
	s.emission, s.clearness = vec{}, 0
	if material.Emissive != (mgl32.Vec3{}) {
		s.emission = encoded(material.Emissive.Vec4(1)).times(255)
	}
	if material.Transmission > 0 {
		s.clearness = clearness(material)
	}
}

// weigh finds how the corners' weights change over the picture. It starts from a corner that
// shows, where it can, since a small triangle far from the centre would otherwise drown in rounding.
func (s *shader) weigh(c *camera, points *[3]vec, face vec) {
	a, ab, ac := points[0], points[1].minus(points[0]), points[2].minus(points[0])
	corner := c.project(a)
	nearness := corner.nearness
	if c.far > 0 {
		// Without perspective, a triangle shows as its flat copy at a depth of one would with it.
		a.x, ab.x, ac.x, face, nearness = 1, 0, 0, vec{x: face.x}, 1
	}
	second, third := ac.cross(a), a.cross(ab)
	first := face.minus(second).minus(third)
	s.volume = face.dot(a)
	s.perX, s.perY = vec{first.y, second.y, third.y}.times(1/c.focal), vec{first.z, second.z, third.z}.times(-1/c.focal)
	if corner.nearness != 0 {
		s.originX, s.originY, s.at = corner.x, corner.y, vec{s.volume * nearness, 0, 0}
	} else {
		s.originX, s.originY, s.at = c.centreX, c.centreY, vec{first.x, second.x, third.x}
	}
}

// weights returns those of the corners at a place on the picture, and what they were divided by to sum to 1.
func (s *shader) weights(x, y float32) (vec, float32) {
	w := s.at.plus(s.perX.times(x - s.originX)).plus(s.perY.times(y - s.originY))
	fraction := 1 / (w.x + w.y + w.z)
	return w.times(fraction), fraction
}

func mix(corners *[3]vec, w vec) vec {
	return corners[0].times(w.x).plus(corners[1].times(w.y)).plus(corners[2].times(w.z))
}

// colour returns that of the triangle at a place on the picture.
func (s *shader) colour(p *Picture, x, y float32) vec {
	if s.even {
		return s.colours[0].plus(s.emission)
	}
	w, fraction := s.weights(x, y)
	c := mix(&s.colours, w)
	if s.base.texture != nil {
		c = c.each(s.texel(&s.base, w, fraction).colour())
	}
	if len(p.light.pointLights) > 0 && !s.solid.part.Material.Unlit {
		normal := mix(&s.normals, w).unit()
		c = c.each(p.light.daylight(normal).times(duskFraction).plus(p.light.pointLighting(mix(&s.points, w), normal)))
	}
	if s.emissive.texture != nil {
		return c.plus(s.emission.each(s.texel(&s.emissive, w, fraction).colour()))
	}
	return c.plus(s.emission)
}

func (s *shader) texel(m *mapping, w vec, fraction float32) texel {
	u, v := m.u.dot(w), m.v.dot(w)
	// How far the texture moves from this pixel to the next decides how blurred a copy of it is read.
	size := m.texture.Levels[0].Rect.Max
	us, vs := m.u.minus(vec{u, u, u}).times(fraction*float32(size.X)), m.v.minus(vec{v, v, v}).times(fraction*float32(size.Y))
	ux, vx, uy, vy := us.dot(s.perX), vs.dot(s.perX), us.dot(s.perY), vs.dot(s.perY)
	stride := ux*ux + vx*vx
	if down := uy*uy + vy*vy; down > stride {
		stride = down
	}
	return read(m.texture, u, v, stride)
}

// covers reports whether the material is solid at a sample. A blended or transmissive one covers as many
// of a pixel's samples as its opacity says, which needs no sorting.
func (s *shader) covers(x, y float32, slot uint) bool {
	w, fraction := s.weights(x, y)
	alpha, material := s.alpha.dot(w), s.solid.part.Material
	if s.base.texture != nil {
		alpha *= s.texel(&s.base, w, fraction).channel(3)
	}
	if !material.Blended {
		if alpha < material.Cutoff {
			return false
		}
		alpha = 1
	}
	clearness := s.clearness
	if s.transmission.texture != nil {
		clearness *= s.texel(&s.transmission, w, fraction).channel(0)
	}
	return alpha*(1-clearness) > (float32(slot)+0.25)/samplesPerPixel
}

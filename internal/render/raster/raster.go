// Package raster draws lit, textured meshes and their shadows on the ground, in software and on all cores.
//
// It first finds the nearest triangle at four samples of each pixel, and then shades each triangle once
// for each pixel in which it shows. So hidden surfaces cost no shading, and the order of drawing never matters.
package raster

import (
	"image"
	"image/color"
	"runtime"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/sys/parallel"
)

// maxLoad is how many vertices and triangles together one picture takes, which bounds its memory.
const maxLoad = 24_000_000

// View is how the world falls on the picture. In the lens's space X is the depth, Y is right and Z is up.
type View struct {
	// ToLens takes the world into the lens's space, with no change of size.
	ToLens mgl64.Mat4
	// Box is the pixels to draw in. The lens's axis meets them at CentreX and CentreY, from the box's corner.
	Box              image.Rectangle
	CentreX, CentreY float64
	// Focal is the size in pixels of one centimetre at a depth of one. Nothing shows at a depth below Near.
	Focal, Near float64
	// Far, if set, makes the view orthographic: Focal holds at every depth, and depths from Far on count as one.
	Far float64
	// Shadow is laid over the ground, the plane z = 0, where a mesh keeps the sun from it.
	Shadow color.NRGBA
	// Outline goes round the meshes that are Outlined, OutlineWidth pixels wide.
	Outline      color.NRGBA
	OutlineWidth int
	Lights       []Light
}

// Instance is how one use of a mesh differs from another.
type Instance struct {
	// Owner is what At reports for the mesh's pixels.
	Owner int
	// Tint multiplies the mesh's own colours.
	Tint                  color.NRGBA
	CastsShadow, Outlined bool
}

// Picture gathers meshes and then draws them. It keeps its memory from one picture to the next,
// and is not safe for concurrent use. The zero Picture is ready for Begin.
type Picture struct {
	camera camera
	light  light
	solids []solid
	// palettes serve the solids; the first used of them are taken.
	palettes []*character.Palette
	used     int
	// The solids have that many vertices and triangles in all.
	vertices, triangles int
	store               vertexStore
	batches             []batch
	workers             []*worker
	surface             surface
	defocusing          defocusing
}

// solid is one part of one use of a mesh.
type solid struct {
	part    *character.Part
	palette *character.Palette
	weights []float64
	Instance
	inView, mirrored bool
	// firstVertex and firstTriangle place it among those of all solids.
	firstVertex, firstTriangle int
}

// Begin starts a picture.
func (p *Picture) Begin(view View) {
	p.camera = newCamera(view)
	p.light.set(&p.camera)
	clear(p.solids)
	p.solids, p.used, p.vertices, p.triangles = p.solids[:0], 0, 0, 0
}

// AddMesh adds a rigid mesh at a place in the world. It reports false if the picture has no room for it.
func (p *Picture) AddMesh(mesh *character.Mesh, place mgl64.Mat4, look Instance) bool {
	palette := p.palette()
	palette.Rigid(p.camera.ToLens.Mul4(place))
	return p.add(mesh, palette, nil, look)
}

// AddNode is AddMesh for a node of a posed model. The weights must last until Draw.
func (p *Picture) AddNode(m *character.Model, node int, matrices []mgl64.Mat4, weights []float64, place mgl64.Mat4, look Instance) bool {
	palette := p.palette()
	m.Palette(node, matrices, p.camera.ToLens.Mul4(place), palette)
	return p.add(m.Nodes[node].Mesh, palette, weights, look)
}

func (p *Picture) palette() *character.Palette {
	if p.used == len(p.palettes) {
		p.palettes = append(p.palettes, new(character.Palette))
	}
	return p.palettes[p.used]
}

func (p *Picture) add(mesh *character.Mesh, palette *character.Palette, weights []float64, look Instance) bool {
	before, fits := len(p.solids), true
	for _, part := range mesh.Parts {
		s := solid{part, palette, weights, look, false, palette.Mirrored(), p.vertices, p.triangles}
		bounds := part.Bounds(palette)
		s.inView = p.camera.sees(&bounds)
		s.CastsShadow = s.CastsShadow && !seeThrough(part.Material) && p.camera.seesShadow(&bounds)
		if !s.inView && !s.CastsShadow {
			continue
		}
		fits = p.vertices+p.triangles+len(part.Positions)+len(part.Triangles) <= maxLoad
		if !fits {
			break
		}
		p.solids, p.vertices, p.triangles = append(p.solids, s), p.vertices+len(part.Positions), p.triangles+len(part.Triangles)
	}
	if len(p.solids) > before {
		p.used++
	}
	return fits
}

// seeThrough reports whether a material lets through too much light to cast a shadow.
func seeThrough(m *character.Material) bool {
	opacity := float32(1)
	if m.Blended {
		opacity = m.Color[3]
	}
	if m.TransmissionTexture == nil {
		opacity *= 1 - clearness(m)
	}
	return opacity < 0.5
}

// clearness is how much of what is behind a transmissive material shows. The clearest glass
// keeps a quarter for itself, so that it can be seen, and dark or coloured glass keeps more.
func clearness(m *character.Material) float32 {
	c := encoded(m.Color)
	return m.Transmission * 0.75 * (max(c.x, c.y, c.z) + (c.x+c.y+c.z)/3) / 2
}

// Draw paints the meshes over what img holds. The result does not depend on the number of cores.
func (p *Picture) Draw(img *image.RGBA) {
	size, cores := p.camera.Box.Size(), runtime.GOMAXPROCS(0)
	p.surface.reset(size)
	bands := (size.Y + bandRows - 1) / bandRows
	p.store.resize(p.vertices)
	p.divide(2*cores, bands)
	parallel.Each(len(p.batches), func(i int) { p.prepare(&p.batches[i]) })
	for len(p.workers) < cores {
		p.workers = append(p.workers, &worker{Picture: p})
	}
	var next atomic.Int64
	parallel.Each(cores, func(i int) {
		w := p.workers[i]
		w.begin()
		for band := int(next.Add(1)) - 1; band < bands; band = int(next.Add(1)) - 1 {
			w.scanBand(band)
			w.shadeBand(img, band)
		}
	})
	p.surface.outline(img, &p.camera.View)
}

// At returns the owner of what was drawn at a pixel of the view's box, and its nearness: one over its depth,
// or in an orthographic view how far it is before Far. That is 0 where nothing was.
func (p *Picture) At(x, y int) (owner int, nearness float64) {
	if !image.Pt(x, y).In(image.Rectangle{Max: p.surface.size}) {
		return 0, 0
	}
	front := p.surface.front[y*p.surface.size.X+x]
	return int(front.owner), float64(front.nearness)
}

package raster_test

import (
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/character"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/raster"
)

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// quad is white and unlit, and has its texture's origin at a, its u towards b and its v towards d.
func quad(a, b, c, d mgl32.Vec3) *character.Part {
	return &character.Part{
		Positions: []mgl32.Vec3{a, b, c, d}, UVs: []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}},
		Material: &character.Material{Color: mgl32.Vec4{1, 1, 1, 1}, Unlit: true, DoubleSided: true},
	}
}

// wall faces the lens from a depth, and reaches half to each side of its axis.
func wall(depth, half float32) *character.Part {
	return quad(mgl32.Vec3{depth, -half, 100 - half}, mgl32.Vec3{depth, -half, 100 + half},
		mgl32.Vec3{depth, half, 100 + half}, mgl32.Vec3{depth, half, 100 - half})
}

// floor is 2,000 wide, and runs from one depth to another.
func floor(from, to, height float32) *character.Part {
	return quad(mgl32.Vec3{from, -1000, height}, mgl32.Vec3{to, -1000, height}, mgl32.Vec3{to, 1000, height}, mgl32.Vec3{from, 1000, height})
}

// view looks along X from 100 above the origin, with a focal length of 100, on 200 × 200 pixels.
func view() raster.View {
	return raster.View{
		ToLens: mgl64.Translate3D(0, 0, -100), Box: image.Rect(0, 0, 200, 200), CentreX: 100, CentreY: 100, Focal: 100, Near: 1,
		Shadow: color.NRGBA{B: 255, A: 255},
	}
}

func draw(v raster.View, look raster.Instance, parts ...*character.Part) (*raster.Picture, *image.RGBA) {
	p, img := new(raster.Picture), image.NewRGBA(v.Box)
	p.Begin(v)
	for i, part := range parts {
		var mesh character.Mesh
		mesh.Add(part)
		look.Owner, look.Tint = i+1, white
		p.AddMesh(&mesh, mgl64.Ident4(), look)
	}
	p.Draw(img)
	return p, img
}

func plain(parts ...*character.Part) (*raster.Picture, *image.RGBA) {
	return draw(view(), raster.Instance{}, parts...)
}

func owner(p *raster.Picture, x, y int) int {
	found, _ := p.At(x, y)
	return found
}

// stripes is a texture of two pixels along u, and their mean.
func stripes(first, second, mean color.NRGBA) *character.Texture {
	full, half := image.NewNRGBA(image.Rect(0, 0, 2, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	full.SetNRGBA(0, 0, first)
	full.SetNRGBA(1, 0, second)
	half.SetNRGBA(0, 0, mean)
	return &character.Texture{Levels: []*image.NRGBA{full, half}, Blocky: true}
}

func TestEdgesAreSmoothedAndSeamsAreNot(t *testing.T) {
	_, img := plain(wall(100, 20.5))
	for _, edge := range []image.Point{{120, 100}, {79, 100}, {100, 120}, {100, 79}} {
		assert.InDelta(t, 127.5, img.RGBAAt(edge.X, edge.Y).R, 1, edge)
	}
	assert.Zero(t, img.RGBAAt(121, 100).R)
	for i := range 40 * 40 {
		require.EqualValues(t, 255, img.RGBAAt(80+i%40, 80+i/40).R)
	}
}

func TestCrossingSurfacesAreSortedByThePixel(t *testing.T) {
	slanted := quad(mgl32.Vec3{50, -50, 50}, mgl32.Vec3{50, -50, 150}, mgl32.Vec3{150, 50, 150}, mgl32.Vec3{150, 50, 50})
	p, _ := plain(wall(100, 50), slanted)
	assert.Equal(t, []int{2, 1}, []int{owner(p, 98, 100), owner(p, 101, 100)})
}

func TestOnlyADoubleSidedSurfaceShowsItsBack(t *testing.T) {
	front, back := wall(200, 50), wall(100, 50)
	back.Triangles = [][3]uint32{{0, 2, 1}, {0, 3, 2}}
	p, _ := plain(front, back)
	assert.Equal(t, 2, owner(p, 100, 100))
	front.Material.DoubleSided, back.Material.DoubleSided = false, false
	p, _ = plain(front, back)
	assert.Equal(t, 1, owner(p, 100, 100))
}

func TestATextureKeepsItsPerspectiveOnAFloorThatPassesTheEye(t *testing.T) {
	part := floor(-600, 1000, 0)
	part.Material.Texture = stripes(color.NRGBA{R: 255}, color.NRGBA{G: 255}, color.NRGBA{})
	p, img := plain(part)
	// The middle is 200 away and 100 down, so it shows 50 below the centre; the far end shows 10 below.
	for x := 0; x < 200; x += 33 {
		assert.Equal(t, []color.RGBA{{G: 255}, {R: 255}, {R: 255}}, []color.RGBA{img.RGBAAt(x, 149), img.RGBAAt(x, 150), img.RGBAAt(x, 199)})
		assert.Equal(t, []int{0, 1}, []int{owner(p, x, 109), owner(p, x, 110)})
	}
	_, nearness := p.At(7, 179)
	assert.InDelta(t, 125, 1/nearness, 0.3)
}

func TestAFineTextureDoesNotShimmer(t *testing.T) {
	part := wall(100, 50)
	part.Material.Texture = stripes(white, color.NRGBA{}, color.NRGBA{R: 128})
	part.UVs[1][0], part.UVs[2][0] = 137, 137
	_, img := plain(part)
	for y := 50; y < 150; y++ {
		require.EqualValues(t, 128, img.RGBAAt(90, y).R)
	}
}

func TestAlphaCutsHolesOrBlends(t *testing.T) {
	part := wall(100, 50)
	part.Material.Texture, part.Material.Cutoff = stripes(white, color.NRGBA{R: 255, A: 100}, white), 0.5
	p, _ := plain(wall(200, 200), part)
	assert.Equal(t, []int{1, 2}, []int{owner(p, 100, 99), owner(p, 100, 100)})
	part.Material = &character.Material{Color: mgl32.Vec4{1, 1, 1, 0.5}, Blended: true, Unlit: true}
	_, img := plain(part)
	assert.InDelta(t, 127.5, img.RGBAAt(90, 100).R, 1)
}

func TestAShadowFallsOnTheGroundAndOnAFloor(t *testing.T) {
	// The sun is at (0.36, 0.48, 0.8), so a point 80 up has its shadow 36 nearer and 48 to the left.
	tile := quad(mgl32.Vec3{216, 28, 80}, mgl32.Vec3{256, 28, 80}, mgl32.Vec3{256, 68, 80}, mgl32.Vec3{216, 68, 80})
	for _, parts := range [][]*character.Part{{tile}, {tile, floor(50, 900, 0)}} {
		_, img := draw(view(), raster.Instance{CastsShadow: true}, parts...)
		assert.Equal(t, color.RGBA{B: 255}, img.RGBAAt(100, 150))
		assert.Equal(t, img.RGBAAt(112, 150).R, img.RGBAAt(112, 150).B)
	}
	_, img := draw(view(), raster.Instance{CastsShadow: true}, tile, wall(100, 60))
	assert.EqualValues(t, 255, img.RGBAAt(100, 150).R, "not on what stands before it")
}

func TestAPointLightLightsWhatFacesIt(t *testing.T) {
	part, v := wall(300, 100), view()
	part.Material = &character.Material{Color: mgl32.Vec4{0.2, 0.2, 0.2, 1}}
	lit := func(depth, intensity float64) color.RGBA {
		v.Lights = []raster.Light{{At: mgl64.Vec3{depth, 0, 100}, Colour: mgl64.Vec3{1, 0, 0}, Intensity: intensity}}
		_, img := draw(v, raster.Instance{}, part)
		return img.RGBAAt(100, 100)
	}
	off := lit(0, 0)
	assert.Equal(t, off, lit(400, 1))
	assert.Equal(t, off.G, lit(0, 1).G)
	// Linear 0.2 is 124 on the screen, and a light has half its strength at 350.
	assert.InDelta(t, 62, lit(-50, 1).R-off.R, 1)
}

func TestAnOutlineGoesRoundAMesh(t *testing.T) {
	v := view()
	v.Outline, v.OutlineWidth = color.NRGBA{G: 255}, 2
	_, img := draw(v, raster.Instance{Outlined: true}, wall(100, 20))
	for x, want := range map[int]color.RGBA{119: {R: 255, G: 255, B: 255}, 120: {G: 255}, 121: {G: 255}, 122: {}} {
		assert.Equal(t, want, img.RGBAAt(x, 100))
	}
}

func TestAnyNumbersGiveOnePictureOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	number := rapid.OneOf(rapid.Float32Range(-300, 300), rapid.Float32Range(0, 300), rapid.Float32(),
		rapid.SampledFrom([]float32{0, 100, 1e-30, 1e9, math.MaxFloat32}))
	testkit.Property(t, func(t *rapid.T) {
		var parts []*character.Part
		for range 3 {
			n := rapid.SliceOfN(number, 14, 14).Draw(t, "numbers")
			part := quad(mgl32.Vec3(n), mgl32.Vec3(n[3:]), mgl32.Vec3(n[6:]), mgl32.Vec3(n[9:]))
			part.UVs[2], part.Material.Unlit, part.Material.Blended = mgl32.Vec2(n[12:]), false, testkit.Pick(t, false, true)
			part.Material.Texture = stripes(white, color.NRGBA{R: 90, A: 200}, white)
			part.Material.Texture.WrapU = testkit.Pick(t, character.Repeat, character.Clamp, character.Mirror)
			parts = append(parts, part)
		}
		runtime.GOMAXPROCS(1)
		_, want := draw(view(), raster.Instance{CastsShadow: true}, parts...)
		runtime.GOMAXPROCS(5)
		_, got := draw(view(), raster.Instance{CastsShadow: true}, parts...)
		require.True(t, assert.ObjectsAreEqual(want.Pix, got.Pix))
	})
}

func TestMapsSayWhereAMaterialGlowsAndWhereItIsGlass(t *testing.T) {
	black := color.NRGBA{A: 255}
	pane, behind := wall(100, 50), wall(200, 150)
	pane.EmissiveUVs, pane.TransmissionUVs = pane.UVs, pane.UVs
	pane.Material.Color, pane.Material.Emissive = mgl32.Vec4{0, 0, 0, 1}, mgl32.Vec3{0, 1, 0}
	pane.Material.EmissiveTexture = stripes(black, white, white)
	_, img := plain(pane)
	assert.Equal(t, [2]color.RGBA{{}, {G: 255}}, [2]color.RGBA{img.RGBAAt(100, 125), img.RGBAAt(100, 75)})

	behind.Material.Color = mgl32.Vec4{1, 0, 0, 1}
	pane.Material.Color, pane.Material.Emissive = mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec3{}
	pane.Material.Transmission, pane.Material.TransmissionTexture = 1, stripes(black, white, white)
	_, img = plain(pane, behind)
	assert.Equal(t, [2]color.RGBA{{R: 255, G: 255, B: 255}, {R: 255, G: 64, B: 64}}, [2]color.RGBA{img.RGBAAt(100, 125), img.RGBAAt(100, 75)})
}

package stage

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
)

// edgeWidth returns how many pixels the left edge of a box at a depth spreads over, through a 100 mm lens at f/2 focused on 2 m.
func edgeWidth(t *testing.T, depth float64) float64 {
	// The box's near face is square to the lens, and its left edge is in the middle of the picture.
	box := at("Box", "", 0, 0, 0, scaled(1, 100, 100))
	box.StandIn = doc.StandInBox
	d := sceneOf(at("Camera", "", 0, 0, 5000, seeing(FieldOfView(100))), box)
	s := New(engine.Compile(d))
	s.Draw(image.NewRGBA(image.Rect(0, 0, 8, 8)), 1, 0)
	low, high := vec{1e9, 1e9, 1e9}, vec{-1e9, -1e9, -1e9}
	for _, p := range s.scene.bounds(nil, 1, s.time, s.scene.nodes[1].shape.place(&s.poses[1])) {
		for axis := range p {
			low[axis], high[axis] = min(low[axis], p[axis]), max(high[axis], p[axis])
		}
	}
	box.Rest.Location = doc.Vector{X: depth - low[0], Y: -low[1], Z: 5000 - (low[2]+high[2])/2}
	animate(d, "Camera", doc.PathFocusDistance, doc.FloatValue(200))
	animate(d, "Camera", doc.PathAperture, doc.FloatValue(2))
	s = New(engine.Compile(d))
	s.ThroughCamera, s.NoOverlays, s.NoLabels, s.NoGrid = true, true, true, true
	img := picture(s, 720, 405, 0)
	grey := func(x int) float64 { c := img.RGBAAt(x, 100); return float64(c.R) + float64(c.G) + float64(c.B) }
	require.Greater(t, grey(420)-grey(300), 100.0)
	// Across an edge that a disc has blurred, the mean of f(1 − f) is 64 / 45π².
	width := 0.0
	for x := 300; x < 420; x++ {
		f := (grey(x) - grey(300)) / (grey(420) - grey(300))
		width += f * (1 - f) * 45 * math.Pi * math.Pi / 64
	}
	return width
}

func TestBlurIsAThinLensCircleOfConfusion(t *testing.T) {
	// f² / (N (S − f)) = 10000 / 3800 mm for infinity, at 20 pixels to a millimetre, times |depth − S| / depth.
	const far = 20 * 10000.0 / 3800
	for depth, want := range map[float64]float64{100: far, 160: far / 4, 200: 0} {
		require.InDelta(t, want, edgeWidth(t, depth), 1+want/15, "in front, and a sharp edge against the blurred sky, at %v cm", depth)
	}
	require.InDelta(t, far*0.9, edgeWidth(t, 2000), far/10, "behind")
}

func BenchmarkDepthOfField(b *testing.B) {
	d := sceneOf(at("Camera", "", 0, 0, 150, seeing(30)), at("Actor.Near", "", 120, 20, 0), at("Actor.Far", "", 400, -30, 0))
	d.Bindings[0].FocusBindingID = "Actor.Far"
	s, img := drawnThroughCamera(d)
	for b.Loop() {
		s.defocus(img, 1)
	}
}

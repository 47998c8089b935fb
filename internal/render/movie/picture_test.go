package movie

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func firstFrame(d *doc.Document, path string, change func(*Options)) *image.RGBA {
	o := DefaultOptions(d, "a.png")
	change(&o)
	return newRenderer(pose.Compile(engine.Compile(d), pose.Files(path)), o).draw(0)
}

func defaults(*Options) {}

func count(img *image.RGBA, matches func(color.RGBA) bool) (n int) {
	for p := range slices.Chunk(img.Pix, 4) {
		if matches(color.RGBA{p[0], p[1], p[2], p[3]}) {
			n++
		}
	}
	return n
}

// lightInView has a camera that looks at a light, which is off.
func lightInView(icon doc.StandIn) *doc.Document {
	d, rest := doc.New(doc.NewSequence("S", "", 30, 10)), doc.DefaultPose()
	d.Bindings = []doc.Binding{doc.NewBinding("Eye", doc.BindingCamera, "Eye"), doc.NewBinding("Lamp", doc.BindingEntity, "Lamp")}
	rest.Location = doc.Vector{X: 300}
	d.Bindings[1].Rest, d.Bindings[1].StandIn = &rest, icon
	off := doc.Keyframe{ID: "K", Value: doc.FloatValue(0)}
	d.Tracks = []*doc.Track{doc.NewTrack("I", "", doc.TrackProperty, "Lamp", doc.PathLightIntensity, off)}
	return d
}

func TestALightHasNoIconByDefault(t *testing.T) {
	lit, bare := lightInView(doc.StandInLight), firstFrame(lightInView(doc.StandInNone), "", defaults)
	assert.True(t, bytes.Equal(bare.Pix, firstFrame(lit, "", defaults).Pix))
	assert.NotEqual(t, bare.At(320, 178), firstFrame(lit, "", func(o *Options) { o.Labels = true }).At(320, 178))
}

func TestAFadeToBlackIsAllBlack(t *testing.T) {
	d := lightInView(doc.StandInLight)
	d.Tracks = append(d.Tracks, doc.NewTrack("F", "", doc.TrackProperty, "Eye", doc.PathFade, doc.Keyframe{ID: "K", Value: doc.FloatValue(1)}))
	notBlack := func(c color.RGBA) bool { return c != color.RGBA{A: 255} }
	assert.Zero(t, count(firstFrame(d, "", defaults), notBlack))
	assert.Positive(t, count(firstFrame(d, "", func(o *Options) { o.Timecode = true }), notBlack))
}

func TestTheBurntInNameFollowsTheShots(t *testing.T) {
	d := lightInView(doc.StandInLight)
	d.Shots = []doc.Shot{
		{ID: "A", Name: "Wide", CameraBindingID: "Eye", InFrame: 6, OutFrame: 10},
		{ID: "B", CameraBindingID: "Eye", OutFrame: 5},
	}
	r := newRenderer(pose.Compile(engine.Compile(d), pose.Files("")), DefaultOptions(d, "a.png"))
	assert.Equal(t, []string{"Wide", "B"}, []string{r.shotName(3), r.shotName(4)})
}

func faultCase(t *testing.T, name string) *image.RGBA {
	path := testkit.Path("testdata", "cases", "scene-faults", name)
	return firstFrame(testkit.Open(t, path), path, defaults)
}

func TestNeonGlowsAndGlassShowsWhatIsInIt(t *testing.T) {
	img := faultCase(t, "neon-and-glass.json")
	assert.Greater(t, count(img, func(c color.RGBA) bool { return c == color.RGBA{0, 255, 255, 255} }), 1000)
	assert.Greater(t, count(img, func(c color.RGBA) bool { return int(c.R) > 2*int(c.G)+20 }), 200)
}

func TestASceneNodeWithAnUnlistedParentIsDrawn(t *testing.T) {
	orange := func(c color.RGBA) bool { return c.R > c.G && c.G > 60 && c.B < 10 }
	assert.Greater(t, count(faultCase(t, "scene-node-has-unlisted-parent.json"), orange), 1000)
}
